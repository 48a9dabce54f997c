/* The steps between NTRUEncrypt's bytes and its polynomials. */
#include "base/secret.h"
#include "steps/fabric/units.h"
#include "steps/placement.h"
#include "steps/sves.h"
#include "steps/sves/formats.h"
#include "steps/sves/indices.h"

bool zyntru_sves_has_units(const zyntru_call *call) {
    return call->device && (ZYNTRU_SVES_UNITS & ~call->device->units) == 0;
}

static void join(zyntru_call *call, const zyntru_step *step) {
    (void)call;
    memcpy(step->output.start, step->input.start, step->input.count);
    zyntru_copy_bytes(step->output.start + step->input.count, step->more.start, step->more.count);
}

void zyntru_sves_join(zyntru_call *call, zyntru_bytes target, zyntru_bytes salt,
                      zyntru_bytes block) {
    static const zyntru_step_kind kind = {ZYNTRU_PHASE_ENCODE, .on_arm = join, &zyntru_fabric_join,
                                          ZYNTRU_OFFLOAD_CODEC};
    zyntru_place(call, &(zyntru_step){&kind, .output = target, .input = salt, .more = block});
}

static void repair_padding(zyntru_call *call, const zyntru_step *step) {
    (void)call;
    const zyntru_pke *pke = step->parameters;
    uint8_t *length = step->output.start + pke->salt_bytes, *message = length + 1;
    const uint32_t too_long = zyntru_mask_negative(pke->max_message_bytes - *length);
    *length &= (uint8_t)~too_long;
    const int16_t end = (int16_t)zyntru_opaque(*length);
    const int16_t room = (int16_t)(step->output.count - pke->salt_bytes - 1);
    uint8_t stray = 0;
    for (int16_t i = 0; i < room; i++) {
        const uint8_t inside = (uint8_t)((int16_t)(i - end) >> 15);
        stray |= message[i] & (uint8_t)~inside;
        message[i] &= inside;
    }
    step->flag->mask |= too_long | zyntru_mask_nonzero(stray);
}

void zyntru_sves_repair_padding(zyntru_call *call, const zyntru_pke *pke, zyntru_bytes padded,
                                zyntru_flag flag) {
    static const zyntru_step_kind kind = {ZYNTRU_PHASE_ENCODE, .on_arm = repair_padding,
                                          &zyntru_fabric_repair_padding, ZYNTRU_OFFLOAD_CODEC};
    zyntru_place(call, &(zyntru_step){&kind, .output = padded, .input = padded, .flag = flag,
                                      .number = 256 * pke->max_message_bytes + pke->salt_bytes,
                                      .parameters = pke});
}

static void bits_to_trits(zyntru_call *call, const zyntru_step *step) {
    const size_t n = step->target->ring.n;
    uint8_t *padded = zyntru_take_zeros(call, 3 * zyntru_ees_trit_groups(n));
    zyntru_copy_bytes(padded, step->input.start, step->input.count);
    zyntru_ees_bits_to_trits(step->to, padded, n);
    zyntru_pad_trits(step->to, n);
    zyntru_give_back(call, padded);
}

void zyntru_sves_bits_to_trits(zyntru_call *call, zyntru_trits target, zyntru_bytes padded) {
    static const zyntru_step_kind kind = {ZYNTRU_PHASE_ENCODE, .on_arm = bits_to_trits,
                                          &zyntru_fabric_bits_to_trits, ZYNTRU_OFFLOAD_CODEC};
    zyntru_place(call, &(zyntru_step){&kind, target, .input = padded});
}

static void trits_to_bits(zyntru_call *call, const zyntru_step *step) {
    (void)call;
    step->flag->mask |=
        zyntru_ees_trits_to_bits(step->output.start, step->from, step->first->ring.n);
}

void zyntru_sves_trits_to_bits(zyntru_call *call, zyntru_bytes padded, zyntru_flag flag,
                               zyntru_trits trits) {
    static const zyntru_step_kind kind = {ZYNTRU_PHASE_ENCODE, .on_arm = trits_to_bits,
                                          &zyntru_fabric_trits_to_bits, ZYNTRU_OFFLOAD_CODEC};
    zyntru_place(call, &(zyntru_step){&kind, .first = trits, .output = padded, .flag = flag});
}

static void pack(zyntru_call *call, const zyntru_step *step) {
    zyntru_ees_pack(call, step->output.start, step->from, step->first->ring.n,
                    ZYNTRU_EES_MODULUS_BITS);
}

static const zyntru_step_kind pack_kind = {ZYNTRU_PHASE_ENCODE, .on_arm = pack,
                                           &zyntru_fabric_pack_msb, ZYNTRU_OFFLOAD_CODEC};

void zyntru_sves_pack(zyntru_call *call, zyntru_bytes target, zyntru_polynomial polynomial) {
    zyntru_place(call, &(zyntru_step){&pack_kind, .first = polynomial, .output = target});
}

