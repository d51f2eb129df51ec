//! What every fuzz target does with what a parser gives it.

use papan::{Game, Position, Result, Rng, pdn};

/// The first line, and the rest.
pub fn split(text: &str) -> (&str, &str) {
    text.split_once('\n').unwrap_or((text, ""))
}

/// A refusal must be short. What is accepted must be written, read again with its annotations,
/// played on and undone.
pub fn play_on(parsed: Result<Game>) {
    let mut game = match parsed {
        Ok(game) => game,
        Err(error) => return assert!(error.to_string().len() < 2000, "{error}"),
    };
    assert_eq!(Game::from_json(&game.to_json().unwrap()).unwrap(), game);
    if let Ok(text) = pdn::to_string(&game) {
        let [again] = pdn::Reader::new(text.as_bytes()).collect::<Vec<_>>().try_into().unwrap();
        let again = again.unwrap();
        // A king's route is not kept where it makes no difference.
        assert_eq!((again.start(), again.position()), (game.start(), game.position()));
        assert_eq!(pdn::to_string(&again).unwrap(), text);
        assert_eq!(Game::from_pdn(&text, None).unwrap(), again);
    }

    if let Ok(text) = game.movetext() {
        let mut again = Game::new(*game.start());
        again.play(&text).unwrap();
        assert_eq!(again.movetext().unwrap(), text);
    }
    if game.is_annotated() {
        assert!(game.replay(2).unwrap().ends_with("</div>"));
        let mut rebuilt = game.clone();
        for n in 0..=game.num_moves() {
            for line in game.variations(n).unwrap() {
                assert_eq!(line.actions()[..n], game.actions()[..n]);
                rebuilt.remove_variation(n, 0).unwrap();
                rebuilt.add_variation(n, &line).unwrap();
            }
            assert_eq!(rebuilt.num_variations(n), game.num_variations(n));
        }
    }

    let (before, mut rng) = (game.clone(), Rng::new(game.position().key()));
    for _ in 0..12 {
        let position = *game.position();
        let here = Game::new(position);
        assert_eq!(Game::from_json(&here.to_json().unwrap()), Ok(here));
        position.observation(position.player()).unwrap();
        let action = position.random_action(&mut rng);
        assert_eq!(action.is_none(), position.is_over());
        let Some(action) = action else { break };
        position.events(action).unwrap();
        game.apply_move(&position.to_move(action).unwrap()).unwrap();
        assert_eq!(game.actions().last(), Some(&action));
    }
    assert!(game.svg().ends_with("</svg>") && !game.to_string().is_empty());
    while game.num_moves() > before.num_moves() {
        game.undo().unwrap();
    }
    assert_eq!(game.position(), before.position());
}
