"""The SystemVerilog, C, Python and manual tables that describe the coprocessor's interface.

All come from hw/registers/zyntru.rdl.
"""

import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from peakrdl_regblock import RegblockExporter
from peakrdl_regblock.cpuif.passthrough import PassthroughCpuif
from peakrdl_regblock.udps import ALL_UDPS
from systemrdl.compiler import RDLCompiler
from systemrdl.node import FieldNode, RegNode, RootNode
from systemrdl.rdltypes.user_enum import UserEnum

import generate_forms
import markers
from generate_forms import camel_case

SOURCE = "hw/registers/zyntru.rdl"
MANUAL = "docs/coprocessor.md"
NOTICE = f"Generated from {SOURCE} by `make generate`."


class Member(NamedTuple):
    name: str
    value: int
    meaning: str


@dataclass(frozen=True)
class Enumeration:
    name: str
    bits: int
    members: list[Member]


@dataclass(frozen=True)
class Interface:
    root: RootNode
    registers: list[RegNode]
    words: list[RegNode]
    enumerations: list[Enumeration]
    units: generate_forms.Units


def members_of(encoding: type[UserEnum]) -> list[Member]:
    return [
        Member(each.name, each.value, each.rdl_desc or "") for each in encoding.members.values()
    ]


def compiled(source: Path) -> RDLCompiler:
    compiler = RDLCompiler()
    for definition in ALL_UDPS:
        compiler.register_udp(definition)
    compiler.compile_file(str(source))
    return compiler


def enumerations_in(registers: list[RegNode]) -> list[Enumeration]:
    found = {
        encoding.type_name: Enumeration(encoding.type_name, field.width, members_of(encoding))
        for register in registers
        for field in register.fields()
        if (encoding := field.get_property("encode"))
    }
    return list(found.values())


def read_interface(source: Path) -> Interface:
    compiler = compiled(source)
    root = compiler.elaborate("zyntru_registers")
    registers = list(root.top.registers())
    words = list(compiler.elaborate("zyntru_words").top.registers())
    units = generate_forms.read_units(compiler)
    codes = [Member(each.name, each.code, each.meaning) for each in units.opcodes]
    opcodes = Enumeration("opcode", generate_forms.OPCODE_BITS, codes)
    return Interface(root, registers, words, [opcodes, *enumerations_in(words + registers)], units)


def constant_of(field: FieldNode) -> int | None:
    """The value of a field that always reads the same, or of a word's marker."""
    value = field.get_property("reset")
    fixed = not (field.is_sw_writable or field.is_hw_writable)
    return value if isinstance(value, int) and (fixed or value) else None


def field_constants(registers: list[RegNode]) -> Iterator[tuple[str, int]]:
    for register in registers:
        for field in register.fields():
            name = f"{register.inst_name}_{field.inst_name}"
            if field.width == 1:
                yield name, 1 << field.low
            elif field.inst_name != "VALUE":
                yield f"{name}_SHIFT", field.low
                yield f"{name}_MAX", (1 << field.width) - 1
            if (value := constant_of(field)) is not None:
                yield name, value


def constants(interface: Interface) -> Iterator[tuple[str, int]]:
    """Offsets, field positions and fixed values, as C and Python name them."""
    for register in interface.registers:
        yield f"REGISTER_{register.inst_name}", register.address_offset
    yield from field_constants(interface.registers + interface.words)
    for bit, unit in enumerate(interface.units.names):
        yield f"UNITS_{unit}", 1 << bit


def number(name: str, value: int) -> str:
    return str(value) if name.endswith("_SHIFT") else f"0x{value:02X}"


def c_header(interface: Interface) -> Iterator[str]:
    yield "/* The coprocessor's registers, command words and error codes."
    yield f" * {NOTICE} */"
    yield "#ifndef ZYNTRU_INTERFACE_H\n#define ZYNTRU_INTERFACE_H\n"
    for name, value in constants(interface):
        yield f"#define ZYNTRU_{name} {number(name, value)}u"
    for enumeration in interface.enumerations:
        yield "\ntypedef enum {"
        for member in enumeration.members:
            yield f"    ZYNTRU_{enumeration.name.upper()}_{member.name} = 0x{member.value:02X},"
        yield f"}} zyntru_{enumeration.name}_code;"
    yield "\n#endif"


def python_definitions(
    numbers: Iterable[tuple[str, int]], enumerations: list[Enumeration], manual_page: str
) -> Iterator[str]:
    yield "from enum import IntEnum\n"
    for name, value in numbers:
        yield f"{name} = {number(name, value)}"
    for enumeration in enumerations:
        title = enumeration.name.replace("_", " ")
        yield f"\n\nclass {camel_case(enumeration.name)}(IntEnum):"
        yield f'    """The {title} codes, which {manual_page} describes."""\n'
        for member in enumeration.members:
            yield f"    {member.name} = 0x{member.value:02X}"


