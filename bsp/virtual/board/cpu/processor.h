// The first Cortex-A9 core. The emulator executes each instruction; just before it does, this class
// counts it, times it, readies the caches for it, and lets the rest of the board catch up.
#pragma once

#include <deque>
#include <vector>

#include "cpu/branch_predictor.h"
#include "cpu/emulator.h"
#include "cpu/system_control.h"
#include "options.h"

namespace zyntru {

class CallTracker;
class Observer;

// The rest of the board, as the core sees it. Times are CPU cycles.
class Surroundings {
public:
    virtual ~Surroundings() = default;
    // Brings everything up to the present, and returns which interrupt is then requested.
    virtual Request catch_up() = 0;
    // When something may next change without the core's doing, or `never`.
    virtual uint64_t next_event() const = 0;
};

class Processor {
public:
    Processor(const Options &options, const Firmware &firmware, MemorySystem &memory,
              Pipeline &pipeline, Surroundings &surroundings);

    void attach(uint32_t base, uint32_t bytes, Device &device) {
        emulator_.attach(base, bytes, device);
    }

    void report_to(Observer &observer) { observer_ = &observer; }
    void report_to(CallTracker &tracker) { tracker_ = &tracker; }

    // Runs until a device throws. A Fault comes out with the place in the firmware added.
    [[noreturn]] void run();

    const std::deque<Instruction> &instructions() const { return decoded_; }
    // Those that the profile counts.
    uint64_t sleeping_cycles() const { return profiled_sleep_; }

private:
    struct Access {
        uint32_t address = 0, bytes = 0;
        bool write = false;
    };

    void step(uint32_t address);
    bool attend_to_events();
    void retire_previous(uint32_t address);
    void follow_calls(uint32_t address);
    void account(Instruction &instruction, Pipeline::Traffic traffic);
    Instruction &instruction_at(uint32_t address);
    Instruction &decode_at(uint32_t address);
    std::optional<Assembly> disassemble(uint32_t address, bool thumb) const;

    bool passes_condition(const Instruction &instruction) const;
    uint32_t address_of(const AddressOperand &operand) const;
    Pipeline::Traffic access_memory(const Instruction &instruction);
    void check_alignment(uint32_t required) const;
    void perform(const Instruction &instruction);
    void sleep();
    void audit(uint32_t address, uint32_t bytes, bool write) const;

    uint32_t resume_address();
    std::string explain(Emulator::Stop stop) const;
    std::string whereabouts() const;

    const Options &options_;
    const Firmware &firmware_;
    MemorySystem &memory_;
    Pipeline &pipeline_;
    Surroundings &surroundings_;
    Observer *observer_ = nullptr;
    CallTracker *tracker_ = nullptr;
    Emulator emulator_;
    Disassembler disassembler_;
    BranchPredictor predictor_;
    SystemControl system_;

    std::deque<Instruction> decoded_;
    // By half-word from the start of the code.
    uint32_t code_start_;
    std::vector<Instruction *> index_;
    Instruction before_start_;
    Instruction *previous_ = &before_start_;
    // What follows the previous instruction, or 0 if that was a branch.
    uint32_t straight_on_ = 0;
    uint32_t address_ = 0, fetched_line_ = 0;
    Access access_;

    uint64_t executed_ = 0, sleeping_cycles_ = 0, profiled_sleep_ = 0, accounted_cycles_ = 0;
    uint64_t next_event_ = 0, time_limit_;
    bool fast_, profiling_;
    // An IT block is atomic here: no interrupt is taken until this many instructions have run.
    uint64_t if_then_end_ = 0;
    // The answer to an MRC, which replaces the emulator's once the instruction has run.
    std::optional<uint32_t> system_answer_;
    uint8_t transfer_register_ = 0;
    // The interrupt to take before execution resumes.
    Request taken_ = Request::none;
};

} // namespace zyntru
