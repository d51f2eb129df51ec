"""Absurd input is refused with a short message, even with only 1 GB of memory."""

import subprocess
import sys

import pytest

PROGRAM = """
import io, os, resource
os.environ["OPENBLAS_NUM_THREADS"] = "1"
resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))
import papan
big, game = 50_000_000, papan.Game("dam")
record = game.to_json()
def pdn(text): return list(papan.read_pdn(io.StringIO(text), "dam"))
try:
    {}
except (papan.Error, MemoryError) as error:
    print(error)
"""

CASES = {
    'papan.Game("dam(" + "a" * big)': "over the limit",
    'papan.Game("dam", "W:W" + "a1," * big)': "over the limit",
    'game.apply("é" * big)': "over the limit",
    'game.play("c3-d4 " * big)': "move 2 of the list",
    'game.play("c3 - " * big)': "over the limit",
    'papan.Game.from_json("[" * big)': "not a saved game",
    'papan.Game.from_json(\'{"x":\' + "[" * big)': "not a saved game",
    'papan.Game.from_json(record.replace("[]", "[" + \'"",\' * (big // 2) + \'""]\'))': "move 1",
    'papan.Game.from_json(record.replace(":1,", \':"\' + "v" * 2 * big + \'",\'))': "not a saved game",
    'papan.Game.load("/dev/zero")': "over the limit",
    'list(papan.read_pdn("/dev/zero"))': "over the limit",
    'pdn("(" * (big // 2))': "nest deeper",
    'pdn("a\\n" * (big // 2))': "over the limit",
    'pdn("".join(f\'[T{n} ""]\' for n in range(10**6)))': "more tags",
    "game.perft(10**6)": "from 0 to 255",
    'papan.simulate("pacheh", 10**8)': "no memory",
    'papan.Batch("apit", 2**20).action_mask': "allocate",
    'papan.solve(papan.Game("chongkak"), megabytes=2000)': "no memory",
    'print(len(papan.simulate("dam", 5000, threads=1024)))': "5000",
}


@pytest.mark.skipif(sys.platform != "linux", reason="other systems do not keep to the cap")
@pytest.mark.parametrize("call", CASES)
def test_it_ends_cleanly(call):
    command = [sys.executable, "-c", PROGRAM.replace("{}", call)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr[-500:]
    assert CASES[call] in done.stdout
    assert len(done.stdout) < 1000
