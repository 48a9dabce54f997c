// The Verilated coprocessor with both of its buses attached. Time is counted in its own cycles.
#pragma once

#include <memory>
#include <string>

#include "axi_memory.h"
#include "digest.h"
#include "recording.h"

namespace zyntru {

class Fabric {
public:
    struct Setup {
        BusTiming bus;
        // Only scales a recording's time.
        double clock_mhz = default_fabric_mhz;
        // For the state at power-up.
        uint32_t seed = 1;
        Recording recording;
        // One of presets(). Empty means the first.
        std::string preset;
    };

    // The builds that were compiled in. The first is the configured one, which is called "custom"
    // if it is a design of the user's.
    static std::vector<std::string> presets();

    // Powers up and resets the RTL. Throws std::invalid_argument if the preset is not compiled in,
    // or if a recording cannot be written.
    Fabric(SystemMemory &memory, const Setup &setup);
    ~Fabric();
    Fabric(const Fabric &) = delete;
    Fabric &operator=(const Fabric &) = delete;

    // These three throw BusViolation. Cycles in which nothing can change are skipped.
    void run_until(uint64_t cycle);
    uint32_t read_register(uint32_t offset);
    void write_register(uint32_t offset, uint32_t value);

    // The same as run_until, but it stops early once the interrupt line is high.
    void run_until_interrupt(uint64_t cycle);

    uint64_t cycle() const { return cycle_; }
    bool is_idle() const;
    bool interrupts() const;
    void inject(BusFault fault) { port_.inject(fault); }
    // Pulses the reset pin.
    void reset();

    // Writes out the waveform so far. Returns errno of the first write that failed, or else 0.
    int flush_waveform();
    // Completes the recording's files. Returns what went wrong with them, or nothing.
    std::string finish_recording();
    // As Recorder's. They need a recording.
    void note_function(uint64_t cycle, std::string name);
    void note_call(uint64_t cycle, bool is_inside);

    // A digest of what both buses and the interrupt did in which cycle, but not of the DMA's data.
    uint64_t handshakes() const { return handshakes_.value(); }
    // Which bits of the RTL's registers and memories have changed since power-up.
    std::vector<uint8_t> state();

private:
    struct Model;

    void settle();
    void rise();
    void note_handshakes();
    void check_patience(uint64_t start, uint32_t offset) const;

    std::unique_ptr<Model> model_;
    AxiMemory port_;
    Digest handshakes_;
    uint64_t cycle_ = 0, skipped_ = 0, quiet_cycles_ = 0;
};

} // namespace zyntru
