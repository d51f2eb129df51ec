//! Macros that declare each option once, for the typed API and the rules string alike.

use std::hash::{Hash, Hasher};

/// The type of an option, which the rules string handles as a number or the index of a choice.
pub(crate) trait Value {
    const CHOICES: &'static [&'static str] = &[];
    const DESCRIPTIONS: &'static [&'static str] = &[];

    fn from_number(number: u32) -> Self;
}

macro_rules! number_values {
    ($($type:ty),+) => {$(
        impl Value for $type {
            fn from_number(number: u32) -> Self {
                number as Self
            }
        }
    )+};
}
number_values!(u8, u16, u32);

/// Which of the options that follow another have been set, and so have stopped following. Options
/// with equal values play the same game, so equality and hashing ignore it.
#[derive(Clone, Copy)]
pub(crate) struct SetExplicitly<const N: usize>(pub(crate) [bool; N]);

impl<const N: usize> PartialEq for SetExplicitly<N> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<const N: usize> Eq for SetExplicitly<N> {}

impl<const N: usize> Hash for SetExplicitly<N> {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

/// Declares the enums of a game's options, each after its option's name, with each value's text.
macro_rules! choices {
    ($game:ident: $(
        $(#[$doc:meta])+ $option:ident: $name:ident {
            $($(#[doc = $variant_doc:literal])+ $variant:ident = $text:literal,)+
        }
    )+) => {$(
        $(#[$doc])+
        ///
        /// ```
        #[doc = concat!("use papan::", stringify!($game), "::{Options, ", stringify!($name), "};")]
        $(
            ///
            #[doc = concat!("let options: Options = \"", stringify!($game), "(", stringify!($option), "=", $text, ")\".parse()?;")]
            #[doc = concat!("assert_eq!(options.", stringify!($option(), $name::$variant), ");")]
        )+
        /// # Ok::<(), papan::Error>(())
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[doc = $variant_doc])+ $variant,)+
        }

        impl $crate::model::Value for $name {
            const CHOICES: &'static [&'static str] = &[$($text),+];
            const DESCRIPTIONS: &'static [&'static str] = &[$(concat!($($variant_doc),+).trim_ascii()),+];

            fn from_number(number: u32) -> Self {
                [$(Self::$variant),+][number as usize]
            }
        }
    )+};
}
pub(crate) use choices;

