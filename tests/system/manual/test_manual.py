"""Every command of the manual runs, and every sample compiles."""

import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

from support.machines import BUILT_FABRIC, ROOT
from system.manual.pages import PAGES, SET_UP, blocks_of, inline_commands
from system.manual.reader import follow, newcomers_environment
from zyntru.cli.parser import build_parser

HEADERS = [
    "sw/include",
    "sw/src",
    *(f"bsp/{name}/include" for name in ("baremetal", "standalone", "virtual/host_port")),
]
# What the C API's page says that the shorter samples may use.
SURROUNDINGS = """
#include <stdio.h>
#include <stdlib.h>
#include <zyntru/zyntru.h>
extern zyntru_context context;
extern zyntru_port port;
extern zyntru_status status;
extern const zyntru_kem *kem;
extern uint8_t pk[1184], sk[2400], ct[1088], ss[32];
"""
# The architecture's sample is an excerpt of a scheme.
INSIDE_A_SCHEME = """
#include "steps/ntru_codec.h"
#include "steps/ring.h"
#include "steps/sample.h"
extern zyntru_call *call;
extern zyntru_trits r, m;
extern zyntru_polynomial h, lifted;
extern zyntru_bytes coins, coins_of_m, ciphertext;
"""
# These install the tests' tools, which no other page may count on.
LAST = ["pynq.md", "security.md", "contributing.md"]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def compile_c(text, surroundings=SURROUNDINGS):
    if "int main(" not in text:
        includes = "".join(re.findall(r"(?m)^#include .*\n", text))
        body = re.sub(r"(?m)^#include .*\n", "", text)
        text = f"{surroundings}{includes}void sample(void) {{\n{body}}}"
    flags = [
        "-std=c11",
        "-Wall",
        "-Werror",
        "-Wno-unused",
        *(f"-I{ROOT / each}" for each in HEADERS),
    ]
    result = subprocess.run(
        ["cc", "-fsyntax-only", *flags, "-xc", "-"], input=text, text=True, capture_output=True
    )
    assert result.returncode == 0, result.stderr


@each_page
def test_the_c_compiles(page):
    for block in blocks_of(page.read_text()):
        if block.language == "c":
            compile_c(
                block.text, INSIDE_A_SCHEME if page.name == "architecture.md" else SURROUNDINGS
            )


def unknown_commands(text):
    makefiles = [ROOT / "Makefile", *ROOT.glob("[bht]*/**/*.mk")]
    targets = {
        name for path in makefiles for name in re.findall(r"(?m)^([a-z-]+):", path.read_text())
    }
    commands = build_parser()._subparsers._group_actions[0].choices
    for line in inline_commands(text):
        program, *words = shlex.split(line)
        if program == "make" and words[0] != "-C":
            yield from (word for word in words if "=" not in word and word not in targets)
        elif program == "zyntru" and not words[0].startswith("-"):
            known = dict(commands).get(words[0])
            flags = (word for word in words if re.fullmatch("--[a-z-]+", word))
            yield from (
                (flag for flag in flags if flag not in known._option_string_actions)
                if known
                else words[:1]
            )


@each_page
def test_the_commands_in_its_sentences_exist(page):
    assert list(unknown_commands(page.read_text())) == []


def lacks_set_up(text):
    """Whether it uses what `make setup` builds before it has said to run that."""
    for block in blocks_of(text) if f"]({SET_UP})" not in text else []:
        for line in block.text.splitlines() if block.language != "c" else []:
            if re.match(r"(\$ )?make (setup|demo|test-programs)", line):
                return False
            if block.language == "python" or re.search(r"\.venv|build/(arm|host)", line):
                return True
    return False


@each_page
def test_it_names_the_set_up_that_it_needs(page):
    assert not lacks_set_up(page.read_text())


def tracked_files():
    command = ["git", "ls-files", "--cached", "--others", "--exclude-standard", "-z"]
    names = subprocess.check_output(command, cwd=ROOT, text=True).split("\0")
    return [name for name in names if (ROOT / name).is_file()]


def products_in(clone):
    return {*clone.iterdir(), *clone.glob("build/*"), *clone.glob("build/*/bin/*")}


def fresh_home(path):
    """With only the settings that tell the package managers where to look."""
    path.mkdir()
    for name in ".config", ".pip", ".pyenv", ".condarc":
        if (Path.home() / name).exists():
            (path / name).symlink_to(Path.home() / name)
    return path


@pytest.mark.slow
def test_every_page_can_be_followed(tmp_path):
    """One test, because the pages share a clone that takes minutes to set up.

    The clone borrows the simulated fabric, which the checkout has compiled in the same way.
    ZYNTRU_PAGES names some pages, and ZYNTRU_CLONE a folder in which to keep the clone.
    """
    clone = Path(os.environ.get("ZYNTRU_CLONE", tmp_path / "clone"))
    for name in tracked_files():
        (clone / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(ROOT / name, clone / name)
    subprocess.run(
        ["make", "setup", f"CONFIGURATION=-D{BUILT_FABRIC}"],
        cwd=clone,
        env=newcomers_environment(Path.home()),
        check=True,
        capture_output=True,
    )
    after_set_up, failures = products_in(clone), {}
    chosen = [
        page for page in PAGES if page.name in os.environ.get("ZYNTRU_PAGES", page.name).split()
    ]
    for page in sorted(chosen, key=lambda page: page.name in LAST and 1 + LAST.index(page.name)):
        environment = newcomers_environment(fresh_home(tmp_path / page.stem))
        environment["ZYNTRU_CACHE"] = str(ROOT / "build/engines")
        environment["SKBUILD_CMAKE_DEFINE"] = BUILT_FABRIC
        try:
            follow(page.read_text(), clone, environment, tmp_path / f"{page.stem}.log")
        except AssertionError as failure:
            failures[page.name] = failure
        for path in sorted(products_in(clone) - after_set_up, reverse=True):
            shutil.rmtree(path) if path.is_dir() else path.unlink()
    assert not failures, "\n\n".join(f"{name}: {cause}" for name, cause in failures.items())


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("```sh\nmkdir a\n```\n```sh\nmkdir a\n```", "File exists"),
        ("```sh\nfalse && true\ntrue\n```", "this failed"),
        ("```sh\nzyntru list\n```", "not found"),
        ("```console\n$ echo 3 jobs\n3 calls\n```", "this printed"),
        ("```console\n$ echo a; echo b\nb\na\n```", "this printed"),
        ("<!-- not run: is broken -->\n```sh\nfalse\n```", "no known excuse"),
        ("```bash\nfalse\n```", "nothing runs bash"),
    ],
)
def test_a_planted_fault_in_a_page_is_found(tmp_path, text, complaint):
    with pytest.raises(AssertionError, match=complaint):
        follow(text, tmp_path, newcomers_environment(tmp_path), tmp_path / "log")


def test_the_other_planted_faults_are_found():
    with pytest.raises(AssertionError, match="drbg"):
        compile_c("status = zyntru_set_random(&context, zyntru_drbg_random, &drbg);\n")
    text = "`make benches`, `zyntru lists`, `zyntru keygen --pem` and `make bench ARGS=a`"
    assert list(unknown_commands(text)) == ["benches", "lists", "--pem"]
    assert lacks_set_up("```sh\ncmake --install build/arm\n```")
