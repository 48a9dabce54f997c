/* The steps that derive the blinding polynomial and the mask, by hashing. */
#include "base/secret.h"
#include "steps/fabric/units.h"
#include "steps/placement.h"
#include "steps/sves.h"
#include "steps/sves/formats.h"
#include "steps/sves/indices.h"

/* A sort key has a byte, its position, and above them a bit for what is to be dropped. */
enum { POSITION_SHIFT = 8, DROPPED = 1 << 24 };

/* `seed` is zero from `bytes` to `room`, and is overwritten. */
static void fill_stream(zyntru_call *call, const zyntru_step *step, uint8_t *seed, size_t bytes,
                        size_t room) {
    const zyntru_sha *sha = ((const zyntru_pke *)step->parameters)->sha;
    zyntru_sha_digest(sha, &call->arena, seed, seed, bytes, room);
    zyntru_sha_expand(sha, &call->arena, step->output.start, seed,
                      step->output.count / sha->digest_bytes);
    zyntru_give_back(call, seed);
}

static void expand(zyntru_call *call, const zyntru_step *step) {
    const size_t bytes = step->input.count, room = zyntru_sha_room(bytes);
    uint8_t *seed = zyntru_take_zeros(call, room);
    zyntru_copy_bytes(seed, step->input.start, bytes);
    fill_stream(call, step, seed, bytes, room);
}

void zyntru_sves_expand(zyntru_call *call, const zyntru_pke *pke, zyntru_bytes stream,
                        zyntru_bytes seed) {
    static const zyntru_step_kind kind = {ZYNTRU_PHASE_HASH, .on_arm = expand,
                                          &zyntru_fabric_expand_seed, ZYNTRU_OFFLOAD_HASH};
    zyntru_place(call, &(zyntru_step){&kind, .output = stream, .input = seed,
                                      .number = pke->sha == &zyntru_sha256, .parameters = pke});
}

/* Moves the first `count` of `room` bytes up by a secret distance of at most `farthest`, one of its
 * bits at a time. The others are zero, so a pass ends where the bytes can have got to. */
static void shift_up(zyntru_call *call, uint8_t *bytes, size_t count, size_t room,
                     uint32_t distance, size_t farthest) {
    enum { VECTOR_BYTES = 16 };
    uint8_t *zeros = zyntru_take_zeros(call, farthest + room), *copy = zeros + farthest;
    for (size_t step = 1; step <= farthest; step *= 2) {
        const size_t reach = (count + 2 * step + VECTOR_BYTES - 1) / VECTOR_BYTES * VECTOR_BYTES;
        const size_t moved = reach < room ? reach : room;
        zyntru_copy_bytes(copy, bytes, moved);
        zyntru_replace_if(zyntru_mask_nonzero(distance & (uint32_t)step), bytes, copy - step,
                          moved);
    }
    zyntru_give_back(call, zeros);
}

static void expand_spliced(zyntru_call *call, const zyntru_step *step) {
    const zyntru_pke *pke = step->parameters;
    const size_t salt = pke->salt_bytes, fixed = ZYNTRU_EES_OID_BYTES + 2 * salt;
    const size_t longest = pke->max_message_bytes, room = zyntru_sha_room(fixed + longest);
    const uint8_t *identity = step->input.start, *salted = step->more.start;
    const uint8_t length = salted[salt], *message = salted + salt + 1;
    uint8_t *restrict seed = zyntru_take_zeros(call, room);
    memcpy(seed + ZYNTRU_EES_OID_BYTES, salted, salt);
    memcpy(seed + ZYNTRU_EES_OID_BYTES + salt, identity + ZYNTRU_EES_OID_BYTES, salt);
    shift_up(call, seed, fixed, room, length, longest);
    memcpy(seed, identity, ZYNTRU_EES_OID_BYTES);
    for (size_t i = 0; i < longest; i++) {
        seed[ZYNTRU_EES_OID_BYTES + i] |= message[i];
    }
    fill_stream(call, step, seed, fixed + length, room);
}

