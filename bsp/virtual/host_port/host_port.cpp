// The library's port onto the simulated fabric, for programs on the host.
#include <zyntru/simulation.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "fabric.h"

namespace {

using namespace zyntru;

// Off the start of a page, so that packets meet 4 KiB boundaries in mid-burst, as on a board.
constexpr uint32_t dma_address = 0x1000'0F20;
// 150 ns, as the virtual board assumes.
constexpr uint64_t register_cycles = 22;

// The DMA buffer. Without coherence there are two, and only cache maintenance copies between them.
class DmaMemory final : public SystemMemory {
public:
    uint8_t *data() { return cached_.data(); }
    void flush(void *start, size_t bytes) {
        std::memcpy(&uncached_[offset_of(start, bytes)], start, bytes);
    }
    void invalidate(void *start, size_t bytes) {
        std::memcpy(start, &uncached_[offset_of(start, bytes)], bytes);
    }

    std::optional<uint64_t> read_beat(uint32_t address, bool coherent) override {
        const uint8_t *bytes = locate(address, coherent);
        if (bytes == nullptr) {
            return std::nullopt;
        }
        uint64_t data = 0;
        std::memcpy(&data, bytes, sizeof data);
        return data;
    }

    bool write_beat(uint32_t address, uint64_t data, uint8_t strobes, bool coherent) override {
        uint8_t *bytes = locate(address, coherent);
        for (unsigned index = 0; bytes != nullptr && index < sizeof data; index++) {
            if (strobes >> index & 1) {
                bytes[index] = static_cast<uint8_t>(data >> 8 * index);
            }
        }
        return bytes != nullptr;
    }

private:
    using Buffer = std::array<uint8_t, ZYNTRU_PORT_DMA_BYTES>;

    uint8_t *locate(uint32_t address, bool coherent) {
        const uint32_t offset = address - dma_address;
        return offset < cached_.size() ? &(coherent ? cached_ : uncached_)[offset] : nullptr;
    }

    size_t offset_of(const void *start, size_t bytes) const {
        const size_t offset =
            reinterpret_cast<uintptr_t>(start) - reinterpret_cast<uintptr_t>(cached_.data());
        if (offset > cached_.size() || bytes > cached_.size() - offset ||
            (offset | bytes) % ZYNTRU_PORT_DMA_ALIGNMENT != 0) {
            throw std::out_of_range("cache maintenance must cover whole lines of the DMA memory");
        }
        return offset;
    }

    alignas(ZYNTRU_PORT_DMA_ALIGNMENT) Buffer cached_{};
    Buffer uncached_{};
};

Fabric::Setup fabric_setup(const zyntru_simulation_options &options, const char *preset) {
    Recording recording;
    recording.waveform = options.waveform != nullptr ? options.waveform : "";
    return {
        .bus = options.hp_port ? BusTiming{Port::hp, default_hp_latency} : BusTiming{},
        .seed = options.seed,
        .recording = std::move(recording),
        .preset = preset != nullptr ? preset : "",
    };
}

} // namespace

struct zyntru_simulation {
    zyntru_simulation(const zyntru_simulation_options &options, const char *preset)
        : fabric(memory, fabric_setup(options, preset)) {}

    DmaMemory memory;
    Fabric fabric;
    zyntru_port port{};
};

namespace {

// A port's functions cannot fail, and an exception must not unwind into C.
template <typename Action> auto with(void *self, const Action &action) noexcept {
    try {
        return action(*static_cast<zyntru_simulation *>(self));
    } catch (const std::exception &error) {
        std::fprintf(stderr, "zyntru simulation: %s\n", error.what());
        std::abort();
    }
}

uint32_t read_clock(void *self) {
    return static_cast<uint32_t>(static_cast<zyntru_simulation *>(self)->fabric.cycle());
}

uint32_t read_register(void *self, uint32_t offset) {
    return with(self, [&](zyntru_simulation &simulation) {
        const uint64_t end = simulation.fabric.cycle() + register_cycles;
        const uint32_t value = simulation.fabric.read_register(offset);
        simulation.fabric.run_until(end);
        return value;
    });
}

void write_register(void *self, uint32_t offset, uint32_t value) {
    with(self, [&](zyntru_simulation &simulation) {
        const uint64_t end = simulation.fabric.cycle() + register_cycles;
        simulation.fabric.write_register(offset, value);
        simulation.fabric.run_until(end);
    });
}

void flush(void *self, void *start, size_t bytes) {
    with(self, [&](zyntru_simulation &simulation) { simulation.memory.flush(start, bytes); });
}

void invalidate(void *self, void *start, size_t bytes) {
    with(self, [&](zyntru_simulation &simulation) { simulation.memory.invalidate(start, bytes); });
}

void wait_for_interrupt(void *self, uint32_t ticks) {
    with(self, [&](zyntru_simulation &simulation) {
        simulation.fabric.run_until_interrupt(simulation.fabric.cycle() + ticks);
    });
}

} // namespace

zyntru_simulation *zyntru_simulation_open(const zyntru_simulation_options *options) {
    return zyntru_simulation_open_preset(options, nullptr);
}

const char *zyntru_simulation_preset_name(unsigned index) {
    static const std::vector<std::string> names = Fabric::presets();
    return index < names.size() ? names[index].c_str() : nullptr;
}

zyntru_simulation *zyntru_simulation_open_preset(const zyntru_simulation_options *options,
                                                 const char *preset) {
    const auto chosen = options != nullptr ? *options : zyntru_simulation_options{};
    zyntru_simulation *simulation = nullptr;
    try {
        simulation = new zyntru_simulation(chosen, preset);
    } catch (const std::exception &) {
        return nullptr;
    }
    zyntru_port &port = simulation->port;
    port.size = sizeof port;
    port.self = simulation;
    port.clock = read_clock;
    port.clock_hz = default_fabric_mhz * 1'000'000;
    port.read_register = read_register;
    port.write_register = write_register;
    port.dma_memory = simulation->memory.data();
    port.dma_address = dma_address;
    port.dma_bytes = ZYNTRU_PORT_DMA_BYTES;
    port.coherent = !chosen.hp_port;
    port.flush = chosen.hp_port ? flush : nullptr;
    port.invalidate = chosen.hp_port ? invalidate : nullptr;
    port.wait_for_interrupt = chosen.interrupt ? wait_for_interrupt : nullptr;
    return simulation;
}

const zyntru_port *zyntru_simulation_port(zyntru_simulation *simulation) {
    return &simulation->port;
}

void zyntru_simulation_inject(zyntru_simulation *simulation, zyntru_simulation_fault fault) {
    simulation->fabric.inject(fault == ZYNTRU_SIMULATION_FAULT_READ_ERROR    ? BusFault::read_error
                              : fault == ZYNTRU_SIMULATION_FAULT_WRITE_ERROR ? BusFault::write_error
                              : fault == ZYNTRU_SIMULATION_FAULT_STALL       ? BusFault::stall
                                                                             : BusFault::none);
}

int zyntru_simulation_flush(zyntru_simulation *simulation) {
    return simulation->fabric.flush_waveform();
}

void zyntru_simulation_close(zyntru_simulation *simulation) {
    delete simulation;
}
