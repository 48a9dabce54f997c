#include "steps/fabric/regions.h"

enum {
    /* A step's own region, the digest before it, and a digest and the flag at the job's start. A
     * step with two regions is NTRUEncrypt's, which has no digest. */
    SPARE_REGIONS = 4
};

/* A region's states. One that is forgotten has no bytes. */
enum {
    COPIED,  /* the ARM has the same bytes */
    STAYING, /* temporary, and read in the fabric, so probably not meant for the ARM */
    WANTED,
    DUE
};

static uint32_t bit_of(const zyntru_regions *regions, const zyntru_region *region) {
    return UINT32_C(1) << (region - regions->list);
}

static bool overlaps(const zyntru_region *region, zyntru_bytes bytes) {
    return zyntru_overlap(region->start, region->count, bytes);
}

static void forget(zyntru_region *region) {
    *region = (zyntru_region){.state = COPIED};
}

static unsigned allocate(zyntru_regions *regions, size_t count) {
    const unsigned address = regions->top;
    regions->top = address + (unsigned)count;
    return address;
}

static zyntru_region *add(zyntru_regions *regions, zyntru_bytes bytes, unsigned address,
                          uint8_t state) {
    zyntru_region *region = &regions->list[regions->count++];
    *region = (zyntru_region){bytes.start, (uint16_t)bytes.count, (uint16_t)address, 0,
                              state,       bytes.is_temporary};
    return region;
}

/* Neighbouring regions may hold the bytes together. Memory is handed out byte by byte, so two
 * outputs that follow each other on the ARM do so in the fabric too. */
static bool find(zyntru_call *call, zyntru_bytes bytes, uint16_t *address) {
    zyntru_regions *regions = &call->program.regions;
    size_t found = 0;
    *address = ZYNTRU_OUTSIDE;
    for (unsigned i = regions->count; found < bytes.count && i-- > 0;) {
        zyntru_region *region = &regions->list[i];
        if (!overlaps(region, bytes)) {
            continue;
        }
        const ptrdiff_t first = bytes.start - region->start, end = first + bytes.count;
        const uint16_t implied = (uint16_t)(region->address + first);
        if (found > 0 && implied != *address) {
            return false;
        }
        *address = implied;
        found += (size_t)((end < region->count ? end : region->count) - (first > 0 ? first : 0));
        call->packet.unread &= ~(UINT32_C(1) << i);
        if (region->is_temporary) {
            region->state = STAYING;
        }
    }
    return found == 0 || found == bytes.count;
}

static bool lies_inside(const zyntru_region *region, zyntru_bytes bytes) {
    return region->start >= bytes.start &&
           region->start + region->count <= bytes.start + bytes.count;
}

/* Forgets nothing unless it can forget all. */
static bool replace(zyntru_regions *regions, zyntru_bytes output) {
    uint32_t replaced = 0;
    for (unsigned i = output.count ? regions->count : 0; i-- > 0;) {
        if (overlaps(&regions->list[i], output)) {
            if (!lies_inside(&regions->list[i], output)) {
                return false;
            }
            replaced |= UINT32_C(1) << i;
        }
    }
    for (; replaced; replaced &= replaced - 1) {
        forget(&regions->list[__builtin_ctz(replaced)]);
    }
    return true;
}

bool zyntru_find_regions(zyntru_call *call, zyntru_step *step) {
    zyntru_regions *regions = &call->program.regions;
    const size_t needed = zyntru_step_bytes(step) + call->program.background.digest.count;
    return regions->count + SPARE_REGIONS <= ZYNTRU_MAX_REGIONS &&
           regions->top + needed <= ZYNTRU_REGION_ROOM &&
           find(call, step->input, &step->input_address) &&
           find(call, step->more, &step->more_address) && replace(regions, step->output);
}

unsigned zyntru_keep_copy(zyntru_call *call, zyntru_bytes bytes) {
    zyntru_regions *regions = &call->program.regions;
    return add(regions, bytes, allocate(regions, bytes.count), COPIED)->address;
}

unsigned zyntru_send_bytes(zyntru_call *call, zyntru_bytes bytes, unsigned address,
                           zyntru_turn turn) {
    if (address == ZYNTRU_OUTSIDE) {
        address = allocate(&call->program.regions, bytes.count);
        if (bytes.count > 0) {
            zyntru_packet_insert(call, zyntru_command(ZYNTRU_OPCODE_COPY, 0, 0, 0, 0, 0),
                                 zyntru_ranges(ZYNTRU_OUTSIDE, 0, address, bytes.count), bytes,
                                 turn);
        }
    }
    return address;
}

unsigned zyntru_send_and_keep(zyntru_call *call, zyntru_bytes bytes, unsigned address) {
    const unsigned sent = zyntru_send_bytes(call, bytes, address, ZYNTRU_EARLY);
    if (address == ZYNTRU_OUTSIDE && bytes.is_constant) {
        add(&call->program.regions, bytes, sent, COPIED);
    }
    return sent;
}

