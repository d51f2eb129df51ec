"""The progress bar of long work."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

SECONDS_BEFORE_BAR = 1.0


@contextmanager
def progress_bar(shown: bool, total: int | None, unit: str) -> Iterator[Callable[[int], None]]:
    """Give a function to call with the work done. The bar appears only if the work is long."""
    started = time.monotonic()
    bar = None

    def report(done: int) -> None:
        nonlocal bar
        if bar is not None:
            bar.update(done - bar.n)
        elif shown and time.monotonic() - started >= SECONDS_BEFORE_BAR:
            # Not tqdm.auto, which warns in a notebook that has no ipywidgets.
            from tqdm import tqdm

            bar = stack.enter_context(
                tqdm(total=total, initial=done, unit=f" {unit}", unit_scale=True, miniters=0)
            )

    with ExitStack() as stack:
        yield report
        if bar is not None and total is not None:
            report(total)
