//! What the agents know of draughts. Every budget is in work, so nothing here depends on speed.

use papan::search::{Agent, AlphaBeta, AnyAgent, Computer, Mcts};
use papan::{AnyPosition, Duel, Game, Position, Rng};

use crate::support::{below, played};

const ENGLISH: &str = "dam(preset=english)";

fn nodes(nodes: u64) -> AlphaBeta {
    AlphaBeta::new().with_nodes(nodes).unwrap()
}

/// Whether White wins, with the agent on both sides.
fn white_wins(start: AnyPosition, agent: &impl Agent) -> bool {
    let mut game = Game::new(start);
    while !game.position().is_over() {
        game.apply(agent.choose(&game).unwrap()).unwrap();
    }
    game.position().returns()[0] == 1.0
}

/// Kings on random squares, with no capture for either side.
fn quiet_kings(white: usize, black: usize, rng: &mut Rng) -> AnyPosition {
    loop {
        let kings: Vec<_> =
            (0..white + black).map(|_| format!("K{}", 1 + below(rng, 32))).collect();
        let board = format!("W{}:B{}", kings[..white].join(","), kings[white..].join(","));
        let quiet = |mover| {
            let position = AnyPosition::from_text(ENGLISH, &format!("{mover}:{board}")).ok();
            position.filter(|position| !position.must_capture() && !position.is_over())
        };
        if let Some(position) = quiet("B").and(quiet("W")) {
            return position;
        }
    }
}

#[test]
fn two_kings_beat_one() {
    assert!(white_wins(*played(ENGLISH, "W:WK15,K29:BK32", "").position(), &nodes(20_000)));
    let rng = &mut Rng::new(1);
    let wins = (0..20).filter(|_| white_wins(quiet_kings(2, 1, rng), &nodes(20_000))).count();
    assert!(wins >= 19, "{wins}");
}

#[test]
fn three_kings_beat_two() {
    let rng = &mut Rng::new(1);
    let wins = (0..20).filter(|_| white_wins(quiet_kings(3, 2, rng), &nodes(20_000))).count();
    assert!(wins >= 17, "{wins}");
}

#[test]
fn a_repetition_is_a_draw_in_a_game_but_not_in_a_position() {
    let game = played(ENGLISH, "W:WK15,K29:BK32", "29-25 32-28 25-29 28-32");
    let again = game.position().to_action("29-25").unwrap();
    let value =
        |values: Vec<_>| values.iter().find_map(|&(it, value)| (it == again).then_some(value));
    let agents: [AnyAgent; 3] = [nodes(1000).into(), AlphaBeta::new().into(), Mcts::new().into()];
    for agent in agents {
        assert_eq!(value(agent.values(&game).unwrap()), Some(0.0), "{agent:?}");
        assert!(value(agent.values(game.position()).unwrap()) > Some(0.1), "{agent:?}");
    }
    assert_ne!(Computer::new(6).unwrap().choose(&game), Ok(again));
}

#[test]
fn on_every_board_a_man_counts_about_one_and_the_start_is_level() {
    let presets = [
        ("dam", &["wilkinson", "english", "brazilian"][..]),
        ("dam_haji", &["malaysian", "robinson", "international", "canadian"]),
    ];
    let rules = presets
        .iter()
        .flat_map(|(game, names)| names.iter().map(move |name| format!("{game}(preset={name})")));
    for rules in rules.chain(["dam_haji(board_size=8)".into()]) {
        let value =
            |position| AlphaBeta::new().with_depth(2).unwrap().analyse(&position).unwrap().value();
        let start = AnyPosition::from_rules(&rules).unwrap();
        let text = start.to_string();
        let short = AnyPosition::from_text(&rules, text.rsplit_once(',').unwrap().0).unwrap();
        let (level, ahead) = (value(start), value(short).abs());
        assert!(level.abs() < 0.3 && (0.3..2.0).contains(&ahead), "{rules}: {level}, {ahead}");
        let results = Duel::new(start).with_games(10).run(nodes(300), None).unwrap();
        assert_eq!(results.wins(), 10, "{rules}");
    }
}
