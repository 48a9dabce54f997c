/* For kem_server, which here leaves the library to find the device. */
#include "support/test_port.h"

const zyntru_port *test_port(bool coherent, bool interrupt) {
    (void)coherent;
    (void)interrupt;
    return NULL;
}

const zyntru_port *test_port_with_units(bool coherent, bool interrupt) {
    return test_port(coherent, interrupt);
}

const zyntru_port *test_port_for_encryption(bool coherent, bool interrupt) {
    return test_port(coherent, interrupt);
}
