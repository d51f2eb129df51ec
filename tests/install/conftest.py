import os
import subprocess
from pathlib import Path

import pytest


@pytest.fixture(scope="module")
def root():
    return Path(__file__).parents[2]


@pytest.fixture(scope="module")
def run():
    def run(*command, cwd=None, **variables):
        environment = os.environ | {name: str(value) for name, value in variables.items()}
        done = subprocess.run(
            command, cwd=cwd, env=environment, capture_output=True, text=True, check=False
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run
