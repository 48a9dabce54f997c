"""The example of real keys, on the virtual board with a stand-in for its SD card."""

import pytest

from bsp.standalone.card import Card

NEW_SEED, RECORDS = "0:/NEWSEED.BIN", ["0:/SEED0.BIN", "0:/SEED1.BIN"]
ERASE_UNIT = 4 << 20
KEY = "a fresh sntrup761 public key begins "

# What version 0.1.0 left in both files after its first boot, and the keys of its next two boots.
BARE_RECORD = bytes.fromhex(
    "44b12313383d097dadb6fc6c8990d94557ff09900654c0698cceee1f0155068b"
    "ff6c5c4c0bae1d7032914b9244a1c947782b2054d1ab44751bde43efe9fd960c"
)
NEXT_KEYS = [
    f"{KEY}de5a1af325dfe2d7d0aff779228b81e8\n",
    f"{KEY}5e14468e1ae691b9c740c8e6950e98e9\n",
]


def new_card(seed=bytes(range(32)), **options):
    return Card({NEW_SEED: seed}, **options)


def card_of_bare_records(**options):
    return Card(dict.fromkeys(RECORDS, BARE_RECORD), **options)


def test_every_boot_makes_another_key_and_the_first_seed_is_gone():
    card = new_card()
    keys = [card.boot(), card.boot()]
    assert all(key.startswith(KEY) for key in keys), keys
    assert keys[0] != keys[1]
    assert sorted(card.files) == RECORDS


def test_a_later_boot_writes_only_two_sectors_far_from_all_else():
    card = new_card()
    card.boot()
    card.boot()
    assert card.writes == [(name, ERASE_UNIT) for name in reversed(RECORDS)]
    assert [len(card.files[name]) for name in RECORDS] == [2 * ERASE_UNIT] * 2


@pytest.mark.parametrize(("room", "offset"), [(1 << 30, ERASE_UNIT), (1 << 16, 0)])
def test_a_card_of_bare_records_goes_on_with_the_same_keys(room, offset):
    card = card_of_bare_records(largest_file=room)
    assert [card.boot(), card.boot()] == NEXT_KEYS
    assert card.writes == [(name, offset) for name in reversed(RECORDS)]
    assert not any(BARE_RECORD[:32] in contents for contents in card.files.values())


@pytest.mark.parametrize("lost", RECORDS)
def test_either_record_is_enough(lost):
    card = card_of_bare_records()
    del card.files[lost]
    first = card.boot()
    card.files[lost] = bytes(len(card.files[lost]))
    assert [first, card.boot()] == NEXT_KEYS


def test_a_half_blanked_file_does_not_replace_the_seed():
    leftover = bytes(31) + b"\1"
    card = card_of_bare_records()
    card.files[NEW_SEED] = leftover
    assert card.boot() != new_card(leftover).boot()


def test_a_card_that_is_not_ready_gives_advice_and_no_key():
    assert "put 32 random bytes on it" in Card({}).boot()
    assert "put 32 random bytes on it" in new_card(bytes(32)).boot()
    assert "at least 32 random bytes" in new_card(b"secret").boot()
    assert "is it locked?" in new_card(locked=True).boot()


@pytest.mark.slow
@pytest.mark.parametrize("prepare", [new_card, card_of_bare_records])
def test_power_may_fail_at_any_point_of_the_first_boot(prepare):
    tried = []
    for request in range(100):
        card = prepare()
        if card.boot(power_fails_at=request):
            break
        # The next boots depend on the files alone, which most requests leave as they were.
        if card.files in tried:
            continue
        tried.append(dict(card.files))
        first, second = card.boot(), card.boot()
        assert first.startswith(KEY), request
        assert second.startswith(KEY), request
        assert first != second
    assert 20 < request < 99
    assert len(tried) > 2
