"""Wheels, installs into new environments outside the checkout, and JupyterLab's."""

import json
import os
import re
import shutil
import subprocess
import sys
import zipfile

import pytest

from support.machines import BUILT_FABRIC, ROOT

pytestmark = pytest.mark.slow

OUTSIDE = {
    name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "ZYNTRU_BUILD")
}
# Ubuntu 22.04's, which PYNQ 3.1 is built on.
BOARD_GLIBC = 35


def output_of(*command, status=0, cwd=None, **variables):
    result = subprocess.run(
        command, capture_output=True, text=True, cwd=cwd, env=OUTSIDE | variables
    )
    assert result.returncode == status, result.stdout + result.stderr
    return result.stdout + result.stderr


def install(folder, source, **variables):
    """Returns the installed command."""
    output_of(sys.executable, "-m", "venv", folder / "venv")
    output_of(folder / "venv/bin/pip", "install", source, cwd=folder, **variables)
    return folder / "venv/bin/zyntru"


def make(target, *settings):
    """Takes set-up as done."""
    return output_of("make", "-C", ROOT, "--old-file=tools", "--old-file=setup", target, *settings)


def check_the_main_job(zyntru, folder):
    info = output_of(zyntru, "info", cwd=folder)
    assert (info.count(" present "), str(ROOT) in info) == (6, False), info
    (board,) = folder.rglob("_parts/zyntru-board")
    assert str(ROOT) not in output_of("ldd", board)
    assert "All secrets agree" in output_of(zyntru, "demo", cwd=folder)
    output_of(zyntru, "bench", "sntrup653", "--json", "b.json", "--plot", "b.png", cwd=folder)
    assert len(json.loads((folder / "b.json").read_text())) == 6 * 4  # operations and paths
    assert (folder / "b.png").read_bytes().startswith(b"\x89PNG")
    output_of(zyntru, "doctor", cwd=folder)


def test_a_wheel_built_here(tmp_path):
    """The install from Git compiles the simulated fabric, so this one borrows it."""
    make("wheel", f"WHEELS={tmp_path}", f"SKBUILD_CMAKE_DEFINE={BUILT_FABRIC}")
    (wheel,) = tmp_path.glob("*.whl")
    check_the_main_job(install(tmp_path, wheel), tmp_path)
    names = zipfile.ZipFile(wheel).namelist()
    assert "zyntru/py.typed" in names
    assert sum(name.endswith(".ipynb") for name in names) == 5
    for library in tmp_path.rglob("_parts/libzyntru*.so"):
        assert b"uc_open" not in library.read_bytes(), "only the virtual board may link Unicorn"


def test_an_install_from_git(tmp_path):
    """Its clone has no .tools, so the build gets Verilator for itself."""
    check_the_main_job(install(tmp_path, f"git+file://{ROOT}"), tmp_path)


def test_a_c_compiler_alone_gives_the_library(tmp_path):
    tools = tmp_path / "tools"
    tools.mkdir()
    for name in "gcc", "as", "ld", "ar", "ranlib", "strip", "uname", "cmake", "ninja":
        (tools / name).symlink_to(shutil.which(name))
    zyntru = install(tmp_path, ROOT, PATH=str(tools))
    assert re.search("virtual board +missing .*install g\\+\\+", output_of(zyntru, "info"))
    assert "install g++" in output_of(zyntru, "demo", status=3)
    output_of(zyntru, "keygen", "sntrup761", "--pk", "pk", "--sk", "sk", cwd=tmp_path)


def test_the_boards_wheel(tmp_path):
    for name in "zyntru.bit", "zyntru.hwh":
        (tmp_path / name).write_text(f"stands in for {name}")
    make("pynq", f"BOARD_BUILD={tmp_path}")
    (wheel,) = tmp_path.glob("zyntru-*-py3-none-linux_armv7l.whl")
    zipfile.ZipFile(wheel).extractall(tmp_path / "unpacked")
    bundle = tmp_path / "unpacked/zyntru/_parts"
    libraries = ["libzyntru.so", "libzyntru_benchmark.so", "libzyntru_pynq.so"]
    names = sorted(path.name for path in bundle.iterdir())
    assert names == [*libraries, "missing.json", "zyntru.bit", "zyntru.hwh"]
    assert (bundle / "zyntru.hwh").read_text() == "stands in for zyntru.hwh"
    for library in libraries:
        description = output_of("readelf", "--all", "--wide", bundle / library)
        assert "hard-float ABI" in description
        assert "NEONv1" in description
        assert all(
            int(minor) <= BOARD_GLIBC for minor in re.findall(r"GLIBC_2\.(\d+)", description)
        )


def test_make_notebooks_starts_jupyterlab_and_keeps_a_users_changes(tmp_path):
    edited = tmp_path / "1_key_exchange.ipynb"
    edited.write_text("edited")
    printed = make("notebooks", f"NOTEBOOKS={tmp_path}", "ARGS=--show-config")
    assert f"root_dir = '{tmp_path}'" in printed
    assert (len(list(tmp_path.glob("*.ipynb"))), edited.read_text()) == (5, "edited")
