/* A set of indices is a bitmap, which is worked on in the compiler's generic vectors. */
#include "steps/sves/indices.h"

#include "base/secret.h"

typedef uint8_t vector __attribute__((vector_size(16)));

/* A bitmap has whole blocks, each of which stays in registers while a list passes by. */
enum { BLOCK_VECTORS = 4, BLOCK_BYTES = BLOCK_VECTORS * sizeof(vector) };

/* Which byte of a bitmap each index is in, and its bit there, or none. */
typedef struct {
    uint8_t *bytes, *bits;
} list;

static size_t bitmap_bytes(size_t n) {
    return (n + 8 * BLOCK_BYTES - 1) / (8 * BLOCK_BYTES) * BLOCK_BYTES;
}

static uint8_t *take_bitmap(zyntru_call *call, size_t n) {
    return zyntru_take_zeros(call, bitmap_bytes(n));
}

/* Without a vector unit, a comparison could become a branch. */
static inline vector where_equal(vector a, vector b) {
#ifdef ZYNTRU_NEON
    return (vector)(a == b);
#else
    const vector difference = a ^ b;
    return ((difference | -difference) >> 7) - 1;
#endif
}

static inline vector all(uint8_t byte) {
    return (vector){0} + byte;
}

/* A list with no bits, and room to work on it in whole vectors. */
static list take_empty_list(zyntru_call *call, size_t count) {
    const size_t room = count + 2 * sizeof(vector);
    uint8_t *bytes = zyntru_take_zeros(call, 2 * room);
    return (list){bytes, bytes + room};
}

static list skip(list whole, size_t count) {
    return (list){whole.bytes + count, whole.bits + count};
}

static list take_list(zyntru_call *call, const uint16_t *indices, size_t count, size_t n) {
    const list taken = take_empty_list(call, count);
    uint8_t *restrict bytes = taken.bytes, *restrict bits = taken.bits;
    for (size_t i = 0; i < count; i++) {
        /* 2^(index mod 8), as a product over those three bits. */
        const uint8_t low = (uint8_t)indices[i];
        const uint8_t bit =
            (uint8_t)((1 + (low & 1)) * (1 + 3 * (low >> 1 & 1)) * (1 + 15 * (low >> 2 & 1)));
        bytes[i] = (uint8_t)(indices[i] >> 3);
        bits[i] = bit & (uint8_t)((int16_t)(indices[i] - (uint16_t)n) >> 15);
    }
    return taken;
}

static void mark(uint8_t *bitmap, size_t n, list indices, size_t count) {
    vector numbers = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    for (size_t at = 0; at < bitmap_bytes(n); at += BLOCK_BYTES, numbers += BLOCK_BYTES) {
        vector *block = (vector *)(bitmap + at);
        vector a = block[0], b = block[1], c = block[2], d = block[3];
#pragma GCC unroll 2
        for (size_t i = 0; i < count; i++) {
            const vector byte = all(indices.bytes[i]), bit = all(indices.bits[i]);
            a |= bit & where_equal(byte, numbers);
            b |= bit & where_equal(byte, numbers + 16);
            c |= bit & where_equal(byte, numbers + 32);
            d |= bit & where_equal(byte, numbers + 48);
        }
        block[0] = a, block[1] = b, block[2] = c, block[3] = d;
    }
}

static int32_t count_marks(const uint8_t *bitmap, size_t n) {
    uint16_t count = 0;
    for (size_t i = 0; i < bitmap_bytes(n); i++) {
        const uint8_t pairs = (uint8_t)(bitmap[i] - (bitmap[i] >> 1 & 0x55));
        const uint8_t halves = (uint8_t)((pairs & 0x33) + (pairs >> 2 & 0x33));
        count = (uint16_t)(count + (uint8_t)((halves & 0x0F) + (halves >> 4)));
    }
    return count;
}

static vector spread_bits(const uint8_t *two_bytes) {
    const vector places = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    const vector first = {255, 255, 255, 255, 255, 255, 255, 255};
    return where_equal(((all(two_bytes[0]) & first) | (all(two_bytes[1]) & ~first)) & places,
                       places);
}