/// Declares a game's `Options`, with a getter and a setter for each, and its `GameInfo`.
///
/// An option that ends in `, omit default` is left out of the canonical rules string while it is at
/// its default. Every new option must, as users keep those strings.
macro_rules! options {
    (
        game: $game:literal,
        aliases: [$($alias:expr),*],
        presets: { $($(#[doc = $preset_doc:literal])+ $preset:ident($($setting:ident = $value:tt),*),)+ },
        $(
            $(#[doc = $doc:literal])+
            $field:ident, $setter:ident: $type:ty = $default:expr
            $(, from $min:literal to $max:literal $(, follows $leader:ident)?)? $(, omit $omitted:ident)?;
        )+
    ) => {
        #[doc = concat!("The options of ", $game, ", always within their ranges.")]
        ///
        /// `FromStr` reads a rules string, and `Display` writes the canonical one.
        ///
        /// ```
        #[doc = concat!("let options: papan::", $game, "::Options = \"", $game, "\".parse()?;")]
        /// assert_eq!(options, Default::default());
        /// # Ok::<(), papan::Error>(())
        /// ```
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        pub struct Options {
            $($field: $type,)+
            explicit: $crate::model::SetExplicitly<{ <[&str]>::len(&[$($($(stringify!($leader),)?)?)+]) }>,
        }

        const _: () = {
            use $crate::model::{GameInfo, OptionInfo, OptionSet, Preset, RulesText, Value};
            use $crate::support::{ErrorKind, Result};

            #[expect(non_camel_case_types)]
            enum Index {
                $($field,)+
            }

            #[allow(non_camel_case_types, dead_code)]
            enum Follower {
                $($($(#[doc = stringify!($leader)] $field,)?)?)+
                Count,
            }

            impl Options {
                /// The options of a named preset.
                ///
                /// # Errors
                ///
                /// [`ErrorKind::Rules`] if the game has no such preset.
                pub fn preset(name: &str) -> Result<Self> {
                    Self::from_preset(name).map_err(|cause| ErrorKind::Rules.because(cause))
                }

                $(
                    $(#[doc = $doc])+
                    #[inline]
                    pub const fn $field(&self) -> $type {
                        self.$field
                    }

                    $crate::model::options!(@setter $field, $setter: $type $(, $min, $max)?);
                )+
            }

            impl OptionSet for Options {
                const INFO: &'static GameInfo = &GameInfo {
                    name: $game,
                    aliases: &[$($alias),*],
                    options: &[$(OptionInfo {
                        name: stringify!($field),
                        description: concat!($($doc),+).trim_ascii(),
                        choices: <$type>::CHOICES,
                        choice_descriptions: <$type>::DESCRIPTIONS,
                        range: $crate::model::options!(@some $(($min, $max))?),
                        default: $default as u32,
                        follows: $crate::model::options!(@some $($(stringify!($leader))?)?),
                        omits_default: $crate::model::options!(@omit $($omitted)?),
                    }),+],
                    presets: &[$(Preset {
                        name: stringify!($preset),
                        description: concat!($($preset_doc),+).trim_ascii(),
                        settings: &[$((stringify!($setting), stringify!($value))),*],
                    }),+],
                };

                fn get(&self, index: usize) -> u32 {
                    [$(self.$field as u32),+][index]
                }

                fn set(&mut self, index: usize, value: u32) {
                    $(
                        if index == Index::$field as usize {
                            self.$field = Value::from_number(value);
                        }
                        $($(
                            let is_set = &mut self.explicit.0[Follower::$field as usize];
                            *is_set |= index == Index::$field as usize;
                            if !*is_set {
                                self.$field = self.$leader;
                            }
                        )?)?
                    )+
                }
            }

            impl Default for Options {
                fn default() -> Self {
                    let explicit = $crate::model::SetExplicitly([false; Follower::Count as usize]);
                    Self { $($field: $default,)+ explicit }
                }
            }

            impl std::str::FromStr for Options {
                type Err = $crate::support::Error;

                fn from_str(rules: &str) -> Result<Self> {
                    let options = RulesText::read(rules).and_then(|rules| rules.resolve());
                    options.map_err(|cause| ErrorKind::Rules.because(cause))
                }
            }

            impl std::fmt::Display for Options {
                fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                    f.write_str(&self.canonical_rules())
                }
            }

            impl std::fmt::Debug for Options {
                fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                    std::fmt::Display::fmt(self, f)
                }
            }
        };
    };
    (@omit) => { false };
    (@omit default) => { true };
    (@some) => { None };
    (@some $value:expr) => { Some($value) };
    (@setter $field:ident, $setter:ident: $type:ty) => {
        #[doc = concat!("Sets [`", stringify!($field), "`](Self::", stringify!($field), ").")]
        #[must_use]
        pub fn $setter(mut self, $field: $type) -> Self {
            self.set(Index::$field as usize, $field as u32);
            self
        }
    };
    (@setter $field:ident, $setter:ident: $type:ty, $min:literal, $max:literal) => {
        #[doc = concat!("Sets [`", stringify!($field), "`](Self::", stringify!($field), ").")]
        ///
        /// # Errors
        ///
        #[doc = concat!("[`ErrorKind::Rules`] if the value is not from ", $min, " to ", $max, ".")]
        pub fn $setter(mut self, $field: $type) -> Result<Self> {
            let set = self.set_text(stringify!($field), &$field.to_string());
            set.map(|()| self).map_err(|cause| ErrorKind::Rules.because(cause))
        }
    };
}
pub(crate) use options;

#[cfg(test)]
#[allow(dead_code, reason = "the macro makes more than the tests use")]
mod tests {
    use crate::model::OptionSet;

    choices! { wide:
        /// A switch.
        b: Switch {
            /// No.
            Off = "off",
            /// Yes.
            On = "on",
        }
    }

    options! {
        game: "wide",
        aliases: [],
        presets: {
            /// The defaults.
            plain(),
            /// With one more option.
            modern(i = on),
        },
        /// Always written.
        a, with_a: u8 = 1, from 0 to 9;
        /// Always written.
        b, with_b: Switch = Switch::Off;
        /// Written if it is set.
        c, with_c: Switch = Switch::Off, omit default;
        /// Written if it is set.
        d, with_d: Switch = Switch::On, omit default;
        /// Written if it is set.
        e, with_e: Switch = Switch::Off, omit default;
        /// Written if it is set.
        f, with_f: Switch = Switch::Off, omit default;
        /// Written if it is set.
        g, with_g: Switch = Switch::Off, omit default;
        /// Written if it is set.
        h, with_h: u16 = 300, from 0 to 999, omit default;
        /// Written if it is set.
        i, with_i: Switch = Switch::Off, omit default;
        /// Written if it is set.
        j, with_j: u8 = 1, from 0 to 9, follows a, omit default;
    }

    #[test]
    fn an_option_that_omits_its_default_is_written_only_at_another_value() {
        let canonical = |rules: &str| rules.parse::<Options>().unwrap().to_string();
        assert_eq!(canonical("wide(d=on,h=300)"), "wide(a=1,b=off)");
        assert_eq!(canonical("wide(preset=modern,d=off)"), "wide(a=1,b=off,d=off,i=on)");
        assert_eq!(canonical("wide(a=5)"), "wide(a=5,b=off)");
        assert_eq!(canonical("wide(j=1,a=5)"), "wide(a=5,b=off,j=1)");
    }

    #[test]
    fn such_an_option_can_be_read_and_set_like_any_other() {
        let options = Options::default().with_i(Switch::On).with_a(4).unwrap();
        assert_eq!((options.i(), options.j(), options.h()), (Switch::On, 4, 300));
        assert_eq!(options.to_string().parse(), Ok(options));
        assert_eq!(options.get(Options::INFO.index_of("H").unwrap()), 300);
    }
}
