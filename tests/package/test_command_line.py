"""The command line as it is installed and packed, even from a tuned build."""

import platform
import re
import shutil

import pytest


@pytest.fixture(scope="module")
def build(root, run, tmp_path_factory):
    """Not optimised, which is several times as quick to build. The tuning still shows in its instructions."""
    folder = tmp_path_factory.mktemp("tuned")
    options = "-DLISSOM_NATIVE=ON", "-DCMAKE_CXX_FLAGS_RELEASE=-O0", "-DLISSOM_WITH_VIEWER=OFF"
    run("cmake", "-S", root, "-B", folder, "-G", "Ninja", *options)
    return folder


@pytest.fixture
def assert_works(run, clip, tmp_path):
    short = tmp_path / "short.bvh"
    head, rows = clip.read_text().split("Frame Time:")
    short.write_text(re.sub(r"Frames:.*", "Frames: 240", head) + "Frame Time:" + "\n".join(rows.splitlines()[:241]))

    def assert_works(prefix):
        assert "sliding" in run(prefix / "bin/lissom", "feet", short, tmp_path / "planted.bvh").lower()
        assert "Frames: 240" in (tmp_path / "planted.bvh").read_text()
        for file in "include/lissom/lissom.hpp", "share/cmake/lissom/lissom-config.cmake", "share/doc/lissom/LICENSE":
            assert (prefix / file).exists()
        assert "==== fmt: MIT" in (prefix / "share/doc/lissom/third-party.txt").read_text()

    return assert_works


def test_a_tuned_build_installs_a_portable_program(run, build, assert_works, tmp_path):
    assert "building a portable command line" in run("cmake", "--install", build, "--prefix", tmp_path / "prefix")
    assert_works(tmp_path / "prefix")
    if platform.machine() == "x86_64":
        instructions = set(re.findall(r"\t(v?movsd) ", run("objdump", "-d", tmp_path / "prefix/bin/lissom")))
        assert instructions == {"movsd"}  # With AVX, the compiler writes vmovsd.


def test_archive(run, build, assert_works, tmp_path):
    run("cpack", "-G", "TGZ", "-B", tmp_path, cwd=build)
    (archive,) = tmp_path.glob("*.tar.gz")
    run("tar", "xf", archive, cwd=tmp_path)
    assert_works(tmp_path / archive.name.removesuffix(".tar.gz"))


@pytest.mark.skipif(not shutil.which("dpkg-shlibdeps"), reason="this is not Debian")
def test_debian_package(run, build, assert_works, tmp_path):
    run("cpack", "-G", "DEB", "-B", tmp_path, cwd=build)
    (package,) = tmp_path.glob("*.deb")
    needs = {need.split()[0] for need in run("dpkg-deb", "--field", package, "Depends").split(",")}
    assert {"libc6", "libstdc++6", "libgoogle-glog0v6", "libeigen3-dev"} <= needs  # glog comes with Ceres.
    run("apt-get", "install", "--simulate", package)
    run("dpkg-deb", "--extract", package, tmp_path / "root")
    assert_works(tmp_path / "root/usr")
