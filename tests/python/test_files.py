import errno
import io
import json
import pickle
import tempfile
from pathlib import Path

import pytest

import papan

PDN = """[Event "First"] [GameType "21"]
1. 11-15 22-18 1-0

[Event "Second"] [GameType "21"]
1. 11-18 *

[Event "Third"] [GameType "26"]
1. c3-d4 *
"""


def test_a_game_is_saved_to_a_path_or_a_str(tmp_path):
    game, path = papan.Game("dam"), tmp_path / "permainan é.json"
    game.play("c3-d4")
    game.tags["Tempat"] = "ملاک"
    game.save(str(path))
    assert papan.Game.load(path) == game
    game.tags["bad"] = 1
    with pytest.raises(papan.RecordError):
        game.save(path)
    assert json.loads(path.read_bytes())["tags"] == {"Tempat": "ملاک"}


@pytest.mark.parametrize("call", [papan.Game.load, papan.Game("dam").save, papan.read_pdn])
def test_a_missing_file_is_the_usual_error(call, tmp_path):
    with pytest.raises(FileNotFoundError, match="absent") as caught:
        call(path := tmp_path / "absent/file")
    assert (caught.value.errno, caught.value.filename) == (errno.ENOENT, str(path))
    with pytest.raises(IsADirectoryError):
        call(tmp_path)


def test_a_bad_game_raises_or_warns_and_the_rest_follow(tmp_path):
    path = tmp_path / "games.pdn"
    path.write_text(PDN, "utf-16")
    games = papan.read_pdn(path)
    assert next(games).tags == {"Event": "First", "GameType": "21", "Result": "1-0"}
    with pytest.raises(papan.RecordError, match='game 2, line 5: move 1: cannot play "11-18"'):
        next(games)
    assert [game.history for game in games] == [["c3-d4"]]

    for source in [path, io.StringIO(PDN), io.BytesIO(PDN.encode())]:
        with pytest.warns(UserWarning, match="skipped game 2") as caught:
            events = [game.tags["Event"] for game in papan.read_pdn(source, errors="skip")]
        assert (events, len(caught), caught[0].filename) == (["First", "Third"], 1, __file__)


def test_a_file_can_be_rewritten_from_itself_and_survives_a_failure(tmp_path):
    path = tmp_path / "games.pdn"
    game = papan.simulate("dam", 1).game(0)
    papan.write_pdn(path, game)
    written = path.read_bytes()
    papan.write_pdn(path, papan.read_pdn(path))
    with pytest.raises(papan.RecordError, match="game 2: PDN holds only dam"):
        papan.write_pdn(path, [game, papan.Game("apit")])
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (written, [path])
    assert [again.history for again in papan.read_pdn(path)] == [game.history]


def test_bad_arguments_are_refused_at_once():
    with pytest.raises(papan.Error, match="errors must be"):
        papan.read_pdn(io.StringIO(), errors="ignore")
    with pytest.raises(papan.RulesError, match="apit"):
        papan.read_pdn(io.StringIO(), rules="apit")


@pytest.mark.parametrize(
    "opened",
    [
        io.StringIO,
        io.BytesIO,
        lambda: tempfile.NamedTemporaryFile("w+", encoding="utf-8"),  # noqa: SIM115
        lambda: tempfile.NamedTemporaryFile("w+b"),  # noqa: SIM115
        lambda: tempfile.TemporaryFile(buffering=0),  # noqa: SIM115
    ],
)
def test_an_open_file_is_written_and_read_where_it_stands(opened) -> None:
    game = papan.Game("dam")
    game.play("c3-d4")
    game.tags["Site"] = "ملاک" * 20_000
    with opened() as file:
        game.save(file)
        file.seek(0)
        assert papan.Game.load(file) == game
        middle = file.tell()
        papan.write_pdn(file, [game, game])
        file.seek(middle)
        games = papan.read_pdn(file)
    assert [(read.history, read.tags["Site"]) for read in games] == [
        (game.history, game.tags["Site"])
    ] * 2


def test_an_open_file_is_refused_what_a_path_is(tmp_path: Path) -> None:
    for target in [io.StringIO(), tmp_path / "games.pdn"]:
        with pytest.raises(papan.RecordError, match=r"^game 2: PDN holds only") as caught:
            papan.write_pdn(target, [papan.Game("dam"), papan.Game("apit")])
        assert (caught.value.game, caught.value.line) == (2, None)
        with pytest.raises(papan.RecordError, match="at least one"):
            papan.write_pdn(target, [])
    with pytest.raises(papan.RecordError, match="line 1 of the saved game is not UTF-8"):
        papan.Game.load(io.BytesIO('{"René": 1}'.encode("cp1252")))
    with pytest.raises(papan.RecordError, match="not valid Unicode"):
        papan.read_pdn(io.StringIO('[White "Ren\udce9"]'))


def test_a_record_error_has_its_game_and_line() -> None:
    with pytest.raises(papan.RecordError) as caught:
        list(papan.read_pdn(io.StringIO(PDN)))
    for error in [caught.value, pickle.loads(pickle.dumps(caught.value))]:
        assert (error.game, error.line) == (2, 5)
    assert (papan.RecordError("mine").game, papan.RecordError("mine").line) == (None, None)


def test_an_open_files_own_error_passes_through(tmp_path: Path) -> None:
    (path := tmp_path / "file").touch()
    game = papan.Game("dam")
    for call in [game.save, lambda file: papan.write_pdn(file, game)]:
        with path.open("rb") as file, pytest.raises(io.UnsupportedOperation):
            call(file)
