/* The fabric's side of the steps in steps/ring.h. */
#ifndef ZYNTRU_STEPS_FABRIC_RING_H
#define ZYNTRU_STEPS_FABRIC_RING_H

#include "steps/step.h"

extern const zyntru_fabric_side zyntru_fabric_product, zyntru_fabric_sum, zyntru_fabric_difference,
    zyntru_fabric_complement, zyntru_fabric_residue, zyntru_fabric_residue_mod_phi,
    zyntru_fabric_one, zyntru_fabric_triple, zyntru_fabric_triple_difference, zyntru_fabric_inverse;

/* A product of slots, which the engine serves. */
void zyntru_append_product(zyntru_call *call, unsigned target, unsigned first, unsigned second,
                           zyntru_ring_spec ring, bool ternary, size_t weight);

/* For steps/ntt.h. */
extern const zyntru_fabric_side zyntru_fabric_ntt, zyntru_fabric_inverse_ntt,
    zyntru_fabric_inner_product, zyntru_fabric_vector_sum, zyntru_fabric_vector_difference;

/* For steps/sves.h. */
extern const zyntru_fabric_side zyntru_fabric_signed_sum, zyntru_fabric_unblind;

#endif
