"""With little memory left, a call that needs much raises MemoryError and changes nothing."""

import os
import subprocess
import sys

import pytest

PROGRAM = """
import io, itertools, pickle, resource, sys
import papan

SHUFFLE = "a1-b2 h8-g7 b2-a1 g7-h8 "
game = papan.Game("dam(king=short,quiet_limit=0)", "W:WKa1:BKh8")
moves = SHUFFLE * 100_000
game.play(moves)
small, tagged, big = papan.Game("dam"), papan.Game("dam"), "x" * 4_000_000
tagged.tags["Notes"] = big
noted = papan.Game("dam")
noted.play("{" + big + "}")
record = game.to_json()
tagged.save(path := sys.argv[1])
file, accented = io.StringIO(big), big + "é"

chains = papan.Game(
    "dam_haji(choice=free)",
    "W:WK1,K7,K23,K31,K42,K66,K67,K70:"
    "B9,10,12,13,14,16,17,20,25,26,28,29,33,36,37,39,46,48,49,50,52,53,61,62,63,64,65,K72",
)

def grow():
    while True:
        game.play(SHUFFLE * 100)

def fill_with_copies():
    game, copies = papan.Game("dam"), [None] * 100_000
    game.play("c3-d4 f6-e5")
    for index in range(len(copies)):
        copies[index] = game.copy()

def leave(room):
    with open("/proc/self/statm") as sizes:
        used = int(sizes.read().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (used + room, resource.RLIM_INFINITY))

for call in sys.argv[2:]:
    print(call, flush=True)
    code = compile(call, "call", "eval")
    leave(600_000)
    try:
        eval(code)
    except MemoryError:
        leave(10**9)
    else:
        sys.exit("there was memory enough")

# Listing every chain would take far more.
leave(2_000_000)
try:
    chains.apply_whole("zz")
except papan.IllegalMoveError as error:
    assert str(error).endswith("and many more")
else:
    sys.exit("it was played")
assert game.num_moves % 400 == 0 and game.position == game.start
"""

CALLS = [
    "[game.copy() for _ in range(9)]",
    "game.history",
    "game.actions",
    "game.to_json()",
    "pickle.dumps(game)",
    "game.save(path)",
    "game.replay()",
    "small.apply(accented)",
    "papan.Game('dam', king=accented)",
    "noted.copy()",
    "noted.movetext()",
    "game.whole_history",
    "tagged.to_json()",
    "tagged.replay()",
    "papan.Game.from_json(record)",
    "papan.Game.load(path)",
    "papan.read_pdn(file)",
    "papan.observe(itertools.repeat(small))",
    "papan.Batch('pacheh', 2**20)",
    "game.play(moves * 9)",
    "[game.play(moves) for _ in range(99)]",
    "grow()",
    "fill_with_copies()",
]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems do not keep to the cap")
def test_a_lack_of_memory_is_a_memory_error(tmp_path):
    # The threshold makes large blocks go back to the system when they are freed. A second arena would
    # hold address space in reserve, which the cap could not take away.
    settings = os.environ | {"MALLOC_MMAP_THRESHOLD_": "100000", "OPENBLAS_NUM_THREADS": "1"}
    settings["MALLOC_ARENA_MAX"] = "1"
    command = [sys.executable, "-c", PROGRAM, tmp_path / "game.json", *CALLS]
    done = subprocess.run(command, capture_output=True, text=True, env=settings, check=False)
    assert done.returncode == 0, (done.stdout.splitlines()[-1:], done.stderr[-500:])
    assert done.stdout.splitlines() == CALLS
