import signal

import pytest


@pytest.fixture(autouse=True)
def sigint_raises():
    """Sets Ctrl-C's handler, which Python leaves unset in the background of a script."""
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, earlier)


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
