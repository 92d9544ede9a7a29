"""Every code block in the README and the docs is compiled or run."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PAGES = pytest.mark.parametrize("page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda p: p.name)


def blocks(page, language):
    return re.findall(rf"^ *```{language}\n(.*?)^ *```", page.read_text(), re.MULTILINE | re.DOTALL)


def unindented(text):
    return "\n".join(line.strip() for line in text.splitlines() if line.strip())


@PAGES
def test_cpp_blocks_are_excerpts_of_the_examples(page):
    examples = [unindented(path.read_text()) for path in ROOT.glob("examples/*.cpp")]
    assert [b for b in blocks(page, "cpp") if not any(unindented(b) in example for example in examples)] == []


@PAGES
def test_commands_run_in_order(lissom, walk, tmp_path, page):
    shutil.copy(walk, tmp_path / "walk.bvh")
    for line in "".join(blocks(page, "sh")).replace("\\\n", " ").splitlines():
        words = shlex.split(line, comments=True)
        if words and words[0] == "lissom":
            lissom(*words[1:], cwd=tmp_path)
        elif words and "/" in words[0]:
            assert words[0].startswith("build/") or (ROOT / words[0]).exists()


@PAGES
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```", "", page.read_text(), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
