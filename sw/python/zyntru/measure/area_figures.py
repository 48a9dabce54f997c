"""Yosys's areas. Generated from docs/figures.json by `make generate`."""

PRESET_AREAS: dict[str, dict[str, float]] = {
    "default": {"lut": 11896, "dsp": 108, "bram36": 20.5},
    "full": {"lut": 37452, "dsp": 218, "bram36": 60.0},
    "mlkem": {"lut": 21850, "dsp": 35, "bram36": 34.0},
}

UNIT_AREAS: dict[str, dict[str, float]] = {
    "copier": {"lut": 134, "dsp": 0, "bram36": 0.0},
    "keccak": {"lut": 4799, "dsp": 0, "bram36": 4.0},
    "sha512": {"lut": 1462, "dsp": 0, "bram36": 1.0},
    "sorter": {"lut": 3604, "dsp": 0, "bram36": 8.0},
    "sampler": {"lut": 142, "dsp": 0, "bram36": 0.0},
    "unpacker": {"lut": 1075, "dsp": 0, "bram36": 0.0},
    "packer": {"lut": 1066, "dsp": 0, "bram36": 0.0},
    "trits": {"lut": 357, "dsp": 0, "bram36": 0.0},
    "radix": {"lut": 3085, "dsp": 4, "bram36": 4.0},
    "trit_inverter": {"lut": 2226, "dsp": 0, "bram36": 1.0},
    "inverter": {"lut": 1888, "dsp": 98, "bram36": 12.0},
    "transform": {"lut": 2083, "dsp": 8, "bram36": 1.5},
    "compressor": {"lut": 764, "dsp": 0, "bram36": 0.0},
    "decompressor": {"lut": 546, "dsp": 0, "bram36": 0.0},
}
