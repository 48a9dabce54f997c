#include "system/trust/operations.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "kernels/hash/sha3.h"
#include "support/seeded.h"

static const zyntru_kem *defined_kem(void) {
    static zyntru_context context;
    static zyntru_defined_kem storage;
    const zyntru_kem *kem = NULL;
    if (zyntru_open(&context, ZYNTRU_PATH_PORTABLE, NULL) != ZYNTRU_OK ||
        zyntru_kem_define_sntrup(&context, &storage, 67, 1319, 22, &kem, NULL) != ZYNTRU_OK) {
        abort();
    }
    return kem;
}

void hold(holdings *held, size_t set, uint64_t seed) {
    memset(held, 0, sizeof *held);
    held->seed = seed;
    held->scheme = set == DEFINED_SET ? scheme_of_kem(defined_kem()) : scheme_at(set);
    if (scheme_is_cipher(&held->scheme)) {
        (void)draw_from_seed(held, held->sent, held->scheme.sent_bytes);
    }
    const zyntru_scheme_ring ring = scheme_ring(&held->scheme);
    held->ring = ring.ring;
    /* A shorter product could end before a test interrupts it. */
    held->n = ring.n < 401 ? 401 : ring.n;
    held->q = ring.q;
    for (size_t i = 0; i < ZYNTRU_RING_MAX_N; i++) {
        const uint32_t bits = seeded_next(&held->seed);
        held->a[i] = (int16_t)bits;
        held->b[i] = (int16_t)(bits >> 16);
    }
}

int draw_from_seed(void *holder, uint8_t *out, size_t bytes) {
    holdings *held = holder;
    for (size_t i = 0; i < bytes; i++) {
        out[i] = (uint8_t)seeded_next(&held->seed);
    }
    return ++held->draws == held->failing_draw;
}

bool offers(const holdings *held, operation chosen) {
    return chosen >= MULTIPLY || scheme_offers(&held->scheme, (scheme_operation)chosen);
}

zyntru_status perform(zyntru_context *context, holdings *held, operation chosen) {
    if (chosen >= MULTIPLY) {
        return zyntru_multiply(context, held->ring, held->n, held->q, held->product, held->a,
                               held->b, chosen == MULTIPLY_TERNARY);
    }
    const any_scheme *of = &held->scheme;
    scheme_arguments with = {
        .public_key = {held->public_key, of->public_bytes},
        .secret_key = {held->secret_key, of->secret_bytes},
        .ciphertext = {held->ciphertext, of->ciphertext_bytes},
        .sent = {held->sent, of->sent_bytes},
        .received = {held->received, scheme_is_cipher(of) ? sizeof held->received : of->sent_bytes},
        .decrypted_bytes = &held->received_bytes,
        .prepared_public = &held->prepared_public,
        .prepared_secret = &held->prepared_secret,
        .batch_keys = BATCH_KEYS,
        .workspace = {held->workspace, sizeof held->workspace}};
    if (chosen == KEYGEN_BATCH) {
        with.public_key = (buffer){held->public_keys, BATCH_KEYS * of->public_bytes};
        with.secret_key = (buffer){held->secret_keys, BATCH_KEYS * of->secret_bytes};
    }
    return scheme_call(context, of, (scheme_operation)chosen, &with);
}

static bool is_zero(const void *memory, size_t bytes) {
    const uint8_t *start = memory;
    return start[0] == 0 && memcmp(start, start + 1, bytes - 1) == 0;
}

#define IS_ZERO(object) is_zero(&(object), sizeof(object))

bool outputs_are_zero(const holdings *held, operation chosen) {
    switch (chosen) {
    case KEYGEN:
        return IS_ZERO(held->public_key) && IS_ZERO(held->secret_key);
    case ENCAPS:
    case ENCAPS_PREPARED:
        return IS_ZERO(held->ciphertext) &&
               (scheme_is_cipher(&held->scheme) || IS_ZERO(held->sent));
    case DECAPS:
    case DECAPS_PREPARED:
        return IS_ZERO(held->received) && held->received_bytes == 0;
    case PREPARE_PUBLIC:
        return IS_ZERO(held->prepared_public);
    case PREPARE_SECRET:
        return IS_ZERO(held->prepared_secret);
    case KEYGEN_BATCH:
        return IS_ZERO(held->public_keys) && IS_ZERO(held->secret_keys) && IS_ZERO(held->workspace);
    default:
        return is_zero(held->product, held->n * sizeof *held->product);
    }
}

const char *operation_name(operation chosen) {
    static const char *const names[OPERATIONS] = {
        "keygen",         "encaps",          "decaps",       "prepare_public", "encaps_prepared",
        "prepare_secret", "decaps_prepared", "keygen_batch", "multiply",       "multiply_ternary"};
    return names[chosen];
}

bool holds_mlkem(const holdings *held) {
    return zyntru_kem_seed_bytes(held->scheme.kem) != 0;
}

static bool is_long_entry(const uint8_t *rho, uint16_t column_and_row) {
    zyntru_sponge hash;
    int16_t unused[ZYNTRU_SIEVE_CANDIDATES];
    zyntru_shake_seed(&hash, zyntru_portable_kernels.keccak, ZYNTRU_SHAKE128_RATE_BYTES, rho,
                      column_and_row, 2);
    size_t kept = 0;
    for (unsigned block = 0; block < 3; block++) {
        kept += zyntru_sieve_portable(unused, zyntru_next_block(&hash));
    }
    return kept < ZYNTRU_MLKEM_N;
}

uint32_t long_entries(const holdings *held) {
    const size_t bytes = held->scheme.public_bytes, rank = holds_mlkem(held) ? bytes / 384 : 0;
    uint32_t digest = 0;
    for (size_t index = 0; index < (1 + BATCH_KEYS) * rank * rank; index++) {
        const size_t key = index / (rank * rank), row = index / rank % rank, column = index % rank;
        const uint8_t *end = key ? held->public_keys + key * bytes : held->public_key + bytes;
        if (is_long_entry(end - MLKEM_SEED_BYTES, (uint16_t)(column | row << 8))) {
            digest = 67 * digest + (uint32_t)index + 1;
        }
    }
    return digest;
}

backend backend_named(const char *name) {
    static const backend backends[] = {{"coprocessor", ZYNTRU_PATH_COPROCESSOR, "", false},
                                       {"fabric", ZYNTRU_PATH_FABRIC, "full", false},
                                       {"ntruencrypt", ZYNTRU_PATH_FABRIC, "ntruencrypt", true}};
    for (size_t i = 0; i < sizeof backends / sizeof *backends; i++) {
        if (strcmp(name, backends[i].name) == 0) {
            return backends[i];
        }
    }
    (void)fprintf(stderr, "the backend is coprocessor, fabric or ntruencrypt, not %s\n", name);
    exit(2);
}
