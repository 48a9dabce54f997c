// Names the assumptions and prints them.
#include "assumptions.h"

#include <algorithm>
#include <string>

namespace zyntru {
namespace {

constexpr Parameter table[] = {
    {"cpu-mhz", &Assumptions::cpu_mhz, 1, 1000, false, "CPU clock"},
    {"fabric-mhz", &Assumptions::fabric_mhz, 1, 250, false, "fabric clock"},
    {"register-ns", &Assumptions::register_ns, 0, 1e6, false, "CPU access to a fabric register"},
    {"maintenance-ns", &Assumptions::maintenance_ns, 0, 1e6, false,
     "cleaning or invalidating one line in L1 and L2"},
    {"l2-cycles", &Assumptions::l2_cycles, 0, 1e6, true, "CPU cycles of an L1 miss that hits L2"},
    {"ddr-cycles", &Assumptions::ddr_cycles, 0, 1e6, true, "CPU cycles of a miss that goes to DDR"},
    {"acp-latency", &Assumptions::acp_latency, 1, 1e6, true,
     "fabric cycles to a burst's first beat on the ACP"},
    {"hp-latency", &Assumptions::hp_latency, 1, 1e6, true, "the same on an HP port"},
    {"bursts", &Assumptions::bursts, 1, 64, true, "bursts outstanding in each direction"},
    {"peripheral-cycles", &Assumptions::peripheral_cycles, 0, 1e6, true,
     "CPU cycles of an access to any other register"},
    {"mispredict-cycles", &Assumptions::mispredict_cycles, 0, 1e6, true,
     "CPU cycles lost to a mispredicted branch"},
    {"speculation-percent", &Assumptions::speculation_percent, 0, 100, true,
     "chance that a cache refills or evicts a line under a non-coherent write"},
};

const char *port_name(Port port) {
    return port == Port::acp ? "acp" : "hp";
}

// The options that were given, of those that have no default.
std::vector<const char *> switches_of(const Assumptions &assumptions) {
    std::vector<const char *> given;
    for (const auto &[name, is_given] :
         {std::pair("fast", assumptions.fast), std::pair("no-fabric", !assumptions.fabric),
          std::pair("observe", !assumptions.observed_function.empty())}) {
        if (is_given) {
            given.push_back(name);
        }
    }
    return given;
}

std::string key_of(std::string option) {
    std::ranges::replace(option, '-', '_');
    return option;
}

} // namespace

std::span<const Parameter> parameters() {
    return table;
}

std::string preset_choices() {
    std::string choices;
    for (const std::string &preset : Fabric::presets()) {
        choices += (choices.empty() ? "" : " or ") + preset;
    }
    return choices;
}

void print_assumptions(const Assumptions &assumptions, std::FILE *file) {
    std::fprintf(file, "  --%-20s %-8s what the fabric holds: %s\n", "preset",
                 assumptions.preset.c_str(), preset_choices().c_str());
    std::fprintf(file, "  --%-20s %-8s %s\n", "port", port_name(assumptions.port),
                 "where the coprocessor's master is attached: acp or hp");
    for (const Parameter &parameter : table) {
        std::fprintf(file, "  --%-20s %-8g %s\n", parameter.name, assumptions.*parameter.value,
                     parameter.meaning);
    }
    std::fprintf(file, "  --%-20s %-8u %s\n", "seed", assumptions.seed,
                 "for power-up contents, cache replacement and speculation");
    for (const char *name : switches_of(assumptions)) {
        std::fprintf(file, "  --%-20s given\n", name);
    }
}

void print_assumptions_as_json(const Assumptions &assumptions, std::FILE *file) {
    std::fprintf(file, "{\n  \"preset\": \"%s\",\n  \"port\": \"%s\"", assumptions.preset.c_str(),
                 port_name(assumptions.port));
    for (const Parameter &parameter : table) {
        std::fprintf(file, ",\n  \"%s\": %.10g", key_of(parameter.name).c_str(),
                     assumptions.*parameter.value);
    }
    std::fprintf(file, ",\n  \"seed\": %u", assumptions.seed);
    for (const char *name : switches_of(assumptions)) {
        std::fprintf(file, ",\n  \"%s\": true", key_of(name).c_str());
    }
    std::fputs("\n}\n", file);
}

} // namespace zyntru
