"""What HASH_SEED, HASH_SPLICED and EXPAND_SEED compute."""

import hashlib

HASHES = [hashlib.sha1, hashlib.sha256]
OID_BYTES, MAX_SALT_BYTES = 3, 32


def seed(sha256, message):
    return HASHES[sha256](message).digest()


def spliced(message, salt_bytes):
    """What HASH_SPLICED hashes of OID | key | salt | length | text, which must reach the length."""
    oid, rest = message[:OID_BYTES], message[OID_BYTES:]
    key, salt = rest[:salt_bytes], rest[salt_bytes : 2 * salt_bytes]
    length, *text = rest[2 * salt_bytes :]
    return oid + bytes(text[:length]) + salt + key


def expand(sha256, kept, count):
    """The kept seed is cut or padded with zeros to the length of a digest."""
    size = HASHES[sha256]().digest_size
    kept = kept[:size].ljust(size, b"\0")
    blocks = (kept + counter.to_bytes(4, "big") for counter in range(-(-count // size)))
    return b"".join(seed(sha256, block) for block in blocks)[:count]
