"""The main schemes under other settings than `make bench`'s, measured on the virtual board."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from zyntru.measure.areas import UNITS
from zyntru.measure.benchmark import bench
from zyntru.measure.virtual_board import VirtualBoard

MAIN_SCHEMES = ["ntruhps2048677", "ntruhrss701", "sntrup761"]
MLKEM = ["mlkem512", "mlkem768", "mlkem1024"]
EXCHANGE = ["keygen", "encaps", "decaps"]
NTRUENCRYPT = ["ees401ep1", "ees1087ep1", "ees1499ep1"]
ENCRYPTION = ["encrypt", "decrypt"]

MLKEM_PARTITIONS = ["products", "hash,sample", "products,hash,sample"]
# The groups beside the products: each alone, and then one more at a time. All four are the usual.
ALONE = [[group] for group in UNITS]
GROWING = [list(UNITS)[:count] for count in range(1, len(UNITS) + 1)]


@dataclass(frozen=True)
class Variant:
    paths: Sequence[str] = ("coprocessor", "fabric")
    board_options: Sequence[str] = ()
    interrupt: bool = False
    offload: Sequence[str] | None = None
    expand_seeds: bool = False


def partition(groups: Sequence[str]) -> str:
    return ",".join(["products", *groups])


VARIANTS = {
    "100 MHz": Variant(board_options=["--fabric-mhz", "100"]),
    "hp": Variant(board_options=["--port", "hp"]),
    "interrupt": Variant(interrupt=True),
    "expanded": Variant(["fabric"], expand_seeds=True),
    **{
        partition(groups): Variant(["fabric"], offload=["products", *groups])
        for groups in [*ALONE, *GROWING[:-1]]
    },
}
MLKEM_VARIANTS = {
    **{groups: Variant(["fabric"], offload=groups.split(",")) for groups in MLKEM_PARTITIONS},
    "100 MHz": Variant(["fabric"], board_options=["--fabric-mhz", "100"]),
}
# The third of NTRUEncrypt's four partitions, the only one that `make bench` does not measure.
GENERATORS = partition(["hash", "sample"])
NTRUENCRYPT_VARIANTS = {GENERATORS: Variant(["fabric"], offload=GENERATORS.split(","))}


def measure() -> Iterator[tuple[str, list[float]]]:
    """Each call's name, and its modelled microseconds outside and inside the random source."""
    runs = [(MAIN_SCHEMES, *each) for each in VARIANTS.items()]
    runs += [(["mlkem768"], *each) for each in MLKEM_VARIANTS.items()]
    runs += [(NTRUENCRYPT, *each) for each in NTRUENCRYPT_VARIANTS.items()]
    for schemes, name, variant in runs:
        for result in bench(
            schemes,
            [*variant.paths, *(ENCRYPTION if schemes is NTRUENCRYPT else EXCHANGE)],
            board=VirtualBoard(variant.board_options),
            interrupt=variant.interrupt,
            offload=variant.offload,
            expand_seeds=variant.expand_seeds,
        ):
            times = [result.microseconds, result.random_microseconds]
            yield f"{result.scheme} {result.operation} {result.path} {name}", times
