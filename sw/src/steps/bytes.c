#include "steps/bytes.h"

#include "base/modulus.h"
#include "base/secret.h"
#include "steps/fabric/units.h"
#include "steps/placement.h"

static void copy(zyntru_call *call, const zyntru_step *step) {
    (void)call;
    memcpy(step->output.start, step->input.start, step->input.count);
}

void zyntru_copy(zyntru_call *call, zyntru_bytes target, zyntru_bytes source) {
    static const zyntru_step_kind kind = {ZYNTRU_PHASE_ENCODE, .on_arm = copy, &zyntru_fabric_copy,
                                          ZYNTRU_UNIT_GROUPS};
    zyntru_place(call, &(zyntru_step){&kind, .output = zyntru_part(target, 0, source.count),
                                      .input = source});
}

static void set_bytes(zyntru_call *call, const zyntru_step *step) {
    (void)call;
    for (unsigned i = 0; i < step->output.count; i++) {
        step->output.start[i] = (uint8_t)(step->number >> 8 * i);
    }
}

void zyntru_set_bytes(zyntru_call *call, zyntru_bytes target, uint16_t number) {
    static const zyntru_step_kind kind = {ZYNTRU_PHASE_ENCODE, .on_arm = set_bytes};
    zyntru_place(call, &(zyntru_step){&kind, .output = target, .number = number});
}

static void flag_if_different(zyntru_call *call, const zyntru_step *step) {
    (void)call;
    step->flag->mask |=
        zyntru_mask_different(step->input.start, step->more.start, step->input.count);
}

void zyntru_flag_if_different(zyntru_call *call, zyntru_flag flag, zyntru_bytes first,
                              zyntru_bytes second) {
    static const zyntru_step_kind kind = {ZYNTRU_PHASE_ENCODE, .on_arm = flag_if_different,
                                          &zyntru_fabric_compare, ZYNTRU_OFFLOAD_CODEC};
    zyntru_place(call, &(zyntru_step){&kind, .input = first, .more = second, .flag = flag});
}

static void flag_if_any_bit(zyntru_call *call, const zyntru_step *step) {
    (void)call;
    step->flag->mask |= zyntru_mask_nonzero(*step->input.start & (uint32_t)step->number);
}

void zyntru_flag_if_any_bit(zyntru_call *call, zyntru_flag flag, zyntru_bytes byte, uint8_t bits) {
    static const zyntru_step_kind kind = {ZYNTRU_PHASE_ENCODE, .on_arm = flag_if_any_bit,
                                          &zyntru_fabric_test_bits, ZYNTRU_OFFLOAD_CODEC};
    zyntru_place(call, &(zyntru_step){&kind, .input = byte, .flag = flag, .number = bits});
}

static void take_flag(zyntru_call *call, const zyntru_step *step) {
    (void)call;
    memcpy(step->output.start, &step->flag->mask, step->output.count);
}

void zyntru_fail_if(zyntru_call *call, zyntru_flag flag, zyntru_status status) {
    static const zyntru_step_kind kind = {ZYNTRU_PHASE_ENCODE, .on_arm = take_flag,
                                          &zyntru_fabric_take_flag, ZYNTRU_UNIT_GROUPS};
    zyntru_program *program = &call->program;
    program->refusal = status;
    zyntru_place(call, &(zyntru_step){
                           &kind, .flag = flag,
                           .output = zyntru_writable(&program->verdict, sizeof program->verdict)});
}

/* The source that is not chosen never touches the target, which may be the caller's buffer. */
static void choose(zyntru_call *call, const zyntru_step *step) {
    const size_t count = step->output.count;
    uint8_t *chosen = memcpy(zyntru_take(call, count), step->more.start, count);
    zyntru_replace_if(step->flag->mask, chosen, step->input.start, count);
    memcpy(step->output.start, chosen, count);
    zyntru_give_back(call, chosen);
}

void zyntru_select(zyntru_call *call, zyntru_bytes target, zyntru_flag flag, zyntru_bytes if_set,
                   zyntru_bytes if_clear) {
    static const zyntru_step_kind kind = {ZYNTRU_PHASE_ENCODE, .on_arm = choose,
                                          &zyntru_fabric_select, ZYNTRU_OFFLOAD_CODEC};
    zyntru_place(call, &(zyntru_step){&kind, .output = target, .input = if_set, .more = if_clear,
                                      .flag = flag});
}

static void save(zyntru_call *call, const zyntru_step *step) {
    (void)call;
    zyntru_write_saved(step->output.start, step->first, step->from, step->first->ring.n);
}

zyntru_bytes zyntru_save(zyntru_call *call, zyntru_bytes target, zyntru_polynomial value) {
    static const zyntru_step_kind kind = {ZYNTRU_PHASE_ENCODE, .on_arm = save};
    zyntru_place(call, &(zyntru_step){&kind, .first = value, .output = target});
    return zyntru_after(target, zyntru_saved_bytes(value));
}

zyntru_bytes zyntru_restore(zyntru_call *call, zyntru_polynomial target, zyntru_bytes source) {
    static const zyntru_step_kind kind = {.phase = ZYNTRU_PHASE_ENCODE};
    zyntru_place_decoder(call, &kind, NULL, target, source);
    return zyntru_after(source, zyntru_saved_bytes(target));
}

/* Through a copy, because the kernel needs alignment and padding that the source lacks. */
static void read_integers(zyntru_call *call, const zyntru_step *step) {
    const zyntru_ring_spec ring = step->target->ring;
    int16_t *copied = zyntru_take_polynomial(call, ring.n);
    memcpy(copied, step->input.start, ring.n * sizeof *copied);
    call->kernels->reduce(step->target->ternary ? copied : step->to, copied, ring.n, ring.q);
    if (step->target->ternary) {
        zyntru_narrow_trits(step->to, copied, ring.n);
    }
    zyntru_give_back(call, copied);
}

void zyntru_read_integers(zyntru_call *call, zyntru_polynomial target, zyntru_bytes source) {
    static const zyntru_step_kind kind = {ZYNTRU_PHASE_ENCODE, .on_arm = read_integers};
    zyntru_place(call, &(zyntru_step){&kind, target, .input = source});
}

static void write_residues(zyntru_call *call, const zyntru_step *step) {
    (void)call;
    const zyntru_ring_spec ring = step->first->ring;
    int16_t *residues = (void *)step->output.start;
    const int16_t *coefficients = step->from;
    for (size_t i = 0; i < ring.n; i++) {
        residues[i] = (int16_t)zyntru_lift(coefficients[i], ring.q);
    }
}

void zyntru_write_residues(zyntru_call *call, zyntru_bytes target, zyntru_polynomial value) {
    static const zyntru_step_kind kind = {ZYNTRU_PHASE_ENCODE, .on_arm = write_residues};
    zyntru_place(call, &(zyntru_step){&kind, .first = value, .output = target});
}
