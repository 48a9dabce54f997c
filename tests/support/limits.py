"""Holds a preset to its limits in hw/presets.json."""

from synthesise import broken_limits, measure
from zyntru.rtl.builds import read_presets

# test_netlist.py measures this one, and then simulates the netlist that it has measured.
SIMULATED_PRESET = "small"


def check_limits(preset):
    record, dsps = measure(preset), read_presets()[preset].limits["dsp"]
    assert not broken_limits(record), broken_limits(record)
    assert record["dsp"] == dsps, f"only {record['dsp']} DSPs are left: some were optimised away"
