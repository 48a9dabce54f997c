"""What tells the presets apart. Generated from hw/presets.json by `make generate`."""

# Taps, the largest n, the bits of the modulus, and the optional units.
PRESET_TRAITS: dict[str, tuple[int, int, int, list[str]]] = {
    "small": (
        1,
        1536,
        15,
        [],
    ),
    "default": (
        4,
        1536,
        15,
        [],
    ),
    "fast": (
        8,
        1536,
        15,
        [],
    ),
    "rsa": (
        4,
        1536,
        15,
        [
            "montgomery",
        ],
    ),
    "full": (
        4,
        1536,
        15,
        [
            "compressor",
            "copier",
            "decompressor",
            "inverter",
            "keccak",
            "packer",
            "radix",
            "sampler",
            "sha512",
            "sorter",
            "transform",
            "trit_inverter",
            "trits",
            "unpacker",
        ],
    ),
    "mlkem": (
        1,
        1536,
        15,
        [
            "compressor",
            "copier",
            "decompressor",
            "keccak",
            "transform",
        ],
    ),
    "ntruencrypt": (
        6,
        1536,
        15,
        [
            "converter",
            "copier",
            "filter",
            "indexer",
            "judge",
            "sha32",
            "unpacker",
        ],
    ),
}