/* 1 where `plus` is marked, and otherwise -1 where `either` is. */
static void write_trits(int8_t *trits, size_t n, const uint8_t *plus, const uint8_t *either) {
    for (size_t at = 0; at < n; at += sizeof(vector)) {
        const vector positive = spread_bits(plus + at / 8);
        const vector values = (spread_bits(either + at / 8) | positive) - positive - positive;
        memcpy(trits + at, &values, sizeof values);
    }
}

void zyntru_ees_scatter(zyntru_call *call, int8_t *trits, size_t n, const uint16_t *indices,
                        size_t ones) {
    uint8_t *plus = take_bitmap(call, n), *minus = take_bitmap(call, n);
    mark(plus, n, take_list(call, indices, ones, n), ones);
    mark(minus, n, take_list(call, indices + ones, ones, n), ones);
    write_trits(trits, n, plus, minus);
    zyntru_give_back(call, plus);
}

/* A search for the longest start of the list that has no more than so many distinct indices.
 * `taken` marks what is known to belong to it, and `rest` is where it may end. */
typedef struct {
    uint8_t *taken;
    list rest;
    int32_t wanted;
} search;

/* In whole vectors. `from` may overlap the end of `to`. */
static inline void move_if(vector mask, uint8_t *to, const uint8_t *from, size_t count) {
    for (size_t at = 0; at < count; at += sizeof(vector)) {
        vector old, moved;
        memcpy(&old, to + at, sizeof old);
        memcpy(&moved, from + at, sizeof moved);
        old ^= mask & (old ^ moved);
        memcpy(to + at, &old, sizeof old);
    }
}

/* Takes the trial if it has few enough marks, and then goes on with `length` of what follows it. */
static void narrow(const search *self, const uint8_t *trial, int32_t marks, size_t n,
                   list following, size_t length) {
    const vector fits = all((uint8_t)~zyntru_mask_negative(self->wanted - marks));
    move_if(fits, self->taken, trial, bitmap_bytes(n));
    move_if(fits, self->rest.bytes, following.bytes, length);
    move_if(fits, self->rest.bits, following.bits, length);
}

/* One pass finds the piece of the list in which each search ends. Halving finds the place in it. */
uint32_t zyntru_ees_scatter_distinct(zyntru_call *call, int8_t *trits, size_t n,
                                     const uint16_t *indices, size_t count, size_t ones) {
    enum { PIECES = 8 };
    const size_t piece = (count + PIECES - 1) / PIECES;
    uint8_t *trial = take_bitmap(call, n);
    const list whole = take_list(call, indices, count, n);
    search searches[2];
    for (size_t i = 0; i < 2; i++) {
        searches[i].taken = take_bitmap(call, n);
        searches[i].rest = take_empty_list(call, piece);
        searches[i].wanted = (int32_t)((i + 1) * ones);
    }

    for (size_t start = 0; start < count; start += piece) {
        if (start > 0) {
            mark(trial, n, skip(whole, start - piece), piece);
        }
        const int32_t marks = count_marks(trial, n);
        narrow(&searches[0], trial, marks, n, skip(whole, start), piece);
        narrow(&searches[1], trial, marks, n, skip(whole, start), piece);
    }
    for (const search *self = searches; self < searches + 2; self++) {
        for (size_t length = piece; length > 0; length /= 2) {
            const size_t half = (length + 1) / 2;
            zyntru_copy_bytes(trial, self->taken, bitmap_bytes(n));
            mark(trial, n, self->rest, half);
            narrow(self, trial, count_marks(trial, n), n, skip(self->rest, half), length / 2);
        }
    }

    write_trits(trits, n, searches[0].taken, searches[1].taken);
    const int32_t shortfall = count_marks(searches[1].taken, n) - searches[1].wanted;
    zyntru_give_back(call, trial);
    return zyntru_mask_negative(shortfall);
}
