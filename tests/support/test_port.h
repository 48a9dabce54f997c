/* A port to the real RTL on whichever machine a test runs: the host's simulation, or bare metal. */
#ifndef TESTS_SUPPORT_TEST_PORT_H
#define TESTS_SUPPORT_TEST_PORT_H

#include <zyntru/port.h>

/* Valid until the next call. Without coherence the port maintains the caches. */
const zyntru_port *test_port(bool coherent, bool interrupt);

/* The same for the preset `full`. The virtual board must have been started with that preset. */
const zyntru_port *test_port_with_units(bool coherent, bool interrupt);

/* The same for the preset `ntruencrypt`. */
const zyntru_port *test_port_for_encryption(bool coherent, bool interrupt);

#endif
