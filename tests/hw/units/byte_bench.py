"""Drives the units that need the byte memory, through the bare shell of a preset.

A command is a list of words, as `zyntru.packet` builds them.
"""

from zyntru import packet
from zyntru.interface import Opcode
from zyntru.rtl.builds import build_shell
from zyntru.rtl.shell import Shell

WIPE = [packet.command(Opcode.WIPE)]
TAKE_FLAG = packet.with_output(packet.command(Opcode.TAKE_FLAG), 1)


def output_of(shell, count, *commands, stalls=False):
    """The bytes that the commands append to the reply, which must be `count` and their padding."""
    data = packet.bytes_of(shell.complete(*commands, stalls=stalls).words)
    assert data[count:] == bytes(-count % packet.WORD_BYTES), "a wrong length or padding"
    return data[:count]


def slot_after(shell, slot, n, q, *commands, stalls=False):
    """The slot's first n coefficients, after commands that append nothing to the reply."""
    store = packet.command(Opcode.STORE, source=slot, n=n, q=q)
    reply = shell.complete(*commands, [store], stalls=stalls)
    return packet.unpack(reply.words, packet.COEFFICIENT_BITS)[:n]


def sets_flag(shell, *commands, stalls=False):
    """Whether the flag is set after the commands. It is then clear again."""
    return {b"\0": False, b"\xff": True}[output_of(shell, 1, *commands, TAKE_FLAG, stalls=stalls)]


def fault_of(shell, *commands):
    return shell.run([word for words in [*commands, [packet.END]] for word in words]).fault


def cycles_of(shell, *commands, after=()):
    """What the commands add to a packet that begins with `after`, from their fetch to their end.

    The shell is wiped first.
    """
    cycles = []
    for timed in after, [*after, *commands]:
        shell.complete(WIPE)
        cycles.append(shell.complete(*timed).cycles)
    return cycles[1] - cycles[0]


def pause(cycles):
    """Commands that do nothing for at least so long."""
    pad_cycles = 6
    return [packet.command(Opcode.PAD)] * -(-cycles // pad_cycles)


def residue_of(*commands, abort_after=None, preset="full"):
    """A digest of all that a new shell holds after the commands and a wipe, or an abort.

    It must be the same for commands that differ only in their data.
    """
    with Shell(build_shell(preset)) as shell:
        shell.complete()  # the reset's own wipe comes first
        if abort_after:
            shell.abort([word for words in commands for word in words], abort_after)
            shell.complete()
        else:
            shell.complete(*commands, WIPE)
        return shell.rest().state_digest


def check_secrecy(shell, preset, loads, work):
    """Returns the work's cycles. Neither they nor the residue may depend on which load came first.

    The residue is that of a wipe after the work, and of aborts early and late in it.
    """
    (cycles,) = {cycles_of(shell, *work, after=[words]) for words in loads}
    loaded = cycles_of(shell, loads[0])
    for abort_after in None, *(loaded + cycles * part // 4 for part in (1, 2, 3)):
        residues = {
            residue_of(each, *work, abort_after=abort_after, preset=preset) for each in loads
        }
        assert len(residues) == 1, "the data leaves a residue"
    return cycles
