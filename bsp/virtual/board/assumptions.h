// Every setting that can change a result, apart from the instruction timing tables.
#pragma once

#include <cmath>
#include <cstdint>
#include <cstdio>
#include <span>
#include <string>

#include "fabric.h"

namespace zyntru {

struct Assumptions {
    std::string preset = Fabric::presets().front();
    Port port = Port::acp;
    double cpu_mhz = 666.667;
    // A Zedboard divides 1000 MHz by a whole number, and this is 1000 / 7.
    double fabric_mhz = 142.857;
    double register_ns = 150;
    double maintenance_ns = 75;
    double l2_cycles = 25;
    double ddr_cycles = 100;
    double acp_latency = default_acp_latency;
    double hp_latency = default_hp_latency;
    double bursts = default_bursts;
    double peripheral_cycles = 25;
    double mispredict_cycles = 11;
    double speculation_percent = 10;
    uint32_t seed = 1;
    bool fabric = true, fast = false;
    // Observing a function holds the CPU at each call.
    std::string observed_function;

    uint64_t cpu_cycles(double nanoseconds) const {
        return static_cast<uint64_t>(std::llround(nanoseconds * cpu_mhz / 1000));
    }
};

// A numeric assumption as the command line and the reports know it.
struct Parameter {
    const char *name;
    double Assumptions::*value;
    double least, most;
    bool whole;
    const char *meaning;
};

std::span<const Parameter> parameters();
// Such as "rsa or full".
std::string preset_choices();
void print_assumptions(const Assumptions &assumptions, std::FILE *file);
void print_assumptions_as_json(const Assumptions &assumptions, std::FILE *file);

} // namespace zyntru
