#include "steps/placement.h"

#include "kernels/codec/two_bits.h"
#include "steps/fabric/background.h"
#include "steps/fabric/engine.h"
#include "steps/slots.h"

/* Takes one value out of a set that is not empty. */
static zyntru_value *pop(zyntru_call *call, uint32_t *set) {
    zyntru_value *value = &call->program.values[__builtin_ctz(*set)];
    *set &= *set - 1;
    return value;
}

_Static_assert(ZYNTRU_REPLY_ROOM >= 3 * ZYNTRU_MAX_N * sizeof(int16_t),
               "a step's two operands always find room once the replies are reused");

static uint32_t bit_of(const zyntru_value *value) {
    return value ? value->bit : 0;
}

/* Lets the next replies overwrite the earlier ones. Their values are still in their slots. */
static void reuse_replies(zyntru_call *call) {
    while (call->program.brought_back) {
        zyntru_value *value = pop(call, &call->program.brought_back);
        value->reply = NULL;
        if (value->contents != value->memory) {
            value->contents = NULL;
        }
    }
    zyntru_packet_rewind(call);
}

/* Replies that are still wanted stay, if that leaves room for the new ones. Otherwise reusing their
 * memory leaves less to erase. */
static bool keeps_replies(zyntru_call *call, uint32_t operands) {
    bool is_wanted = call->program.brought_back & operands;
    for (uint32_t set = call->program.brought_back; set;) {
        is_wanted |= pop(call, &set)->reply != NULL;
    }
    size_t coming_bytes = zyntru_uses_units(call) ? zyntru_region_reply_bytes(call) : 0;
    for (uint32_t set = is_wanted ? call->program.coming_back | operands : 0; set;) {
        coming_bytes += zyntru_packet_longest_reply(pop(call, &set)->ring.n);
    }
    return is_wanted && zyntru_packet_has_room_for_replies(call, coming_bytes);
}

static uint32_t if_only_in_its_slot(const zyntru_value *value) {
    const bool is_elsewhere = !value || value->contents || value->reply || value->source;
    return is_elsewhere || !value->in_slot ? 0 : value->bit;
}

static void finish_job(zyntru_call *call) {
    zyntru_packet_finish(call);
    if (call->program.regions.count > 0) {
        zyntru_receive_regions(call);
    }
}

static void finish_running_job(zyntru_call *call) {
    if (call->packet.running) {
        finish_job(call);
    }
}

void zyntru_finish_last_job(zyntru_call *call) {
    if (zyntru_uses_units(call) && !call->packet.running) {
        reuse_replies(call);
        zyntru_return_results(call, true);
        call->packet.is_only_job = !call->packet.marked;
    }
    finish_job(call);
}

void zyntru_heed_verdict(zyntru_call *call) {
    if (!zyntru_has_failed(call) && zyntru_declassify(call->program.verdict)) {
        zyntru_fail(call, call->program.refusal);
    }
    zyntru_forget_verdict(call);
}

/* The ARM is about to read `first` and `second`, which may be null. */
static void start_job(zyntru_call *call, zyntru_value *first, zyntru_value *second) {
    zyntru_program *program = &call->program;
    finish_running_job(call);
    if (call->packet.reply_end && !keeps_replies(call, bit_of(first) | bit_of(second))) {
        reuse_replies(call);
    }
    if (zyntru_uses_units(call)) {
        zyntru_return_results(call, false);
    }
    /* The operands go first. Any other that finds no room stays in its slot. */
    uint32_t operands = if_only_in_its_slot(first) | if_only_in_its_slot(second);
    uint32_t others = program->coming_back & ~operands;
    program->coming_back = 0;
    while (operands | others) {
        zyntru_value *value = pop(call, operands ? &operands : &others);
        if (zyntru_packet_has_room_for_replies(call, zyntru_packet_longest_reply(value->ring.n))) {
            value->reply = value->ternary
                               ? zyntru_packet_store_trits(call, value->slot, value->length)
                               : zyntru_packet_store(call, value->slot, value->ring);
            program->brought_back |= value->bit;
        }
    }
    zyntru_packet_start(call);
    program->job_has_product = false;
}

/* Writes the value as a packet holds it. */
static void make_from_source(zyntru_call *call, const zyntru_value *value, void *to) {
    if (value->decoder) {
        zyntru_enter(call, ZYNTRU_PHASE_ENCODE);
        value->decoder(call, to, value->source, value->ring);
    } else {
        memcpy(to, value->source, zyntru_saved_bytes(value));
    }
}

