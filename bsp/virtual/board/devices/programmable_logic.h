// The fabric as the CPU meets it: on another clock, and behind the GP0 port.
#pragma once

#include <optional>

#include "cpu/pipeline.h"
#include "devices/device.h"
#include "fabric.h"
#include "options.h"

namespace zyntru {

class ProgrammableLogic final : public Device {
public:
    // The window that Vivado gives the coprocessor.
    static constexpr uint32_t base = 0x43C00000, window_bytes = 0x10000;

    ProgrammableLogic(const Options &options, SystemMemory &memory, Pipeline &pipeline);

    uint32_t read(uint32_t address, unsigned bytes) override;
    void write(uint32_t address, unsigned bytes, uint32_t value) override;

    // Runs the fabric up to the CPU's time, and returns its interrupt line.
    bool catch_up();
    uint64_t next_event() const;
    // Holds the CPU while the fabric finishes a job or a wipe. Returns null if there is no fabric.
    Fabric *come_to_rest();
    // What the CPU does now, for a recording if there is one.
    void note_function(std::string name);
    void note_call(bool is_inside);
    // Completes a recording's files. Returns what went wrong with them, or nothing.
    std::string finish_recording();

private:
    template <typename Transfer> void cross(uint32_t address, unsigned bytes, Transfer transfer);
    uint64_t fabric_cycle(uint64_t cpu_cycle) const;

    const Assumptions &assumptions_;
    Pipeline &pipeline_;
    bool is_recording_;
    std::optional<Fabric> fabric_;
};

} // namespace zyntru
