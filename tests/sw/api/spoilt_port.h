/* A port that can hide units, and can spoil the reply of each job that has a certain command. */
#ifndef TESTS_SW_API_SPOILT_PORT_H
#define TESTS_SW_API_SPOILT_PORT_H

#include <zyntru/interface.h>

#include "api/state.h"
#include "support/exchange.h"

static const zyntru_port *real;
static zyntru_port port;
static uint32_t hidden_units;
static uint8_t spoilt_opcode;
static bool spoils_reply;

/* Data is unlikely to look like a command with the self-test's lengths and moduli. */
static bool packet_has(uint8_t opcode, size_t bytes) {
    const uint64_t *words = port.dma_memory;
    for (size_t i = 0; i < bytes / sizeof *words; i++) {
        const uint64_t n = ZYNTRU_FIELD(words[i], COMMAND_N), q = ZYNTRU_FIELD(words[i], COMMAND_Q);
        const bool is_ring = n < 64 ? q <= 3 || q == 2048 || q == 8191 || q == 8192
                                    : (n == 256 && q == 3329) || (n == 263 && q == 3);
        const bool is_command = is_ring && words[i] >> ZYNTRU_COMMAND_ARGUMENT_SHIFT < 256;
        if (is_command && ZYNTRU_FIELD(words[i], COMMAND_OPCODE) == opcode) {
            return true;
        }
    }
    return false;
}

static void write_register(void *self, uint32_t offset, uint32_t value) {
    if (offset == ZYNTRU_REGISTER_PACKET_BYTES) {
        spoils_reply = spoilt_opcode && packet_has(spoilt_opcode, value);
    }
    real->write_register(self, offset, value);
}

/* As if the unit had got a trit, or part of a byte, wrong. */
static uint32_t read_register(void *self, uint32_t offset) {
    const uint32_t value = real->read_register(self, offset);
    if (spoils_reply && offset == ZYNTRU_REGISTER_STATUS && (value & ZYNTRU_STATUS_DONE)) {
        const uint32_t reply = real->read_register(self, ZYNTRU_REGISTER_REPLY_ADDRESS);
        ((uint8_t *)port.dma_memory)[reply - port.dma_address + 1] ^= 3;
        spoils_reply = false;
    }
    return offset == ZYNTRU_REGISTER_UNITS ? value & ~hidden_units : value;
}

/* `port` becomes this one, with nothing hidden or spoilt yet. */
static void wrap_port(const zyntru_port *wrapped) {
    real = wrapped;
    port = *real;
    port.read_register = read_register;
    port.write_register = write_register;
    hidden_units = spoilt_opcode = 0;
}

static void assert_the_self_test_names(zyntru_context *context, const char *unit, uint8_t opcode) {
    spoilt_opcode = opcode;
    TEST_ASSERT_EQUAL_MESSAGE(ZYNTRU_ERROR_SELF_TEST,
                              zyntru_open(context, ZYNTRU_PATH_FABRIC, &port), unit);
    const char *complaint = "";
    ASSERT_OK(zyntru_open_untested(context, ZYNTRU_PATH_FABRIC, &port));
    TEST_ASSERT_EQUAL(ZYNTRU_ERROR_SELF_TEST, zyntru_test_units(context, &complaint));
    TEST_ASSERT_NOT_NULL_MESSAGE(strstr(complaint, unit), complaint);
}

#endif
