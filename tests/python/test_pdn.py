"""PDN from Python: encodings, skipped games, stopped reads, and too little memory."""

import io
import signal
import subprocess
import sys

import pytest

import papan

GAME = '[Site "Уфа"]\n[GameType "26"]\n\n1. c3-d4 *\n\n'


@pytest.mark.parametrize("encoding", ["cp1251", "koi8_r", "cp866", "utf_8", "utf-8-sig", "utf_16"])
def test_a_file_is_read_in_the_encoding_named(tmp_path, encoding):
    path = tmp_path / "games.pdn"
    path.write_text(GAME, encoding)
    for source in [path, io.BytesIO(path.read_bytes())]:
        [game] = papan.read_pdn(source, encoding=encoding)
        assert (game.tags["Site"], game.history) == ("Уфа", ["c3-d4"])


@pytest.mark.parametrize("encoding", [None, "utf-8"])
def test_bytes_that_do_not_decode_are_refused_with_their_line(encoding):
    source = io.BytesIO(GAME.encode() + GAME.encode("cp1251"))
    games = papan.read_pdn(source, encoding=encoding)
    assert next(games).tags["Site"] == "Уфа"
    with pytest.raises(papan.RecordError, match=r'not UTF-8.*encoding="cp1251"') as caught:
        next(games)
    assert (caught.value.game, caught.value.line) == (2, 6)


def test_a_spent_iterator_does_not_empty_a_file(tmp_path):
    path = tmp_path / "games.pdn"
    path.write_text(GAME, "utf-8")
    games = papan.read_pdn(path)
    assert len(list(games)) == 1
    with pytest.raises(papan.RecordError, match="at least one"):
        papan.write_pdn(path, games)
    assert path.read_text("utf-8") == GAME


@pytest.mark.skipif(sys.platform == "win32", reason="it has no interval timer")
def test_a_stopped_reader_never_skips_games():
    def stop(*_):
        raise KeyboardInterrupt

    # The timer fires in the prose, which is long work with no game in it.
    games = papan.read_pdn(io.StringIO(GAME + "Ali won 2-0\n" * 3_000_000 + GAME))
    next(games)
    old = signal.signal(signal.SIGVTALRM, stop)
    try:
        with pytest.raises(KeyboardInterrupt):  # noqa: PT012
            signal.setitimer(signal.ITIMER_VIRTUAL, 0.02)
            next(games)
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, old)
    for _ in range(2):
        with pytest.raises(RuntimeError, match="was stopped"):
            next(games)


def test_an_unknown_encoding_is_refused():
    with pytest.raises(papan.Error, match='"cp9999" is not a known encoding'):
        papan.read_pdn(io.BytesIO(), encoding="cp9999")


def test_text_is_not_decoded_twice():
    with pytest.raises(papan.Error, match="open in text mode"):
        papan.read_pdn(io.StringIO(GAME), encoding="cp1251")


def test_a_game_over_the_limit_skips_only_its_own_game(tmp_path):
    path = tmp_path / "games.pdn"
    path.write_text(GAME + GAME.replace("*", "{" + "a" * 2**25 + "}\nf6-e5 *") + GAME, "utf-8")
    with pytest.warns(UserWarning, match="game 2, line 6: .* over the limit") as caught:
        games = list(papan.read_pdn(path, errors="skip"))
    assert [game.history for game in games] == [["c3-d4"]] * 2
    assert len(caught) == 1


# Allows a little more memory each time, so that one allocation after another is the one refused.
SQUEEZE = """
import resource, sys
import papan
path, game = sys.argv[1], papan.Game("dam")
game.tags["Note"] = '"' * 1_000_000
pages = int(open("/proc/self/statm").read().split()[0])
for megabytes in range(1, 100):
    cap = pages * resource.getpagesize() + megabytes * 2**20
    resource.setrlimit(resource.RLIMIT_AS, (cap, resource.RLIM_INFINITY))
    try:
        {}
    except MemoryError:
        print("refused")
    else:
        print("done")
        break
"""
READ = 'list(papan.read_pdn(path, "dam"))'


@pytest.mark.skipif(sys.platform != "linux", reason="other systems do not keep to the cap")
@pytest.mark.parametrize(
    ("call", "content"),
    [
        (READ, b'[Note "' + b"a" * 2_000_000 + b'"] *'),
        (READ, b"{" + "é".encode() * 1_000_000 + b"} c3-d4 *"),
        (READ, b"1.\n" * 700_000 + b"c3-d4 *"),
        (READ, b'{\n[Event "a"]\n' + b"\n" * 2_000_000 + b"} c3-d4 *"),
        ("papan.write_pdn(path, game)", b""),
    ],
    ids=["tag", "accents", "lines", "comment", "write"],
)
def test_too_little_memory_is_an_error(tmp_path, call, content):
    path = tmp_path / "games.pdn"
    path.write_bytes(content)
    command = [sys.executable, "-c", SQUEEZE.replace("{}", call), path]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr[-500:]
    assert done.stdout.split()[-2:] == ["refused", "done"]
