/* Steps that move and choose bytes, and that keep polynomials in them. Two ranges of a step have
 * the same length unless it says otherwise. */
#ifndef ZYNTRU_STEPS_BYTES_H
#define ZYNTRU_STEPS_BYTES_H

#include "steps/values.h"

void zyntru_copy(zyntru_call *call, zyntru_bytes target, zyntru_bytes source);

/* Fills one or two bytes with the number, its low byte first. */
void zyntru_set_bytes(zyntru_call *call, zyntru_bytes target, uint16_t number);

void zyntru_flag_if_different(zyntru_call *call, zyntru_flag flag, zyntru_bytes first,
                              zyntru_bytes second);

/* Sets the flag if the one byte has any of these bits. */
void zyntru_flag_if_any_bit(zyntru_call *call, zyntru_flag flag, zyntru_bytes byte, uint8_t bits);

/* Makes the call end in this status if the flag is set, which thereby becomes public. The later
 * steps still run, so no job waits for the verdict. A call has one such step, and it spends the
 * flag. */
void zyntru_fail_if(zyntru_call *call, zyntru_flag flag, zyntru_status status);

/* The target is either `if_clear` itself, or apart from both sources. */
void zyntru_select(zyntru_call *call, zyntru_bytes target, zyntru_flag flag, zyntru_bytes if_set,
                   zyntru_bytes if_clear);

/* A value in the form that is quickest to restore: two bytes for each coefficient, or eight for
 * each 32 trits or part of 32. Both use the start of the range, and return the rest. */
zyntru_bytes zyntru_save(zyntru_call *call, zyntru_bytes target, zyntru_polynomial value);
zyntru_bytes zyntru_restore(zyntru_call *call, zyntru_polynomial target, zyntru_bytes source);

/* From n 16-bit integers of any value, and to n in [0, q). */
void zyntru_read_integers(zyntru_call *call, zyntru_polynomial target, zyntru_bytes source);
void zyntru_write_residues(zyntru_call *call, zyntru_bytes target, zyntru_polynomial value);

#endif
