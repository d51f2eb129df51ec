import signal

import pytest


@pytest.fixture
def ctrl_c():
    """Runs Ctrl-C's handler a moment after the test starts."""
    if not hasattr(signal, "setitimer"):
        pytest.skip("it needs timers")
    earlier = signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_REAL, 1)
    yield
    signal.setitimer(signal.ITIMER_REAL, 0)
    signal.signal(signal.SIGALRM, earlier)
