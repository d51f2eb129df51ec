//! Bytes to text.

use papan::{ErrorKind, pdn};

use super::{ENGLISH, read};
use crate::support::assert_refused;

#[test]
fn utf_8_any_byte_order_mark_and_any_line_ending_give_the_same() {
    let text =
        "[White \"René\"]\n\n1. 11-15 {très\nbien}\u{a0}22-18 *\n\n[Event \"\"]\n1. 11-18 *\n";
    for text in ["\n", "\r\n", "\r"].map(|ending| text.replace('\n', ending)) {
        let marked = format!("\u{feff}{text}");
        let wide = |order: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(order).collect();
        let all: [Vec<u8>; 4] =
            [text.into(), wide(u16::to_le_bytes), wide(u16::to_be_bytes), marked.clone().into()];
        for bytes in all {
            let [good, bad] = read(bytes, ENGLISH).try_into().unwrap();
            assert_eq!(
                good.map(|game| (game.tags()["White"].clone(), game.num_moves())),
                Ok(("René".into(), 2))
            );
            assert_refused(bad, ErrorKind::Record, "game 2, line 7: move 1: cannot play \"11-18\"");
        }
    }
}

#[test]
fn bytes_that_do_not_decode_are_an_error_with_their_line() {
    for bad in [
        &b"[Event \"b\"]\n[White \"Ren\xe9\"] 11-15 *"[..],
        b"[Event \"b\"]\n11-15 {\xd3\xf4\xe0} *",
        b"[Event \"b\"] *\n% Ren\xe9",
    ] {
        let text = [b"9-14 *\n", bad, b"\n[Event \"c\"] 10-14 *"].concat();
        let [before, error, after] = read(text, ENGLISH).try_into().unwrap();
        assert!(before.is_ok() && after.is_ok());
        let cause = "game 2, line 3: the text is not UTF-8; pass its encoding, such as \
            encoding=\"cp1252\" (Western) or encoding=\"cp1251\" (Cyrillic)";
        assert_refused(error, ErrorKind::Record, cause);
    }
    let [cut] = read(b"9-14 {\xc3", ENGLISH).try_into().unwrap();
    assert_refused(cut, ErrorKind::Record, "is not UTF-8");
    // Neither of these letters is a sign of that.
    let [game] = read("[A \"\u{fffd}\u{ffff}\"] *", ENGLISH).try_into().unwrap();
    assert_eq!(game.unwrap().tags()["A"], "\u{fffd}\u{ffff}");
}

#[test]
fn a_named_encoding_is_not_guessed_at() {
    let site = |label, bytes: &[u8]| {
        let text = [b"[GameType \"26\"] [Site \"", bytes, b"\"] *"].concat();
        let mut reader = pdn::Reader::new(&text[..]).with_encoding(label)?;
        reader.next().unwrap().map(|game| game.tags()["Site"].clone())
    };
    for (label, bytes, wanted) in [
        ("cp1251", &b"\xd3\xf4\xe0"[..], "Уфа"),
        ("Windows_1251", b"\xd0\xb8", "Рё"),
        ("koi8_r", b"\xf5\xc6\xc1", "Уфа"),
        ("latin-1", b"\xc3\xa9", "Ã©"),
        ("iso8859_2", b"\xa3", "Ł"),
        ("mac_roman", b"\x8e", "é"),
        ("utf_8", b"\xc3\xa9", "é"),
    ] {
        assert_eq!(site(label, bytes).unwrap(), wanted, "{label}");
    }
    assert_refused(site("utf-8-sig", b"\xe9"), ErrorKind::Record, "line 1: the text is not UTF-8");
    assert_refused(site("cp932", b"\xff"), ErrorKind::Record, "is not Shift_JIS");
    for label in ["cp9999", "", "replacement"] {
        assert_refused(site(label, b""), ErrorKind::Argument, "is not a known encoding");
    }

    let text = "[GameType \"26\"] [Site \"Уфа\"] *";
    let wide: Vec<_> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for (label, bytes) in [("utf_16_be", wide), ("cp1251", format!("\u{feff}{text}").into())] {
        let mut reader = pdn::Reader::new(&bytes[..]).with_encoding(label).unwrap();
        assert_eq!(reader.next().unwrap().unwrap().tags()["Site"], "Уфа");
        assert_refused(reader.with_encoding(label), ErrorKind::Argument, "before reading");
    }
}
