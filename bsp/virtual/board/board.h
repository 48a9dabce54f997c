// The virtual Zedboard: its parts, and the wires between them.
#pragma once

#include "call_tracker.h"
#include "cpu/processor.h"
#include "devices/peripherals.h"
#include "devices/programmable_logic.h"
#include "observer.h"

namespace zyntru {

class Board final : private Surroundings {
public:
    // Throws BadInput.
    explicit Board(const Options &options);

    // Runs the firmware to its reset and returns its exit status. Throws Fault.
    int run();
    void print_profile(std::FILE *file) const;

private:
    Request catch_up() override { return peripherals_.interrupts(logic_.catch_up()); }
    uint64_t next_event() const override {
        return std::min(peripherals_.next_event(), logic_.next_event());
    }

    const Options &options_;
    Firmware firmware_;
    Pipeline pipeline_;
    MemorySystem memory_;
    Peripherals peripherals_;
    ProgrammableLogic logic_;
    Processor processor_;
    std::optional<Observer> observer_;
    std::optional<CallTracker> tracker_;
};

} // namespace zyntru
