"""The words on the core's ports."""

from collections.abc import Sequence

from zyntru import packet
from zyntru.core import interface
from zyntru.core.interface import Operation, ParameterSet, Segment
from zyntru.errors import CheckFailed

SETS = {each.name.lower().replace("_", "-"): each for each in ParameterSet if each}
# These travel on sdi and sdo, and the others on pdi and pdo.
SECRET_SEGMENTS = {Segment.SECRET_KEY, Segment.SHARED_SECRET, Segment.MESSAGE}
# The segment that follows each request that has one.
INPUTS = {
    Operation.LOAD_PUBLIC: Segment.PUBLIC_KEY,
    Operation.LOAD_SECRET: Segment.SECRET_KEY,
    Operation.DECAPS: Segment.CIPHERTEXT,
    Operation.ENCRYPT: Segment.MESSAGE,
    Operation.DECRYPT: Segment.CIPHERTEXT,
}


def request(operation: Operation, parameter_set: int = ParameterSet.NONE) -> int:
    """The first word of a request."""
    return (
        operation << interface.REQUEST_OPERATION_SHIFT
        | parameter_set << interface.REQUEST_SET_SHIFT
    )


def header(kind: Segment, length: int) -> int:
    """The word before a segment of so many bytes."""
    return kind << interface.HEADER_KIND_SHIFT | length << interface.HEADER_LENGTH_SHIFT


def segment(kind: Segment, data: bytes) -> list[int]:
    """A header and its bytes."""
    return [header(kind, len(data)), *packet.words_of(data)]


def streams(
    operation: Operation, parameter_set: int = ParameterSet.NONE, data: bytes = b""
) -> tuple[list[int], list[int]]:
    """A whole request with its input, if it takes one: the words for pdi, and those for sdi."""
    kind, first = INPUTS.get(operation), [request(operation, parameter_set)]
    following = segment(kind, data) if kind else []
    return (first, following) if kind in SECRET_SEGMENTS else (first + following, [])


def read_header(word: int) -> tuple[Segment, int]:
    """Its kind, and its length or status."""
    kind = Segment(word >> interface.HEADER_KIND_SHIFT)
    return kind, word >> interface.HEADER_LENGTH_SHIFT & interface.HEADER_LENGTH_MAX


def read_segment(words: Sequence[int]) -> dict[Segment, bytes]:
    """The one segment in an output's words, if there are any."""
    if not words:
        return {}
    kind, length = read_header(words[0])
    data = packet.bytes_of(words[1:])[:length]
    if list(words) != segment(kind, data):
        raise CheckFailed(f"the core's {kind.name} does not agree with its header")
    return {kind: data}


def message_block(message: bytes, longest: int) -> bytes:
    """A message as the segment MESSAGE holds it, for a set with this longest message."""
    return bytes([len(message)]) + message.ljust(longest, b"\0")
