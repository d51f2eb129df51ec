//! Games over the limit, and reading that is stopped.

use std::io::Read;
use std::ops::ControlFlow;

use papan::limits::MAX_PDN_GAME_BYTES;
use papan::{ErrorKind, pdn};

use super::{read, told};
use crate::support::assert_refused;

#[test]
fn an_endless_line_is_refused() {
    let game = pdn::Reader::new(std::io::repeat(b'1')).next().unwrap();
    assert_refused(game, ErrorKind::Record, "line 1: the game is over the limit");
}

#[test]
fn a_game_over_the_limit_is_the_only_one_lost() {
    // The longer of these cannot be held whole.
    let [long, longer] = [0, 1 << 20].map(|more| "a".repeat(MAX_PDN_GAME_BYTES + more));
    for (bad, filling) in [
        ("[Event \"b\"]\n11-15 {@} 22-18 * ", &long),
        ("[Event \"b\"]\n11-15 {@} 22-18\n15x22 *\n", &longer),
        ("[Event \"@\"]\n[Site \"b\"]\n\n11-15 *\n", &longer),
        ("1. 11-15 * % @ 1-0\n", &longer),
    ] {
        let games =
            told(&format!("9-14 *\n{}[Event \"c\"]\n10-14 *\n11-18", bad.replace('@', filling)));
        let [before, error, after, last] = &games[..] else { panic!("{bad}: {games:?}") };
        assert_eq!((&**before, &**after), ("b6-c5", "d6-c5"), "{bad}");
        assert!(error.starts_with("game 2, line 2: the game is over the limit"), "{error}");
        let line = bad.matches('\n').count() + 4;
        assert!(last.starts_with(&format!("game 4, line {line}:")), "{last}");
    }
}

#[test]
fn reading_goes_on_from_wherever_it_was_stopped() {
    let shuffle = "1-5 32-28 5-1 28-32 ".repeat(1100);
    let text = format!("9-14 {{a\r\n[Site \"b\"]\r\n}} *\n[FEN \"B:WK32:BK1\"]\n{shuffle}*\n11-18");
    let rules = "dam(preset=english,quiet_limit=0)";
    let (wanted, mut polls) = (read(&text, rules), 0);
    for stop in 1.. {
        let mut count = 0;
        let progress = move |_| {
            count += 1;
            if count == stop { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let reader = pdn::Reader::new(text.as_bytes()).with_rules(rules).unwrap();
        let (stops, games): (Vec<_>, Vec<_>) = reader
            .with_progress(progress)
            .partition(|game| game.as_ref().is_err_and(|error| error.kind() == ErrorKind::Stopped));
        assert_eq!(games, wanted);
        if stops.is_empty() {
            break;
        }
        polls += 1;
    }
    assert!(polls > 2 * wanted.len());
}

#[test]
fn an_endless_file_can_be_stopped() {
    let mut polls = 0;
    let mut reader = pdn::Reader::new(std::io::repeat(b'\n')).with_progress(move |_| {
        polls += 1;
        if polls < 10 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    assert_refused(reader.next().unwrap(), ErrorKind::Stopped, "stopped");
}

#[test]
fn a_read_that_fails_gives_no_part_of_a_game() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> std::io::Result<usize> {
            Err(std::io::Error::other("the disk has gone"))
        }
    }
    let mut reader = pdn::Reader::new(b"[GameType \"21\"] 1. 11-15 22-18".chain(Broken));
    assert_refused(reader.next().unwrap(), ErrorKind::Io, "the disk has gone");
    assert!(reader.next().is_none());
}