def python_module(interface: Interface) -> Iterator[str]:
    yield f'"""The coprocessor\'s registers, command words and error codes.\n\n{NOTICE}\n"""\n'
    yield from python_definitions(constants(interface), interface.enumerations, MANUAL)


def systemverilog_types(words: list[RegNode], enumerations: list[Enumeration]) -> Iterator[str]:
    for enumeration in enumerations:
        yield f"\n  typedef enum logic [{enumeration.bits - 1}:0] {{"
        yield ",\n".join(
            f"    {camel_case(enumeration.name, member.name)} = "
            f"{enumeration.bits}'h{member.value:X}"
            for member in enumeration.members
        )
        yield f"  }} {enumeration.name}_e;"
    for word in words:
        yield "\n  typedef struct packed {"
        for field in reversed(word.fields()):
            yield f"    logic [{field.width - 1}:0] {field.inst_name.lower()};"
        yield f"  }} {word.inst_name.lower()}_t;"
        for field in word.fields():
            if (value := constant_of(field)) is not None:
                name = camel_case(word.inst_name, field.inst_name)
                yield f"  localparam logic [{field.width - 1}:0] {name} = 'h{value:X};"


def systemverilog_package(interface: Interface) -> Iterator[str]:
    yield f"// Command words, error codes, and each opcode's unit and form.\n// {NOTICE}"
    yield "package zyntru_interface_pkg;"
    yield from systemverilog_types(interface.words, interface.enumerations)
    yield from generate_forms.systemverilog(interface.units)
    yield "\nendpackage"


def field_row(field: FieldNode) -> str:
    bits = f"{field.high}:{field.low}" if field.width > 1 else str(field.low)
    value = constant_of(field)
    fixed = "" if value is None else f" Reads `0x{value:X}`."
    return f"{bits} | `{field.inst_name}` | {field.get_property('desc')}{fixed} |"


def register_table(registers: list[RegNode]) -> Iterator[str]:
    yield "| offset | register | access | bits | field | meaning |\n|---|---|---|---|---|---|"
    for register in registers:
        access = "R" * register.has_sw_readable + "W" * register.has_sw_writable
        start = f"| 0x{register.address_offset:02X} | `{register.inst_name}` | {access} |"
        for field in register.fields():
            yield f"{start} {field_row(field)}"
            start = "| | | |"


def word_tables(words: list[RegNode], enumerations: list[Enumeration]) -> dict[str, list[str]]:
    tables = {}
    for word in words:
        rows = [f"| {field_row(field)}" for field in word.fields()]
        tables[word.inst_name.lower()] = ["| bits | field | meaning |\n|---|---|---|", *rows]
    for enumeration in enumerations:
        rows = [f"| 0x{m.value:02X} | `{m.name}` | {m.meaning} |" for m in enumeration.members]
        tables[enumeration.name] = [
            f"| code | {enumeration.name} | meaning |\n|---|---|---|",
            *rows,
        ]
    return tables


def manual_tables(interface: Interface) -> dict[str, list[str]]:
    return word_tables(interface.words, interface.enumerations) | {
        "registers": list(register_table(interface.registers)),
        "units": list(generate_forms.manual_table(interface.units)),
    }


def manual(interface: Interface, text: str) -> str:
    tables = manual_tables(interface)
    return markers.refill(text, {name: "\n".join(lines) for name, lines in tables.items()})


def generate(project: Path) -> dict[str, str]:
    interface = read_interface(project / SOURCE)
    files = {
        "hw/registers/zyntru_interface_pkg.sv": "\n".join(systemverilog_package(interface)) + "\n",
        "sw/include/zyntru/interface.h": "\n".join(c_header(interface)) + "\n",
        "sw/python/zyntru/interface.py": "\n".join(python_module(interface)) + "\n",
        MANUAL: manual(interface, (project / MANUAL).read_text()),
    }
    with tempfile.TemporaryDirectory() as folder:
        RegblockExporter().export(
            interface.root,
            folder,
            cpuif_cls=PassthroughCpuif,
            retime_read_fanin=True,
            reuse_hwif_typedefs=False,
        )
        for path in Path(folder).iterdir():
            # The generator's banner names neither the source nor the command.
            body = path.read_text().split("\n", 2)[2]
            files[f"hw/registers/{path.name}"] = f"// {NOTICE}\n// Written by PeakRDL.\n{body}"
    return files
