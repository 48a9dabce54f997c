"""The manual's pages, as the blocks that a reader would run or compile."""

import re
import textwrap
from dataclasses import dataclass

from support.machines import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
SET_UP = "tutorial.md#setting-up"
LANGUAGES = ["sh", "console", "python", "c"]
EXCUSES = [
    "needs a board",
    "needs a faulty engine",
    "needs AMD's tools",
    "needs a submission's files",
    "waits for a person",
    "is one of the tests",
]
FENCE = re.compile(r"(?ms)^(?: *<!-- not run: ([^\n]*) -->\n)? *```(\w*)\n(.*?)^ *```$")


@dataclass(frozen=True)
class Block:
    language: str
    text: str
    file: str | None  # the name that the reader is told to save it under


def blocks_of(text):
    for found in FENCE.finditer(text):
        excuse, language, body = found.groups()
        assert excuse in [None, *EXCUSES], f"{excuse!r} is no known excuse"
        assert language in [*LANGUAGES, "", "text"], f"nothing runs {language}"
        if language in LANGUAGES and not excuse:
            saved = re.search(r"Save (?:it|this) as `(\S+)`:\s*$", text[: found.start()])
            yield Block(language, textwrap.dedent(body), saved and saved[1])


def set_up_named_in(text):
    tutorial = (ROOT / "docs/tutorial.md").read_text()
    section = tutorial.split("## Setting up")[1].split("\n## ")[0]
    return list(blocks_of(section)) if f"]({SET_UP})" in text else []


def inline_commands(text):
    """Those in sentences and tables."""
    return re.findall(r"`((?:make|zyntru) [^`]*)`", FENCE.sub("", text).replace("\n", " "))
