import re
from types import SimpleNamespace

import pytest

from papan import _progress


@pytest.fixture
def shown(monkeypatch, capsys):
    """Each line drawn for work that takes two seconds a unit, and reports four times a second."""
    clock = SimpleNamespace(now=0.0, monotonic=lambda: clock.now)
    monkeypatch.setattr(_progress, "time", clock)
    monkeypatch.setattr("tqdm.std.time", clock.monotonic)

    def shown(total, unit, bounds):
        with _progress.progress_bar(True, total, unit) as report:
            for tick in range(1, 17):
                clock.now = tick / 4
                report(tick // 8, bounds)
            return [line.strip() for line in capsys.readouterr().err.split("\r") if line.strip()]

    return shown


def test_the_rate_is_right_from_the_first_game_and_counts_are_whole(shown):
    lines = [re.sub(r".*\| ", "", line) for line in shown(100, "games", None)]
    assert lines[0] == "0/100 [00:01<?, ? games/s]"
    assert lines[4] == "1/100 [00:02<03:18, 0.50 games/s]"
    assert lines[-1] == "2/100 [00:04<03:16, 0.50 games/s]"


def test_work_with_no_total_shows_its_count_and_bounds(shown):
    assert shown(None, "nodes", (-2, 6))[-1] == "2 nodes [00:04, 0.50 nodes/s, margin -2 to 6]"
