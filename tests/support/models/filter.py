"""What SIEVE and REPAIR_PADDING give: as many bytes as they get, and whether the flag is set."""

MAX_WANTED = 320


def sieve(data, wanted):
    kept = bytes(byte for byte in data if byte < 3**5)[:wanted]
    is_short = len(kept) < wanted
    return (b"" if is_short else kept).ljust(len(data), b"\0"), is_short


def repair_padding(data, salt_bytes, longest):
    length = data[salt_bytes] if salt_bytes < len(data) else 0
    end = salt_bytes + (1 + length) * (length <= longest)
    repaired = data[:end].ljust(len(data), b"\0")
    return repaired, repaired != data
