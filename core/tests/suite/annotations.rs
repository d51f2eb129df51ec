//! Comments, glyphs and variations, in every game.

use papan::{ErrorKind, Game, Position, Rng};
use proptest::prelude::*;

use crate::support::{any_walks, assert_refused, below, config, played};

const ENGLISH: &str = "dam(preset=english)";
const OPENING: &str =
    "{a} 1. 11-15! {b} 1... 22-18 $14 (1... 23-19 {c} 2. 8-11? (2. 9-14))\n2. 15x22";

fn opening() -> Game {
    played(ENGLISH, "", OPENING)
}

fn text(game: &Game) -> String {
    game.movetext().unwrap().replace('\n', " ")
}

#[test]
fn a_move_list_gives_its_annotations_to_the_game() {
    let game = opening();
    assert_eq!([0, 1, 2, 9].map(|n| game.comment(n)), ["a", "b", "", ""]);
    assert_eq!([1, 2, 3].map(|n| game.nags(n)), [&[1][..], &[14], &[]]);
    assert_eq!(text(&game), OPENING.replace('\n', " "));
    let [variation] = game.variations(1).unwrap().try_into().unwrap();
    assert_eq!(text(&variation), "{a} 1. 11-15! {b} 1... 23-19 {c} 2. 8-11? (2. 9-14)");
    assert!(variation.variation(2, 0).unwrap().history().eq(["f6-e5", "e3-f4", "b6-c5"]));
}

#[test]
fn a_later_list_adds_to_them_or_changes_nothing() {
    let mut game = played(ENGLISH, "", "11-15! {a}");
    game.add_variation(1, "23-19").unwrap();
    let before = game.clone();
    assert!(game.play("{b} 22-18 (24-20) zz").is_err());
    assert_eq!(game, before);
    game.play("$14 {b} 22-18 (24-20)").unwrap();
    assert_eq!(text(&game), "1. 11-15! $14 {a b} 1... 22-18 (1... 23-19) (1... 24-20)");
}

#[test]
fn going_back_keeps_those_of_the_moves_that_remain() {
    for (n, wanted) in [(0, "{a}"), (1, "{a} 1. 11-15! {b}")] {
        let mut game = opening();
        game.undo_moves(3 - n).unwrap();
        assert_eq!((text(&game), &game), (wanted.into(), &opening().at(n).unwrap()));
    }
    assert_eq!(opening().at(2).unwrap().num_variations(1), 1);
    let mut restarted = opening();
    restarted.restart(*restarted.position());
    assert!(!restarted.is_annotated() && !opening().without_history().unwrap().is_annotated());
}

#[test]
fn each_is_part_of_equality_and_can_be_taken_away() {
    let plain = played(ENGLISH, "", "11-15");
    type Edit = fn(&mut Game) -> papan::Result<()>;
    let edits: [[Edit; 2]; 4] = [
        [|game| game.set_comment(0, "a"), |game| game.set_comment(0, "")],
        [|game| game.set_nags(1, &[1]), |game| game.set_nags(1, &[])],
        [|game| game.add_variation(0, "9-14"), |game| game.remove_variation(0, 0)],
        [|game| game.set_first_move_number(2), |game| game.set_first_move_number(1)],
    ];
    for [add, remove] in edits {
        let mut game = plain.clone();
        add(&mut game).unwrap();
        assert!(game != plain && game.to_json().unwrap().contains("\"version\":2"));
        remove(&mut game).unwrap();
        assert_eq!((game.to_json(), &game), (plain.to_json(), &plain));
    }
}

#[test]
fn a_copy_that_becomes_a_variation_does_not_repeat_what_it_inherited() {
    let (mut game, mut line) = (opening(), opening().at(1).unwrap());
    line.play("{also} 24-20!").unwrap();
    game.add_variation(1, &line).unwrap();
    assert_eq!(game.variation(1, 1).unwrap(), line);
    assert!(text(&game).ends_with("({also} 1... 24-20!) 2. 15x22"), "{}", text(&game));
}

#[test]
fn a_bad_edit_is_refused() {
    let (mut game, argument) = (opening(), ErrorKind::Argument);
    assert_refused(game.set_comment(4, "a"), argument, "from 0 to 3, not 4");
    assert_refused(game.set_nags(4, &[1]), argument, "from 0 to 3, not 4");
    assert_refused(game.set_first_move_number(0), argument, "from 1 to");
    assert_refused(game.variations(usize::MAX), argument, "from 0 to 3");
    assert_refused(game.remove_variation(1, 1), argument, "no variation 1 after 1 moves");
    assert_refused(game.add_variation(4, "9-14"), argument, "from 0 to 3");
    assert_refused(game.add_variation(1, "{only words}"), argument, "a move of its own");
    assert_refused(game.add_variation(1, "9-14"), ErrorKind::IllegalMove, "cannot play \"9-14\"");
    for other in [played(ENGLISH, "", "9-14 22-18"), played("dam", "", "c3-d4 f6-e5")] {
        assert_refused(game.add_variation(1, &other), argument, "rules, start and first 1 moves");
    }
    assert_eq!(game, opening());
}

