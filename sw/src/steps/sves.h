/* Steps for NTRUEncrypt's conversions, generators and checks, and the parameters that they take.
 * Bits go most significant first. */
#ifndef ZYNTRU_STEPS_SVES_H
#define ZYNTRU_STEPS_SVES_H

#include <zyntru/pke.h>

#include "kernels/hash/sha1_sha256.h"
#include "steps/values.h"

enum { ZYNTRU_EES_MODULUS_BITS = 11, ZYNTRU_EES_OID_BYTES = 3 };

/* At most one salt in 6 is refused, so this many refusals mean a broken random source. */
enum { ZYNTRU_EES_MAX_SALTS = 64 };

struct zyntru_pke {
    const char *name;
    uint16_t n;
    /* F and r have `ones` each of 1 and -1, and every trit occurs that often in a masked message:
     * df = dr = dm0. */
    uint16_t ones;
    /* Both the random part of a message and the part of h that is hashed: db / 8 = pkLen / 8. */
    uint8_t salt_bytes;
    uint8_t max_message_bytes;
    uint8_t candidate_bits; /* c */
    /* Digests for indices and for the mask. They fall short with negligible probability. */
    uint8_t index_digests, mask_digests;
    uint8_t oid[ZYNTRU_EES_OID_BYTES];
    const zyntru_sha *sha;
};

static inline unsigned zyntru_ees_index_bits(const zyntru_pke *pke) {
    return 32 - (unsigned)__builtin_clz(pke->n);
}

/* A block is a message's length in one byte, the message, and zeros up to the longest message. */
static inline size_t zyntru_sves_block_bytes(const zyntru_pke *pke) {
    return 1u + pke->max_message_bytes;
}

/* A padded message is the salt b, a block, and more zeros. It has three bytes for every 16 trits,
 * or part of 16. */
static inline size_t zyntru_sves_padded_bytes(const zyntru_pke *pke) {
    return 3 * ((pke->n + 15u) / 16);
}

/* Whether the call's device has every unit for these steps. If not, offload only the products. */
bool zyntru_sves_has_units(const zyntru_call *call);

/* target = the salt and then the block, and so a padded message without its last zeros. */
void zyntru_sves_join(zyntru_call *call, zyntru_bytes target, zyntru_bytes salt,
                      zyntru_bytes block);

/* Sets the flag unless the length is possible and only zeros follow the message, to the last trit.
 * Either way it leaves a message that is padded properly. */
void zyntru_sves_repair_padding(zyntru_call *call, const zyntru_pke *pke, zyntru_bytes padded,
                                zyntru_flag flag);

/* Three bits are two trits. The first takes zeros for any bytes that it lacks. The second sets the
 * flag if some pair is (-1, -1), which no bits give. */
void zyntru_sves_bits_to_trits(zyntru_call *call, zyntru_trits target, zyntru_bytes padded);
void zyntru_sves_trits_to_bits(zyntru_call *call, zyntru_bytes padded, zyntru_flag flag,
                               zyntru_trits trits);

/* Polynomials mod q. */
void zyntru_sves_pack(zyntru_call *call, zyntru_bytes target, zyntru_polynomial polynomial);
void zyntru_sves_unpack(zyntru_call *call, zyntru_polynomial target, zyntru_bytes source);

/* The same for a key's h. The fabric keeps no copy of these bytes, because a hash reads their start
 * together with the header before them. */
void zyntru_sves_unpack_key(zyntru_call *call, zyntru_polynomial target, zyntru_bytes source);

/* Whether the fabric packs this polynomial. Reading a flag ends a job, so packing then goes first.
 */
bool zyntru_sves_packs_in_fabric(const zyntru_call *call, zyntru_polynomial polynomial);

/* The two lowest bits of each coefficient. */
void zyntru_sves_pack_mod_4(zyntru_call *call, zyntru_bytes target, zyntru_polynomial polynomial);

/* Trits, as the indices of their 1s and then of their -1s. */
void zyntru_sves_pack_indices(zyntru_call *call, const zyntru_pke *pke, zyntru_bytes target,
                              zyntru_trits trits);
void zyntru_sves_unpack_indices(zyntru_call *call, const zyntru_pke *pke, zyntru_trits target,
                                zyntru_bytes source);

/* The generators of the blinding polynomial r and of the mask. The standard draws until it has
 * enough, and so shows in its time and addresses what it drew. These steps fill a stream with a
 * fixed number of digests, and then pick out what the standard would have kept. */

/* stream = the digests of the seed's digest and a counter. Its length is that of whole digests. */
void zyntru_sves_expand(zyntru_call *call, const zyntru_pke *pke, zyntru_bytes stream,
                        zyntru_bytes seed);

/* The same for r's seed, which is the OID, the message, the salt and the start of h. `identity` is
 * the OID and that start. `salted` is the salt and a block, whose length may be secret. */
void zyntru_sves_expand_spliced(zyntru_call *call, const zyntru_pke *pke, zyntru_bytes stream,
                                zyntru_bytes identity, zyntru_bytes salted);

/* r has its 1s and then its -1s at the stream's first indices that are unbiased and distinct. Sets
 * the flag if there are too few. */
void zyntru_sves_scatter(zyntru_call *call, const zyntru_pke *pke, zyntru_trits r, zyntru_flag flag,
                         zyntru_bytes stream);

/* Leaves only the stream's first `wanted` bytes below 3^5, and then zeros. If there are too few,
 * it leaves only zeros, and sets the flag. */
void zyntru_sves_sieve(zyntru_call *call, zyntru_bytes stream, zyntru_flag flag, size_t wanted);

/* trits = trits + sign * mask, mod 3. */
void zyntru_sves_apply_mask(zyntru_call *call, zyntru_trits trits, zyntru_trits mask, int8_t sign);

/* target = source + sign * trits, which is not reduced. Only the steps of this file may read it. */
void zyntru_sves_add_trits(zyntru_call *call, zyntru_polynomial target, zyntru_polynomial source,
                           zyntru_trits trits, int8_t sign);

/* target = (e + 3 product mod q) mod 3. */
void zyntru_sves_unblind(zyntru_call *call, zyntru_trits target, zyntru_polynomial e,
                         zyntru_polynomial product);

/* Sets the flag unless each of the three trits occurs dm0 times. */
void zyntru_sves_flag_if_unbalanced(zyntru_call *call, const zyntru_pke *pke, zyntru_flag flag,
                                    zyntru_trits trits);

/* Sets the flag if the two differ mod q. */
void zyntru_sves_flag_if_different(zyntru_call *call, zyntru_flag flag, zyntru_polynomial first,
                                   zyntru_polynomial second);

/* Sets the flag if a bit is set that follows the packed polynomial in its last byte. */
void zyntru_sves_flag_if_padded(zyntru_call *call, const zyntru_pke *pke, zyntru_flag flag,
                                zyntru_bytes packed);

/* Turns 1/f mod (2, 1 + x + ... + x^(n-1)) into 1/f mod (2, x^n - 1), for an f with f(1) = 1. */
void zyntru_sves_extend_inverse(zyntru_call *call, zyntru_trits inverse);

#endif