static inline void write_region(zyntru_call *call, uint64_t command, uint64_t ranges,
                                zyntru_bytes data, zyntru_bytes output, zyntru_turn turn) {
    zyntru_regions *regions = &call->program.regions;
    zyntru_region *region = add(regions, output, allocate(regions, output.count), WANTED);
    region->offset = (uint16_t)zyntru_packet_insert(
        call, command, ranges | zyntru_ranges(0, 0, region->address, 0), data, turn);
    call->packet.unread |= bit_of(regions, region);
}

void zyntru_write_region(zyntru_call *call, uint64_t command, uint64_t ranges, zyntru_bytes output,
                         zyntru_turn turn) {
    write_region(call, command, ranges, ZYNTRU_NO_BYTES, output, turn);
}

void zyntru_rewrite_region(zyntru_call *call, uint64_t command, unsigned from, zyntru_bytes input,
                           zyntru_bytes output) {
    write_region(call, command, zyntru_ranges(from, 0, 0, output.count),
                 from == ZYNTRU_OUTSIDE ? input : ZYNTRU_NO_BYTES, output, ZYNTRU_IN_TURN);
}

static void expect(zyntru_call *call, zyntru_region *region) {
    region->offset = (uint16_t)zyntru_packet_expect_bytes(call, region->count);
    region->state = DUE;
}

static void reply(zyntru_call *call, uint64_t command, unsigned from, zyntru_region *region) {
    zyntru_packet_insert(call, command, zyntru_ranges(from, 0, ZYNTRU_OUTSIDE, region->count),
                         ZYNTRU_NO_BYTES, ZYNTRU_IN_TURN);
    expect(call, region);
}

void zyntru_reply_with(zyntru_call *call, uint64_t command, zyntru_bytes output) {
    reply(call, command, 0, add(&call->program.regions, output, 0, DUE));
}

bool zyntru_fabric_has_written(const zyntru_call *call, zyntru_bytes bytes) {
    const zyntru_regions *regions = &call->program.regions;
    bool written = false;
    for (unsigned i = 0; i < regions->count; i++) {
        const uint8_t state = regions->list[i].state;
        written |= (state == STAYING || state == WANTED) && overlaps(&regions->list[i], bytes);
    }
    return written;
}

unsigned zyntru_ask_for_bytes(zyntru_call *call, zyntru_bytes bytes) {
    zyntru_regions *regions = &call->program.regions;
    unsigned distance = ZYNTRU_AT_HAND;
    for (unsigned i = bytes.count ? regions->count : 0; i-- > 0;) {
        zyntru_region *region = &regions->list[i];
        if (region->state != COPIED && overlaps(region, bytes)) {
            distance |= region->state == DUE ? ZYNTRU_ON_ITS_WAY : ZYNTRU_IN_FABRIC;
            region->state = region->state == DUE ? DUE : WANTED;
        }
    }
    return distance;
}

void zyntru_ask_for_all_bytes(zyntru_call *call) {
    zyntru_regions *regions = &call->program.regions;
    for (zyntru_region *region = regions->list; region < regions->list + regions->count; region++) {
        if (region->state == COPIED) {
            forget(region);
        } else if (region->state == STAYING) {
            region->state = WANTED;
        }
    }
}

void zyntru_forget_bytes(zyntru_call *call, zyntru_bytes bytes) {
    replace(&call->program.regions, bytes);
}

/* Makes two regions one, if they follow each other on both sides. */
static bool join(zyntru_region *first, zyntru_region *second) {
    if (first->start + first->count != second->start ||
        first->address + first->count != second->address) {
        return false;
    }
    first->count = (uint16_t)(first->count + second->count);
    *second = *first;
    forget(first);
    return true;
}

/* A region that no command has read need not pass through the byte memory: its own command is
 * changed to write the reply. Those commands come first, and in the regions' order. */
void zyntru_return_regions(zyntru_call *call, bool is_last) {
    zyntru_regions *regions = &call->program.regions;
    uint32_t stored = 0;
    for (unsigned i = 0; i < regions->count; i++) {
        zyntru_region *region = &regions->list[i];
        if (region->state != WANTED || (is_last && region->is_temporary)) {
            continue;
        }
        if (call->packet.unread >> i & 1) {
            zyntru_packet_redirect(call, region->offset);
            expect(call, region);
        } else {
            stored |= UINT32_C(1) << i;
        }
    }
    for (; stored; stored &= stored - 1) {
        zyntru_region *region = &regions->list[__builtin_ctz(stored)];
        const bool next_is_stored = stored & bit_of(regions, region + 1);
        if (next_is_stored && join(region, region + 1)) {
            continue;
        }
        reply(call, zyntru_command(ZYNTRU_OPCODE_COPY, 0, 0, 0, 0, 0), region->address, region);
    }
}

void zyntru_receive_regions(zyntru_call *call) {
    zyntru_regions *regions = &call->program.regions;
    const uint8_t *replies = zyntru_device_replies(call->device);
    unsigned kept = 0;
    for (zyntru_region *region = regions->list; region < regions->list + regions->count; region++) {
        if (region->state == DUE) {
            zyntru_packet_preload(replies + region->offset, region->count);
            zyntru_copy_bytes(region->start, replies + region->offset, region->count);
        } else if (region->count > 0) {
            regions->list[kept++] = *region;
        }
    }
    regions->count = kept;
    regions->top = kept ? regions->top : 0;
}
