"""Has PYNQ deliver the notebooks, and executes them."""

import re
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

import zyntru

EVERY_SCHEME = "SCHEMES = zyntru.schemes()"


@pytest.fixture(scope="module")
def delivered(tmp_path_factory):
    folder = tmp_path_factory.mktemp("delivered")
    command = [Path(sys.executable).with_name("pynq-get-notebooks"), "zyntru", "--ignore-overlays"]
    subprocess.run([*command, "--path", folder], check=True)
    return sorted((folder / "zyntru").glob("*.ipynb"))


def execute(path, schemes=None):
    """The text that it prints, and how many figures it shows."""
    notebook = nbformat.read(path, as_version=4)
    nbformat.validate(notebook)
    if schemes:
        (cell,) = (cell for cell in notebook.cells if cell.source == EVERY_SCHEME)
        cell.source = f"SCHEMES = {schemes}"
    client = NotebookClient(notebook, timeout=600, resources={"metadata": {"path": path.parent}})
    client.execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    text = "".join(output.get("text", "") for output in outputs)
    assert "Times are modelled on the virtual board" in text
    assert "measured" not in text
    assert "Warning" not in text
    return text, sum("image/png" in output.get("data", {}) for output in outputs)


def test_the_key_exchange(delivered):
    text, figures = execute(delivered[0])
    bob, alice, deceived = re.findall(r"(?m)^\w+ has +(\w+)$", text)
    assert bob == alice != deceived
    assert re.search(r"0 jobs, and [1-9]\d* steps declined\nrefused: the public key", text)
    assert figures == 1


@pytest.mark.parametrize(
    "schemes", [["ntruhrss701", "mlkem512"], pytest.param(None, marks=pytest.mark.slow)]
)
def test_software_against_offload(delivered, schemes):
    text, figures = execute(delivered[1], schemes)
    assert text.count(" modelled  ") == 3 * len(schemes or zyntru.schemes())
    assert figures == 7


def test_driving_the_coprocessor(delivered):
    text, figures = execute(delivered[2])
    assert "NEGACYCLIC [-4, 1, 2, 3]" in text
    assert figures == 1


@pytest.mark.slow
def test_comparing_engines(delivered, monkeypatch):
    monkeypatch.setenv("ZYNTRU_CHECKOUT", str(Path(__file__).resolve().parents[4]))
    text, figures = execute(delivered[3])
    assert "ntt cannot be built: q = 2048 is not prime" in text
    assert text.count(" yes ") == 10 + 3 + 2
    assert text.count(" ntruhps2048509 ") == 2
    assert figures == 1


@pytest.mark.slow
def test_choosing_a_partition(delivered):
    text, figures = execute(delivered[4])
    assert "software agrees: True" in text
    assert figures == 3
