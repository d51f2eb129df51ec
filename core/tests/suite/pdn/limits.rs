//! Lines over the limit, and reading that is stopped.

use std::ops::ControlFlow;

use papan::limits::MAX_PDN_GAME_BYTES;
use papan::{ErrorKind, pdn};

use super::{ENGLISH, read, told};
use crate::support::assert_refused;

#[test]
fn an_endless_line_is_refused() {
    let game = pdn::Reader::new(std::io::repeat(b'1')).next().unwrap();
    assert_refused(game, ErrorKind::Record, "line 1 is over the limit");
}

#[test]
fn a_line_over_the_limit_loses_only_its_own_game() {
    let long = "a".repeat(MAX_PDN_GAME_BYTES);
    for bad in [
        "[Event \"b\"]\n11-15 {@} 22-18\n15x22 *\n",
        "\n[Event \"@\"]\n[Site \"b\"]\n\n11-15 *\n",
        "\n% @ 1-0\n",
        "[Event \"b\"]\n11-15 {@} 22-18 * ",
    ] {
        let games =
            told(&format!("9-14 *\n{}[Event \"c\"]\n10-14 *\n11-18", bad.replace('@', &long)));
        let [before, error, after, last] = &games[..] else { panic!("{bad}: {games:?}") };
        assert_eq!((&**before, &**after), ("b6-c5", "d6-c5"), "{bad}");
        assert!(error.starts_with("game 2, line 3: line 3 is over the limit"), "{error}");
        assert!(
            last.starts_with(&format!("game 4, line {}:", bad.matches('\n').count() + 4)),
            "{last}"
        );
    }
}

#[test]
fn reading_goes_on_from_wherever_it_was_stopped() {
    let shuffle = "1-5 32-28 5-1 28-32 ".repeat(1100);
    let text = format!("9-14 {{a\r\n[Site \"b\"]\r\n}} *\n[FEN \"B:WK32:BK1\"]\n{shuffle}*\n11-18");
    let rules = "dam(preset=english,quiet_limit=0)";
    let (wanted, mut polls) = (read(&text, rules), 0);
    for stop in 1.. {
        let mut reader = pdn::Reader::new(text.as_bytes()).with_rules(rules).unwrap();
        let mut count = 0;
        let mut progress = |_| {
            count += 1;
            if count == stop { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let (stops, games): (Vec<_>, Vec<_>) = std::iter::from_fn(|| {
            reader.next_with_progress(&mut progress)
        })
        .partition(|game| game.as_ref().is_err_and(|error| error.kind() == ErrorKind::Stopped));
        assert_eq!(games, wanted);
        if stops.is_empty() {
            break;
        }
        polls += 1;
    }
    assert!(polls > text.lines().count());
}

#[test]
fn an_endless_file_can_be_stopped() {
    let mut reader = pdn::Reader::new(std::io::repeat(b'\n')).with_rules(ENGLISH).unwrap();
    let game = reader.next_with_progress(|progress| match progress.done() {
        100 => ControlFlow::Break(()),
        _ => ControlFlow::Continue(()),
    });
    assert_refused(game.unwrap(), ErrorKind::Stopped, "stopped");
}
