#include "support/test_port.h"

#if TEST_ON_BAREMETAL

#include <zyntru/baremetal.h>

const zyntru_port *test_port(bool coherent, bool interrupt) {
    static zyntru_port port;
    zyntru_baremetal_port(&port, (zyntru_baremetal_options){coherent, interrupt});
    return &port;
}

const zyntru_port *test_port_with_units(bool coherent, bool interrupt) {
    return test_port(coherent, interrupt);
}

const zyntru_port *test_port_for_encryption(bool coherent, bool interrupt) {
    return test_port(coherent, interrupt);
}

#else

#include <zyntru/simulation.h>

static const zyntru_port *simulate(const char *preset, bool coherent, bool interrupt) {
    static zyntru_simulation *simulation;
    static uint32_t seed;
    zyntru_simulation_close(simulation);
    simulation = zyntru_simulation_open_preset(
        &(zyntru_simulation_options){.seed = ++seed, .hp_port = !coherent, .interrupt = interrupt},
        preset);
    return zyntru_simulation_port(simulation);
}

const zyntru_port *test_port(bool coherent, bool interrupt) {
    return simulate(NULL, coherent, interrupt);
}

const zyntru_port *test_port_with_units(bool coherent, bool interrupt) {
    return simulate("full", coherent, interrupt);
}

const zyntru_port *test_port_for_encryption(bool coherent, bool interrupt) {
    return simulate("ntruencrypt", coherent, interrupt);
}

#endif
