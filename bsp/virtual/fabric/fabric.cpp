// Clocks the Verilated top, and acts as the master of its AXI4-Lite port.
#include "fabric.h"

#include <Vzyntru_coprocessor.h>
#include <Vzyntru_coprocessor__Syms.h>
#ifdef ZYNTRU_FULL_BESIDE
#include <Vzyntru_full.h>
#include <Vzyntru_full__Syms.h>
#endif
#ifdef ZYNTRU_NTRUENCRYPT_BESIDE
#include <Vzyntru_ntruencrypt.h>
#include <Vzyntru_ntruencrypt__Syms.h>
#endif

#include <algorithm>
#include <functional>
#include <sstream>

#include "recorder.h"
#include "rtl.h"

// The explorer and the tests compile this file around designs of their own.
#ifndef ZYNTRU_CONFIGURED_PRESET
#define ZYNTRU_CONFIGURED_PRESET "custom"
#endif

namespace zyntru {
namespace {

constexpr uint32_t control_register = 0x20, start_bit = 1, reset_bit = 2;
constexpr uint32_t cycles_register = 0x50, register_space = 0x80;
constexpr uint64_t reset_cycles = 16;
// A GP port has no time-out, so a slave that does not answer hangs a real board.
constexpr uint64_t patience_cycles = 1000;
// A register write takes a few cycles to reach the logic whose idleness the RTL reports.
constexpr uint64_t quiet_cycles_before_skipping = 4;
constexpr int random_initial_state = 2;

template <typename Top> std::unique_ptr<Rtl> make_rtl(VerilatedContext &context) {
    return std::make_unique<VerilatedRtl<Top>>(context);
}

struct Build {
    const char *preset;
    std::unique_ptr<Rtl> (*make)(VerilatedContext &);
};

constexpr Build builds[] = {
    {ZYNTRU_CONFIGURED_PRESET, make_rtl<Vzyntru_coprocessor>},
#ifdef ZYNTRU_FULL_BESIDE
    {"full", make_rtl<Vzyntru_full>},
#endif
#ifdef ZYNTRU_NTRUENCRYPT_BESIDE
    {"ntruencrypt", make_rtl<Vzyntru_ntruencrypt>},
#endif
};

const Build &build_of(const std::string &preset) {
    for (const Build &build : builds) {
        if (preset.empty() || preset == build.preset) {
            return build;
        }
    }
    throw std::invalid_argument("this simulator has no preset '" + preset + "'");
}

std::unique_ptr<VerilatedContext> make_context(const Fabric::Setup &setup) {
    auto context = std::make_unique<VerilatedContext>();
    context->threads(1);
    context->randReset(random_initial_state);
    context->randSeed(static_cast<int>(setup.seed % INT32_MAX) + 1); // 0 would mean "any"
    context->traceEverOn(!setup.recording.waveform.empty());
    return context;
}

[[noreturn]] void reject(uint32_t offset, const char *problem) {
    std::ostringstream text;
    text << "the coprocessor " << problem << " an access to its register 0x" << std::hex << offset;
    throw BusViolation(text.str());
}

AxiMemory::FromMaster sample(const Pins &top) {
    return {
        .read = {top.m_axi_arvalid != 0, top.m_axi_araddr, top.m_axi_arlen, top.m_axi_arsize,
                 top.m_axi_arburst, top.m_axi_arcache, top.m_axi_arprot, top.m_axi_aruser},
        .write = {top.m_axi_awvalid != 0, top.m_axi_awaddr, top.m_axi_awlen, top.m_axi_awsize,
                  top.m_axi_awburst, top.m_axi_awcache, top.m_axi_awprot, top.m_axi_awuser},
        .beat = {top.m_axi_wvalid != 0, top.m_axi_wdata, top.m_axi_wstrb, top.m_axi_wlast != 0},
        .read_data_ready = top.m_axi_rready != 0,
        .response_ready = top.m_axi_bready != 0,
    };
}

void drive(const Pins &top, const AxiMemory::ToMaster &slave) {
    top.m_axi_arready = slave.read_ready;
    top.m_axi_awready = slave.write_ready;
    top.m_axi_wready = slave.beat_ready;
    top.m_axi_rvalid = slave.read_data_valid;
    top.m_axi_rdata = slave.read_data;
    top.m_axi_rresp = slave.read_response;
    top.m_axi_rlast = slave.read_last;
    top.m_axi_bvalid = slave.response_valid;
    top.m_axi_bresp = slave.write_response;
}

} // namespace

struct Fabric::Model {
    explicit Model(const Setup &setup)
        : context(make_context(setup)), rtl(build_of(setup.preset).make(*context)),
          top(rtl->pins()) {}

