"""The commands, their options and their help."""

from typing import Any

import zyntru
from zyntru.cli import computing, cores, exploring, inspecting, known_answers, measuring, tracing
from zyntru.cli.options import (
    add_backend,
    add_board,
    add_force,
    add_input,
    add_offload,
    add_output,
    add_preset,
    add_scheme,
    add_seed_expansion,
    number,
    source,
)
from zyntru.cli.parsing import Commands, Parser
from zyntru.core.designs import OPERATIONS as CORE_OPERATIONS
from zyntru.engines import ENGINES, STUDIES
from zyntru.engines.points import FPGA, TARGETS
from zyntru.key_formats import FORMATS
from zyntru.measure.benchmark import PATHS
from zyntru.measure.boots import DEMO_OPERATIONS
from zyntru.measure.operations import OPERATIONS
from zyntru.measure.preset_traits import PRESET_TRAITS
from zyntru.ring import RINGS
from zyntru.rsa import FIXED_WINDOW, METHODS

EPILOGUE = """\
examples:
  zyntru demo
  zyntru keygen sntrup761 --pk alice.pk --sk alice.sk
  zyntru bench sntrup761 --plot phases.png
  zyntru mul --help

A FILE of - is standard input or output.
exit status: 0 done, 1 a check failed, 2 bad input, 3 device fault"""


def add_inspecting(commands: Commands) -> None:
    commands.add(inspecting.list_schemes, "list", "")
    commands.add(inspecting.info, "info", "")
    doctor = commands.add(inspecting.doctor, "doctor", "", "--backend software")
    add_backend(doctor, "what to check (default: coprocessor)")


def add_measuring(commands: Commands) -> None:
    demo = commands.add(measuring.demo, "demo", "", "--board-options '--fabric-mhz 100'")
    add_backend(demo, "only its paths (default: all)")
    add_offload(demo)
    add_board(demo, with_port=False)
    demo.set_defaults(only=DEMO_OPERATIONS, noncoherent=False, interrupt=False, preset=None)

    bench = commands.add(
        measuring.bench,
        "bench",
        "--json bench.json",
        "sntrup761 ntruhrss701 --only encaps decaps --plot phases.png",
        "sntrup761 --serial /dev/ttyACM0",
    )
    bench.add_argument("schemes", nargs="*", metavar="SCHEME", help="default: all")
    bench.add_argument(
        "--only",
        nargs="+",
        default=[],
        metavar="NAME",
        help=f"these paths and operations: {', '.join(PATHS + OPERATIONS)}",
    )
    add_backend(bench, "only its paths (default: all)")
    add_offload(bench)
    add_seed_expansion(bench)
    add_output(bench, "--json", "write the results", required=False)
    add_output(bench, "--plot", "draw where the time goes: .png, .svg or .pdf", required=False)
    add_force(bench)
    bench.add_argument("--serial", metavar="PORT", help="also measure a board's firmware")
    add_input(bench, "--log", "or read its log", action="append", default=[], required=False)
    add_input(bench, "--peer", "firmware with a peer linked in", metavar="ELF", required=False)
    add_board(bench)

    add_preset(bench)


