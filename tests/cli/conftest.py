"""Fixtures for testing the command line from outside."""

import filecmp
import json
import os
import shutil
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

    run.program = program
    return run


@pytest.fixture(scope="session")
def walk(lissom, tmp_path_factory):
    """A BVH of a made-up walk: 6 s at 60 frames a second, in metres, whose planted feet slide at 0.15 m/s."""
    path = tmp_path_factory.mktemp("sample") / "walk.bvh"
    lissom("sample", path)
    return path


@pytest.fixture(scope="session")
def data():
    """The folder of real recordings. A test that asks for it is skipped without LISSOM_DATA."""
    if not os.environ.get("LISSOM_DATA"):
        pytest.skip("LISSOM_DATA is not set")
    return Path(os.environ["LISSOM_DATA"]).resolve()


@pytest.fixture(scope="session")
def gltf_errors():
    """Gives the codes of the errors that the Khronos validator finds, as a list for each file.

    npm installs the validator once, in the build folder.
    """
    source = Path(__file__).parent / "gltf_validator"
    folder = Path(os.environ["LISSOM"]).resolve().parent.parent / "gltf_validator"
    if not (folder / "node_modules").exists() or not filecmp.cmp(source / "package.json", folder / "package.json"):
        shutil.copytree(source, folder, dirs_exist_ok=True)
        subprocess.run(["npm", "install", "--no-package-lock", "--ignore-scripts", "--silent"], cwd=folder, check=True)

    def errors(*files):
        command = ["node", source / "errors.js", *files]
        environment = os.environ | {"NODE_PATH": str(folder / "node_modules")}
        lines = subprocess.run(command, env=environment, stdout=subprocess.PIPE, check=True).stdout.splitlines()
        assert len(lines) == len(files)
        return [json.loads(line) for line in lines]

    return errors
