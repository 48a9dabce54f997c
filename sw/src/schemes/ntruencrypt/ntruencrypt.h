/* NTRUEncrypt's encryption scheme SVES, from IEEE 1363.1, with its symbols. Where implementations
 * differ, this follows Security Innovation's.
 *
 * A public key is a header and h. A secret key is a header, h and F, where f = 1 + 3 F. */
#ifndef ZYNTRU_SCHEMES_NTRUENCRYPT_NTRUENCRYPT_H
#define ZYNTRU_SCHEMES_NTRUENCRYPT_NTRUENCRYPT_H

#include "steps/ntru_codec.h"
#include "steps/sves.h"

/* A header is the key's kind, the length of the set's OID, and the OID. */
enum {
    ZYNTRU_EES_PUBLIC = 1,
    ZYNTRU_EES_SECRET = 2,
    ZYNTRU_EES_HEADER_BYTES = 2 + ZYNTRU_EES_OID_BYTES
};

static inline zyntru_ring_spec zyntru_ees_ring(const zyntru_pke *pke) {
    return (zyntru_ring_spec){ZYNTRU_CYCLIC, pke->n, 1 << ZYNTRU_EES_MODULUS_BITS};
}

static inline uint16_t zyntru_ees_weight(const zyntru_pke *pke) {
    return (uint16_t)(2 * pke->ones);
}

static inline size_t zyntru_ees_polynomial_bytes(const zyntru_pke *pke) {
    return (pke->n * (size_t)ZYNTRU_EES_MODULUS_BITS + 7) / 8;
}

static inline size_t zyntru_ees_index_list_bytes(const zyntru_pke *pke) {
    return (2u * pke->ones * zyntru_ees_index_bits(pke) + 7) / 8;
}

/* F is stored as the indices of its 1s and then its -1s, unless five trits a byte are shorter. */
static inline bool zyntru_ees_stores_indices(const zyntru_pke *pke) {
    return zyntru_ees_index_list_bytes(pke) <= zyntru_packed_base3_bytes(pke->n);
}

void zyntru_ees_keygen(zyntru_call *call, const zyntru_pke *pke, zyntru_bytes public_key,
                       zyntru_bytes secret_key);

/* A message goes in and comes out as a block, which steps/sves.h defines. A decryption fails only
 * when its program finishes, and its block must not be used before that. */
void zyntru_ees_encrypt(zyntru_call *call, const zyntru_pke *pke, zyntru_bytes ciphertext,
                        zyntru_bytes block, zyntru_bytes public_key);
void zyntru_ees_decrypt(zyntru_call *call, const zyntru_pke *pke, zyntru_bytes block,
                        zyntru_bytes ciphertext, zyntru_bytes secret_key);

#endif
