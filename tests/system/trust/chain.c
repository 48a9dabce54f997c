/* chain BACKEND SEED COUNT [wrong_bit]: makes random calls on random sets, in software and on the
 * simulated coprocessor, and requires the same bytes of both. Each call's results choose the next,
 * and on the path `fabric` its groups. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <zyntru/simulation.h>

#include "support/seeded.h"
#include "system/trust/operations.h"

enum { SOFTWARE, COPROCESSOR, SIDES };

/* A key costs as much as fifty other calls, and a batch more. */
enum { CALLS_A_KEY = 25, CALLS_A_BATCH = 100 };

static zyntru_context contexts[SIDES];
static holdings held[SIDES];
static uint64_t link;

static const zyntru_port *real;
static backend tested;
static bool spoiling;

static uint32_t read_register(void *self, uint32_t offset) {
    const uint32_t value = real->read_register(self, offset);
    if (spoiling && offset == ZYNTRU_REGISTER_STATUS && (value & ZYNTRU_STATUS_DONE)) {
        ((uint8_t *)real->dma_memory)[ZYNTRU_PORT_DMA_BYTES / 2 + 2] ^= 1;
    }
    return value;
}

static uint32_t below(size_t bound) {
    return (uint32_t)(seeded_next(&link) % bound);
}

static void absorb(const void *memory, size_t bytes) {
    for (size_t i = 0; i < bytes; i++) {
        link = link * 33 + ((const uint8_t *)memory)[i];
    }
}

/* A new key is followed by the calls that the others need. */
static operation choose(operation previous, uint64_t calls_on_this_key) {
    if (calls_on_this_key < DECAPS_PREPARED) {
        return (operation)(previous + 1);
    }
    static const operation cheap[] = {ENCAPS,          DECAPS,          DECAPS,   ENCAPS_PREPARED,
                                      DECAPS_PREPARED, DECAPS_PREPARED, MULTIPLY, MULTIPLY_TERNARY};
    return below(CALLS_A_KEY - DECAPS_PREPARED) == 0 ? KEYGEN
           : below(CALLS_A_BATCH) == 0               ? KEYGEN_BATCH
                                                     : cheap[below(sizeof cheap / sizeof *cheap)];
}

static void vary_inputs(holdings *inputs, operation chosen) {
    if (chosen == KEYGEN) {
        hold(inputs, tested.only_encrypts ? KEMS + below(DEFINED_SET - KEMS) : below(SETS), link);
    } else if ((chosen == DECAPS || chosen == DECAPS_PREPARED) && below(4) == 0) {
        const uint32_t bit = below(8 * inputs->scheme.ciphertext_bytes);
        inputs->ciphertext[bit / 8] ^= (uint8_t)(1u << bit % 8);
    } else if (chosen >= MULTIPLY) {
        memcpy(inputs->a, inputs->product, inputs->n * sizeof *inputs->a / 2);
        inputs->ring = (zyntru_ring_code)below(3);
        inputs->n = 2 + below(ZYNTRU_RING_MAX_N - 1);
        inputs->q = 2 + below(ZYNTRU_RING_MAX_Q - 1);
    }
}

static bool sides_agree(operation chosen) {
    vary_inputs(&held[SOFTWARE], chosen);
    memcpy(&held[COPROCESSOR], &held[SOFTWARE], sizeof *held);
    if (tested.path == ZYNTRU_PATH_FABRIC &&
        zyntru_set_offload(&contexts[COPROCESSOR],
                           below(2) ? ZYNTRU_OFFLOAD_ALL : below(ZYNTRU_OFFLOAD_ALL)) !=
            ZYNTRU_OK) {
        return false;
    }
    for (unsigned side = 0; side < SIDES; side++) {
        /* A refusal shows in the outputs, which it zeroes. */
        const zyntru_status status = perform(&contexts[side], &held[side], chosen);
        if (status != ZYNTRU_OK && status != ZYNTRU_ERROR_DECRYPTION) {
            return false;
        }
    }
    absorb(held->sent, sizeof held->sent);
    absorb(held->received, sizeof held->received);
    absorb(held->product, sizeof held->product);
    return memcmp((uint8_t *)&held[SOFTWARE], (uint8_t *)&held[COPROCESSOR], sizeof *held) == 0;
}

static int run(uint64_t count) {
    uint64_t calls_on_this_key = 0;
    operation chosen = KEYGEN;
    for (uint64_t call = 1; call <= count; call++) {
        if (!sides_agree(chosen)) {
            printf("found: call %" PRIu64 ", %s of %s, differs\n", call, operation_name(chosen),
                   held->scheme.name);
            return EXIT_FAILURE;
        }
        if (chosen == KEYGEN) {
            printf("call %" PRIu64 ": %s\n", call, held->scheme.name);
        }
        do {
            calls_on_this_key = chosen == KEYGEN ? 0 : calls_on_this_key + 1;
            chosen = choose(chosen, calls_on_this_key);
        } while (!offers(held, chosen));
    }
    printf("%" PRIu64 " calls agree\n", count);
    return EXIT_SUCCESS;
}

int main(int count, char **arguments) {
    if (count < 4 || strtoull(arguments[3], NULL, 10) == 0) {
        fputs("usage: trust_chain BACKEND SEED COUNT [wrong_bit]\n", stderr);
        return 2;
    }
    tested = backend_named(arguments[1]);
    link = strtoull(arguments[2], NULL, 10);
    zyntru_simulation *simulation = zyntru_simulation_open_preset(
        &(zyntru_simulation_options){.seed = (uint32_t)link, .interrupt = true}, tested.preset);
    if (!simulation) {
        return 2;
    }
    real = zyntru_simulation_port(simulation);
    zyntru_port port = *real;
    port.read_register = read_register;
    bool ready = zyntru_open(&contexts[SOFTWARE], ZYNTRU_PATH_PORTABLE, NULL) == ZYNTRU_OK &&
                 zyntru_open(&contexts[COPROCESSOR], tested.path, &port) == ZYNTRU_OK;
    for (unsigned side = 0; side < SIDES; side++) {
        ready &= zyntru_set_random(&contexts[side], draw_from_seed, &held[side]) == ZYNTRU_OK;
    }
    spoiling = count > 4;
    const int status = ready ? run(strtoull(arguments[3], NULL, 10)) : 2;
    zyntru_simulation_close(simulation);
    return status;
}