/* The ARM reads a polynomial where the reply leaves it. */
static void make_readable(zyntru_call *call, zyntru_value *value) {
    const void *reply = value->reply, *packed = reply ? reply : value->source;
    if (zyntru_packet_is_due(call, reply)) {
        finish_job(call);
    }
    value->reply = NULL;
    value->contents = reply && !value->ternary ? reply : zyntru_memory_of(call, value);
    if (packed && value->ternary) {
        zyntru_enter(call, reply ? ZYNTRU_PHASE_TRANSFER : ZYNTRU_PHASE_ENCODE);
        zyntru_unpack_two_bits(value->memory, packed, zyntru_two_bit_bytes(value->length), 0);
    } else if (reply) {
        zyntru_packet_preload(reply, zyntru_saved_bytes(value));
    } else if (value->source) {
        make_from_source(call, value, value->memory);
    }
}

void zyntru_bring_to_arm(zyntru_call *call, zyntru_value *first, zyntru_value *second) {
    /* It takes a second job only if bytes have filled the first one's reply. */
    while (call->program.job_has_product || if_only_in_its_slot(first) ||
           if_only_in_its_slot(second)) {
        start_job(call, first, second);
    }
    if (first && !first->contents) {
        make_readable(call, first);
    }
    if (second && !second->contents) {
        make_readable(call, second);
    }
}

void zyntru_bring_bytes_to_arm(zyntru_call *call, const zyntru_step *step) {
    unsigned distance = zyntru_ask_for_bytes(call, step->input) |
                        zyntru_ask_for_bytes(call, step->more) |
                        zyntru_ask_for_bytes(call, step->output);
    if (step->flag) {
        distance |= step->flag == call->program.background.flag
                        ? ZYNTRU_IN_FABRIC
                        : zyntru_ask_for_bytes(call, zyntru_bytes_of_flag(step->flag));
    }
    if (zyntru_uses_digest(call, step) || (distance & ZYNTRU_IN_FABRIC)) {
        start_job(call, step->first, step->second);
        distance = ZYNTRU_ON_ITS_WAY;
    }
    if (distance != ZYNTRU_AT_HAND) {
        finish_job(call);
    }
}

static void forget_on_both_sides(zyntru_call *call, zyntru_value *value) {
    zyntru_forget_contents(value);
    call->program.coming_back &= ~value->bit;
}

void *zyntru_overwrite_on_arm(zyntru_call *call, zyntru_value *target) {
    forget_on_both_sides(call, target);
    target->contents = zyntru_memory_of(call, target);
    return target->memory;
}

/* While the fabric works, the ARM's time is free, so then a decoder does not wait. */
void zyntru_place_decoder(zyntru_call *call, const zyntru_step_kind *kind, zyntru_decoder *decoder,
                          zyntru_value *target, zyntru_bytes source) {
    if (zyntru_uses_units(call) &&
        zyntru_fabric_accepts(call, &(zyntru_step){kind, target, .input = source})) {
        return;
    }
    forget_on_both_sides(call, target);
    target->decoder = decoder;
    target->source = source.start;
    const bool time_is_free = call->program.job_has_product || call->packet.running;
    if (!source.is_constant || (decoder && time_is_free)) {
        zyntru_bring_to_arm(call, target, NULL);
        target->source = NULL;
    }
}

/* The one scheme in the negacyclic ring is ML-KEM, which has no use for the multiplier. */
void zyntru_lease_early(zyntru_call *call, zyntru_ring_spec ring) {
    const uint32_t useful =
        ZYNTRU_UNITS_TRANSFORM | (zyntru_uses_units(call) ? ZYNTRU_UNITS_COPIER : 0);
    if (call->offload && zyntru_fabric_holds(call->device, ring.n) &&
        (ring.kind != ZYNTRU_NEGACYCLIC || (call->device->units & useful))) {
        zyntru_packet_open(call);
    }
}

static void load(zyntru_call *call, zyntru_value *value) {
    zyntru_assign_slot(call, value);
    value->in_slot = true;
    void *to = value->ternary ? zyntru_packet_load_trits(call, value->slot, value->length)
                              : zyntru_packet_load(call, value->slot, value->ring);
    if (value->contents) {
        zyntru_write_saved(to, value, value->contents, value->length);
    } else {
        make_from_source(call, value, to);
    }
}

static bool packs(const zyntru_call *call) {
    return (call->offload & ZYNTRU_OFFLOAD_CODEC) &&
           (call->device->units & (ZYNTRU_UNITS_PACKER | ZYNTRU_UNITS_CONVERTER));
}

/* A result that the fabric goes on with was probably not meant for the ARM. */
static inline void bring_to_fabric(zyntru_call *call, zyntru_value *value) {
    if (value) {
        if (!value->in_slot) {
            load(call, value);
        }
        call->program.coming_back &= value->ternary && !packs(call) ? UINT32_MAX : ~value->bit;
        value->reply = NULL;
    }
}

