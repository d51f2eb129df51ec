//! Saving to files and loading from them.

use std::fs;

use papan::limits::{MAX_RECORD_BYTES, MAX_TAGS};
use papan::{AnyPosition, ErrorKind, Game};

use crate::support::{assert_refused, played};

#[test]
fn a_game_loads_however_it_was_saved_again() {
    let (folder, mut game) = (tempfile::tempdir().unwrap(), played("dam", "", "c3-d4"));
    let path = folder.path().join("permainan dam é.json");
    game.tags_mut().insert("White".into(), "René".into());
    game.save(&path).unwrap();
    let text = fs::read_to_string(&path).unwrap().replace(",\"", ",\r\n\"");
    let marked = format!("\u{feff}{text}");
    let wide = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.clone().into_bytes(), marked.into_bytes(), wide] {
        fs::write(&path, bytes).unwrap();
        assert_eq!(Game::load(&path).unwrap(), game);
    }
    fs::write(&path, text.chars().map(|c| u8::try_from(c).unwrap()).collect::<Vec<_>>()).unwrap();
    let cause = "line 6 of the saved game is not UTF-8";
    assert_refused(Game::<AnyPosition>::load(&path), ErrorKind::Record, cause);
}

#[test]
fn a_whole_version_may_have_a_point() {
    let game = played("dam", "", "c3-d4");
    let with = |version| Game::from_json(&game.to_json().unwrap().replace(":1,", version));
    assert_eq!(with(":1.0,").unwrap(), game);
    assert_refused(with(":3.0,"), ErrorKind::Record, "has version 3");
    assert_refused(with(":1.5,"), ErrorKind::Record, "whole number, not 1.5");
}

#[test]
fn a_failed_save_leaves_the_old_file_and_nothing_else() {
    let (folder, mut game) = (tempfile::tempdir().unwrap(), played("apit", "", ""));
    let path = folder.path().join("game");
    fs::write(&path, "old").unwrap();
    assert_refused(
        papan::pdn::write(&path, [played("dam", "", ""), game.clone()]),
        ErrorKind::Record,
        "game 2: PDN holds only dam and dam haji",
    );
    game.tags_mut().extend((0..=MAX_TAGS).map(|n| (n.to_string(), String::new())));
    assert_refused(game.save(&path), ErrorKind::Record, "more tags than the limit");
    assert_eq!(fs::read_to_string(path).unwrap(), "old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn an_error_names_the_file() {
    let (folder, game) = (tempfile::tempdir().unwrap(), played("apit", "", ""));
    for path in [folder.path().join("absent/game"), folder.path().into()] {
        let quoted = format!("{path:?}");
        assert_refused(game.save(&path), ErrorKind::Io, &quoted);
        assert!(game.save(&path).unwrap_err().raw_os_error().is_some());
        assert_refused(Game::<AnyPosition>::load(&path), ErrorKind::Io, &quoted);
    }
}

#[cfg(unix)]
#[test]
fn a_save_keeps_links_and_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let (folder, game) = (tempfile::tempdir().unwrap(), played("apit", "", ""));
    let (file, link) = (folder.path().join("file"), folder.path().join("link"));
    symlink("file", &link).unwrap();
    game.save(&link).unwrap();
    fs::set_permissions(&file, PermissionsExt::from_mode(0o640)).unwrap();
    game.save(&link).unwrap();
    assert!(link.is_symlink() && Game::load(&file) == Ok(game));
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[cfg(unix)]
#[test]
fn a_loop_of_links_is_refused() {
    let (folder, game) = (tempfile::tempdir().unwrap(), played("apit", "", ""));
    let link = folder.path().join("link");
    std::os::unix::fs::symlink("link", &link).unwrap();
    assert_refused(game.save(&link), ErrorKind::Io, "symbolic links");
    assert!(link.is_symlink());
}

#[cfg(target_os = "linux")]
#[test]
fn a_descriptor_is_written_as_a_stream() {
    use std::os::fd::AsRawFd;
    let (folder, game) = (tempfile::tempdir().unwrap(), played("apit", "", ""));
    let path = folder.path().join("log");
    game.save(&path).unwrap();
    let once = fs::read_to_string(&path).unwrap();
    let (log, input) = (fs::File::options().append(true).open(&path), fs::File::open(&path));
    let (log, input) = (log.unwrap(), input.unwrap());
    let name = |file: &fs::File| format!("/proc/self/fd/{}", file.as_raw_fd());

    game.save(name(&log)).unwrap();
    assert_refused(game.save(name(&input)), ErrorKind::Io, "Bad file descriptor");
    fs::remove_file(&path).unwrap();
    game.save(name(&log)).unwrap();
    assert_eq!(std::io::read_to_string(input).unwrap(), once.repeat(3));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[cfg(unix)]
#[test]
fn a_save_to_a_descriptor_moves_its_offset() {
    use std::io::Write;
    use std::os::fd::AsRawFd;
    let (mut log, game) = (tempfile::NamedTempFile::new().unwrap(), played("apit", "", ""));
    log.write_all(b"<").unwrap();
    game.save(format!("/dev/fd/{}", log.as_raw_fd())).unwrap();
    log.write_all(b">").unwrap();
    assert_eq!(fs::read_to_string(&log).unwrap(), format!("<{}\n>", game.to_json().unwrap()));
}

#[test]
fn a_long_path_is_saved_and_replaced() {
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().join("a".repeat(150)).join("b".repeat(150));
    fs::create_dir_all(&folder).unwrap();
    for game in [played("dam", "", "c3-d4"), played("apit", "", "")] {
        game.save(folder.join("game")).unwrap();
        assert_eq!(Game::load(folder.join("game")), Ok(game));
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_record_over_a_limit_is_refused() {
    let load = |text: &str| Game::<AnyPosition>::from_json(text);
    assert_refused(load(&" ".repeat(MAX_RECORD_BYTES + 1)), ErrorKind::Record, "over the limit");
    let tags: Vec<_> = (0..=MAX_TAGS).map(|n| format!("\"{n}\":\"\"")).collect();
    let json =
        played("dam", "", "").to_json().unwrap().replace("{}", &format!("{{{}}}", tags.join(",")));
    assert_refused(load(&json), ErrorKind::Record, "more tags than the limit");
}
