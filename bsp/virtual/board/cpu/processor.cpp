// The work done for each instruction, and the diagnosis when one fails.
#include "cpu/processor.h"

#include <bit>
#include <utility>

#include "call_tracker.h"
#include "fault.h"
#include "observer.h"

namespace zyntru {
namespace {

constexpr uint32_t normal_vector = 0x18, fast_vector = 0x1C, masked_recheck_cycles = 32;
constexpr uint32_t beat_bytes = 8;
// A misaligned word or half-word that straddles two beats costs six cycles in all.
constexpr uint32_t straddle_cycles = 5;

uint32_t shifted(uint32_t value, Shift shift, unsigned amount) {
    switch (shift) {
    case Shift::right:
        return static_cast<uint32_t>(uint64_t{value} >> amount);
    case Shift::arithmetic:
        return static_cast<uint32_t>(int64_t{static_cast<int32_t>(value)} >> amount);
    case Shift::rotate:
        return std::rotr(value, static_cast<int>(amount));
    default:
        return value << amount;
    }
}

std::string describe_access(uint32_t address, uint32_t bytes, bool write) {
    return std::to_string(bytes) + (write ? "-byte write to " : "-byte read of ") + hex(address);
}

std::string describe_bad_jump(uint32_t address) {
    return "a jump to " + hex(address) + ", where the firmware has no code";
}

} // namespace

Processor::Processor(const Options &options, const Firmware &firmware, MemorySystem &memory,
                     Pipeline &pipeline, Surroundings &surroundings)
    : options_(options), firmware_(firmware), memory_(memory), pipeline_(pipeline),
      surroundings_(surroundings),
      emulator_(memory.cpu_image(), firmware.code_start(), firmware.code_end()),
      system_(options.assumptions, memory, pipeline, predictor_),
      code_start_(firmware.code_start()), index_((firmware.code_end() - firmware.code_start()) / 2),
      time_limit_(options.assumptions.cpu_cycles(options.time_limit_seconds * 1e9)),
      fast_(options.assumptions.fast), profiling_(options.profile && options.during.empty()) {
    before_start_.address = firmware.entry() & ~1u;
    emulator_.on_instruction(
        [](uc_struct *, uint64_t address, uint32_t, void *self) {
            auto &processor = *static_cast<Processor *>(self);
            processor.emulator_.guard([&] { processor.step(static_cast<uint32_t>(address)); });
        },
        this);
    if (options.audit) {
        emulator_.on_access(std::bind_front(&Processor::audit, this));
    }
}

void Processor::run() {
    try {
        for (uint32_t address = firmware_.entry();; address = resume_address()) {
            if (const auto stop = emulator_.run(address); stop != Emulator::Stop::paused) {
                throw Fault(explain(stop));
            }
        }
    } catch (const std::runtime_error &error) {
        throw Fault(error.what() + whereabouts());
    }
}

uint32_t Processor::resume_address() {
    const Request taken = std::exchange(taken_, Request::none);
    if (taken == Request::none) {
        return emulator_.read(program_counter) | (emulator_.status() & status_thumb ? 1 : 0);
    }
    emulator_.enter_interrupt(taken, address_);
    pipeline_.wait_until(pipeline_.now() +
                         static_cast<uint64_t>(options_.assumptions.mispredict_cycles));
    before_start_.address =
        system_.vector_base() + (taken == Request::fast ? fast_vector : normal_vector);
    previous_ = &before_start_;
    return before_start_.address;
}

inline void Processor::step(uint32_t address) {
    if (address != straight_on_) [[unlikely]] {
        retire_previous(address);
        if (tracker_ != nullptr) {
            follow_calls(address);
        }
    }
    if (pipeline_.now() >= next_event_) [[unlikely]] {
        address_ = address;
        if (attend_to_events()) {
            return;
        }
    }
    Instruction &instruction = instruction_at(address);
    address_ = address;
    if (observer_ != nullptr) [[unlikely]] {
        observer_->see_instruction(address, emulator_);
    }
    if (line_of(address) != fetched_line_) {
        fetched_line_ = line_of(address);
        pipeline_.delay_fetch(fast_ ? 0 : memory_.fetch(address));
    }
    const bool acts = instruction.effect != Effect::none && passes_condition(instruction);
    const bool accesses = instruction.effect == Effect::load || instruction.effect == Effect::store;
    account(instruction, acts && accesses ? access_memory(instruction) : Pipeline::Traffic{});
    if (acts && !accesses) [[unlikely]] {
        perform(instruction);
    }
}

// Only the next instruction's address shows what the previous one did to the flow.
void Processor::retire_previous(uint32_t address) {
    // The emulator passes silently over what fails its condition in an IT block.
    while (previous_->flow == Flow::straight && executed_ < if_then_end_ &&
           address != previous_->address + previous_->size) {
        account(instruction_at(previous_->address + previous_->size), {});
    }
    if (address == previous_->address && previous_->flow == Flow::jump &&
        (emulator_.status() & status_interrupts_masked) &&
        (emulator_.status() & status_fast_masked)) {
        throw Fault("hang: an endless loop with interrupts masked");
    }
    if (previous_->flow == Flow::straight || fast_) {
        return;
    }
    const bool taken = address != previous_->address + previous_->size;
    if (system_.predicts_branches() ? !predictor_.predicts(*previous_, address) : taken) {
        pipeline_.recover_from_misprediction(
            static_cast<uint32_t>(options_.assumptions.mispredict_cycles));
    } else if (taken) {
        pipeline_.follow_branch();
    }
}

void Processor::follow_calls(uint32_t address) {
    const bool profiling = tracker_->see_jump(address, emulator_) && options_.profile;
    if (profiling && !profiling_) {
        accounted_cycles_ = pipeline_.now();
    }
    profiling_ = profiling;
}

// Returns whether an interrupt is taken instead of the present instruction.
bool Processor::attend_to_events() {
    if (system_answer_) {
        emulator_.write(transfer_register_, *system_answer_);
        system_answer_.reset();
    }
    if (executed_ < if_then_end_) {
        return false;
    }
    if (pipeline_.now() >= time_limit_) {
        throw Fault("hang: the limit of modelled time has passed; --time-limit raises it");
    }
    const Request request = surroundings_.catch_up();
    const bool requested = request != Request::none;
    // A masked request is looked at again soon, because many instructions can unmask it.
    const uint64_t recheck = requested ? pipeline_.now() + masked_recheck_cycles : never;
    next_event_ = std::min({surroundings_.next_event(), recheck, time_limit_});
    const uint32_t mask = request == Request::fast ? status_fast_masked : status_interrupts_masked;
    if (requested && !(emulator_.status() & mask)) {
        taken_ = request;
        emulator_.pause();
    }
    return taken_ != Request::none;
}

[[gnu::always_inline]] inline void Processor::account(Instruction &instruction,
                                                      Pipeline::Traffic traffic) {
    if (fast_) {
        pipeline_.wait_until(pipeline_.now() + 1);
    } else {
        pipeline_.issue(instruction, traffic);
    }
    if (profiling_) {
        // The time up to this issue goes to the previous instruction, which held it up.
        previous_->cycles += pipeline_.now() - std::exchange(accounted_cycles_, pipeline_.now());
        instruction.executions++;
    }
    straight_on_ = instruction.flow == Flow::straight ? instruction.address + instruction.size : 0;
    executed_++;
    previous_ = &instruction;
}

inline Instruction &Processor::instruction_at(uint32_t address) {
    const uint32_t position = (address - code_start_) / 2;
    if (position >= index_.size()) [[unlikely]] {
        throw Fault(describe_bad_jump(address));
    }
    if (index_[position] == nullptr) [[unlikely]] {
        index_[position] = &decode_at(address);
    }
    return *index_[position];
}

std::optional<Assembly> Processor::disassemble(uint32_t address, bool thumb) const {
    const size_t bytes = std::min<size_t>(4, ddr_bytes - address);
    return disassembler_.read({memory_.cpu_image() + address, bytes}, address, thumb);
}

Instruction &Processor::decode_at(uint32_t address) {
    address_ = address;
    const bool thumb = emulator_.status() & status_thumb;
    const auto assembly = disassemble(address, thumb);
    if (!assembly) {
        throw Fault("undefined instruction");
    }
    return decoded_.emplace_back(decode(*assembly, address, thumb));
}

inline bool Processor::passes_condition(const Instruction &instruction) const {
    if (instruction.condition == condition_always) {
        return true;
    }
    const uint32_t flags = emulator_.status() >> 28;
    const bool negative = flags & 8, zero = flags & 4, carry = flags & 2, overflow = flags & 1;
    // EQ, CS, MI, VS, HI, GE and GT. Each is followed by its opposite.
    const bool holds[] = {zero,
                          carry,
                          negative,
                          overflow,
                          carry && !zero,
                          negative == overflow,
                          negative == overflow && !zero};
    return holds[instruction.condition / 2] != (instruction.condition % 2 != 0);
}

inline uint32_t Processor::address_of(const AddressOperand &operand) const {
    const uint32_t address = emulator_.read(operand.base) + static_cast<uint32_t>(operand.offset);
    if (!operand.index) {
        return address;
    }
    const uint32_t index =
        shifted(emulator_.read(*operand.index), operand.shift, operand.shift_amount);
    return operand.subtract_index ? address - index : address + index;
}

[[gnu::always_inline]] inline Pipeline::Traffic
Processor::access_memory(const Instruction &instruction) {
    const uint32_t address = address_of(instruction.access), bytes = instruction.access_bytes;
    const bool write = instruction.effect == Effect::store;
    access_ = {address, bytes, write};
    if (observer_ != nullptr) [[unlikely]] {
        observer_->see_access(address, bytes, write);
    }
    const bool misaligned =
        instruction.unit == Unit::load_store && (address & (std::min(bytes, 4u) - 1)) != 0;
    if (misaligned || (address & (instruction.access.alignment_bytes - 1u)) != 0) [[unlikely]] {
        check_alignment(instruction.access.alignment_bytes);
    }
    uint32_t stall = 0;
    if (address <= ddr_bytes - bytes) [[likely]] {
        stall = memory_.access(address, bytes, write, pipeline_.now());
    } else {
        next_event_ = 0; // a device access may start or end something
    }
    const uint32_t beats = (address % beat_bytes + bytes - 1) / beat_bytes + 1;
    return {beats, stall + (misaligned && beats > 1 ? straddle_cycles : 0)};
}

void Processor::check_alignment(uint32_t required) const {
    const auto [address, bytes, write] = access_;
    if (address % required != 0) {
        throw Fault("misaligned " + describe_access(address, bytes, write) +
                    ", which must be a multiple of " + std::to_string(required));
    }
    if (!memory_.is_normal(address)) {
        throw Fault("misaligned " + describe_access(address, bytes, write) +
                    ", which is not in normal memory");
    }
}

void Processor::perform(const Instruction &instruction) {
    const SystemControl::Events events{executed_, pipeline_.now() - sleeping_cycles_};
    switch (instruction.effect) {
    case Effect::preload:
        if (observer_ != nullptr) {
            observer_->see_access(address_of(instruction.access), 1, false);
        }
        memory_.preload(address_of(instruction.access), pipeline_.now());
        return;
    case Effect::if_then:
        if_then_end_ = executed_ + instruction.governed;
        return;
    case Effect::read_system_register:
        system_answer_ = system_.read(instruction.system_register, events);
        transfer_register_ = instruction.transfer_register;
        break;
    case Effect::write_system_register:
        system_.write(instruction.system_register, emulator_.read(instruction.transfer_register),
                      events);
        break;
    case Effect::sleep:
        sleep();
        break;
    default:
        break;
    }
    next_event_ = 0;
}

// The core's clock stops, and its cycle counter with it. A masked interrupt wakes it too.
void Processor::sleep() {
    const uint64_t start = pipeline_.now();
    while (surroundings_.catch_up() == Request::none && pipeline_.now() < time_limit_) {
        if (surroundings_.next_event() == never) {
            throw Fault("hang: asleep, and no interrupt can ever come");
        }
        pipeline_.wait_until(std::min(surroundings_.next_event(), time_limit_));
    }
    sleeping_cycles_ += pipeline_.now() - start;
    profiled_sleep_ += profiling_ ? pipeline_.now() - start : 0;
}

void Processor::audit(uint32_t address, uint32_t bytes, bool write) const {
    // The emulator makes an access that crosses one of its pages from two aligned ones.
    const bool overlaps = address < access_.address + access_.bytes && //
                          access_.address < address + bytes;
    const bool inside = address >= access_.address && //
                        address + bytes <= access_.address + access_.bytes;
    const bool exclusive_compare = access_.write && !write;
    if (!(inside || (overlaps && access_.address % bytes != 0)) ||
        (write != access_.write && !exclusive_compare)) {
        throw Fault("audit: the emulator made a " + describe_access(address, bytes, write) +
                    ", but the board expected a " +
                    describe_access(access_.address, access_.bytes, access_.write));
    }
}

std::string Processor::explain(Emulator::Stop stop) const {
    switch (stop) {
    case Emulator::Stop::supervisor_call:
        return "supervisor call";
    case Emulator::Stop::breakpoint:
        return "breakpoint";
    case Emulator::Stop::bad_fetch:
        return describe_bad_jump(emulator_.read(program_counter));
    case Emulator::Stop::bad_access:
        return "unmapped or forbidden " +
               describe_access(access_.address, access_.bytes, access_.write);
    default:
        return "undefined instruction";
    }
}

std::string Processor::whereabouts() const {
    const bool was_run = previous_->address == address_;
    const bool thumb = was_run ? previous_->thumb : emulator_.status() & status_thumb;
    const auto assembly = address_ < ddr_bytes ? disassemble(address_, thumb) : std::nullopt;
    return "\n  at " + firmware_.describe(address_) + (assembly ? ": " + assembly->text : "") +
           "\n  link register: " + firmware_.describe(emulator_.read(link_register) & ~1u) +
           "\n  after " + std::to_string(executed_) + " instructions";
}

} // namespace zyntru
