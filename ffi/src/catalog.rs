//! The list of games, with their options and presets.

use std::collections::BTreeMap;
use std::ffi::{CString, c_char};
use std::sync::{Mutex, PoisonError};

use crate::convert::{Out, nth, put};
use crate::status::{Result, Status, guard};

/// A game in the catalog. Its texts, like those of options and presets, are never freed.
#[repr(C)]
pub struct GameInfo {
    name: *const c_char,
    num_options: usize,
    num_presets: usize,
    reserved: [usize; 4],
}

/// One option of a game. It takes one of its choices or, if it has none, a number in its range.
#[repr(C)]
pub struct OptionInfo {
    name: *const c_char,
    description: *const c_char,
    default_value: *const c_char,
    /// The option whose value this one takes unless it is given, or "".
    follows: *const c_char,
    num_choices: usize,
    minimum: u32,
    maximum: u32,
    reserved: [usize; 4],
}

/// A name for several options at once.
#[repr(C)]
pub struct PresetInfo {
    name: *const c_char,
    /// The canonical rules string that it stands for.
    rules: *const c_char,
    reserved: [usize; 4],
}

/// A copy that lasts as long as the program. The catalog has only so many texts.
fn interned(text: &str) -> *const c_char {
    static TEXTS: Mutex<BTreeMap<String, CString>> = Mutex::new(BTreeMap::new());
    let mut texts = TEXTS.lock().unwrap_or_else(PoisonError::into_inner);
    texts.entry(text.into()).or_insert_with(|| CString::new(text).unwrap_or_default()).as_ptr()
}

fn game_at(index: usize) -> Result<&'static papan::GameInfo> {
    nth("game", papan::games(), index)
}

/// How many games there are. Games, options, choices and presets are all counted from 0.
#[unsafe(no_mangle)]
pub extern "C" fn papan_catalog_num_games(out: Option<Out<usize>>) -> Status {
    guard(|| put(out, || Ok(papan::games().len())))
}

/// One of the games.
#[unsafe(no_mangle)]
pub extern "C" fn papan_catalog_game(game: usize, out: Option<Out<GameInfo>>) -> Status {
    let info = || {
        let game = game_at(game)?;
        let (num_options, num_presets) = (game.options().len(), game.presets().len());
        Ok(GameInfo { name: interned(game.name()), num_options, num_presets, reserved: [0; 4] })
    };
    guard(|| put(out, info))
}

/// One of a game's options.
#[unsafe(no_mangle)]
pub extern "C" fn papan_catalog_option(
    game: usize,
    option: usize,
    out: Option<Out<OptionInfo>>,
) -> Status {
    let info = || {
        let option = nth("option", game_at(game)?.options(), option)?;
        let (minimum, maximum) = option.range().map_or((0, 0), |range| range.into_inner());
        Ok(OptionInfo {
            name: interned(option.name()),
            description: interned(option.description()),
            default_value: interned(&option.default_value()),
            follows: interned(option.follows().unwrap_or("")),
            num_choices: option.choices().len(),
            minimum,
            maximum,
            reserved: [0; 4],
        })
    };
    guard(|| put(out, info))
}

/// One of an option's choices. The text is never freed.
#[unsafe(no_mangle)]
pub extern "C" fn papan_catalog_choice(
    game: usize,
    option: usize,
    choice: usize,
    out: Option<Out<*const c_char>>,
) -> Status {
    let text = || {
        let option = nth("option", game_at(game)?.options(), option)?;
        Ok(interned(nth("choice", option.choices(), choice)?))
    };
    guard(|| put(out, text))
}

/// One of a game's presets. The first is the defaults.
#[unsafe(no_mangle)]
pub extern "C" fn papan_catalog_preset(
    game: usize,
    preset: usize,
    out: Option<Out<PresetInfo>>,
) -> Status {
    let info = || {
        let game = game_at(game)?;
        let preset = nth("preset", game.presets(), preset)?;
        let rules = papan::canonical_rules(game.name(), preset.settings())?;
        Ok(PresetInfo { name: interned(preset.name()), rules: interned(&rules), reserved: [0; 4] })
    };
    guard(|| put(out, info))
}

/// What one of an option's choices means. The text is never freed.
#[unsafe(no_mangle)]
pub extern "C" fn papan_catalog_choice_description(
    game: usize,
    option: usize,
    choice: usize,
    out: Option<Out<*const c_char>>,
) -> Status {
    guard(|| {
        let option = nth("option", game_at(game)?.options(), option)?;
        put(out, || Ok(interned(nth("choice", option.choice_descriptions(), choice)?)))
    })
}

/// Which game a preset is, in a sentence. The text is never freed.
#[unsafe(no_mangle)]
pub extern "C" fn papan_catalog_preset_description(
    game: usize,
    preset: usize,
    out: Option<Out<*const c_char>>,
) -> Status {
    guard(|| {
        let preset = nth("preset", game_at(game)?.presets(), preset)?;
        put(out, || Ok(interned(preset.description())))
    })
}
