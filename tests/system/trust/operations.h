/* Every call of the API that meets a secret, on one set of buffers, so that each checker can make
 * them all. */
#ifndef TESTS_TRUST_OPERATIONS_H
#define TESTS_TRUST_OPERATIONS_H

#include "support/scheme.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The schemes' operations, and then the products of <zyntru/ring.h>. */
typedef enum {
    KEYGEN = SCHEME_KEYGEN,
    ENCAPS = SCHEME_ENCAPS,
    DECAPS = SCHEME_DECAPS,
    PREPARE_PUBLIC = SCHEME_PREPARE_PUBLIC,
    ENCAPS_PREPARED = SCHEME_ENCAPS_PREPARED,
    PREPARE_SECRET = SCHEME_PREPARE_SECRET,
    DECAPS_PREPARED = SCHEME_DECAPS_PREPARED,
    KEYGEN_BATCH = SCHEME_KEYGEN_BATCH,
    MULTIPLY = SCHEME_OPERATIONS,
    MULTIPLY_TERNARY,
    OPERATIONS
} operation;

/* The KEMs, the NTRUEncrypt sets, and a defined KEM whose p and q no standard one resembles. */
enum { SMALLEST_MLKEM = 12, KEMS = 15, DEFINED_SET = 27, SETS };
enum { KEY_HEADER_BYTES = 5, MLKEM_SEED_BYTES = 32, BATCH_KEYS = 2, WORKSPACE_BYTES_A_KEY = 4096 };

/* What a caller holds. The library may leave secrets here, and nowhere else. */
typedef struct {
    any_scheme scheme;
    size_t received_bytes;
    uint64_t seed;
    unsigned draws, failing_draw; /* counted from 1; 0 never fails */

    uint8_t public_key[ZYNTRU_MAX_PUBLIC_KEY_BYTES], secret_key[SCHEME_MAX_SECRET_KEY_BYTES];
    uint8_t ciphertext[ZYNTRU_MAX_CIPHERTEXT_BYTES];
    uint8_t sent[ZYNTRU_PKE_MAX_MESSAGE_BYTES], received[ZYNTRU_PKE_MAX_MESSAGE_BYTES];
    zyntru_prepared_key prepared_public, prepared_secret;
    uint8_t public_keys[BATCH_KEYS * ZYNTRU_MAX_PUBLIC_KEY_BYTES];
    uint8_t secret_keys[BATCH_KEYS * SCHEME_MAX_SECRET_KEY_BYTES];
    uint8_t workspace[BATCH_KEYS * WORKSPACE_BYTES_A_KEY];

    zyntru_ring_code ring;
    uint32_t n, q;
    int16_t a[ZYNTRU_RING_MAX_N], b[ZYNTRU_RING_MAX_N], product[ZYNTRU_RING_MAX_N];
} holdings;

/* Starts from zero, with the set's own ring for products, and draws their factors and any message.
 */
void hold(holdings *held, size_t set, uint64_t seed);

/* A zyntru_random_function, whose state is the holdings. */
int draw_from_seed(void *holder, uint8_t *out, size_t bytes);

bool offers(const holdings *held, operation chosen);
zyntru_status perform(zyntru_context *context, holdings *held, operation chosen);
bool outputs_are_zero(const holdings *held, operation chosen);
const char *operation_name(operation chosen);

bool holds_mlkem(const holdings *held);

/* A digest of which entries of ML-KEM's matrices need a fourth block of SHAKE128, for the keys that
 * have been made. It is public, and shows in the fabric's time. It is 0 if none does. */
uint32_t long_entries(const holdings *held);

/* Where a checker's calls run. */
typedef struct {
    const char *name;
    zyntru_path path;
    const char *preset; /* empty for the configured one */
    bool only_encrypts;
} backend;

/* "coprocessor", "fabric", or "ntruencrypt" for the path `fabric` on that preset. Any other name
 * ends the program. */
backend backend_named(const char *name);

#ifdef __cplusplus
}
#endif

#endif