def add_tracing(commands: Commands) -> None:
    profile = commands.add(tracing.profile, "profile", "sntrup761 decaps neon --top 5")
    timeline = commands.add(
        tracing.timeline,
        "timeline",
        "sntrup761 decaps neon coprocessor fabric --plot decaps.png",
        "mlkem768 encaps fabric --json encaps.json --waveform encaps.fst",
        "ntruhrss701 encaps coprocessor --serial /dev/ttyACM0",
    )
    for command in profile, timeline:
        add_scheme(command)
        command.add_argument(
            "operation", choices=OPERATIONS, metavar="OPERATION", help="%(choices)s"
        )
        add_offload(command)
        add_seed_expansion(command)
        add_preset(command)
    profile.add_argument(
        "path", nargs="?", choices=PATHS, default="coprocessor", metavar="PATH", help="%(choices)s"
    )
    profile.add_argument(
        "--top",
        type=int,
        default=15,
        metavar="COUNT",
        help="functions to list, or 0 for all (default: 15)",
    )
    timeline.add_argument(
        "paths",
        nargs="*",
        default=["coprocessor"],
        metavar="PATH",
        help=f"{', '.join(PATHS)} (default: coprocessor)",
    )
    add_output(timeline, "--json", "write it for Perfetto", required=False)
    add_output(
        timeline, "--waveform", "record the call's signals: .fst, or else VCD", required=False
    )
    timeline.add_argument(
        "--depth", metavar="N", help="only so many levels of modules in the waveform"
    )
    board = timeline.add_mutually_exclusive_group()
    board.add_argument("--serial", metavar="PORT", help="ask a board's firmware")
    board.add_argument("--log", type=source, metavar="FILE", help="or read its log")

    sweep = commands.add(
        tracing.sweep,
        "sweep",
        "sntrup761 --only decaps --mhz 50 100 142.857 --cache warm cold",
        "mlkem768 --only fabric encaps --partition products hash,sample products,hash,sample,codec",
        "ntruhrss701 --only coprocessor --preset small default fast --port acp hp --csv sweep.csv",
    )
    sweep.add_argument("schemes", nargs="+", metavar="SCHEME", help="any that `zyntru bench` takes")
    lists: dict[str, dict[str, Any]] = {
        "--only": {"metavar": "WORD", "help": "these paths and operations, as for `zyntru bench`"},
        "--mhz": {"type": float, "help": "clocks of the fabric"},
        "--preset": {"dest": "presets", "metavar": "NAME", "help": ", ".join(PRESET_TRAITS)},
        "--port": {"dest": "ports", "metavar": "PORT", "help": "acp or hp"},
        "--partition": {"dest": "partitions", "metavar": "LIST", "help": "each as for --offload"},
        "--cache": {"dest": "caches", "metavar": "STATE", "help": "warm or cold (default: warm)"},
    }
    for option, settings in lists.items():
        sweep.add_argument(option, nargs="+", action="extend", default=[], **settings)
    add_output(sweep, "--csv", "write the table", required=False)
    add_output(sweep, "--json", "the same, as a list of rows", required=False)
    for command in timeline, sweep:
        add_output(command, "--plot", "draw it: .png, .svg or .pdf", required=False)
        add_force(command)
    for command in profile, timeline, sweep:
        add_board(command)


