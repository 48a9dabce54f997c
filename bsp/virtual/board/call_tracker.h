// Follows the firmware from function to function, for a recording or a profile of some calls.
#pragma once

#include "cpu/emulator.h"
#include "devices/programmable_logic.h"
#include "firmware.h"

namespace zyntru {

class CallTracker {
public:
    // Throws BadInput.
    CallTracker(const Options &options, const Firmware &firmware, ProgrammableLogic &logic);

    // Takes the address after each branch. Returns whether it lies in a call of the function that
    // --during names, or true without that option.
    bool see_jump(uint32_t address, const Emulator &emulator);

private:
    const Firmware &firmware_;
    ProgrammableLogic &logic_;
    bool names_functions_;
    std::string function_;
    std::optional<uint32_t> entry_, return_address_;
};

} // namespace zyntru
