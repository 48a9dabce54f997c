"""What the converter's opcodes compute. Bytes and coefficients that are missing count as zeros."""

FIELD_BITS = 11
Q = 2**FIELD_BITS


def centred(value, q):
    return (value + q // 2) % q - q // 2


def fields_of(data, count, bits):
    """The first fields of so many bits, with the most significant bit first."""
    text = "".join(f"{byte:08b}" for byte in data).ljust(count * bits, "0")
    return [int(text[at : at + bits], 2) for at in range(0, count * bits, bits)]


def pack(values, bits):
    text = "".join(f"{value % 2**bits:0{bits}b}" for value in values)
    return bytes(int(text[at : at + 8].ljust(8, "0"), 2) for at in range(0, len(text), 8))


def unpack(data, n):
    return [centred(field, Q) for field in fields_of(data, n, FIELD_BITS)]


def bits_to_trits(data, n):
    return [centred(digit, 3) for field in fields_of(data, n, 3) for digit in divmod(field, 3)][:n]


def trits_to_bits(trits):
    """The bytes, and whether the flag is set. The pair -1, -1 sets it, and gives three zeros."""
    pairs = zip(trits[::2], [*trits[1::2], 0], strict=False)
    fields = [3 * (first % 3) + second % 3 for first, second in pairs]
    return pack(fields, 3), 8 in fields
