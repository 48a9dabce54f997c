"""The core's requests, headers, statuses and instructions.

Generated from hw/core/zyntru_core.rdl by `make generate`.
"""

from enum import IntEnum

REQUEST_SET_SHIFT = 0
REQUEST_SET_MAX = 0xFF
REQUEST_RESERVED_SHIFT = 8
REQUEST_RESERVED_MAX = 0xFFFFFFFFFFFFF
REQUEST_OPERATION_SHIFT = 60
REQUEST_OPERATION_MAX = 0x0F
HEADER_LENGTH_SHIFT = 0
HEADER_LENGTH_MAX = 0xFFFF
HEADER_RESERVED_SHIFT = 16
HEADER_RESERVED_MAX = 0xFFFFFFFFFFF
HEADER_KIND_SHIFT = 60
HEADER_KIND_MAX = 0x0F
INSTRUCTION_OPERAND_SHIFT = 0
INSTRUCTION_OPERAND_MAX = 0xFFFFFFFFFFFFFFFF
INSTRUCTION_PORT_SHIFT = 64
INSTRUCTION_PORT_MAX = 0x03
INSTRUCTION_RESERVED = 0x40000000000000000
INSTRUCTION_LAST = 0x80000000000000000
INSTRUCTION_ACTION_SHIFT = 68
INSTRUCTION_ACTION_MAX = 0x0F


class ParameterSet(IntEnum):
    """The parameter set codes, which docs/core.md describes."""

    NONE = 0x00
    NTRUHPS2048509 = 0x01
    NTRUHPS2048677 = 0x02
    NTRUHPS4096821 = 0x03
    NTRUHPS40961229 = 0x04
    NTRUHRSS701 = 0x05
    NTRUHRSS1373 = 0x06
    SNTRUP653 = 0x07
    SNTRUP761 = 0x08
    SNTRUP857 = 0x09
    SNTRUP953 = 0x0A
    SNTRUP1013 = 0x0B
    SNTRUP1277 = 0x0C
    MLKEM512 = 0x0D
    MLKEM768 = 0x0E
    MLKEM1024 = 0x0F
    SNTRUP_677_3251_202 = 0x10
    SNTRUP_757_3727_232 = 0x11
    EES401EP1 = 0x12
    EES449EP1 = 0x13
    EES677EP1 = 0x14
    EES1087EP2 = 0x15
    EES541EP1 = 0x16
    EES613EP1 = 0x17
    EES887EP1 = 0x18
    EES1171EP1 = 0x19
    EES659EP1 = 0x1A
    EES761EP1 = 0x1B
    EES1087EP1 = 0x1C
    EES1499EP1 = 0x1D


class Operation(IntEnum):
    """The operation codes, which docs/core.md describes."""

    LOAD_PUBLIC = 0x01
    LOAD_SECRET = 0x02
    KEYGEN = 0x03
    ENCAPS = 0x04
    DECAPS = 0x05
    ENCRYPT = 0x06
    DECRYPT = 0x07
    WIPE = 0x08


class Status(IntEnum):
    """The status codes, which docs/core.md describes."""

    SUCCESS = 0x00
    BAD_REQUEST = 0x01
    UNSUPPORTED = 0x02
    NO_KEY = 0x03
    BAD_HEADER = 0x04
    SHORT_STREAM = 0x05
    LONG_STREAM = 0x06
    STALLED = 0x07
    RANDOM_STARVED = 0x08
    RANDOM_BROKEN = 0x09
    BAD_KEY = 0x0A
    BAD_MESSAGE = 0x0B
    UNDECRYPTABLE = 0x0C
    FAULT = 0x0D


class Segment(IntEnum):
    """The segment codes, which docs/core.md describes."""

    PUBLIC_KEY = 0x01
    SECRET_KEY = 0x02
    CIPHERTEXT = 0x03
    SHARED_SECRET = 0x04
    MESSAGE = 0x05
    SUCCESS = 0x0E
    FAILURE = 0x0F


class Port(IntEnum):
    """The port codes, which docs/core.md describes."""

    PUBLIC = 0x00
    SECRET = 0x01
    RANDOM = 0x02
    SHIFTED = 0x03


class Action(IntEnum):
    """The action codes, which docs/core.md describes."""

    SEND = 0x00
    EXPECT = 0x01
    FEED = 0x02
    CLOSE = 0x03
    DRAW = 0x04
    EMIT = 0x05
    FORWARD = 0x06
    CHECK = 0x07
    RETRY = 0x08
    NEED = 0x09
    DROP = 0x0A
    FINISH = 0x0B
