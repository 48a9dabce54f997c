// Writes a Recording's files as the fabric runs. It only watches, so it changes no result.
#pragma once

#include <verilated.h>

#include <deque>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "recording.h"
#include "waveform.h"

namespace zyntru {

class Recorder {
public:
    // The context has the model. Throws std::invalid_argument if a file cannot be written.
    Recorder(const Recording &recording, const VerilatedContext &context, double clock_mhz);

    // Null without a waveform. The model traces into it, and then the first dump may follow.
    Waveform *waveform() { return waveform_ ? &*waveform_ : nullptr; }

    // The CPU runs ahead of the fabric, so its news waits until the fabric reaches that cycle.
    void note_function(uint64_t cycle, std::string name);
    void note_call(uint64_t cycle, bool is_inside);

    void note_job() { jobs_++; }
    void before_edge(uint64_t cycle);
    void after_edge(uint64_t cycle, bool is_reading, bool is_writing);
    // The fabric has been idle, and is not clocked, up to this cycle. Verilator dumps nothing
    // unless the model has been evaluated since the last dump.
    void skip_to(uint64_t cycle, const std::function<void()> &evaluate);

    // Returns errno of the waveform's first write that failed, or else 0.
    int flush();
    // Completes the files. Returns what went wrong with them, or nothing.
    std::string finish(uint64_t cycle);

private:
    struct News {
        uint64_t cycle;
        std::optional<std::string> function;
        bool is_inside = false;
    };
    struct Lane {
        std::string name;
        uint64_t value = 0, since = 0;
    };

    void advance_to(uint64_t cycle);
    bool is_in_windows(uint64_t cycle) const;
    void dump(double cycle);
    void show_function(const std::string &name);
    void set(Lane &lane, uint64_t value, uint64_t cycle);

    Recording recording_;
    double clock_mhz_;
    std::optional<Waveform> waveform_;
    std::ofstream activity_;
    std::deque<News> news_;
    uint64_t jobs_ = 0, finished_jobs_ = 0;
    bool is_inside_call_ = false, is_open_ = false;
    std::optional<uint64_t> first_cycle_;

    // The probe's variables. A netlist has none.
    std::span<uint32_t> arm_function_;
    std::span<const uint8_t> opcodes_;
    const uint8_t *in_job_ = nullptr, *wiping_ = nullptr;
    std::vector<Lane> lanes_;
};

} // namespace zyntru
