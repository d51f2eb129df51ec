import runpy
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
HEADER = (ROOT / "include/papan.h").read_text()
declarations = runpy.run_path(str(ROOT / "tests/compat.py"))["declarations"]


@pytest.mark.parametrize(
    ("old", "new", "breaks"),
    [
        ("papan_game_undo(", "papan_game_take_back(", True),
        ("uint16_t action)", "uint32_t action)", True),
        ("#define PAPAN_STOPPED 10", "#define PAPAN_STOPPED 99", True),
        ("uint32_t row;", "uint32_t row; uint32_t layer;", True),
        ("uint16_t action)", "uint16_t   number)", False),
        ("// Frees a game.", "// Lets go.\nvoid papan_new_function(void);", False),
        ("#define PAPAN_VERSION_MAJOR ", "#define PAPAN_VERSION_MAJOR 1", False),
    ],
)
def test_the_header_check_tells_a_break_from_an_addition(old, new, breaks):
    assert old in HEADER
    assert bool(declarations(HEADER) - declarations(HEADER.replace(old, new))) == breaks
