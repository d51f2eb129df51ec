"""Saving to streams, and as a user whom permissions bind."""

import os
import socket
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

import papan

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it needs Unix's users and /dev")
needs_root = pytest.mark.skipif(
    not hasattr(os, "geteuid") or os.geteuid() != 0, reason="only root can give a file away"
)

USER, OTHER_USER, SHARED_GROUP = 54321, 54322, 54323
# Root could write in any folder, and a faulty save could replace something in /dev.
START = f"""
import os, papan
game = papan.Game("dam")
if os.geteuid() == 0:
    os.setgroups([{SHARED_GROUP}])
    os.setgid({USER})
    os.setuid({USER})
"""
SAVES = {"json": "game.save({!r})", "pdn": "papan.write_pdn({!r}, game)"}


def as_a_user(code, **streams):
    subprocess.run([sys.executable, "-c", START + code], check=True, timeout=60, **streams)


@pytest.fixture
def file():
    """A file that anyone can reach and write, unlike one in tmp_path."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder).resolve() / "file"
        file.write_text("old\n")
        file.chmod(0o666)
        file.parent.chmod(0o777)
        yield file


@pytest.mark.parametrize("kind", SAVES)
@pytest.mark.parametrize(
    ("path", "number", "mode"),
    [
        ("/dev/stdout", 1, "a"),
        ("/dev/stdout", 1, "w"),
        ("/dev/stderr", 2, "w"),
        ("/dev/fd/9", 9, "a"),
        ("/dev/fd/9", 9, "w"),
    ],
)
def test_a_redirected_stream_is_written_in_order(kind, path, number, mode, file, tmp_path):
    code = f"os.dup2(1, {number}); os.write(1, b'<'); {SAVES[kind].format(path)}; os.write(1, b'>')"
    with file.open(mode) as log:
        as_a_user(code, stdout=log)
    papan.Game("dam").save(tmp_path / "json")
    papan.write_pdn(tmp_path / "pdn", papan.Game("dam"))
    old = "old\n" if mode == "a" else ""
    assert file.read_text() == f"{old}<{(tmp_path / kind).read_text()}>"
    assert list(file.parent.iterdir()) == [file]


def test_standard_output_may_be_a_socket():
    ours, theirs = socket.socketpair()
    with ours, theirs:
        as_a_user("game.save('/dev/stdout')", stdout=theirs)
        assert papan.Game.from_json(ours.recv(4096).decode()) == papan.Game("dam")


@pytest.mark.parametrize("kind", SAVES)
def test_a_folder_that_cannot_be_written_is_named(kind, file):
    file.parent.chmod(0o555)
    with pytest.raises(subprocess.CalledProcessError) as caught:
        as_a_user(SAVES[kind].format(str(file)), stderr=subprocess.PIPE)
    error = caught.value.stderr.decode().splitlines()[-1]
    assert error.startswith("PermissionError")
    assert f'in the folder "{file.parent}"' in error
    assert file.read_text() == "old\n"


@needs_root
def test_the_owner_and_group_are_kept_where_they_can_be(file):
    os.chown(file, OTHER_USER, SHARED_GROUP)
    file.chmod(0o660)
    papan.Game("apit").save(file)
    assert (file.stat().st_uid, file.stat().st_gid) == (OTHER_USER, SHARED_GROUP)
    as_a_user(f"game.save({str(file)!r})")
    assert (file.stat().st_uid, file.stat().st_gid) == (USER, SHARED_GROUP)
    assert (file.stat().st_mode & 0o777, papan.Game.load(file).name) == (0o660, "dam")


LIST, DEFAULT_LIST = "system.posix_acl_access", "system.posix_acl_default"


def give_list(path: Path, name: str) -> None:
    """Lets the owner and OTHER_USER read and write, and not the group."""
    entries = [(0x01, 6, -1), (0x02, 6, OTHER_USER), (0x04, 0, -1), (0x10, 6, -1), (0x20, 0, -1)]
    value = struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *entry) for entry in entries)
    try:
        os.setxattr(path, name, value)
    except (AttributeError, OSError):
        pytest.skip("it needs Linux's access control lists")


@pytest.mark.parametrize("save", [papan.Game.save, lambda game, path: papan.write_pdn(path, game)])
def test_an_access_control_list_is_kept(save, file: Path) -> None:
    give_list(file, LIST)
    before = (os.getxattr(file, LIST), file.stat().st_mode)
    save(papan.Game("dam"), file)
    assert (os.getxattr(file, LIST), file.stat().st_mode) == before
    assert "dam" in file.read_text()


def test_only_a_new_file_takes_its_folders_list(file: Path) -> None:
    file.chmod(0o640)
    give_list(file.parent, DEFAULT_LIST)
    for path in [file, file.with_name("new")]:
        papan.Game("dam").save(path)
        assert (LIST in os.listxattr(path)) == (path != file)
    assert file.stat().st_mode & 0o777 == 0o640


@needs_root
def test_a_file_does_not_pass_to_the_savers_group(file: Path) -> None:
    file.write_text("long" * 1000)
    os.chown(file, USER, SHARED_GROUP + 1)
    file.chmod(0o640)
    as_a_user(f"game.save({str(file)!r})")
    assert (file.stat().st_gid, file.stat().st_mode & 0o777) == (SHARED_GROUP + 1, 0o640)
    assert (papan.Game.load(file).name, list(file.parent.iterdir())) == ("dam", [file])


def test_a_private_file_is_private_while_it_is_written(file: Path) -> None:
    def games():
        assert [path.stat().st_mode & 0o777 for path in file.parent.iterdir()] == [0o600] * 2
        yield papan.Game("dam")

    file.chmod(0o600)
    papan.write_pdn(file, games())
