// What to record of the simulated coprocessor, and when.
#pragma once

#include <cstdint>
#include <limits>
#include <string>

namespace zyntru {

// Both ends count.
struct Interval {
    double first = 0, last = std::numeric_limits<double>::infinity();

    bool operator==(const Interval &) const = default;
};

struct Recording {
    // The files to write, if any. docs/timeline.md describes them.
    std::string waveform, activity;
    // The levels of modules in the waveform, or 0 for all.
    int depth = 0;

    // Only what lies in all three windows is recorded. Jobs count from 1.
    Interval microseconds, jobs;
    // The third is open from each Recorder::note_call until the call returns.
    bool only_in_calls = false;

    bool is_wanted() const { return !waveform.empty() || !activity.empty(); }
};

} // namespace zyntru
