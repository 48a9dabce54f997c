"""The virtual board, built around any design."""

from pathlib import Path

from zyntru.rtl import verilation
from zyntru.rtl.designs import Design


def build_board(design: Design, preset: str = "custom", traced: bool = False) -> Path:
    """Its assumptions give the design this name."""
    fabric = [verilation.SIMULATION / name for name in ("fabric.cpp", "axi_memory.cpp")]
    linked = verilation.listed_parts("board-parts.txt") + verilation.recording_parts()
    options = ["-CFLAGS", f'-DZYNTRU_CONFIGURED_PRESET=\\"{preset}\\"']
    files = [verilation.RECORDING / "tracing.vlt", verilation.PROBE, *fabric]
    return verilation.build(design, "zyntru_coprocessor", files, (), linked, options, traced)
