"""Figures of other people's work, which stand beside ours in the generated tables.

The page that shows each table names their source.
"""

# LUTs, flip-flops, DSPs and 36 Kb block RAMs.
XC7Z020 = ["53,200", "106,400", "220", "140"]

# The fewest cycles that an all-hardware design reports for keygen / encaps / decaps.
HARDWARE_CYCLES = {
    "ntruhps2048677": "\N{EN DASH} / 3,687 / 6,163",
    "ntruhrss701": "\N{EN DASH} / 2,219 / 7,606",
    "sntrup761": "64,026 / 5,007 / 10,989",
}

# Designs without a CPU: what each reports for the nearest of our sets, and under which conditions.
WITHOUT_A_CPU = [
    (
        "Antognazza, Barenghi, Pelosi and Susella's x-net",
        {
            "ntruhps2048677": "\N{EN DASH} / 5,928 / 6,163",
            "ntruhrss701": "\N{EN DASH} / 2,879 / 7,606",
        },
        "UltraScale+ at 350 to 400 MHz. Each set and operation is a separate build of 24,000 to "
        "28,000 LUTs, with 677 or 701 DSPs to decapsulate. HPS samples by another method than the "
        "specification's",
    ),
    (
        "Dang, Mohajerani and Gaj, as those slides quote them",
        {
            "ntruhps2048677": "\N{EN DASH} / 3,687 / 7,522",
            "ntruhrss701": "\N{EN DASH} / 2,219 / 8,826",
        },
        "UltraScale+ at 250 to 300 MHz. Separate builds of 26,000 to 38,000 LUTs",
    ),
    (
        "AdrianMarotzke/SNTRUP_on_FPGA",
        {"sntrup761": "64,026 / 5,007 / 10,989"},
        "Artix-7 of the fastest grade at 137 to 144 MHz. Separate builds of 37,000 to 41,000 LUTs; "
        "one for all three takes 41,428 LUTs and 31 DSPs. Keygen is per key, in a batch of 21. "
        "Encapsulation finds its r already sorted, by a sorter with secret addresses. A small "
        "version takes 3,958 / 199 / 654 µs in 9,574 LUTs",
    ),
    (
        "Marin Mojica's thesis",
        {
            "sntrup-677-3251-202": "475.4 / 108.5 / 295.4 ms",
            "sntrup-757-3727-232": "565.5 / 136.6 / 362.9 ms",
        },
        "Artix-7 at 200 MHz. Separate builds of 48,104, 16,700 and 33,574 LUTs for p = 757. It is "
        "the scheme of 2016, with its own random generator, and its inversion's time depends on "
        "the key",
    ),
    (
        "Sharif's thesis, chapter 5",
        {
            "ees401ep1": "1,171 / 1,863",
            "ees1087ep1": "1,776 / 2,182",
            "ees1499ep1": "2,292 / 2,801",
        },
        "Virtex-7, on which ees1499ep1 encrypts in 25.6 µs. The multiplier takes 140,512 LUTs. "
        "Keys are loaded and decoded beforehand, and the time depends on secrets",
    ),
]

# Thousands of instructions for keygen / encaps / decaps: PQClean's, and the best peer's.
PEER_INSTRUCTIONS = {
    "ntruhps2048509": ["11,179 / 360 / 623", "2,446 / 275 / 322"],
    "ntruhps2048677": ["19,183 / 533 / 904", "3,791 / 408 / 466"],
    "ntruhps4096821": ["27,216 / 654 / 1,127", "5,015 / 497 / 577"],
    "ntruhrss701": ["20,052 / 320 / 962", "3,521 / 169 / 507"],
    "sntrup761": ["30,570 / 1,459 / 2,526", "6,986 / 527 / 477"],
}

# The instructions of NTRUEncrypt's reference implementation.
REFERENCE_INSTRUCTIONS = {
    "ees401ep1": {"keygen": "2,217k", "encrypt": "248k", "decrypt": "362k"},
    "ees1087ep1": {"keygen": "9,065k", "encrypt": "343k", "decrypt": "503k"},
    "ees1499ep1": {"keygen": "15,580k", "encrypt": "495k", "decrypt": "749k"},
}

# Sharif's ees401ep1 encryption: the work, our phases for it, and his microseconds in software and
# in his co-design.
THESIS_ENCRYPTION = [
    ("index and mask generation", ["hash", "sample"], ["241", "241"]),
    ("packing, trits and the weight check", ["encode"], ["267", "267"]),
    ("the product", ["multiply", "transfer", "wait"], ["4,080", "9"]),
    ("the rest", ["erase", "other"], ["", ""]),
]
THESIS_ENCRYPTION_TOTAL = ["4,588", "516"]

# Milliseconds, from `make bench-openssl`.
OPENSSL = {
    512: {"modexp": "2.25", "modexp_sliding-window": "1.82"},
    1024: {"modexp": "13.6", "modexp_sliding-window": "10.9"},
    1536: {"modexp": "39.6", "modexp_sliding-window": "33.3"},
    2048: {"modexp": "87.1", "modexp_sliding-window": "75.5"},
}

# Microseconds of the same OpenSSL's X25519, from tests/bsp/virtual/test_calibration.py.
X25519 = {"key": 775, "exchange": 1808}

# Sharif's milliseconds, in software and in his co-design.
THESIS_RSA = {
    (512, "modexp_left-to-right"): ["46.3", "1.62"],
    (512, "modexp_right-to-left"): ["46.4", "1.63"],
    (512, "modexp_sliding-window"): ["37.3", "1.22"],
    (1024, "modexp_left-to-right"): ["291", "6.40"],
    (1024, "modexp_right-to-left"): ["291", "6.40"],
    (1024, "modexp_sliding-window"): ["227", "6.26"],
    (1536, "modexp_left-to-right"): ["915", "17.1"],
    (1536, "modexp_right-to-left"): ["916", "17.1"],
    (1536, "modexp_sliding-window"): ["710", "16.5"],
    (2048, "modexp_left-to-right"): ["2,106", "36.5"],
    (2048, "modexp_right-to-left"): ["2,108", "36.6"],
    (2048, "modexp_sliding-window"): ["1,622", "35.1"],
}
