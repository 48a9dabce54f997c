"""The commands that describe this installation and its coprocessor."""

import importlib.util
import platform
from argparse import Namespace

import zyntru
from zyntru import check, ports, scheme
from zyntru._binding import parts
from zyntru.context import Context
from zyntru.errors import DeviceError
from zyntru.measure import report
from zyntru.offload import ENCRYPTION_PRESET, FULL_PRESET


def list_schemes(_: Namespace) -> None:
    """Show the schemes, their sizes and their claimed security."""
    found = [scheme.find(name) for name in scheme.schemes()]
    header = ["scheme", *(f"{kind} bytes" for kind in found[0].sizes), "security level"]
    rows = ([each.name, *map(str, [*each.sizes.values(), each.security_level])] for each in found)
    print(report.table(header, rows, 1))
    print(
        "\nA level is the category of NIST's that the authors claim: 1 is AES-128's, 5 AES-256's."
    )
    print("sntrup-P-Q-W is Streamlined NTRU Prime with your own, non-standard parameters.\n")

    found = [scheme.find(name) for name in scheme.encryption_schemes()]
    header = ["NTRUEncrypt", "standing", *(f"{kind} bytes" for kind in found[0].sizes)]
    rows = (
        [
            each.name,
            each.standing,
            *map(str, [*each.sizes.values(), each.max_message_bytes, each.security_bits]),
        ]
        for each in found
    )
    print(report.table([*header, "longest message", "claimed bits"], rows))


def info(_: Namespace) -> None:
    """Show what is installed, and how to get what is not."""
    print(
        f"zyntru {zyntru.__version__} on {platform.machine()}, Python {platform.python_version()}"
    )
    if parts.LIBRARY.present:
        print(f"--backend software is the {Context().path} path")
    print(f"--backend coprocessor is {ports.route()}")
    preset = f" of the preset {FULL_PRESET}, or {ENCRYPTION_PRESET} for NTRUEncrypt"
    preset *= ports.route() == ports.SIMULATED
    print(f"--backend fabric is {ports.route()}{preset}\n")
    rows = [
        [part.name, "present", str(part.path)]
        if part.present
        else [part.name, "missing", part.remedy]
        for part in parts.ALL
    ]
    if pynq := importlib.util.find_spec("pynq"):
        rows.append(["pynq", "present", str(pynq.origin)])
    else:
        rows.append(["pynq", "missing", parts.NOTEBOOKS_REMEDY])
    print(report.table(["part", "state", "where it is, or how to get it"], rows, 3))


def doctor(arguments: Namespace) -> None:
    """Run the bring-up check.

    It tries the coprocessor one part at a time, and names the likely cause of a failure.
    A failed step is exit status 3.
    """
    attachment, absence = None, None
    if arguments.backend != "software":
        try:
            attachment = ports.attach_for(arguments.backend or "coprocessor")
        except DeviceError as error:
            absence = error
    found = check.bring_up(attachment)
    software, identity, *others = found.steps
    if attachment:
        print(f"Checking {attachment.description}.\n")
        steps = found.steps
    elif absence:
        steps = [software, check.Step(identity.name, "failed", str(absence)), *others]
    else:
        steps = [software]
    print(report.table(["step", "verdict", ""], ([s.name, s.verdict, s.text] for s in steps), 3))
    if attachment and found.fabric_hz:
        basis = "assumed" if attachment.simulated else "measured"
        print(f"\n{found.multipliers} multipliers at {found.fabric_hz / 1e6:.1f} MHz ({basis}).")
    if failed := [step for step in steps if step.verdict == "failed"]:
        raise DeviceError(f"the {failed[0].name} step failed")
