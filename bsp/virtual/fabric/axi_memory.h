// The Zynq's ACP or HP port as a 64-bit AXI3 slave, one clock edge at a time. It holds its master
// to the protocol and to the port's own rules.
#pragma once

#include <deque>
#include <optional>
#include <stdexcept>
#include <vector>

#include "bus_timing.h"

namespace zyntru {

// The RTL broke a bus rule, or did not answer.
struct BusViolation : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// What lies behind the port. An address where there is nothing gives a decode error.
class SystemMemory {
public:
    virtual ~SystemMemory() = default;
    virtual std::optional<uint64_t> read_beat(uint32_t address, bool coherent) = 0;
    virtual bool write_beat(uint32_t address, uint64_t data, uint8_t strobes, bool coherent) = 0;
};

enum class BusFault { none, read_error, write_error, stall };

class AxiMemory {
public:
    struct Request {
        bool valid = false;
        uint32_t address = 0;
        uint8_t length = 0, size = 0, burst = 0, cache = 0, protection = 0, user = 0;

        bool operator==(const Request &) const = default;
    };

    struct WriteBeat {
        bool valid = false;
        uint64_t data = 0;
        uint8_t strobes = 0;
        bool last = false;

        bool operator==(const WriteBeat &) const = default;
    };

    struct FromMaster {
        Request read, write;
        WriteBeat beat;
        bool read_data_ready = false, response_ready = false;
    };

    // All of these come from registers.
    struct ToMaster {
        bool read_ready = false, write_ready = false, beat_ready = false;
        bool read_data_valid = false, read_last = false, response_valid = false;
        uint64_t read_data = 0;
        uint8_t read_response = 0, write_response = 0;
    };

    static constexpr uint8_t okay = 0, slave_error = 2, decode_error = 3;

    AxiMemory(SystemMemory &memory, BusTiming timing) : memory_(memory), timing_(timing) {}

    const ToMaster &outputs() const { return outputs_; }
    // A rising edge, with the master's signals from just before it. Throws BusViolation.
    void clock(const FromMaster &master);

    bool is_reading() const { return !reads_.empty(); }
    bool is_writing() const { return !writes_.empty(); }
    bool is_idle() const { return !is_reading() && !is_writing(); }
    // It lasts until another replaces it. A stall withholds whatever has not been offered yet.
    void inject(BusFault fault) { fault_ = fault; }
    // Forgets the bursts under way, as the interconnect does when it shares the master's reset.
    void reset();

private:
    struct Burst {
        uint32_t address, beats;
        bool coherent;
        uint64_t due;
        uint32_t beats_read = 0;
        std::vector<WriteBeat> written;
    };

    void check_stability(const FromMaster &master);
    Burst accept(const Request &request, const char *channel) const;
    Burst *unfilled_write();
    void take_beat(const WriteBeat &beat);
    void offer_read_data();
    void offer_response();

    SystemMemory &memory_;
    BusTiming timing_;
    BusFault fault_ = BusFault::none;
    uint64_t cycle_ = 0;
    std::deque<Burst> reads_, writes_;
    ToMaster outputs_;
    // What the master offered at the last edge and was not taken.
    FromMaster waiting_;
};

} // namespace zyntru
