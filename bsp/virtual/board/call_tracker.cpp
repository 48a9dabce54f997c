#include "call_tracker.h"

#include "fault.h"

namespace zyntru {

CallTracker::CallTracker(const Options &options, const Firmware &firmware, ProgrammableLogic &logic)
    : firmware_(firmware), logic_(logic), names_functions_(!options.recording.waveform.empty()),
      entry_(firmware.address_of(options.during)) {
    if (!options.during.empty() && !entry_) {
        throw BadInput(options.firmware + " has no function " + options.during);
    }
}

bool CallTracker::see_jump(uint32_t address, const Emulator &emulator) {
    if (names_functions_) {
        if (std::string function = firmware_.function_at(address); function != function_) {
            logic_.note_function(function);
            function_ = std::move(function);
        }
    }
    if (address == entry_ && !return_address_) {
        return_address_ = emulator.read(link_register) & ~1u;
        logic_.note_call(true);
    } else if (address == return_address_) {
        return_address_.reset();
        logic_.note_call(false);
    }
    return !entry_ || return_address_;
}

} // namespace zyntru
