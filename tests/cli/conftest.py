"""Fixtures for testing the command line from outside."""

import os
import subprocess
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def lissom():
    """Runs $LISSOM with the given arguments and returns the finished process, with its output as text.

    It asserts the exit code, which is 0 unless `code` says otherwise; None allows any. Other keywords go to
    `subprocess.run`.
    """
    program = str(Path(os.environ["LISSOM"]).resolve())

    def run(*arguments, code=0, timeout=300, **keywords):
        command = [program, *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=timeout, **keywords)
        assert code is None or done.returncode == code, f"{command} exited with {done.returncode}: {done.stderr}"
        return done

    return run


@pytest.fixture(scope="session")
def data():
    """The folder of real recordings. A test that asks for it is skipped without LISSOM_DATA."""
    if not os.environ.get("LISSOM_DATA"):
        pytest.skip("LISSOM_DATA is not set")
    return Path(os.environ["LISSOM_DATA"]).resolve()
