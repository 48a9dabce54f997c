"""What whole operations in the fabric may take, with the ARM or without it."""

# The path fabric's ceilings for keygen, encaps and decaps: cycles, and modelled microseconds.
WITH_UNITS = {
    "sntrup761": [(64_000, 470), (4_900, 46), (7_200, 60)],
    "ntruhps2048677": [(36_500, 275), (2_500, 28), (6_100, 52)],
    "ntruhrss701": [(37_000, 280), (2_200, 26), (6_500, 55)],
    "mlkem768": [(5_000, 48), (6_500, 58), (8_500, 72)],
}
# The cycles that the units' design allowed the other sets. They may take a tenth more.
SCHEDULED = {
    "sntrup653": [46_335, 3_852, 5_530],
    "sntrup857": [77_218, 5_245, 7_959],
    "sntrup953": [94_461, 5_919, 9_113],
    "sntrup1013": [106_606, 6_458, 10_027],
    "sntrup1277": [165_987, 9_161, 14_366],
    "ntruhps2048509": [20_147, 1_573, 3_654],
    "ntruhps4096821": [46_687, 2_818, 7_530],
    "ntruhps40961229": [98_618, 5_100, 15_058],
    "ntruhrss1373": [117_836, 5_530, 18_410],
}
# The path fabric's ceilings for encrypt and decrypt, in modelled microseconds. Each is about
# a third of the path coprocessor's time.
ENCRYPTION_WITH_UNITS = {"ees401ep1": [50.6, 57], "ees1087ep1": [80, 99], "ees1499ep1": [106, 134]}
FABRIC_MHZ = 1000 / 7
CYCLE_LIMITS = {
    **{
        name: [FABRIC_MHZ * time for time in times] for name, times in ENCRYPTION_WITH_UNITS.items()
    },
    **{name: [cycles for cycles, _ in limits] for name, limits in WITH_UNITS.items()},
    **{name: [1.1 * cycles for cycles in planned] for name, planned in SCHEDULED.items()},
}
