"""The plain values that describe boards, moves and games. The native module fills them in."""

from dataclasses import dataclass, field
from typing import Literal

__all__ = [
    "ApitBoard",
    "ChongkakBoard",
    "DamBoard",
    "DamHajiBoard",
    "Event",
    "GameInfo",
    "Meaning",
    "OptionInfo",
    "PachehBoard",
    "Piece",
    "Place",
    "Replay",
]

Cell = tuple[int, int]


@dataclass(frozen=True)
class Place:
    """Somewhere that counters or pieces can be."""

    kind: Literal["hole", "store", "square", "step", "numbered_square"]
    player: int | None
    """Whose hole, store or route it is. A square is nobody's."""
    index: int
    """The hole, from 0 for a; the square, as size * rank + file; or the step. A store has 0."""
    name: str
    """Such as "c", "store", "c3" or "25"."""


@dataclass(frozen=True)
class Meaning:
    """What an action stands for. A pass has None in every field."""

    source: Place | None
    """The hole lifted, or where the piece moves from."""
    target: Place | None
    """Where the piece moves to. Pacheh knows that only while a throw is waiting."""
    throw: int | None
    """The steps that a throw is worth."""


@dataclass(frozen=True)
class Event:
    """One thing that a move does. The manual lists the kinds; skip any that you do not know."""

    kind: str
    player: int
    source: Place | None
    target: Place | None
    count: int


@dataclass(frozen=True)
class ChongkakBoard:
    """The state of chongkak, with an entry for each player, and their holes from a on."""

    holes: list[list[int]]
    closed: list[list[bool]]
    stores: list[int]
    round: int


@dataclass(frozen=True)
class Piece:
    """A man or a king, of player 0 (White) or 1 (Black)."""

    player: int
    is_king: bool


@dataclass(frozen=True)
class DamBoard:
    """The state of dam. A square is 8 * rank + file: 0 for a1, up to 63 for h8."""

    pieces: dict[int, Piece]
    jumper: int | None
    """Inside a chain, the piece that must go on."""
    taken: list[int]
    """Inside a chain, the pieces captured so far, which are still among `pieces`."""
    quiet_count: int


@dataclass(frozen=True)
class DamHajiBoard:
    """The state of dam haji. A square is size * rank + file, which is not its number in a move."""

    size: int
    """The ranks and files of the board."""
    pieces: dict[int, Piece]
    jumper: int | None
    """Inside a chain, the piece that must go on."""
    taken: list[int]
    """The pieces that a chain has captured so far, or that may be huffed. They are in `pieces`."""
    quiet_count: int


@dataclass(frozen=True)
class ApitBoard:
    """The state of apit. A square is 8 * rank + file: 0 for a1, up to 63 for h8."""

    pieces: dict[int, Piece]
    quiet_count: int


@dataclass(frozen=True)
class PachehBoard:
    """The state of pacheh. A cell is (column, row) on the grid, from the bottom left."""

    steps: list[list[int]]
    """For each player, the steps of their four pieces, ascending."""
    cells: list[list[Cell]]
    """The cells of those pieces."""
    seats: list[int]
    """For each player, 0 to 3, anticlockwise from the bottom."""
    routes: list[list[Cell]]
    """For each player, the cell of each step from the start to home."""
    x_squares: list[Cell]
    """The cells that pieces can share."""
    size: int
    """The width and height of the grid."""
    throw: int | None
    """The throw that is waiting to be played."""
    throws_played: int
    """The throws of this turn already played out. It stays 0 when `max_throws` is 0."""


@dataclass(frozen=True)
class OptionInfo:
    """One option of a game. It has either `choices`, or a `minimum` and a `maximum`."""

    name: str
    description: str
    default: int | str
    choices: list[int | str]
    minimum: int | None
    maximum: int | None
    follows: str | None
    """The option whose value this one takes unless it is given."""
    choice_descriptions: dict[int | str, str] = field(default_factory=dict)
    """What each of the choices means."""


@dataclass(frozen=True)
class GameInfo:
    """A game's name, its options, and the options that each of its presets sets."""

    name: str
    options: list[OptionInfo]
    presets: dict[str, dict[str, int | str]]
    preset_descriptions: dict[str, str] = field(default_factory=dict)
    """Which game each preset is, in a sentence."""


class Replay(str):
    """A game's history with a slider, as HTML. A notebook shows it, and it can be saved as text."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        return str(self)

    def __repr__(self) -> str:
        return f"<papan.Replay: {len(self)} characters of HTML>"


for _name in __all__:
    globals()[_name].__module__ = "papan"