bool zyntru_sves_packs_in_fabric(const zyntru_call *call, zyntru_polynomial polynomial) {
    return zyntru_uses_units(call) &&
           zyntru_fabric_would_accept(call, &(zyntru_step){&pack_kind, .first = polynomial});
}

static void pack_mod_4(zyntru_call *call, const zyntru_step *step) {
    (void)call;
    uint8_t *restrict bytes = step->output.start;
    const int16_t *restrict values = step->from;
    const size_t n = step->first->ring.n;
    bytes[(n - 1) / 4] = 0;
    for (size_t i = 0; i < n / 4; i++) {
        const int16_t *four = values + 4 * i;
        bytes[i] =
            (uint8_t)((four[0] & 3) << 6 | (four[1] & 3) << 4 | (four[2] & 3) << 2 | (four[3] & 3));
    }
    for (size_t i = n & ~(size_t)3; i < n; i++) {
        bytes[n / 4] |= (uint8_t)((values[i] & 3) << (6 - 2 * (i % 4)));
    }
}

void zyntru_sves_pack_mod_4(zyntru_call *call, zyntru_bytes target, zyntru_polynomial polynomial) {
    static const zyntru_step_kind kind = {ZYNTRU_PHASE_ENCODE, .on_arm = pack_mod_4,
                                          &zyntru_fabric_pack_mod_4, ZYNTRU_OFFLOAD_CODEC};
    zyntru_place(call, &(zyntru_step){&kind, .first = polynomial, .output = target});
}

static void unpack(zyntru_call *call, const zyntru_step *step) {
    zyntru_ees_unpack(call, step->to, step->input.start, step->target->ring.n,
                      ZYNTRU_EES_MODULUS_BITS);
}

void zyntru_sves_unpack(zyntru_call *call, zyntru_polynomial target, zyntru_bytes source) {
    static const zyntru_step_kind kind = {ZYNTRU_PHASE_ENCODE, .on_arm = unpack,
                                          &zyntru_fabric_unpack_msb, ZYNTRU_OFFLOAD_CODEC};
    zyntru_place(call, &(zyntru_step){&kind, target, .input = source});
}

void zyntru_sves_unpack_key(zyntru_call *call, zyntru_polynomial target, zyntru_bytes source) {
    static const zyntru_step_kind kind = {ZYNTRU_PHASE_ENCODE, .on_arm = unpack,
                                          &zyntru_fabric_unpack_msb_once, ZYNTRU_OFFLOAD_CODEC};
    zyntru_place(call, &(zyntru_step){&kind, target, .input = source});
}

static void pack_indices(zyntru_call *call, const zyntru_step *step) {
    const zyntru_pke *pke = step->parameters;
    const int8_t *trits = step->from;
    const size_t n = pke->n;
    int32_t *keys = zyntru_take(call, zyntru_padded(n) * sizeof *keys);
    for (size_t i = 0; i < n; i++) {
        /* Sorts the 1s first, then the -1s, then the 0s. */
        keys[i] = ((trits[i] - 1) & 3) << 16 | (int32_t)i;
    }
    call->kernels->sort(&call->arena, keys, n);
    int16_t *indices = zyntru_take_polynomial(call, 2u * pke->ones);
    for (size_t i = 0; i < 2u * pke->ones; i++) {
        indices[i] = (int16_t)(keys[i] & 0xFFF);
    }
    zyntru_ees_pack(call, step->output.start, indices, 2u * pke->ones, zyntru_ees_index_bits(pke));
    zyntru_give_back(call, keys);
}

void zyntru_sves_pack_indices(zyntru_call *call, const zyntru_pke *pke, zyntru_bytes target,
                              zyntru_trits trits) {
    static const zyntru_step_kind kind = {ZYNTRU_PHASE_ENCODE, .on_arm = pack_indices};
    zyntru_place(call, &(zyntru_step){&kind, .first = trits, .output = target, .parameters = pke});
}

static void unpack_indices(zyntru_call *call, const zyntru_step *step) {
    const zyntru_pke *pke = step->parameters;
    const size_t count = 2u * pke->ones;
    const unsigned bits = zyntru_ees_index_bits(pke);
    int16_t *fields = zyntru_take_polynomial(call, count);
    zyntru_ees_unpack(call, fields, step->input.start, count, bits);
    for (size_t i = 0; i < count; i++) {
        fields[i] = (int16_t)(fields[i] & ((1 << bits) - 1));
    }
    zyntru_ees_scatter(call, step->to, pke->n, (const uint16_t *)fields, pke->ones);
    zyntru_give_back(call, fields);
}

void zyntru_sves_unpack_indices(zyntru_call *call, const zyntru_pke *pke, zyntru_trits target,
                                zyntru_bytes source) {
    static const zyntru_step_kind kind = {ZYNTRU_PHASE_ENCODE, .on_arm = unpack_indices,
                                          &zyntru_fabric_scatter, ZYNTRU_OFFLOAD_CODEC};
    zyntru_place(call,
                 &(zyntru_step){&kind, target, .input = source,
                                .number = zyntru_index_list(pke->ones, zyntru_ees_index_bits(pke)),
                                .parameters = pke});
}
