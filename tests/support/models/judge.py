"""What TEST_BALANCE asks of its source."""


def is_balanced(trits, least):
    return all(trits.count(trit) >= least for trit in (-1, 0, 1))
