// Digests the traces, and writes them out with the registers and the memory.
#include "observer.h"

#include <cerrno>
#include <utility>

#include "fault.h"
#include "output_path.h"

namespace zyntru {
namespace {

constexpr unsigned core_registers = 15, neon_registers = 32;

// The Cortex-A9 has no divide instruction, so compilers call these (ARM's run-time ABI, 4.3).
constexpr std::pair<const char *, uint8_t> division_helpers[] = {
    {"__aeabi_idiv", 2},     {"__aeabi_uidiv", 2},   {"__aeabi_idivmod", 2},
    {"__aeabi_uidivmod", 2}, {"__aeabi_ldivmod", 4}, {"__aeabi_uldivmod", 4},
};

void append_little_endian(std::string &text, uint64_t word) {
    for (unsigned byte = 0; byte < sizeof word; byte++, word >>= 8) {
        text += "0123456789abcdef"[word >> 4 & 15];
        text += "0123456789abcdef"[word & 15];
    }
}

} // namespace

Observer::Observer(const Options &options, const Firmware &firmware, MemorySystem &memory,
                   const Pipeline &pipeline, ProgrammableLogic &logic)
    : firmware_(firmware), memory_(memory), pipeline_(pipeline), logic_(logic),
      division_operands_((firmware.code_end() - firmware.code_start()) / 2),
      written_pages_(ddr_bytes / page_bytes) {
    const auto checkpoint = firmware.address_of(options.assumptions.observed_function);
    if (!checkpoint) {
        throw BadInput(options.firmware + " has no function " +
                       options.assumptions.observed_function);
    }
    checkpoint_ = *checkpoint;
    for (const auto &[name, operands] : division_helpers) {
        if (const auto address = firmware.address_of(name)) {
            division_operands_.at((*address - firmware.code_start()) / 2) = operands;
        }
    }
    file_.open(options.observations, output_mode(options.observations));
    if (!file_) {
        throw BadInput("cannot write " + options.observations);
    }
}

void Observer::see_instruction(uint32_t address, const Emulator &emulator) {
    flow_.add(address);
    if (const unsigned operands = division_operands_[(address - firmware_.code_start()) / 2]) {
        see_division(operands, emulator);
    }
    if (address == checkpoint_) {
        record(emulator);
    }
}

void Observer::see_access(uint32_t address, uint32_t bytes, bool write) {
    addresses_.add(uint64_t{address} << 32 | bytes << 1 | write);
    if (write && address <= ddr_bytes - bytes) {
        written_pages_[address / page_bytes] = true;
        written_pages_[(address + bytes - 1) / page_bytes] = true;
    }
}

void Observer::see_division(unsigned operands, const Emulator &emulator) {
    Digest &digest = divisions_[firmware_.function_at(emulator.read(link_register) - 2)];
    for (unsigned index = 0; index < operands; index++) {
        digest.add(emulator.read(index));
    }
}

void Observer::record(const Emulator &emulator) {
    file_ << "{\"flow\":" << flow_.value() << ",\"addresses\":" << addresses_.value()
          << ",\"cycles\":" << pipeline_.now() << ",\"divisions\":{";
    const char *separator = "";
    for (const auto &[caller, digest] : divisions_) {
        file_ << std::exchange(separator, ",") << '"' << caller << "\":" << digest.value();
    }
    file_ << "},\"registers\":{";
    for (unsigned index = 0; index < core_registers; index++) {
        file_ << (index ? ",\"r" : "\"r") << index << "\":" << emulator.read(index);
    }
    for (unsigned index = 0; index < neon_registers; index++) {
        file_ << ",\"d" << index << "\":" << emulator.read_neon(index);
    }
    file_ << '}';
    if (Fabric *fabric = logic_.come_to_rest()) {
        Digest state;
        for (const uint8_t byte : fabric->state()) {
            state.add(byte);
        }
        file_ << ",\"handshakes\":" << fabric->handshakes() << ",\"fabric\":" << state.value();
    }
    record_memory("memory", true);
    record_memory("ddr", false);
    if (!(file_ << "}\n" << std::flush) && write_error_ == 0) {
        write_error_ = errno;
    }
}

void Observer::record_memory(const char *name, bool through_caches) {
    file_ << ",\"" << name << "\":{";
    const char *separator = "";
    for (uint32_t page = 0; page < ddr_bytes; page += page_bytes) {
        if (!written_pages_[page / page_bytes]) {
            continue;
        }
        std::string contents;
        for (uint32_t offset = 0; offset < page_bytes; offset += sizeof(uint64_t)) {
            append_little_endian(contents, memory_.peek(page + offset, through_caches));
        }
        file_ << std::exchange(separator, ",") << '"' << page << "\":\"" << contents << '"';
    }
    file_ << '}';
}

} // namespace zyntru