#[test]
fn a_chain_is_one_word_unless_it_has_annotations_inside() {
    let mut game = played(ENGLISH, "W:Wa1:Bb2,d4,f6,h2,a7", "a1xg7 a7-b6");
    assert!(game.whole_history().eq(["a1xc3xe5xg7", "a7-b6"]));
    assert_eq!(text(&game), "1... 29x8 2. 5-9");
    game.set_comment(1, "and on").unwrap();
    assert_eq!(text(&game), "1... 29x22 {and on} 22x8 2. 5-9");
}

#[test]
fn other_games_are_numbered_by_turn() {
    assert_eq!(text(&played("apit", "", "a3-a4 a6-a5")), "1. a3-a4 2. a6-a5");
    let mut game = played("kalah(holes=6,seeds=4)", "", "d {again} a b");
    game.add_variation(3, "b").unwrap();
    assert_eq!(text(&game), "1. d {again} 1... a 2. b - (3. b)");
}

#[test]
fn a_saved_game_has_them_only_from_version_2() {
    let saved = opening().to_json().unwrap();
    let load = |from, to| Game::<papan::AnyPosition>::from_json(&saved.replace(from, to));
    assert!(!load("\"version\":2", "\"version\":1").unwrap().is_annotated());
    assert_refused(load("e3-f4", "e3-e4"), ErrorKind::Record, "the movetext of the saved game");
    assert_refused(load(",\"e5xc3\"", ""), ErrorKind::Record, "it has other moves");
}

#[test]
fn a_serde_format_need_not_name_the_fields() {
    for game in [opening(), played(ENGLISH, "", "11-15")] {
        let named = serde_json::to_value(&game).unwrap();
        let fields =
            ["format", "version", "rules", "start", "moves", "tags", "movetext", "declared"];
        let values = fields.iter().filter_map(|name| named.get(name).cloned()).collect();
        assert_eq!(serde_json::from_value::<Game>(values).unwrap(), game);
        assert_eq!(serde_json::from_value::<Game>(named).unwrap(), game);
    }
}

#[test]
fn the_first_whole_move_of_a_line_is_played() {
    let start = played("dam", "W:Wc1:Bd2,d4,f4,h8", "");
    let line = played("dam", "W:Wc1:Bd2,d4,f4,h8", "c1xg5 h8-g7");
    let mut game = start.clone();
    assert_refused(game.apply_first_whole(&line.actions()[..1]), ErrorKind::IllegalMove, "hops");
    assert_eq!(game, start);
    game.apply_first_whole(line.actions()).unwrap();
    assert_eq!(game.actions(), &line.actions()[..2]);
    assert!(start.is_legal_move("c1xe3") && start.is_legal_move("c1xe3xg5"));
    assert!(!start.is_legal_move("c1xe3xe5"));
}

/// Plays on at random, and annotates the new moves with variations of up to `depth` levels.
fn annotate(game: &mut Game, rng: &mut Rng, comments: &[String], depth: usize) {
    let first = game.num_moves();
    for _ in 0..=below(rng, 6 + 8 * depth) {
        game.position().random_action(rng).inspect(|&action| game.apply(action).unwrap());
    }
    for n in first..=game.num_moves() {
        if below(rng, 4) == 0 {
            game.set_comment(n, &comments[below(rng, comments.len())]).unwrap();
        }
        if below(rng, 4) == 0 {
            game.set_nags(n, &[below(rng, 9) as u16, 1, 902][..=below(rng, 3)]).unwrap();
        }
        while depth > 0 && below(rng, 5) == 0 && !game.position_at(n).unwrap().is_over() {
            let mut line = game.at(n).unwrap();
            annotate(&mut line, rng, comments, depth - 1);
            game.add_variation(n, &line).unwrap();
        }
    }
}

proptest! {
    #![proptest_config(config(120))]

    #[test]
    fn every_way_to_write_a_game_keeps_them(
        walk in any_walks(),
        comments in prop::collection::vec(r#"([{}()%;*$&#\[\]" \r\n1a-é]|&#125;|11-15|\[A "b"\]){1,8}"#, 3),
    ) {
        let (mut game, rng) = (Game::new(walk.start()), &mut Rng::new(walk.seed));
        game.set_first_move_number([1, 34, 1823][below(rng, 3)]).unwrap();
        annotate(&mut game, rng, &comments, 2);
        prop_assert_eq!(&Game::from_json(&game.to_json().unwrap()).unwrap(), &game);
        prop_assert!(game.replay(2).is_ok());

        let mut rebuilt = game.clone();
        for n in 0..=game.num_moves() {
            for line in game.variations(n).unwrap() {
                rebuilt.remove_variation(n, 0).and_then(|()| rebuilt.add_variation(n, &line)).unwrap();
            }
        }
        prop_assert_eq!(rebuilt.to_json(), game.to_json());

        let movetext = match game.movetext() {
            Err(error) if error.to_string().contains("stops inside a chain") => return Ok(()),
            movetext => movetext.unwrap(),
        };
        let mut again = Game::new(*game.start());
        again.play(&movetext).unwrap();
        prop_assert_eq!(again.movetext().unwrap(), movetext);
        if let Ok(pdn) = game.to_pdn() {
            prop_assert_eq!(&Game::from_pdn(&pdn, None).unwrap(), &again);
        }
        // A king's route is not kept where it makes no difference.
        if !walk.rules.starts_with("dam") {
            prop_assert_eq!(again, game);
        }
    }
}
