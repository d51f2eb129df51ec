"""PDN from Python: named encodings, skipped games, and too little memory."""

import io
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


def test_an_unknown_encoding_is_refused():
    with pytest.raises(papan.Error, match='"cp9999" is not a known encoding'):
        papan.read_pdn(io.BytesIO(), encoding="cp9999")


def test_text_is_not_decoded_twice():
    with pytest.raises(papan.Error, match="open in text mode"):
        papan.read_pdn(io.StringIO(GAME), encoding="cp1251")


def test_a_line_over_the_limit_skips_only_its_own_game(tmp_path):
    path = tmp_path / "games.pdn"
    path.write_text(GAME + GAME.replace("*", "{" + "a" * 2**25 + "}\nf6-e5 *") + GAME, "utf-8")
    with pytest.warns(UserWarning, match="game 2, line 9: .* over the limit") as caught:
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
        (READ, b"{" + b"\x80" * 2_000_000 + b"} c3-d4 *"),
        (READ, b"1.\n" * 200_000 + b"c3-d4 *"),
        (READ, b'{\n[Event "a"]\n' + b"\n" * 100_000 + b"} c3-d4 *"),
        ("papan.write_pdn(path, game)", b""),
    ],
    ids=["tag", "latin-1", "lines", "comment", "write"],
)
def test_too_little_memory_is_an_error(tmp_path, call, content):
    path = tmp_path / "games.pdn"
    path.write_bytes(content)
    command = [sys.executable, "-c", SQUEEZE.replace("{}", call), path]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr[-500:]
    assert done.stdout.split()[-2:] == ["refused", "done"]
