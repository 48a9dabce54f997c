#include "system/trust/faulty_port.h"

#include <zyntru/interface.h>

#include <algorithm>
#include <cstring>

namespace trust {
namespace {

using zyntru::BusFault;

// Off the start of a page, so that packets meet 4 KiB boundaries in mid-burst.
constexpr uint32_t dma_address = 0x1000'0F20;
constexpr uint32_t line_bytes = ZYNTRU_PORT_DMA_ALIGNMENT, word_bytes = 8;
// The longest wipe, and then some for the FIFOs to scrub themselves.
constexpr uint64_t rest_cycles = 4096 + 512;

zyntru::Fabric::Setup setup_for(Attachment attachment, uint32_t seed) {
    zyntru::Fabric::Setup setup;
    if (!attachment.coherent) {
        setup.bus = {zyntru::Port::hp, zyntru::default_hp_latency};
    }
    setup.seed = seed;
    setup.preset = attachment.preset;
    return setup;
}

FaultyPort &port_at(void *self) {
    return *static_cast<FaultyPort *>(self);
}

} // namespace

FaultyPort::FaultyPort(Attachment attachment, uint32_t seed)
    : fabric_(*this, setup_for(attachment, seed)), random_(seed) {
    port_.size = sizeof port_;
    port_.self = this;
    port_.clock = [](void *self) {
        const uint64_t cycle = port_at(self).fabric_.cycle();
        return static_cast<uint32_t>(port_at(self).plant == Plant::slow_clock ? cycle / 4 : cycle);
    };
    port_.clock_hz = zyntru::default_fabric_mhz * 1'000'000;
    port_.read_register = [](void *self, uint32_t offset) {
        return port_at(self).read_register(offset);
    };
    port_.write_register = [](void *self, uint32_t offset, uint32_t value) {
        port_at(self).write_register(offset, value);
    };
    port_.dma_memory = cached_.data();
    port_.dma_address = dma_address;
    port_.dma_bytes = cached_.size();
    port_.coherent = attachment.coherent;
    if (!attachment.coherent) {
        port_.flush = [](void *self, void *start, size_t bytes) {
            port_at(self).maintain(start, bytes, true);
        };
        port_.invalidate = [](void *self, void *start, size_t bytes) {
            port_at(self).maintain(start, bytes, false);
        };
    }
    if (attachment.interrupt) {
        port_.wait_for_interrupt = [](void *self, uint32_t ticks) {
            port_at(self).wait_for_interrupt(ticks);
        };
    }
}

void FaultyPort::begin_call(const Injection &injection) {
    injection_ = injection;
    random_.seed(injection.seed);
    call_start_ = fabric_.cycle();
    next_change_ = injection.fault == Fault::none ? UINT64_MAX : call_start_ + injection.start;
    struck_ = false;
    writes_.clear();
}

void FaultyPort::lift_fault() {
    fabric_.inject(BusFault::none);
    injection_.fault = Fault::none;
    next_change_ = UINT64_MAX;
    forgery_.reset();
}

void FaultyPort::rest() {
    fabric_.run_until(fabric_.cycle() + rest_cycles);
}

bool FaultyPort::memory_is_zero() const {
    static const Buffer zeros{};
    return cached_ == zeros && (port_.coherent || memory_ == zeros);
}

void FaultyPort::strike() {
    struck_ = true;
    next_change_ = injection_.span ? fabric_.cycle() + injection_.span : UINT64_MAX;
    switch (injection_.fault) {
    case Fault::read_error:
        return fabric_.inject(BusFault::read_error);
    case Fault::write_error:
        return fabric_.inject(BusFault::write_error);
    case Fault::stall:
        return fabric_.inject(BusFault::stall);
    case Fault::control_reset:
        return fabric_.write_register(ZYNTRU_REGISTER_CONTROL, ZYNTRU_CONTROL_RESET);
    case Fault::pin_reset:
        return fabric_.reset();
    case Fault::killed_client:
        std::longjmp(grave, 1);
    default:
        return;
    }
}

void FaultyPort::advance(uint64_t end, bool until_interrupt) {
    const auto wakes = [&] { return until_interrupt && !suffers(Fault::lost_interrupt); };
    while (fabric_.cycle() < end && !(wakes() && fabric_.interrupts())) {
        if (wakes()) {
            fabric_.run_until_interrupt(std::min(end, next_change_));
        } else {
            fabric_.run_until(std::min(end, next_change_));
        }
        if (fabric_.cycle() >= next_change_ && struck_) {
            fabric_.inject(BusFault::none);
            next_change_ = UINT64_MAX;
        } else if (fabric_.cycle() >= next_change_) {
            strike();
        }
    }
    turn_over(random_() % cached_.size());
}

uint32_t FaultyPort::read_register(uint32_t offset) {
    const uint64_t end = fabric_.cycle() + register_cycles;
    const uint32_t value = fabric_.read_register(offset);
    advance(end, false);
    return value;
}

void FaultyPort::write_register(uint32_t offset, uint32_t value) {
    const bool controls = offset == ZYNTRU_REGISTER_CONTROL;
    const bool starts_job = controls && (value & ZYNTRU_CONTROL_START);
    writes_.push_back({elapsed(), starts_job});
    packet_bytes_ = offset == ZYNTRU_REGISTER_PACKET_BYTES ? value : packet_bytes_;
    reply_capacity_ = offset == ZYNTRU_REGISTER_REPLY_CAPACITY ? value : reply_capacity_;
    if (starts_job && suffers(Fault::malformed_packet)) {
        malform_job();
    }
    if (controls && plant == Plant::no_reset) {
        value &= ~ZYNTRU_CONTROL_RESET;
    }
    const uint64_t end = fabric_.cycle() + register_cycles;
    fabric_.write_register(offset, value);
    advance(end, false);
}

void FaultyPort::wait_for_interrupt(uint32_t ticks) {
    advance(fabric_.cycle() + ticks, true);
}

// Each of these is malformed whatever the data, so the job must be refused.
void FaultyPort::malform_job() {
    const auto below = [&](uint32_t bound) { return static_cast<uint32_t>(random_() % bound); };
    const auto part_of = [&](uint32_t bytes) { return below(bytes / word_bytes) * word_bytes; };
    const uint32_t end_command = dma_address + packet_bytes_ - word_bytes;
    const uint64_t modulus = uint64_t{3} << ZYNTRU_COMMAND_Q_SHIFT;
    switch (below(8)) {
    case 0:
        return fabric_.write_register(ZYNTRU_REGISTER_PACKET_BYTES, part_of(packet_bytes_));
    case 1:
        return fabric_.write_register(ZYNTRU_REGISTER_PACKET_BYTES,
                                      packet_bytes_ + (1 + below(64)) * word_bytes);
    case 2:
        return fabric_.write_register(ZYNTRU_REGISTER_PACKET_BYTES, packet_bytes_ + 1 + below(7));
    case 3:
        return fabric_.write_register(ZYNTRU_REGISTER_REPLY_CAPACITY, part_of(reply_capacity_));
    case 4:
        forgery_ = {end_command, ZYNTRU_OPCODE_PAD};
        return;
    case 5:
        forgery_ = {below(2) ? dma_address : end_command, 0xC0 + below(0x40)};
        return;
    case 6:
        forgery_ = {end_command, ZYNTRU_OPCODE_MULTIPLY | modulus |
                                     ZYNTRU_COMMAND_N_MAX << ZYNTRU_COMMAND_N_SHIFT};
        return;
    default:
        forgery_ = {end_command, ZYNTRU_OPCODE_LOAD | modulus | 100 << ZYNTRU_COMMAND_N_SHIFT};
    }
}

// A dropped line comes straight back, as it may by speculation.
void FaultyPort::refill(size_t line) {
    std::memcpy(&cached_[line], &memory_[line], line_bytes);
    std::memcpy(&fetched_[line], &memory_[line], line_bytes);
}

void FaultyPort::maintain(const void *start, size_t bytes, bool write_back) {
    const auto first = static_cast<size_t>(static_cast<const uint8_t *>(start) - cached_.data());
    if (!write_back && plant == Plant::no_invalidation) {
        return;
    }
    for (size_t line = first; line < first + bytes; line += line_bytes) {
        if (plant == Plant::no_flush_of_zeros && write_back && line >= cached_.size() / 2) {
            continue;
        }
        if (write_back) {
            std::memcpy(&memory_.at(line), &cached_.at(line), line_bytes);
        }
        refill(line);
    }
}

void FaultyPort::turn_over(size_t offset) {
    if (port_.coherent || !suffers(Fault::cache_turnover) || random_() % 2) {
        return;
    }
    const size_t line = offset - offset % line_bytes;
    if (std::memcmp(&cached_[line], &fetched_[line], line_bytes) != 0) {
        std::memcpy(&memory_[line], &cached_[line], line_bytes);
    }
    refill(line);
}

uint8_t *FaultyPort::locate(uint32_t address, bool coherent) {
    const uint32_t offset = address - dma_address;
    if (offset >= cached_.size()) {
        strayed_ = true;
        return nullptr;
    }
    turn_over(offset);
    return &(coherent ? cached_ : memory_)[offset];
}

std::optional<uint64_t> FaultyPort::read_beat(uint32_t address, bool coherent) {
    const uint8_t *bytes = locate(address, coherent);
    if (bytes == nullptr) {
        return std::nullopt;
    }
    uint64_t data = 0;
    std::memcpy(&data, bytes, sizeof data);
    return forgery_ && forgery_->first == address ? forgery_->second : data;
}

// The mover writes only whole words.
bool FaultyPort::write_beat(uint32_t address, uint64_t data, uint8_t /*strobes*/, bool coherent) {
    uint8_t *bytes = locate(address, coherent);
    if (bytes == nullptr) {
        return false;
    }
    const bool opens_reply = address - dma_address == cached_.size() / 2;
    data ^= plant == Plant::wrong_bit && opens_reply;
    std::memcpy(bytes, &data, sizeof data);
    turn_over(address - dma_address);
    return true;
}

} // namespace trust
