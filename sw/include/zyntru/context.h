/* A context holds all of the library's state: a path, a port, a random source and working memory.
 */
#ifndef ZYNTRU_CONTEXT_H
#define ZYNTRU_CONTEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <zyntru/port.h>
#include <zyntru/status.h>

#ifdef __cplusplus
extern "C" {
#endif

#define ZYNTRU_CONTEXT_BYTES 65536u
#define ZYNTRU_DEFAULT_TIMEOUT_MICROSECONDS 1000000u

/* Too large for most embedded stacks. One thread at a time may use it, and it must not be moved
 * while open. It holds no secret between calls. */
typedef struct zyntru_context {
    uint64_t opaque[ZYNTRU_CONTEXT_BYTES / sizeof(uint64_t)];
} zyntru_context;

/* All paths give the same bytes. */
typedef enum {
    ZYNTRU_PATH_PORTABLE = 0,    /* plain C */
    ZYNTRU_PATH_NEON = 1,        /* software only, in builds for ARMv7 with NEON */
    ZYNTRU_PATH_COPROCESSOR = 2, /* the fastest software, with products in the fabric */
    ZYNTRU_PATH_FABRIC = 3       /* every unit that the bitstream has, and software for the rest */
} zyntru_path;

/* The groups of steps that the path `fabric` can offload. Join them with `|`. */
enum {
    ZYNTRU_OFFLOAD_PRODUCTS = 1, /* ring arithmetic, as on the path `coprocessor` */
    ZYNTRU_OFFLOAD_HASH = 2,
    ZYNTRU_OFFLOAD_SAMPLE = 4, /* random bytes to trits, and seeds to ML-KEM's vectors */
    ZYNTRU_OFFLOAD_CODEC = 8,  /* packing, unpacking, lifting, checking and selecting */
    ZYNTRU_OFFLOAD_INVERT = 16,
    ZYNTRU_OFFLOAD_ALL = 31
};

/* Fills `out` with secret random bytes and returns 0, or returns anything else. */
typedef int (*zyntru_random_function)(void *state, uint8_t *out, size_t bytes);

/* A random source for bindings. A callback that an exception cuts short returns whatever was left
 * in a register, which may be 0. So this one returns nothing: `fill` writes `bytes` secret random
 * bytes to `out`, and only then sets `filled`. */
typedef struct zyntru_random_relay {
    void (*fill)(struct zyntru_random_relay *relay);
    uint8_t *out;
    size_t bytes;
    bool filled;
} zyntru_random_relay;

/* A zyntru_random_function whose state is a relay. It fails unless `filled` was set. */
ZYNTRU_API ZYNTRU_MUST_CHECK int zyntru_relayed_random(void *state, uint8_t *out, size_t bytes);

/* "portable", "neon", "coprocessor" or "fabric", and null for any other value. */
ZYNTRU_API const char *zyntru_path_name(zyntru_path path);

/* For the groups' bits from 0 up: "products", "hash", "sample", "codec" and "invert". Then null. */
ZYNTRU_API const char *zyntru_offload_name(unsigned bit_number);

/* The fastest software path of this build. */
ZYNTRU_API zyntru_path zyntru_software_path(void);

/* ZYNTRU_CONTEXT_BYTES, for bindings. */
ZYNTRU_API size_t zyntru_context_bytes(void);

/* A software path needs a port only for profiling. After a failure the context is closed.
 * A coprocessor must first get one small product right, and on the path `fabric` a small task for
 * each of its units.
 *
 * On Linux a null port stands for the system's clock and for /dev/zyntru. The context then holds a
 * file descriptor, so close it before opening it again. */
ZYNTRU_API ZYNTRU_MUST_CHECK zyntru_status zyntru_open(zyntru_context *context, zyntru_path path,
                                                       const zyntru_port *port);

/* On Linux the default is getrandom. Elsewhere there is none, and key generation and encapsulation
 * fail until this is set. */
ZYNTRU_API ZYNTRU_MUST_CHECK zyntru_status zyntru_set_random(zyntru_context *context,
                                                             zyntru_random_function function,
                                                             void *state);

/* With `on`, the random function is asked for 32 bytes wherever a scheme needs more, and SHAKE256
 * expands them. That is quick on the Keccak unit, and gives the same bytes on every path. ML-KEM
 * draws only seeds, and ignores this. */
ZYNTRU_API ZYNTRU_MUST_CHECK zyntru_status zyntru_set_seed_expansion(zyntru_context *context,
                                                                     bool on);

/* Chooses the groups that the path `fabric` offloads, which at first are all. RSA and
 * <zyntru/ring.h> heed only ZYNTRU_OFFLOAD_PRODUCTS. So does NTRUEncrypt in key generation, and on
 * a bitstream that lacks any of its units. On another path this is ZYNTRU_ERROR_ARGUMENT. */
ZYNTRU_API ZYNTRU_MUST_CHECK zyntru_status zyntru_set_offload(zyntru_context *context,
                                                              uint32_t groups);

/* How long one call may wait for the coprocessor, in all. Not zero. */
ZYNTRU_API ZYNTRU_MUST_CHECK zyntru_status zyntru_set_timeout(zyntru_context *context,
                                                              uint32_t microseconds);

/* Closes the context in any case. ZYNTRU_ERROR_BUSY means that a failed job may still write to the
 * port's DMA memory, which therefore must not be freed. Closing twice is harmless. */
ZYNTRU_API zyntru_status zyntru_close(zyntru_context *context);

#ifdef __cplusplus
}
#endif

#endif
