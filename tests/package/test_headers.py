"""The headers under a user's strict warnings, on a plain include path."""

import functools
import os
import platform
import re
from pathlib import Path

import pytest

INCLUDE = Path(__file__).resolve().parents[2] / "include"
HEADERS = sorted(path.relative_to(INCLUDE).as_posix() for path in INCLUDE.rglob("*.hpp"))
STRICT = ["-std=c++20", "-Wall", "-Wextra", "-Wconversion", "-Wshadow", "-Wpedantic", "-Werror", f"-I{INCLUDE}"]
COMPILER = os.environ.get("LISSOM_HEADERS_COMPILER", "clang++")
BASES = ["lissom/io/motion.hpp", "lissom/core/clip.hpp", "lissom/core/vector.hpp"]  # Precompiled; the largest first.


@functools.cache
def below(header):
    """All of lissom that a header includes."""
    direct = re.findall(r"^#include <(lissom/.+)>", (INCLUDE / header).read_text(), re.MULTILINE)
    return frozenset(direct).union(*map(below, direct))


def chains():
    """Parts the headers into lists, in which each one includes all that come before it.

    So in a file that includes such a list, each header has only its own includes to go by, as if it stood alone.
    """
    left = sorted(HEADERS, key=lambda header: len(below(header)))
    while left:
        chain = [left.pop()]
        while inner := [header for header in left if header in below(chain[0])]:
            chain.insert(0, inner[-1])
            left.remove(inner[-1])
        yield chain


@pytest.fixture(scope="module")
def precompiled(run, eigen, tmp_path_factory):
    """A header for -include by each base. Both compilers take the compiled form that lies beside it."""
    folder = tmp_path_factory.mktemp("precompiled")
    files = {base: folder / Path(base).name for base in BASES}
    for base, file in files.items():
        file.write_text(f"#include <{base}>\n")
        more = ["-fpch-instantiate-templates"] if "clang" in COMPILER else []
        run(COMPILER, *STRICT, *eigen, *more, "-x", "c++-header", file, "-o", f"{file}.gch")
    yield files
    for file in folder.glob("*.gch"):
        file.unlink()


@pytest.mark.parametrize("chain", chains(), ids=lambda chain: chain[-1])
def test_each_header_compiles_alone(run, eigen, precompiled, chain):
    start = next((["-include", precompiled[base]] for base in BASES if base in below(chain[0])), [])
    source = "".join(f"#include <{header}>\n" for header in chain)
    run(COMPILER, *STRICT, *eigen, *start, "-fsyntax-only", "-x", "c++", "-", input=source)


def test_all_compile_together_under_gcc(run, eigen):
    source = "".join(f"#include <{header}>\n" for header in reversed(HEADERS))
    run("g++", *STRICT, *eigen, "-fsyntax-only", "-x", "c++", "-", input=source)


def test_templates_in_use_are_silent_and_the_users_warnings_stay_on(root, run, eigen):
    source = '#include "support/live_objects.hpp"\nunsigned users_fault(int signed_value) { return signed_value; }\n'
    folders = f"-I{root}/tests", f"-isystem{root}/tools"
    output = run("clang++", *STRICT, *eigen, *folders, "-fsyntax-only", "-x", "c++", "-", input=source, fails=True)
    assert re.findall(r"^(.*?):.* error: ", output, re.MULTILINE) == ["<stdin>"]


@pytest.mark.skipif(platform.machine() != "x86_64", reason="needs a compiler for x86-64")
def test_a_build_for_avx512_is_silent(run, eigen):
    source = "#include <lissom/io/writable.hpp>\nauto* in_use = lissom::io::detail::validate_writable<double>;\n"
    run("g++", *STRICT, *eigen, "-O2", "-march=x86-64-v4", "-c", "-o", os.devnull, "-x", "c++", "-", input=source)


def test_each_header_sets_its_warnings_and_restores_them():
    pair = re.compile(r"^LISSOM_BEGIN_HEADER$.*^namespace lissom.*^LISSOM_END_HEADER$", re.MULTILINE | re.DOTALL)
    lacking = [header for header in HEADERS if not pair.search((INCLUDE / header).read_text())]
    assert lacking == ["lissom/core/config.hpp", "lissom/lissom.hpp"]


def test_lissom_hpp_is_all_that_needs_only_eigen():
    included = below("lissom/lissom.hpp") | {"lissom/lissom.hpp"}
    optional = [header for header in HEADERS if header.startswith(("lissom/io/", "lissom/ceres/"))]
    assert included.isdisjoint(optional)
    assert [header for header in HEADERS if header not in {*included, *optional} and "/detail/" not in header] == []
