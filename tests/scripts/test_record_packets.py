"""The table of recorded packets is what the schemes build today."""

import pytest

import record_packets


def test_the_table_is_fresh():
    assert record_packets.table() == record_packets.TABLE.read_text(), "run `make generate`"


def test_the_table_of_ntruencrypt_is_fresh():
    stored = record_packets.ENCRYPTION_TABLE.read_text()
    assert record_packets.encryption_table() == stored, "run `make generate`"


@pytest.mark.parametrize("buffers", [[b"other"], [b"key", b"a key"], [b"key, key"]])
def test_bytes_without_one_origin_are_not_recorded(buffers):
    with pytest.raises(ValueError, match="exactly one place"):
        record_packets.origin(b"key", buffers)
