// A port onto the real RTL that suffers one scheduled fault in a call, behind a cache that evicts
// and refills lines whenever it may.
#pragma once

#include <zyntru/port.h>

#include <array>
#include <csetjmp>
#include <random>

#include "fabric.h"

namespace trust {

enum class Fault {
    read_error,
    write_error,
    stall,
    lost_interrupt,
    control_reset,
    pin_reset,
    cache_turnover,
    malformed_packet,
    short_deadline,
    killed_client,
    none
};

// Defects of the port itself, which the checkers must notice.
enum class Plant { none, wrong_bit, slow_clock, no_reset, no_invalidation, no_flush_of_zeros };

struct Injection {
    Fault fault = Fault::none;
    // In cycles from the start of the call. A fault of the bus ends by itself only if it has a
    // span.
    uint64_t start = 0, span = 0;
    uint32_t seed = 0;
};

struct Attachment {
    bool coherent, interrupt;
    // Empty for the configured one.
    const char *preset = "";
};

class FaultyPort final : private zyntru::SystemMemory {
public:
    static constexpr uint64_t register_cycles = 22;

    struct Write {
        uint64_t cycle;
        bool starts_job;
    };

    FaultyPort(Attachment attachment, uint32_t seed);

    const zyntru_port *port() const { return &port_; }
    zyntru::Fabric &fabric() { return fabric_; }

    void begin_call(const Injection &injection);
    void lift_fault();
    // Lets a wipe finish. It returns even if a stall keeps the fabric busy.
    void rest();

    // Since the call began.
    uint64_t elapsed() const { return fabric_.cycle() - call_start_; }
    const std::vector<Write> &writes() const { return writes_; }
    bool struck() const { return struck_; }

    bool memory_is_zero() const;
    bool strayed() const { return strayed_; }

    Plant plant = Plant::none;
    // Where a killed client's call ends.
    std::jmp_buf grave{};

private:
    using Buffer = std::array<uint8_t, ZYNTRU_PORT_DMA_BYTES>;

    std::optional<uint64_t> read_beat(uint32_t address, bool coherent) override;
    bool write_beat(uint32_t address, uint64_t data, uint8_t strobes, bool coherent) override;
    uint8_t *locate(uint32_t address, bool coherent);

    uint32_t read_register(uint32_t offset);
    void write_register(uint32_t offset, uint32_t value);
    void wait_for_interrupt(uint32_t ticks);
    void maintain(const void *start, size_t bytes, bool write_back);

    void advance(uint64_t end, bool until_interrupt);
    void strike();
    bool suffers(Fault fault) const { return struck_ && injection_.fault == fault; }
    void malform_job();
    void refill(size_t line);
    void turn_over(size_t offset);

    // What the CPU sees, what it saw when each line was fetched, and what lies behind the cache.
    alignas(ZYNTRU_PORT_DMA_ALIGNMENT) Buffer cached_{};
    Buffer fetched_{}, memory_{};
    zyntru::Fabric fabric_;
    zyntru_port port_{};

    Injection injection_;
    std::minstd_rand random_;
    uint64_t call_start_ = 0, next_change_ = UINT64_MAX;
    std::vector<Write> writes_;
    uint32_t packet_bytes_ = 0, reply_capacity_ = 0;
    // A word of the packet that the fabric reads differently.
    std::optional<std::pair<uint32_t, uint64_t>> forgery_;
    bool struck_ = false, strayed_ = false;
};

} // namespace trust
