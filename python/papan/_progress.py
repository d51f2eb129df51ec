"""The progress bar of long work."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

SECONDS_BEFORE_BAR = 1.0
# tqdm's own formats would scale the counts as well as the rate, and show 2 games as "2.00".
WITH_TOTAL = "{l_bar}{bar}| {n:,}/{total:,} [{elapsed}<{remaining}, {rate_noinv_fmt}{postfix}]"
WITHOUT_TOTAL = "{n:,}{unit} [{elapsed}, {rate_noinv_fmt}{postfix}]"

# Takes the work done, and a solver's bounds.
Report = Callable[[int, tuple[int, int] | None], None]


@contextmanager
def progress_bar(shown: bool, total: int | None, unit: str) -> Iterator[Report]:
    """Give a function to report to. The bar appears only if the work is long."""
    started = time.monotonic()
    bar = None

    def report(done: int, bounds: tuple[int, int] | None) -> None:
        nonlocal bar
        if bar is None and shown and time.monotonic() - started >= SECONDS_BEFORE_BAR:
            # Not tqdm.auto, which warns in a notebook that has no ipywidgets.
            from tqdm import tqdm

            bar = stack.enter_context(
                tqdm(
                    total=total,
                    unit=f" {unit}",
                    unit_scale=True,
                    bar_format=WITH_TOTAL if total else WITHOUT_TOTAL,
                    miniters=0,
                    # A moving average would ignore the reports in which nothing was finished.
                    smoothing=0,
                    delay=SECONDS_BEFORE_BAR,
                )
            )
            # The work began before the bar did.
            bar.start_t = bar.last_print_t = bar.start_t - (time.monotonic() - started)
        if bar is not None:
            if bounds is not None:
                bar.set_postfix_str(f"margin {bounds[0]} to {bounds[1]}", refresh=False)
            bar.update(done - bar.n)

    with ExitStack() as stack:
        yield report
        if bar is not None and total is not None:
            report(total, None)