void zyntru_sves_expand_spliced(zyntru_call *call, const zyntru_pke *pke, zyntru_bytes stream,
                                zyntru_bytes identity, zyntru_bytes salted) {
    static const zyntru_step_kind kind = {ZYNTRU_PHASE_HASH, .on_arm = expand_spliced,
                                          &zyntru_fabric_expand_spliced, ZYNTRU_OFFLOAD_HASH};
    zyntru_place(call, &(zyntru_step){&kind, .output = stream, .input = identity, .more = salted,
                                      .number = 2 * pke->salt_bytes + (pke->sha == &zyntru_sha256),
                                      .parameters = pke});
}

/* Each candidate mod n, or n or more for one that would bias that. */
static void reduce_candidates(uint16_t *candidates, size_t count, const zyntru_pke *pke) {
    const uint16_t n = pke->n, range = (uint16_t)(1u << pke->candidate_bits);
    const uint16_t limit = (uint16_t)(range - range % n);
    /* Exact for every candidate, because candidate * n < 2^24. It fits 16 bits for n above 256. */
    const uint16_t reciprocal = (uint16_t)((UINT32_C(1) << 24) / n + 1);
    for (size_t i = 0; i < count; i++) {
        const uint16_t candidate = candidates[i] & (uint16_t)(range - 1);
        const uint16_t quotient = (uint16_t)((uint32_t)candidate * reciprocal >> 16) >> 8;
        const uint16_t biased = (uint16_t)((int16_t)(limit - 1 - candidate) >> 15);
        candidates[i] = (uint16_t)(candidate - quotient * n + (biased & n));
    }
}

static void scatter(zyntru_call *call, const zyntru_step *step) {
    const zyntru_pke *pke = step->parameters;
    const size_t count = 8u * step->input.count / pke->candidate_bits;
    int16_t *fields = zyntru_take_polynomial(call, count);
    zyntru_ees_unpack(call, fields, step->input.start, count, pke->candidate_bits);
    uint16_t *indices = (uint16_t *)fields;
    reduce_candidates(indices, count, pke);
    step->flag->mask |=
        zyntru_ees_scatter_distinct(call, step->to, pke->n, indices, count, pke->ones);
    zyntru_give_back(call, fields);
}

void zyntru_sves_scatter(zyntru_call *call, const zyntru_pke *pke, zyntru_trits r, zyntru_flag flag,
                         zyntru_bytes stream) {
    static const zyntru_step_kind kind = {ZYNTRU_PHASE_SAMPLE, .on_arm = scatter,
                                          &zyntru_fabric_scatter_distinct, ZYNTRU_OFFLOAD_SAMPLE};
    zyntru_place(call, &(zyntru_step){&kind, r, .input = stream, .flag = flag,
                                      .number = zyntru_index_list(pke->ones, pke->candidate_bits),
                                      .parameters = pke});
}

static void sieve(zyntru_call *call, const zyntru_step *step) {
    uint8_t *restrict stream = step->output.start;
    const size_t count = step->output.count, wanted = (size_t)step->number;
    int32_t *restrict keys = zyntru_take(call, zyntru_padded(count) * sizeof *keys);
    for (int32_t i = 0; i < (int32_t)count; i++) {
        keys[i] = ((242 - stream[i]) >> 31 & DROPPED) | i << POSITION_SHIFT | stream[i];
    }
    call->kernels->sort(&call->arena, keys, count);
    const uint32_t is_short = zyntru_mask_nonzero((uint32_t)keys[wanted - 1] & DROPPED);
    for (size_t i = 0; i < wanted; i++) {
        stream[i] = (uint8_t)keys[i] & (uint8_t)~is_short;
    }
    zyntru_erase(stream + wanted, count - wanted);
    step->flag->mask |= is_short;
    zyntru_give_back(call, keys);
}

void zyntru_sves_sieve(zyntru_call *call, zyntru_bytes stream, zyntru_flag flag, size_t wanted) {
    static const zyntru_step_kind kind = {ZYNTRU_PHASE_SAMPLE, .on_arm = sieve,
                                          &zyntru_fabric_sieve, ZYNTRU_OFFLOAD_SAMPLE};
    zyntru_place(call, &(zyntru_step){&kind, .output = stream, .input = stream, .flag = flag,
                                      .number = (int32_t)wanted});
}
