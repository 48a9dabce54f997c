/* Packets that placement has built before, for the standard sets with all their steps offloaded.
 *
 * Such an encapsulation or decapsulation, a key from a seed, or an encryption or decryption, is
 * always the same commands around other bytes. Building them would take the ARM about as long as
 * running them takes the fabric. So scripts/record_packets.py runs the schemes once, and writes
 * their packets into two tables: one for the KEMs, and one for NTRUEncrypt. */
#ifndef ZYNTRU_STEPS_FABRIC_RECORDED_H
#define ZYNTRU_STEPS_FABRIC_RECORDED_H

#include "steps/call.h"

/* A call's buffers, in the order of the API's arguments: its outputs, of which there are one or
 * two, and then its inputs. NTRUEncrypt's message is a block, as in steps/sves.h. */
enum { ZYNTRU_RECORDED_BUFFERS = 3, ZYNTRU_DRAWN = ZYNTRU_RECORDED_BUFFERS, ZYNTRU_REPLY };

/* So many recorded words, and then `count` bytes at `offset` in a buffer or in ZYNTRU_DRAWN. The
 * last piece of a packet has no bytes. */
typedef struct {
    uint8_t words, buffer;
    uint16_t offset, count;
} zyntru_piece;

typedef struct {
    const uint64_t *words;
    const zyntru_piece *pieces;
    uint8_t commands, products;
    uint16_t packet_bytes, reply_bytes; /* without END and the status word */
    /* Random bytes are drawn into the packet, so that the last piece of them is in its place. */
    uint16_t drawn_at, drawn_bytes;
    /* What fills the outputs, one after the other: bytes of a buffer or of ZYNTRU_REPLY. */
    const zyntru_piece *outputs;
    /* As for zyntru_fail_if, with the flag's place in the reply. */
    uint8_t refusal;
    uint16_t verdict_at;
} zyntru_recorded_packet;

typedef enum {
    ZYNTRU_ENCAPS,
    ZYNTRU_ENCAPS_EXPANDING,
    ZYNTRU_DECAPS,
    ZYNTRU_KEYGEN_FROM_SEED, /* only a family with such keys has it */
    ZYNTRU_RECORDED_OPERATIONS
} zyntru_recorded_operation;

typedef struct {
    uint16_t public_key_bytes; /* which tells the standard sets apart */
    uint32_t units;            /* the optional ones that its packets use */
    zyntru_recorded_packet packets[ZYNTRU_RECORDED_OPERATIONS]
                                  [2]; /* the second for a prepared key */
} zyntru_recorded_set;

/* It ends with a set of no bytes. */
extern const zyntru_recorded_set zyntru_recorded_sets[];

/* No recorded packet inverts, so that group does not matter. */
static inline bool zyntru_offloads_all_that_is_recorded(const zyntru_call *call) {
    return (call->offload | ZYNTRU_OFFLOAD_INVERT) == ZYNTRU_OFFLOAD_ALL;
}

/* Does the whole operation of the standard set with this ring and key, if it has a packet that
 * suits the device. */
bool zyntru_play(zyntru_call *call, zyntru_ring_spec ring, size_t public_key_bytes,
                 zyntru_recorded_operation operation, bool is_prepared,
                 const zyntru_bytes buffers[ZYNTRU_RECORDED_BUFFERS]);

/* An encryption's packet is one attempt. Its verdict asks for another salt, and becomes the refusal
 * ZYNTRU_ERROR_RANDOM only after the last. */
typedef enum {
    ZYNTRU_ENCRYPT,
    ZYNTRU_DECRYPT,
    ZYNTRU_RECORDED_PKE_OPERATIONS
} zyntru_recorded_pke_operation;

typedef struct {
    uint16_t secret_key_bytes; /* which tells the sets apart */
    uint32_t units;
    zyntru_recorded_packet packets[ZYNTRU_RECORDED_PKE_OPERATIONS];
} zyntru_recorded_pke;

/* It ends with a set of no bytes. */
extern const zyntru_recorded_pke zyntru_recorded_pkes[];

/* zyntru_play for a set of NTRUEncrypt. */
bool zyntru_play_pke(zyntru_call *call, zyntru_ring_spec ring, size_t secret_key_bytes,
                     zyntru_recorded_pke_operation operation,
                     const zyntru_bytes buffers[ZYNTRU_RECORDED_BUFFERS]);

#endif
