/* Turns a ring product into a Toeplitz matrix-vector product, and splits that down to leaves. The
 * split is from Fan and Hasan, "A New Approach to Subquadratic Space Complexity Parallel
 * Multipliers for Extended Binary Fields". */
#include "kernels/multiply/toeplitz.h"

#include "base/secret.h"

/* What an operation reads beyond its count belongs to the next array, or to this after the last. */
enum { SLACK = 16 };

static size_t room_for(size_t count) {
    return count + ZYNTRU_TOEPLITZ_SPILL;
}

size_t zyntru_toeplitz_leaf_size(size_t n) {
    while (n > ZYNTRU_LEAF_MAX) {
        n = (n + 1) / 2;
    }
    n = (n + ZYNTRU_LEAF_STEP - 1) & ~(size_t)(ZYNTRU_LEAF_STEP - 1);
    return n < ZYNTRU_LEAF_MIN ? ZYNTRU_LEAF_MIN : n;
}

/* Three products of half the size in place of four:
 *
 *     | M U | |top   |   | M (top + bottom) + (U - M) bottom |
 *     | L M | |bottom| = | M (top + bottom) + (L - M) top    |
 *
 * `out` is written in ascending order, so whatever an operation spills is overwritten later. The
 * recursion is at most log2(ZYNTRU_MAX_N / ZYNTRU_LEAF_MAX) = 5 deep. */
static void split(uint16_t *out, const uint16_t *diagonals, const uint16_t *vector,
                  const zyntru_arithmetic *arithmetic, size_t size, uint16_t *scratch);

static inline void apply(uint16_t *out, const uint16_t *diagonals, const uint16_t *vector,
                         const zyntru_arithmetic *arithmetic, size_t size, uint16_t *scratch) {
    if (size == arithmetic->leaf_size) {
        arithmetic->leaf(out, diagonals, vector, arithmetic);
    } else {
        split(out, diagonals, vector, arithmetic, size, scratch);
    }
}

static void split(uint16_t *out, const uint16_t *diagonals, const uint16_t *vector,
                  const zyntru_arithmetic *arithmetic, size_t size, uint16_t *scratch) {
    const uint32_t q = arithmetic->modulus.q;
    const size_t half = size / 2;
    const uint16_t *middle = diagonals + half;
    uint16_t *shared = scratch;
    uint16_t *operand = shared + room_for(half);
    uint16_t *deeper = operand + room_for(size);

    arithmetic->add(operand, vector, vector + half, half, q);
    apply(shared, middle, operand, arithmetic, half, deeper);

    arithmetic->subtract(operand, diagonals, middle, size, q);
    apply(out, operand, vector + half, arithmetic, half, deeper);
    arithmetic->add(out, out, shared, half, q);

    arithmetic->subtract(operand, diagonals + size, middle, size, q);
    apply(out + half, operand, vector, arithmetic, half, deeper);
    arithmetic->add(out + half, out + half, shared, half, q);
}

void zyntru_toeplitz_halve(zyntru_arena *arena, uint16_t *out, uint16_t *diagonals,
                           const uint16_t *vector, const zyntru_arithmetic *arithmetic,
                           size_t size) {
    if (size == arithmetic->leaf_size) {
        arithmetic->leaf(out, diagonals, vector, arithmetic);
        return;
    }
    size_t count = SLACK;
    for (size_t level = size; level > arithmetic->leaf_size; level /= 2) {
        count += room_for(level / 2) + room_for(level);
    }
    uint16_t *scratch = zyntru_arena_take(arena, count * sizeof *scratch);
    split(out, diagonals, vector, arithmetic, size, scratch);
    zyntru_arena_give_back(arena, scratch);
}

/* Fills in the diagonals t_d = centre[d], -n < d < n, of multiplication by a, and destroys a.
 *
 *     x^n - 1      t_d = a_d              t_(d-n) = t_d
 *     x^n + 1      t_d = a_d              t_(d-n) = -t_d
 *     x^n - x - 1  t_d = a_(d+1 mod n)    t_(d-n) = t_d + a_d
 *
 * In the last ring, row i gives coefficient i + 1 mod n. */
static void fill_diagonals(uint16_t *centre, uint16_t *a, zyntru_ring_spec ring,
                           const zyntru_arithmetic *arithmetic) {
    const size_t n = ring.n;
    if (ring.kind == ZYNTRU_PRIME) {
        zyntru_copy_bytes(centre, a + 1, (n - 1) * sizeof *a);
        centre[n - 1] = a[0];
        arithmetic->add(a, a, centre, n, ring.q);
    } else {
        zyntru_copy_bytes(centre, a, n * sizeof *a);
    }
    if (ring.kind == ZYNTRU_NEGACYCLIC) {
        arithmetic->subtract(a, a, centre, n, ring.q);
        arithmetic->subtract(a, a, centre, n, ring.q);
    }
    zyntru_copy_bytes(centre - n, a, n * sizeof *a);
}

void zyntru_toeplitz_multiply(zyntru_arena *arena, int16_t *product, const int16_t *a,
                              const int16_t *b, zyntru_ring_spec ring,
                              const zyntru_arithmetic *arithmetic) {
    const size_t n = ring.n;
    size_t size = arithmetic->leaf_size;
    while (size < n) {
        size *= 2;
    }
    const size_t room = room_for(size);
    uint16_t *diagonals =
        zyntru_arena_take(arena, (2 * size + 2 * room + SLACK) * sizeof *diagonals);
    uint16_t *vector = diagonals + 2 * size;
    uint16_t *rows = vector + room;

    /* The padding of the matrix cancels out, but only if it holds valid elements. */
    memset(diagonals, 0, (size - n) * sizeof *diagonals);
    memset(diagonals + size + n, 0, (size - n) * sizeof *diagonals);
    arithmetic->lift(rows, a, n, ring.q);
    fill_diagonals(diagonals + size, rows, ring, arithmetic);
    arithmetic->lift(vector, b, n, ring.q);
    memset(vector + n, 0, (size - n) * sizeof *vector);

    arithmetic->split(arena, rows, diagonals, vector, arithmetic, size);
    if (ring.kind == ZYNTRU_PRIME) {
        rows--;
        rows[0] = rows[n];
    }
    arithmetic->reduce(product, (const int16_t *)rows, n, ring.q);
    zyntru_arena_give_back(arena, diagonals);
}
