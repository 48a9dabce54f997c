#include "steps/fabric/recorded.h"

#include "steps/fabric/engine.h"
#include "steps/fabric/packet.h"
#include "steps/placement.h"
#include "steps/sample.h"
#include "steps/sves.h"

enum { WORD_BYTES = sizeof(uint64_t) };

/* Every design has the serial unit and no packet uses it, so the recorder hides it to have its
 * packets built anew. */
static bool serves(const zyntru_device *device, zyntru_ring_spec ring, uint32_t units) {
    return ((units | ZYNTRU_UNITS_SERIAL) & ~device->units) == 0 &&
           zyntru_fabric_holds(device, ring.n) && !zyntru_engine_is_fixed(device) &&
           zyntru_engine_serves_kind(device, ring.kind, true) &&
           zyntru_engine_serves_kind(device, ring.kind, false);
}

static void fill(uint8_t *packet, const zyntru_recorded_packet *recorded,
                 const zyntru_bytes *buffers) {
    const uint64_t *words = recorded->words;
    uint64_t *to = (void *)packet;
    for (const zyntru_piece *piece = recorded->pieces;; piece++) {
        for (unsigned i = 0; i < piece->words; i++) {
            *to++ = *words++;
        }
        if (piece->count == 0) {
            return;
        }
        const uint8_t *from =
            piece->offset + (piece->buffer == ZYNTRU_DRAWN ? packet + recorded->drawn_at
                                                           : buffers[piece->buffer].start);
        if (from != (uint8_t *)to) {
            zyntru_copy_bytes(to, from, piece->count);
        }
        to += (piece->count + WORD_BYTES - 1u) / WORD_BYTES;
    }
}

static void receive(zyntru_call *call, const zyntru_recorded_packet *recorded,
                    const zyntru_bytes *buffers) {
    const uint8_t *reply = zyntru_device_replies(call->device);
    const zyntru_piece *piece = recorded->outputs;
    zyntru_packet_preload(reply, recorded->reply_bytes);
    for (const zyntru_bytes *output = buffers; !output->is_constant; output++) {
        for (size_t filled = 0; filled < output->count; filled += piece++->count) {
            const uint8_t *from =
                piece->buffer == ZYNTRU_REPLY ? reply : buffers[piece->buffer].start;
            zyntru_copy_bytes(output->start + filled, from + piece->offset, piece->count);
        }
    }
    if (recorded->refusal != ZYNTRU_OK) {
        call->program.refusal = (zyntru_status)recorded->refusal;
        call->program.verdict = reply[recorded->verdict_at];
    }
}

static void play(zyntru_call *call, const zyntru_recorded_packet *recorded,
                 const zyntru_bytes *buffers) {
    uint8_t *packet = zyntru_packet_reserve(call, recorded->packet_bytes, recorded->commands,
                                            recorded->reply_bytes);
    if (recorded->drawn_bytes > 0) {
        zyntru_draw(call, zyntru_writable(packet + recorded->drawn_at, recorded->drawn_bytes));
        zyntru_enter(call, ZYNTRU_PHASE_TRANSFER);
    }
    fill(packet, recorded, buffers);
    call->profiler.totals.products_offloaded += ZYNTRU_PROFILE ? recorded->products : 0;
    zyntru_packet_finish(call);
    receive(call, recorded, buffers);
}

bool zyntru_play(zyntru_call *call, zyntru_ring_spec ring, size_t public_key_bytes,
                 zyntru_recorded_operation operation, bool is_prepared,
                 const zyntru_bytes buffers[ZYNTRU_RECORDED_BUFFERS]) {
    for (const zyntru_recorded_set *set = zyntru_recorded_sets; set->public_key_bytes; set++) {
        if (set->public_key_bytes == public_key_bytes && serves(call->device, ring, set->units)) {
            play(call, &set->packets[operation][is_prepared], buffers);
            return true;
        }
    }
    return false;
}

/* Each attempt sends the key again, so a reset between two of them does no harm. */
static void play_until_kept(zyntru_call *call, const zyntru_recorded_packet *recorded,
                            const zyntru_bytes *buffers) {
    bool is_kept = false;
    for (int salts = 0; salts < ZYNTRU_EES_MAX_SALTS && !is_kept && !zyntru_has_failed(call);
         salts++) {
        zyntru_packet_rewind(call);
        play(call, recorded, buffers);
        is_kept = !zyntru_has_failed(call) && !zyntru_declassify(call->program.verdict);
    }
    zyntru_forget_verdict(call);
    if (!is_kept) {
        zyntru_fail(call, (zyntru_status)recorded->refusal);
    }
}

bool zyntru_play_pke(zyntru_call *call, zyntru_ring_spec ring, size_t secret_key_bytes,
                     zyntru_recorded_pke_operation operation,
                     const zyntru_bytes buffers[ZYNTRU_RECORDED_BUFFERS]) {
    for (const zyntru_recorded_pke *set = zyntru_recorded_pkes; set->secret_key_bytes; set++) {
        if (set->secret_key_bytes == secret_key_bytes && serves(call->device, ring, set->units)) {
            (operation == ZYNTRU_ENCRYPT ? play_until_kept : play)(call, &set->packets[operation],
                                                                   buffers);
            return true;
        }
    }
    return false;
}
