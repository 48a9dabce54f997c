#include "recorder.h"

#include <verilated_syms.h>

#include <algorithm>
#include <cstring>
#include <sstream>
#include <stdexcept>

#include "output_path.h"

namespace zyntru {
namespace {

constexpr const char *top_scope = "TOP.zyntru_coprocessor";
constexpr const char *probe_scope = "TOP.zyntru_coprocessor.u_probe";
// The lanes before the units'.
constexpr size_t fixed_lanes = 4;

template <typename Word> std::span<Word> variable(const VerilatedScope &scope, const char *name) {
    const VerilatedVar *found = scope.varFind(name);
    return {static_cast<Word *>(found->datap()), found->totalSize() / sizeof(Word)};
}

} // namespace

Recorder::Recorder(const Recording &recording, const VerilatedContext &context, double clock_mhz)
    : recording_(recording), clock_mhz_(clock_mhz) {
    if (!recording.waveform.empty()) {
        waveform_.emplace(recording.waveform);
        if (recording.depth > 0) {
            waveform_->trace().dumpvars(recording.depth, top_scope);
            waveform_->trace().dumpvars(1, probe_scope);
        }
    }
    if (const VerilatedScope *probe = context.scopeFind(probe_scope)) {
        variable<uint8_t>(*probe, "watching")[0] = 1;
        arm_function_ = variable<uint32_t>(*probe, "arm_function");
        opcodes_ = variable<uint8_t>(*probe, "opcodes_q");
        in_job_ = variable<uint8_t>(*probe, "in_job_q").data();
        wiping_ = variable<uint8_t>(*probe, "wiping_q").data();
    }
    if (!recording.activity.empty()) {
        activity_.open(recording.activity, output_mode(recording.activity));
        if (!activity_ || in_job_ == nullptr) {
            throw std::invalid_argument("cannot write " + recording.activity);
        }
        lanes_ = {{"job"}, {"wipe"}, {"read"}, {"write"}};
        for (size_t unit = 0; unit < opcodes_.size(); unit++) {
            lanes_.push_back({"unit" + std::to_string(unit)});
        }
    }
}

void Recorder::note_function(uint64_t cycle, std::string name) {
    news_.push_back({cycle, std::move(name)});
}

void Recorder::note_call(uint64_t cycle, bool is_inside) {
    news_.push_back({cycle, std::nullopt, is_inside});
}

bool Recorder::is_in_windows(uint64_t cycle) const {
    const double microseconds = static_cast<double>(cycle) / clock_mhz_;
    const auto jobs = static_cast<double>(jobs_);
    const bool last_job_is_over = jobs == recording_.jobs.last && finished_jobs_ == jobs_;
    return microseconds >= recording_.microseconds.first &&
           microseconds <= recording_.microseconds.last && jobs >= recording_.jobs.first &&
           jobs <= recording_.jobs.last && !last_job_is_over &&
           (is_inside_call_ || !recording_.only_in_calls);
}

// Its last character is the vector's lowest byte.
void Recorder::show_function(const std::string &name) {
    const auto bytes = std::as_writable_bytes(arm_function_);
    const std::string shown = name.substr(0, bytes.size());
    std::ranges::fill(bytes, std::byte{0});
    std::ranges::reverse_copy(std::as_bytes(std::span(shown)), bytes.begin());
}

void Recorder::advance_to(uint64_t cycle) {
    for (; !news_.empty() && news_.front().cycle <= cycle; news_.pop_front()) {
        if (const auto &function = news_.front().function) {
            show_function(*function);
        } else {
            is_inside_call_ = news_.front().is_inside;
        }
    }
    is_open_ = is_in_windows(cycle);
    if (is_open_ && !first_cycle_) {
        first_cycle_ = cycle;
    }
}

void Recorder::dump(double cycle) {
    if (waveform_ && is_open_) {
        waveform_->dump(static_cast<uint64_t>(cycle * 1e6 / clock_mhz_));
    }
}

void Recorder::set(Lane &lane, uint64_t value, uint64_t cycle) {
    if (value == lane.value) {
        return;
    }
    if (lane.value != 0 && first_cycle_) {
        activity_ << lane.name << ' ' << lane.value << ' ' << lane.since - *first_cycle_ << ' '
                  << cycle - *first_cycle_ << '\n';
    }
    lane.value = value;
    lane.since = cycle;
}

void Recorder::before_edge(uint64_t cycle) {
    advance_to(cycle);
    dump(static_cast<double>(cycle));
}

void Recorder::after_edge(uint64_t cycle, bool is_reading, bool is_writing) {
    dump(static_cast<double>(cycle) + 0.5);
    if (lanes_.empty()) {
        return;
    }
    const uint64_t fixed[fixed_lanes] = {*in_job_ * jobs_, *wiping_, is_reading, is_writing};
    for (size_t at = 0; at < lanes_.size(); at++) {
        const uint64_t value = at < fixed_lanes ? fixed[at] : opcodes_[at - fixed_lanes];
        set(lanes_[at], is_open_ ? value : 0, cycle);
    }
}

void Recorder::skip_to(uint64_t cycle, const std::function<void()> &evaluate) {
    finished_jobs_ = jobs_;
    while (!news_.empty() && news_.front().cycle < cycle) {
        const uint64_t when = news_.front().cycle;
        advance_to(when);
        if (is_open_) {
            evaluate();
            dump(static_cast<double>(when));
        }
    }
}

int Recorder::flush() {
    return waveform_ ? waveform_->flush() : 0;
}

std::string Recorder::finish(uint64_t cycle) {
    for (Lane &lane : lanes_) {
        set(lane, 0, cycle);
    }
    std::ostringstream problem;
    if (const int error = waveform_ ? waveform_->finish() : 0) {
        problem << "cannot write " << recording_.waveform << ": " << std::strerror(error);
    } else if (activity_.is_open() && !activity_.flush()) {
        problem << "cannot write " << recording_.activity << ": " << std::strerror(errno);
    } else if (!first_cycle_) {
        problem << "nothing was recorded, because the window never opened: the run had " << jobs_
                << " jobs, and took "
                << static_cast<uint64_t>(static_cast<double>(cycle) / clock_mhz_)
                << " microseconds";
    }
    return problem.str();
}

} // namespace zyntru