    std::unique_ptr<VerilatedContext> context;
    std::unique_ptr<Rtl> rtl;
    Pins top;
    std::unique_ptr<Recorder> recorder;
    std::vector<uint8_t> first_state;
};

std::vector<std::string> Fabric::presets() {
    std::vector<std::string> names;
    for (const Build &build : builds) {
        names.emplace_back(build.preset);
    }
    return names;
}

Fabric::Fabric(SystemMemory &memory, const Setup &setup)
    : model_(std::make_unique<Model>(setup)), port_(memory, setup.bus) {
    auto &top = model_->top;
    if (setup.recording.is_wanted()) {
        model_->recorder =
            std::make_unique<Recorder>(setup.recording, *model_->context, setup.clock_mhz);
        if (Waveform *waveform = model_->recorder->waveform()) {
            model_->rtl->trace(waveform->trace());
            waveform->begin();
        }
    }
    top.s_axil_awvalid = top.s_axil_wvalid = top.s_axil_arvalid = 0;
    top.s_axil_awprot = top.s_axil_arprot = 0;
    top.s_axil_bready = top.s_axil_rready = 1;
    top.s_axil_wstrb = 0xF;
    reset();
    model_->first_state.assign(model_->rtl->bytes().begin(), model_->rtl->bytes().end());
}

void Fabric::reset() {
    port_.reset();
    // The RTL registers its reset, so it also gets time to come out of it.
    for (uint64_t elapsed = 0; elapsed < 2 * reset_cycles; elapsed++) {
        model_->top.rst_ni = elapsed >= reset_cycles;
        settle();
        rise();
    }
    skipped_ = quiet_cycles_ = 0;
}

std::vector<uint8_t> Fabric::state() {
    // What memory last put on the read channel is the bus's state, and not the RTL's.
    model_->top.m_axi_rdata = 0;
    model_->rtl->evaluate();
    // The host's pointers and padding never change, so they cancel.
    std::vector<uint8_t> changes(model_->first_state.size());
    std::ranges::transform(model_->rtl->bytes(), model_->first_state, changes.begin(),
                           std::bit_xor());
    return changes;
}

int Fabric::flush_waveform() {
    return model_->recorder ? model_->recorder->flush() : 0;
}

std::string Fabric::finish_recording() {
    return model_->recorder ? model_->recorder->finish(cycle_) : "";
}

void Fabric::note_function(uint64_t cycle, std::string name) {
    model_->recorder->note_function(cycle, std::move(name));
}

void Fabric::note_call(uint64_t cycle, bool is_inside) {
    model_->recorder->note_call(cycle, is_inside);
}

Fabric::~Fabric() {
    // Verilator finds a model's context through the thread, which may have made another since.
    Verilated::threadContextp(model_->context.get());
}

// The first half of a cycle: inputs are applied, and outputs take their values for the edge.
void Fabric::settle() {
    drive(model_->top, port_.outputs());
    model_->top.clk_i = 0;
    model_->rtl->evaluate();
    if (model_->recorder) {
        model_->recorder->before_edge(cycle_);
    }
}

void Fabric::note_handshakes() {
    const auto &top = model_->top;
    uint64_t signals = cycle_;
    for (const uint8_t signal :
         {top.m_axi_arvalid, top.m_axi_arready, top.m_axi_rvalid, top.m_axi_rready,
          top.m_axi_awvalid, top.m_axi_awready, top.m_axi_wvalid, top.m_axi_wready, top.m_axi_wlast,
          top.m_axi_bvalid, top.m_axi_bready, top.s_axil_arready, top.s_axil_rvalid,
          top.s_axil_awready, top.s_axil_wready, top.s_axil_bvalid, top.irq_o, top.idle_o}) {
        signals = signals << 1 | signal;
    }
    handshakes_.add(signals);
    handshakes_.add(top.m_axi_arvalid ? uint64_t{top.m_axi_araddr} << 8 | top.m_axi_arlen : 0);
    handshakes_.add(top.m_axi_awvalid ? uint64_t{top.m_axi_awaddr} << 8 | top.m_axi_awlen : 0);
    handshakes_.add(top.s_axil_rvalid ? top.s_axil_rdata : 0);
}

void Fabric::rise() {
    auto &top = model_->top;
    if (top.rst_ni) {
        note_handshakes();
        port_.clock(sample(top));
    }
    top.clk_i = 1;
    model_->rtl->evaluate();
    if (model_->recorder) {
        model_->recorder->after_edge(cycle_, port_.is_reading(), port_.is_writing());
    }
    cycle_++;
    quiet_cycles_ = top.idle_o && port_.is_idle() ? quiet_cycles_ + 1 : 0;
}

bool Fabric::is_idle() const {
    return quiet_cycles_ >= quiet_cycles_before_skipping;
}

bool Fabric::interrupts() const {
    return model_->top.irq_o;
}

void Fabric::run_until(uint64_t cycle) {
    while (cycle_ < cycle && !is_idle()) {
        settle();
        rise();
    }
    if (cycle_ < cycle) {
        if (model_->recorder) {
            model_->recorder->skip_to(cycle, [&] { model_->rtl->evaluate(); });
        }
        skipped_ += cycle - cycle_;
        cycle_ = cycle;
    }
}

void Fabric::run_until_interrupt(uint64_t cycle) {
    while (cycle_ < cycle && !interrupts()) {
        run_until(is_idle() ? cycle : cycle_ + 1);
    }
}

void Fabric::check_patience(uint64_t start, uint32_t offset) const {
    if (cycle_ - start > patience_cycles) {
        reject(offset, "does not answer");
    }
}

uint32_t Fabric::read_register(uint32_t offset) {
    auto &top = model_->top;
    top.s_axil_araddr = static_cast<uint8_t>(offset % register_space);
    top.s_axil_arvalid = 1;
    for (const uint64_t start = cycle_;; check_patience(start, offset)) {
        settle();
        const bool taken = top.s_axil_arready, answered = top.s_axil_rvalid;
        const uint32_t value = top.s_axil_rdata, response = top.s_axil_rresp;
        if (answered && (top.s_axil_arvalid || response != AxiMemory::okay)) {
            reject(offset, top.s_axil_arvalid ? "answers too early" : "rejects");
        }
        rise();
        top.s_axil_arvalid = top.s_axil_arvalid && !taken;
        if (answered) {
            const bool counts_cycles = offset % register_space == cycles_register;
            return value + (counts_cycles ? static_cast<uint32_t>(skipped_) : 0);
        }
    }
}

void Fabric::write_register(uint32_t offset, uint32_t value) {
    auto &top = model_->top;
    top.s_axil_awaddr = static_cast<uint8_t>(offset % register_space);
    top.s_axil_wdata = value;
    top.s_axil_awvalid = top.s_axil_wvalid = 1;
    if (model_->recorder && top.s_axil_awaddr == control_register &&
        (value & (start_bit | reset_bit)) == start_bit) {
        model_->recorder->note_job();
    }
    bool answered = false;
    for (const uint64_t start = cycle_; !answered; check_patience(start, offset)) {
        settle();
        const bool address_taken = top.s_axil_awready, data_taken = top.s_axil_wready;
        const bool offering = top.s_axil_awvalid || top.s_axil_wvalid;
        answered = top.s_axil_bvalid;
        if (answered && (offering || top.s_axil_bresp != AxiMemory::okay)) {
            reject(offset, offering ? "answers too early" : "rejects");
        }
        rise();
        top.s_axil_awvalid = top.s_axil_awvalid && !address_taken;
        top.s_axil_wvalid = top.s_axil_wvalid && !data_taken;
    }
    quiet_cycles_ = 0;
}

} // namespace zyntru
