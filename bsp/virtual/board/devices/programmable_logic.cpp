// Keeps the fabric's clock in step with the CPU's, and carries register accesses across.
#include "devices/programmable_logic.h"

#include "fault.h"

namespace zyntru {
namespace {

// A busy fabric lags the CPU by at most this many CPU cycles, and by none at a register access.
constexpr uint64_t quantum = 16;
// Longer than any of the library's jobs, in CPU cycles.
constexpr uint64_t longest_unrest = 10'000'000;

} // namespace

ProgrammableLogic::ProgrammableLogic(const Options &options, SystemMemory &memory,
                                     Pipeline &pipeline)
    : assumptions_(options.assumptions), pipeline_(pipeline),
      is_recording_(options.recording.is_wanted()) {
    if (!assumptions_.fabric) {
        return;
    }
    const double latency =
        assumptions_.port == Port::acp ? assumptions_.acp_latency : assumptions_.hp_latency;
    const BusTiming bus{assumptions_.port, static_cast<uint32_t>(latency),
                        static_cast<uint32_t>(assumptions_.bursts)};
    try {
        fabric_.emplace(memory, Fabric::Setup{bus, assumptions_.fabric_mhz, assumptions_.seed,
                                              options.recording, assumptions_.preset});
    } catch (const std::invalid_argument &error) {
        throw BadInput(error.what());
    }
}

uint64_t ProgrammableLogic::fabric_cycle(uint64_t cpu_cycle) const {
    return static_cast<uint64_t>(static_cast<double>(cpu_cycle) * assumptions_.fabric_mhz /
                                 assumptions_.cpu_mhz);
}

bool ProgrammableLogic::catch_up() {
    if (!fabric_) {
        return false;
    }
    fabric_->run_until(fabric_cycle(pipeline_.now()));
    return fabric_->interrupts();
}

uint64_t ProgrammableLogic::next_event() const {
    return fabric_ && !fabric_->is_idle() ? pipeline_.now() + quantum : never;
}

Fabric *ProgrammableLogic::come_to_rest() {
    const uint64_t limit = pipeline_.now() + longest_unrest;
    for (catch_up(); next_event() < limit; catch_up()) {
        pipeline_.wait_until(next_event());
    }
    return fabric_ ? &*fabric_ : nullptr;
}

// Only an idle fabric catches up here. A busy one would see memory at other times than it does
// without a recording.
void ProgrammableLogic::note_function(std::string name) {
    if (fabric_ && is_recording_) {
        fabric_->note_function(fabric_cycle(pipeline_.now()), std::move(name));
        if (fabric_->is_idle()) {
            catch_up();
        }
    }
}

void ProgrammableLogic::note_call(bool is_inside) {
    if (fabric_ && is_recording_) {
        fabric_->note_call(fabric_cycle(pipeline_.now()), is_inside);
    }
}

std::string ProgrammableLogic::finish_recording() {
    catch_up();
    return fabric_ ? fabric_->finish_recording() : "";
}

// The request arrives halfway through the assumed time. The CPU waits for longer only if the
// fabric's answer takes more than the other half.
template <typename Transfer>
void ProgrammableLogic::cross(uint32_t address, unsigned bytes, Transfer transfer) {
    if (bytes != 4) {
        throw Fault("a " + std::to_string(bytes) + "-byte access to the coprocessor's 32-bit " +
                    "register at " + hex(address));
    }
    const uint64_t start = pipeline_.now();
    const uint64_t duration = assumptions_.cpu_cycles(assumptions_.register_ns);
    pipeline_.wait_until(start + duration);
    if (fabric_) {
        fabric_->run_until(fabric_cycle(start + duration / 2));
        transfer(*fabric_);
        pipeline_.wait_until(static_cast<uint64_t>(static_cast<double>(fabric_->cycle()) *
                                                   assumptions_.cpu_mhz / assumptions_.fabric_mhz));
    }
}

uint32_t ProgrammableLogic::read(uint32_t address, unsigned bytes) {
    uint32_t value = 0;
    cross(address, bytes, [&](Fabric &fabric) { value = fabric.read_register(address - base); });
    return value;
}

void ProgrammableLogic::write(uint32_t address, unsigned bytes, uint32_t value) {
    cross(address, bytes, [&](Fabric &fabric) { fabric.write_register(address - base, value); });
}

} // namespace zyntru