def add_computing(commands: Commands) -> None:
    keygen = commands.add(
        computing.keygen,
        "keygen",
        "sntrup761 --pk alice.pk --sk alice.sk",
        "mlkem768 --format pem --pk alice.pub --sk alice.pem",
        "mlkem768 --seed alice.seed --pk alice.pk --sk alice.sk",
    )
    add_input(keygen, "--seed", "for ML-KEM: read a secret seed, and draw none", required=False)
    add_output(keygen, "--pk", "write the public key")
    add_output(keygen, "--sk", "write the secret key, with mode 0600")
    keygen.add_argument("--format", choices=FORMATS, default="raw", help="default: raw")

    convert = commands.add(
        computing.convert, "convert", "sntrup761 --sk alice.sk --format pem --out alice.pem"
    )
    add_scheme(convert)
    either = convert.add_mutually_exclusive_group(required=True)
    either.add_argument("--pk", type=source, metavar="FILE", help="read a public key")
    either.add_argument("--sk", type=source, metavar="FILE", help="read a secret key")
    convert.add_argument("--format", choices=FORMATS, required=True, help="the one to write")
    add_output(convert, "--out", "write the key; a secret one with mode 0600")

    encaps = commands.add(computing.encaps, "encaps", "sntrup761 --pk alice.pk --ct bob.ct")
    add_input(encaps, "--pk", "read the public key")
    add_output(encaps, "--ct", "write the ciphertext")

    decaps = commands.add(
        computing.decaps, "decaps", "sntrup761 --sk alice.sk --ct bob.ct --backend coprocessor"
    )
    add_input(decaps, "--sk", "read the secret key")
    add_input(decaps, "--ct", "read the ciphertext")
    for command in encaps, decaps:
        add_output(command, "--ss", "write the shared secret, with mode 0600", required=False)

    encrypt = commands.add(
        computing.encrypt, "encrypt", "ees1087ep1 --pk a.pk --in note --out note.ct"
    )
    add_input(encrypt, "--pk", "read the public key")
    decrypt = commands.add(
        computing.decrypt, "decrypt", "ees1087ep1 --sk a.sk --in note.ct --out note"
    )
    add_input(decrypt, "--sk", "read the secret key")
    for command, read, written in [
        (encrypt, "the message", "the ciphertext"),
        (decrypt, "the ciphertext", "the message, with mode 0600"),
    ]:
        add_input(command, "--in", f"read {read}", dest="input")
        add_output(command, "--out", f"write {written}")
    for command in keygen, convert, encaps, decaps, encrypt, decrypt:
        add_force(command)

    kat = commands.add(
        known_answers.kat,
        "kat",
        "ntruhrss701 PQCkemKAT_1450.rsp --backend coprocessor",
        "ntruhrss701 PQCkemKAT_1450.rsp --backend fabric --offload products,hash",
        "ntruhrss701 PQCkemKAT_1450.req --out PQCkemKAT_1450.rsp",
        "mlkem768 mlkem768-keygen.rsp mlkem768-invalid.rsp",
    )
    for command in keygen, encaps, decaps, encrypt, decrypt, kat:
        add_scheme(command)
        add_backend(command, with_core=True)
        command.set_defaults(takes_core=True)
        add_offload(command)
    for command in keygen, encaps, encrypt:
        add_seed_expansion(command)
    kat.add_argument("files", nargs="+", type=source, metavar="FILE", help="NIST's .rsp or .req")
    add_output(kat, "--out", "write a .req file's answers (default: print them)", required=False)
    kat.add_argument(
        "--draws",
        choices=["polynomial", "coefficient"],
        help="for NTRU Prime's answers: what one RNG call is for (default: polynomial)",
    )
    add_force(kat)

    mul = commands.add(
        computing.mul,
        "mul",
        "--ring prime --modulus 4591 a.txt b.txt",
        "--ring negacyclic --modulus 12289 --engine ntt a.txt b.txt",
    )
    mul.add_argument(
        "--ring", required=True, choices=list(RINGS), help="mod x^n - 1, x^n + 1 or x^n - x - 1"
    )
    mul.add_argument(
        "--modulus",
        required=True,
        type=int,
        metavar="Q",
        help="from 2 to 32767, or for ntt to 60 bits",
    )
    mul.add_argument("--engine", choices=list(ENGINES), metavar="NAME", help="%(choices)s")
    mul.add_argument(
        "--radix",
        choices=["10", "16"],
        default="10",
        help="16 reads hex without 0x, like $readmemh",
    )
    mul.add_argument("a", type=source, metavar="A", help="a text file of n integers")
    mul.add_argument("b", type=source, metavar="B", help="another")
    add_backend(mul)
    add_offload(mul)

    modexp = commands.add(
        computing.modexp,
        "modexp",
        "c0ffee 10001 f00dbabe1 --method left-to-right",
        "@ciphertext.hex @d.hex @n.hex --backend coprocessor",
        "@ciphertext.hex @key.pem @key.pem --pad",
    )
    for name in "base", "exponent", "modulus":
        modexp.add_argument(name, type=number, metavar=name.upper(), help="in hex, or @FILE")
    modexp.add_argument("--pad", action="store_true", help="print as many bytes as the modulus has")
    modexp.add_argument(
        "--method",
        choices=METHODS,
        default=FIXED_WINDOW,
        metavar="NAME",
        help="%(choices)s (default: the last)",
    )
    add_backend(modexp)
    add_offload(modexp)


