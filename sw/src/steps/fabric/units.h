/* The fabric's side of the steps that hash, sample, pack, check and invert. docs/units.md describes
 * their units. */
#ifndef ZYNTRU_STEPS_FABRIC_UNITS_H
#define ZYNTRU_STEPS_FABRIC_UNITS_H

#include <zyntru/interface.h>

#include "steps/step.h"

/* For steps/bytes.h and steps/hash.h. */
extern const zyntru_fabric_side zyntru_fabric_copy, zyntru_fabric_compare, zyntru_fabric_select,
    zyntru_fabric_test_bits, zyntru_fabric_take_flag, zyntru_fabric_sha3, zyntru_fabric_sha3_512,
    zyntru_fabric_shake, zyntru_fabric_sha512;

/* For steps/sample.h. */
extern const zyntru_fabric_side zyntru_fabric_ternary, zyntru_fabric_ternary_plus,
    zyntru_fabric_fixed_type, zyntru_fabric_small, zyntru_fabric_short;

/* For steps/ntru_codec.h. */
extern const zyntru_fabric_side zyntru_fabric_pack_base3, zyntru_fabric_unpack_base3,
    zyntru_fabric_pack, zyntru_fabric_unpack_mod_phi, zyntru_fabric_unpack_sum_zero,
    zyntru_fabric_lift, zyntru_fabric_test_type, zyntru_fabric_narrow;

/* For steps/sntrup_codec.h. */
extern const zyntru_fabric_side zyntru_fabric_encode_small, zyntru_fabric_decode_small,
    zyntru_fabric_encode, zyntru_fabric_encode_rounded, zyntru_fabric_decode,
    zyntru_fabric_decode_tripled, zyntru_fabric_force_weight;

/* For steps/expand.h and steps/mlkem_codec.h. */
extern const zyntru_fabric_side zyntru_fabric_matrix_row, zyntru_fabric_matrix_column,
    zyntru_fabric_noise_2, zyntru_fabric_noise_3, zyntru_fabric_compress, zyntru_fabric_decompress;

/* For steps/sves.h. A step's `number` is its command's argument. */
extern const zyntru_fabric_side zyntru_fabric_join, zyntru_fabric_expand_seed,
    zyntru_fabric_expand_spliced, zyntru_fabric_sieve, zyntru_fabric_repair_padding,
    zyntru_fabric_scatter, zyntru_fabric_scatter_distinct, zyntru_fabric_unpack_msb,
    zyntru_fabric_unpack_msb_once, zyntru_fabric_bits_to_trits, zyntru_fabric_pack_msb,
    zyntru_fabric_pack_mod_4, zyntru_fabric_trits_to_bits, zyntru_fabric_test_balance,
    zyntru_fabric_test_equal;

/* All that NTRUEncrypt's encryption and decryption use. */
enum {
    ZYNTRU_SVES_UNITS = ZYNTRU_UNITS_COPIER | ZYNTRU_UNITS_UNPACKER | ZYNTRU_UNITS_SHA32 |
    ZYNTRU_UNITS_INDEXER | ZYNTRU_UNITS_FILTER | ZYNTRU_UNITS_CONVERTER | ZYNTRU_UNITS_JUDGE
};

/* The indexer's argument, for so many 1s and as many -1s, and indices of so many bits. */
static inline int32_t zyntru_index_list(uint16_t ones, unsigned bits) {
    return 16 * ones + (int32_t)bits;
}

/* For steps/ring.h. */
extern const zyntru_fabric_side zyntru_fabric_test_zero, zyntru_fabric_trit_inverter,
    zyntru_fabric_inverter;

#endif
