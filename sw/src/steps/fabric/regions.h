/* Which bytes lie in the fabric's byte memory, and their ways there and back.
 *
 * The ARM's bytes travel inside the command that reads them, and are sent again for the next such
 * command. What a command writes becomes a region, which lasts until the ARM has received it. */
#ifndef ZYNTRU_STEPS_FABRIC_REGIONS_H
#define ZYNTRU_STEPS_FABRIC_REGIONS_H

#include "steps/fabric/packet.h"

/* So much of the byte memory is used. It all fits a reply, with each region's padding. */
enum { ZYNTRU_REGION_ROOM = ZYNTRU_REPLY_ROOM - ZYNTRU_MAX_REGIONS * sizeof(uint64_t) };

/* What a job may bring back, at most. */
static inline size_t zyntru_region_reply_bytes(const zyntru_call *call) {
    const zyntru_regions *regions = &call->program.regions;
    return regions->top + call->program.background.digest.count +
           (regions->count + 2u) * sizeof(uint64_t);
}

/* Gives a step for the fabric the addresses of its inputs, and forgets what its output replaces.
 * It fails if memory is short, or if a range lies partly on each side. It never does once the ARM
 * has received everything. */
bool zyntru_find_regions(zyntru_call *call, zyntru_step *step);

/* Notes that the fabric gets a copy of constant bytes, and returns its address. */
unsigned zyntru_keep_copy(zyntru_call *call, zyntru_bytes bytes);

/* Sends bytes that are at ZYNTRU_OUTSIDE for one use, and returns their address in either case. */
unsigned zyntru_send_bytes(zyntru_call *call, zyntru_bytes bytes, unsigned address,
                           zyntru_turn turn);

/* The same, but constant bytes stay for the next use. */
unsigned zyntru_send_and_keep(zyntru_call *call, zyntru_bytes bytes, unsigned address);

/* Adds a command that writes `output`. Its RANGES lack only TO. */
void zyntru_write_region(zyntru_call *call, uint64_t command, uint64_t ranges, zyntru_bytes output,
                         zyntru_turn turn);

/* The same for a command that turns `input`, which is at `from`, into as many bytes. */
void zyntru_rewrite_region(zyntru_call *call, uint64_t command, unsigned from, zyntru_bytes input,
                           zyntru_bytes output);

/* Adds a command whose output goes straight back to the ARM, in a job that is starting. */
void zyntru_reply_with(zyntru_call *call, uint64_t command, zyntru_bytes output);

typedef enum {
    ZYNTRU_AT_HAND = 0,
    ZYNTRU_ON_ITS_WAY = 1, /* in the running job's reply */
    ZYNTRU_IN_FABRIC = 2   /* the next job brings it back */
} zyntru_distance;

static inline bool zyntru_overlap(const uint8_t *start, size_t count, zyntru_bytes bytes) {
    return (uintptr_t)bytes.start - (uintptr_t)start < count ||
           (uintptr_t)start - (uintptr_t)bytes.start < bytes.count;
}

bool zyntru_fabric_has_written(const zyntru_call *call, zyntru_bytes bytes);

/* Returns the distances of the range's parts, joined by OR. */
unsigned zyntru_ask_for_bytes(zyntru_call *call, zyntru_bytes bytes);

/* Forgets the copies too, so that the byte memory is empty after the next job. */
void zyntru_ask_for_all_bytes(zyntru_call *call);

/* For temporary bytes that no later step reads. */
void zyntru_forget_bytes(zyntru_call *call, zyntru_bytes bytes);

/* Lets a job that is starting bring its regions back. This comes before its other replies. */
void zyntru_return_regions(zyntru_call *call, bool is_last);

/* Copies them out of the replies, once the job has finished. */
void zyntru_receive_regions(zyntru_call *call);

#endif