static inline zyntru_offer offer_for(const zyntru_call *call, const zyntru_step *step) {
    const zyntru_fabric_side *fabric = step->kind->in_fabric;
    if (!(call->offload & step->kind->groups)) {
        return ZYNTRU_NEEDLESS;
    }
    return (fabric->units & ~call->device->units) || zyntru_step_bytes(step) > ZYNTRU_REGION_ROOM
               ? ZYNTRU_DECLINED
               : fabric->offer(call, step);
}

bool zyntru_fabric_would_accept(const zyntru_call *call, const zyntru_step *step) {
    return offer_for(call, step) >= ZYNTRU_BRIEF;
}

/* Takes what the step uses from the background, and finds its bytes and its flag. If they are in a
 * state that the fabric cannot use, the ARM receives everything, and sends what is needed anew. */
static void gather_from_units(zyntru_call *call, zyntru_step *step) {
    const zyntru_background *background = &call->program.background;
    const uint32_t values = bit_of(step->target) | bit_of(step->first) | bit_of(step->second);
    if (background->awaited & values) {
        zyntru_take_values(call, values);
    }
    const bool has_bytes = zyntru_step_bytes(step) > 0;
    if (has_bytes && zyntru_uses_digest(call, step)) {
        zyntru_free_hash(call, ZYNTRU_IN_TURN);
    }
    const bool flag_is_taken = step->flag && background->flag && background->flag != step->flag;
    while ((flag_is_taken && background->flag) || (has_bytes && !zyntru_find_regions(call, step))) {
        zyntru_ask_for_all_bytes(call);
        start_job(call, NULL, NULL);
        finish_job(call);
    }
    if (step->flag) {
        zyntru_send_flag(call, step->flag);
    }
}

/* Gives a step that works alone the slots and the replies' memory that it needs. */
static void make_room(zyntru_call *call, const zyntru_step *step) {
    for (zyntru_value *value;
         (value = zyntru_value_in_the_way(call, step, ZYNTRU_SLOTS_OF_A_STEP_ALONE));) {
        zyntru_bring_to_arm(call, value, NULL);
        if (value->contents != value->memory) {
            value->contents =
                memcpy(zyntru_memory_of(call, value), value->contents, zyntru_saved_bytes(value));
        }
        finish_running_job(call);
    }
    reuse_replies(call);
}

bool zyntru_fabric_accepts(zyntru_call *call, zyntru_step *step) {
    const zyntru_offer offer = offer_for(call, step);
    if (offer < ZYNTRU_BRIEF) {
        if (zyntru_uses_units(call)) {
            if (offer == ZYNTRU_DECLINED && step->kind->groups != ZYNTRU_OFFLOAD_PRODUCTS) {
                zyntru_profiler_count(&call->profiler.totals.steps_declined);
            }
            zyntru_bring_bytes_to_arm(call, step);
        }
        return false;
    }
    if (offer == ZYNTRU_LENGTHY && call->packet.commands && !call->packet.running) {
        start_job(call, NULL, NULL);
    }
    zyntru_packet_open(call);
    finish_running_job(call);
    if (offer == ZYNTRU_ALONE) {
        make_room(call, step);
    }
    if (zyntru_uses_units(call)) {
        gather_from_units(call, step);
    }
    bring_to_fabric(call, step->first);
    bring_to_fabric(call, step->second);
    zyntru_value *target = step->target;
    if (target) {
        zyntru_assign_slot(call, target);
    }
    step->kind->in_fabric->append(call, step);
    /* With every group offloaded, the ARM has only random bytes to draw, which is worth no job. */
    call->program.job_has_product |=
        offer == ZYNTRU_BACKGROUND ? call->offload != ZYNTRU_OFFLOAD_ALL : offer != ZYNTRU_BRIEF;
    if (target) {
        zyntru_forget_contents(target);
        target->in_slot = true;
        call->program.coming_back |= target->bit;
        call->packet.written |= target->bit;
    }
    return true;
}

/* Naming every member spares a call of memset. */
void zyntru_place_on_values(zyntru_call *call, const zyntru_step_kind *kind, zyntru_value *target,
                            zyntru_value *first, zyntru_value *second, int32_t number,
                            zyntru_flag flag) {
    const zyntru_bytes none = ZYNTRU_NO_BYTES;
    zyntru_place(call, &(zyntru_step){kind, target, first, second, none, none, none, flag, number,
                                      NULL, NULL, NULL, NULL, 0, 0});
}
