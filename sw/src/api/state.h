/* What a context holds, and the frame around every operation. */
#ifndef ZYNTRU_API_STATE_H
#define ZYNTRU_API_STATE_H

#include "device/device.h"
#include "steps/call.h"

#define ZYNTRU_COUNT(array) (sizeof(array) / sizeof *(array))

typedef struct zyntru_state {
    /* Its own address while it is open, so a copied or stale context is refused too. */
    const struct zyntru_state *open_at;
    const zyntru_port *port;
    zyntru_port *attached; /* the platform's port onto the coprocessor, if the caller gave none */
    zyntru_path path;
    uint32_t offload; /* as the caller chose it. Each call starts from this */
    zyntru_device device;
    zyntru_call call;
} zyntru_state;

/* Null unless the context is open. */
zyntru_state *zyntru_state_of(zyntru_context *context);

/* The two halves of zyntru_open. The bring-up check omits the second, to diagnose step by step. */
zyntru_status zyntru_open_untested(zyntru_context *context, zyntru_path path,
                                   const zyntru_port *port);
zyntru_status zyntru_self_test(zyntru_context *context);

/* The self-tests' data is a linear congruential sequence (Numerical Recipes). */
static inline uint32_t zyntru_next_test_number(uint32_t number) {
    return number * 1664525u + 1013904223u;
}

/* Tries each optional unit, other than RSA's, that the device has and the path uses. With
 * ZYNTRU_ERROR_SELF_TEST, `complaint` is a constant sentence that names the first wrong one. */
zyntru_status zyntru_test_units(zyntru_context *context, const char **complaint);

/* One of a caller's buffers. `writable` is null for an input. */
typedef struct {
    const uint8_t *start;
    uint8_t *writable;
    size_t bytes, expected_bytes;
} zyntru_buffer;

static inline zyntru_buffer zyntru_input(const uint8_t *start, size_t bytes, size_t expected) {
    return (zyntru_buffer){start, NULL, bytes, expected};
}

static inline zyntru_buffer zyntru_output(uint8_t *start, size_t bytes, size_t expected) {
    return (zyntru_buffer){start, start, bytes, expected};
}

/* The handle by which steps reach it. */
static inline zyntru_bytes zyntru_bytes_of(const zyntru_buffer *buffer) {
    return buffer->writable ? zyntru_writable(buffer->writable, buffer->bytes)
                            : zyntru_given(buffer->start, buffer->bytes);
}

typedef void (*zyntru_operation)(zyntru_call *call, const void *scheme,
                                 const zyntru_buffer *buffers);

/* Checks the arguments, runs the operation's steps, releases the device if it took the lease,
 * erases its secrets, and after any failure zeroes the outputs. */
zyntru_status zyntru_run(zyntru_context *context, zyntru_operation operation, const void *scheme,
                         const zyntru_buffer *buffers, size_t buffer_count);

#endif