def add_exploring(commands: Commands) -> None:
    explore = commands.add(
        exploring.explore,
        "explore",
        "--json points.json",
        "ntt --set falcon512 dilithium --butterflies 1..32 --plot pareto.png",
        "xnet --set ntruhps2048509 --folding 1..4 --width 1,8 --csv xnet.csv",
        "xnet --set ntruhps2048509 --folding 3 --width 8 --export xnet.sv",
        "modulo rejection sorting fisher-yates --set ntruhps2048677",
        "picorv32 --set kyber-round1 --isa rv32i rv32im",
        "comba keccak --target asic",
    )
    explore.add_argument(
        "engines",
        nargs="*",
        metavar="ENGINE",
        help=f"{', '.join(ENGINES)} (default: all of these). Or a study: {', '.join(STUDIES)}",
    )
    explore.add_argument(
        "--target", choices=TARGETS, default=FPGA, help="what to synthesise for (default: fpga)"
    )
    group = explore.add_argument_group("parameters")
    for name, meaning in exploring.PARAMETERS.items():
        flags = ["--set"] * (name == "preset") + [f"--{name}"]
        group.add_argument(
            *flags, dest=name, nargs="+", action="extend", metavar="VALUE", help=meaning
        )
    add_output(explore, "--json", "write the points", required=False)
    add_output(explore, "--csv", "the same, for a spreadsheet", required=False)
    add_output(explore, "--plot", "draw area against delay: .png, .svg or .pdf", required=False)
    add_output(
        explore,
        "--export",
        "write the one point's .sv for `make bitstream`, or .h for `make hls`",
        required=False,
    )
    add_force(explore)
    explore.add_argument(
        "--parallel",
        "--jobs",
        dest="jobs",
        type=int,
        metavar="COUNT",
        help="points at a time (default: cores)",
    )
    explore.add_argument("--no-synthesis", action="store_true", help="leave out area and delay")

    replay = commands.add(exploring.replay, "replay", "wrong.json --waveform wrong.fst")
    replay.add_argument("case", type=source, metavar="FILE", help="that `zyntru explore` saved")
    add_output(replay, "--waveform", "record its signals: .fst, or else VCD", required=False)
    add_force(replay)


def add_cores(commands: Commands) -> None:
    core = commands.add(
        cores.choose,
        "core",
        "ntruhps2048677 --only encaps decaps --export core.sv",
        "mlkem768 sntrup761 --cycles --area",
    )
    core.add_argument("sets", nargs="*", metavar="SET", help="default: all")
    core.add_argument(
        "--only",
        nargs="+",
        action="extend",
        default=[],
        metavar="OPERATION",
        help=f"{', '.join(CORE_OPERATIONS)} (default: all)",
    )
    core.add_argument("--cycles", action="store_true", help="simulate it, and count its cycles")
    core.add_argument("--area", action="store_true", help="synthesise it with Yosys")
    add_output(core, "--export", "write its .sv for `make ip`", required=False)
    add_force(core)


def build_parser() -> Parser:
    top = Parser(
        prog="zyntru",
        description="ML-KEM and NTRU-family post-quantum cryptography for the Zynq-7000.",
        epilog=EPILOGUE,
    )
    top.add_argument("--version", action="version", version=f"zyntru {zyntru.__version__}")
    add_backend(top, "where to compute; off a board, all but software simulate the RTL", True)
    add_offload(top)
    top.set_defaults(run=lambda _: top.print_help(), backend=None, offload=None, expand_seeds=False)
    commands = Commands(top)
    add_inspecting(commands)
    add_measuring(commands)
    add_tracing(commands)
    add_computing(commands)
    add_exploring(commands)
    add_cores(commands)
    return top
