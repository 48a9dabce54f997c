/* Chooses the side that runs each step, and moves its operands there.
 *
 * Neighbouring steps for the fabric form a job, which starts when a step for the ARM follows them.
 * The ARM waits for the job only at the first step that reads one of its results. So a scheme
 * overlaps the two sides by writing independent work between a product and its use.
 *
 * A job brings back the caller's outputs, and whatever none of its later steps read. If the ARM
 * does the packing, it also brings back all trits, which are small. Anything else takes a job of
 * its own if the ARM needs it after all. Every choice depends on the program, the offloaded groups
 * and the device's abilities, and never on data. */
#ifndef ZYNTRU_STEPS_PLACEMENT_H
#define ZYNTRU_STEPS_PLACEMENT_H

#include "steps/fabric/packet.h"

/* Forgets every value. */
static inline void zyntru_begin_program(zyntru_call *call) {
    call->program.value_count = call->program.slots_used = 0;
    call->program.coming_back = call->program.brought_back = 0;
    call->program.job_has_product = false;
    call->program.refusal = ZYNTRU_OK;
    call->program.regions.count = call->program.regions.top = 0;
    call->program.background.busy_units = call->program.background.awaited = 0;
    call->program.background.flag = NULL;
    call->program.background.digest = ZYNTRU_NO_BYTES;
    call->packet = (zyntru_packet){0};
}

static inline void zyntru_forget_verdict(zyntru_call *call) {
    call->program.refusal = ZYNTRU_OK;
    call->program.verdict = 0;
}

void zyntru_finish_last_job(zyntru_call *call);
void zyntru_heed_verdict(zyntru_call *call);

/* Waits for the last job, so that its faults are seen and its outputs are in place. */
static inline void zyntru_finish_program(zyntru_call *call) {
    if (call->packet.commands) {
        zyntru_finish_last_job(call);
    }
    if (call->program.refusal != ZYNTRU_OK) {
        zyntru_heed_verdict(call);
    }
}

/* The same, and then begins another, in the arena from `working_memory` on. */
static inline void zyntru_restart_program(zyntru_call *call, const void *working_memory) {
    zyntru_finish_program(call);
    zyntru_begin_program(call);
    zyntru_give_back(call, working_memory);
}

/* Takes the lease now, if the fabric will probably work in this ring. */
void zyntru_lease_early(zyntru_call *call, zyntru_ring_spec ring);

/* A step that fills its target from bytes, and whose kind has no function for the ARM. With a null
 * decoder the bytes are as zyntru_save left them, and the target may be trits. */
void zyntru_place_decoder(zyntru_call *call, const zyntru_step_kind *kind, zyntru_decoder *decoder,
                          zyntru_value *target, zyntru_bytes source);

/* Whether the fabric would take the step. */
bool zyntru_fabric_would_accept(const zyntru_call *call, const zyntru_step *step);

/* The same, but the fabric does take it. If not, the ARM can use the step's bytes and its flag. */
bool zyntru_fabric_accepts(zyntru_call *call, zyntru_step *step);

/* The other parts of zyntru_place. */
void zyntru_bring_bytes_to_arm(zyntru_call *call, const zyntru_step *step);
void zyntru_bring_to_arm(zyntru_call *call, zyntru_value *first, zyntru_value *second);
void *zyntru_overwrite_on_arm(zyntru_call *call, zyntru_value *target);

/* Only a step's kind knows which operands it has. The static analyser would take any of them to be
 * null, so it is shown each function for the ARM by itself. */
#ifdef __clang_analyzer__
void zyntru_run_on_arm(const zyntru_step_kind *kind, zyntru_call *call, const zyntru_step *step);
#else
#define zyntru_run_on_arm(kind, call, step) (kind)->on_arm(call, step)
#endif

/* zyntru_place for a step without bytes. It is not inline, so that such steps share its code. */
void zyntru_place_on_values(zyntru_call *call, const zyntru_step_kind *kind, zyntru_value *target,
                            zyntru_value *first, zyntru_value *second, int32_t number,
                            zyntru_flag flag);

/* Inline, because a step's kind is a constant: most of this folds away, and so does the step's
 * structure. */
static inline __attribute__((always_inline)) void zyntru_place(zyntru_call *call,
                                                               zyntru_step *step) {
    const zyntru_step_kind *kind = step->kind;
    zyntru_value *first = step->first, *second = step->second;
    if (call->offload & (kind->groups | ZYNTRU_UNIT_GROUPS)) {
        /* A copy, so that only this branch needs the step in memory. Naming every member spares a
         * call of memset. */
        zyntru_step offered = {kind,
                               step->target,
                               first,
                               second,
                               step->output,
                               step->input,
                               step->more,
                               step->flag,
                               step->number,
                               step->parameters,
                               NULL,
                               NULL,
                               NULL,
                               0,
                               0};
        if (zyntru_fabric_accepts(call, &offered)) {
            return;
        }
    }
    if (call->program.job_has_product || (first && !first->contents) ||
        (second && !second->contents)) {
        zyntru_bring_to_arm(call, first, second);
    }
    step->from = first ? first->contents : NULL;
    step->with = second ? second->contents : NULL;
    zyntru_enter(call, kind->phase);
    step->to = step->target ? zyntru_overwrite_on_arm(call, step->target) : NULL;
    zyntru_run_on_arm(kind, call, step);
}

#endif
