"""A new unit needs one folder, one entry in zyntru.rdl and one line in the router, and no more.

The unit here is also slow to wipe, and has a flaw for the RTL's assertions to find.
"""

import random
import shutil

import pytest

import generate_interface
import generate_sources
from support.shell_model import random_polynomial
from zyntru import packet
from zyntru.engines import design
from zyntru.errors import CheckFailed
from zyntru.interface import Fault, Opcode
from zyntru.rtl.shell import Shell, build_shell
from zyntru.rtl.workshop import HARDWARE, PROJECT

NEGATE, FLAWED = 0x7E, 0x7F
WIPE_CYCLES = 3000

ENTRY = f"""
    reg {{
        default has_source; default reduced;
        field {{ code = {NEGATE}; has_target; desc = "target = -source."; }} NEGATE;
        field {{ code = {FLAWED}; reduced = false; desc = "Writes, but has no target."; }} FLAWED;
    }} NEGATOR;
"""
ROUTER_LINE = "  zyntru_negator u_negator (clk_i, requests[UnitNegator], responses[UnitNegator]);\n"
MODULE = f"""
module zyntru_negator
  import zyntru_pkg::*;
  import zyntru_unit_pkg::*;
(
    input  wire logic          clk_i,
    input  wire unit_request_t request_i,
    output unit_response_t     response_o
);
  logic running_q, last;
  row_t row_q;
  place_t asked, arrived;
  logic [15:0] wipe_left_q;
  assign last = running_q && row_q == row_of(request_i.command.n - 1'b1);
  assign asked = '{{lanes: {{Lanes{{running_q}}}}, row: row_q, last: last}};

  always_ff @(posedge clk_i) begin
    running_q <= !request_i.halt && (request_i.start || (running_q && !last));
    row_q <= running_q ? row_q + 1'b1 : '0;
    if (request_i.halt) wipe_left_q <= 0;
    else if (request_i.wipe) wipe_left_q <= {WIPE_CYCLES};
    else if (wipe_left_q != 0) wipe_left_q <= wipe_left_q - 1'b1;
  end
  zyntru_delay #($bits(place_t), ReadLatency) u_place (clk_i, asked, arrived);

  always_comb begin
    response_o = '0;
    response_o.done = arrived.last;
    response_o.wiped = wipe_left_q == 1;
    response_o.window_request = '{{running_q, 1'b0, index_t'({{row_q, LaneBits'(0)}})}};
    if (request_i.command.form.reduced) response_o.result.place = arrived;
    else response_o.write.place = arrived;
    for (int lane = 0; lane < Lanes; lane++) begin
      response_o.result.sums[lane] = -sum_t'(signed'(request_i.window[lane]));
    end
  end
endmodule
"""


def insert(path, text, after):
    before = path.read_text()
    assert before.count(after) == 1
    path.write_text(before.replace(after, after + text))


def copy_project(folder):
    shutil.copytree(HARDWARE, folder / "hw")
    (folder / "docs").mkdir()
    shutil.copy(PROJECT / generate_interface.MANUAL, folder / "docs")
    return folder / "hw"


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    project = tmp_path_factory.mktemp("project")
    hardware = copy_project(project)
    (hardware / "units/negator").mkdir()
    (hardware / "units/negator/zyntru_negator.sv").write_text(MODULE)
    insert(hardware / "registers/zyntru.rdl", ENTRY, after="    } SERIAL;\n")
    insert(hardware / "shell/zyntru_router.sv", ROUTER_LINE, after="waive-start module-port\n")

    generated = generate_interface.generate(project) | generate_sources.generate(project)
    for name, text in generated.items():
        if name.startswith("hw/"):
            (project / name).write_text(text)
    rtl = [hardware / name for name in (hardware / "sources.f").read_text().split()]
    # This engine is quick to build, and wipes in a few dozen cycles.
    return build_shell(design("xnet", n=9), rtl)


def test_its_opcode_works_and_the_decoder_checks_its_fields(program):
    values = random_polynomial(random.Random(1), 21, 4591)
    with Shell(program) as shell:
        negate = packet.command(NEGATE, target=1, source=0, n=21, q=4591)
        store = packet.command(Opcode.STORE, source=1, n=21, q=4591)
        reply = shell.complete(packet.load(0, values, 4591), [negate, store])
        assert reply.words == packet.pack(-values, packet.COEFFICIENT_BITS)
        unused_argument = packet.command(NEGATE, n=21, q=4591, argument=1)
        assert shell.run([unused_argument, packet.END]).fault == Fault.PARAMETER


def test_a_wipe_waits_for_it(program):
    with Shell(program) as shell:
        cycles = shell.complete([packet.command(Opcode.WIPE)]).cycles
    assert WIPE_CYCLES < cycles < WIPE_CYCLES + 60


def test_an_assertion_stops_it_from_writing_without_a_target(program, capfd):
    with (
        Shell(program) as shell,
        pytest.raises(CheckFailed, match="the simulation of the RTL stopped"),
    ):
        shell.run([packet.command(FLAWED, n=8, q=17), packet.END])
    assert "a command without a target writes" in capfd.readouterr().err


@pytest.mark.parametrize(
    ("properties", "message"),
    [
        ("code = 0x10;", "LOAD and NEW have the same code"),
        ("has_target;", "NEW needs a code"),
        ("code = 0x100;", "NEW needs a code"),
        ('code = 0x7E; needs = "LINEAR";', "LINEAR, which is no optional unit"),
    ],
)
def test_a_faulty_entry_is_named(tmp_path, properties, message):
    description = copy_project(tmp_path) / "registers/zyntru.rdl"
    insert(description, f"reg {{ field {{ {properties} }} NEW; }} OTHER;", after="    } SERIAL;\n")
    with pytest.raises(ValueError, match=message):
        generate_interface.generate(tmp_path)
