"""Translation units for different instruction sets share objects, and the linker's one copy of each inline function."""

from pathlib import Path

import pytest

CPU = Path("/proc/cpuinfo")
FLAGS = CPU.read_text() if CPU.exists() else ""
WIDEST = "x86-64-v4" if " avx512vl " in FLAGS else "x86-64-v3"


@pytest.mark.skipif(" avx2 " not in FLAGS, reason="this processor has no AVX2")
def test_the_narrowest_and_the_widest_vectors_work_together(root, run, eigen, tmp_path):
    def compiled(source, name, march):
        folders = [f"-I{root / folder}" for folder in ("include", "tests", "tools")]
        source = Path(__file__).parent / "mixed" / source
        run(
            "clang++",
            "-std=c++20",
            *folders,
            *eigen,
            f"-march={march}",
            f"-DPART={name}",
            "-c",
            source,
            "-o",
            name,
            cwd=tmp_path,
        )
        return name

    # Nothing is optimised, so every call goes to a shared copy.
    narrow, wide = compiled("part.cpp", "narrow", "x86-64"), compiled("part.cpp", "wide", WIDEST)
    main = compiled("main.cpp", "main", "x86-64")
    narrow_lanes = compiled("lanes.cpp", "narrow_lanes", "x86-64")
    wide_lanes = compiled("lanes.cpp", "wide_lanes", WIDEST)
    for order in (narrow, wide), (wide, narrow), (narrow_lanes, wide, narrow), (wide_lanes, narrow, wide):
        run("clang++", *order, main, "-o", "-".join(order), cwd=tmp_path)
        run(tmp_path / "-".join(order))
