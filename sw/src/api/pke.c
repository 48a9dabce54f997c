#include <string.h>

#include "api/state.h"
#include "schemes/ntruencrypt/ntruencrypt.h"
#include "steps/fabric/recorded.h"
#include "steps/placement.h"

/* What a key's header says is checked before its length, because that names the mistake. */
static zyntru_status check_key(const zyntru_pke *pke, const uint8_t *key, size_t bytes,
                               bool secret) {
    if (!pke || !key) {
        return ZYNTRU_ERROR_ARGUMENT;
    }
    bool is_secret = false;
    const zyntru_pke *named = zyntru_pke_of_key(key, bytes, &is_secret);
    if (!named || is_secret != secret) {
        return ZYNTRU_ERROR_KEY_KIND;
    }
    return named == pke ? ZYNTRU_OK : ZYNTRU_ERROR_KEY_SET;
}

/* A call that is already refused runs with no scheme, which only zeroes its outputs. */
static zyntru_status run_unless(zyntru_status refusal, zyntru_context *context,
                                zyntru_operation operation, const zyntru_pke *pke,
                                const zyntru_buffer *buffers, size_t count) {
    const zyntru_status status =
        zyntru_run(context, operation, refusal ? NULL : pke, buffers, count);
    return refusal ? refusal : status;
}

/* The few steps that NTRUEncrypt shares with the KEMs are not worth a trip by themselves. So it is
 * with key generation, which has no units of its own, and with a device that lacks the others. */
static void offload_only_products(zyntru_call *call) {
    call->offload &= ZYNTRU_OFFLOAD_PRODUCTS;
}

/* Chooses the offloaded groups, and does the whole operation if its recorded packet serves. */
static bool plays(zyntru_call *call, const zyntru_pke *pke, zyntru_recorded_pke_operation operation,
                  const zyntru_bytes *buffers) {
    if (!zyntru_sves_has_units(call)) {
        offload_only_products(call);
    }
    return zyntru_offloads_all_that_is_recorded(call) &&
           zyntru_play_pke(call, zyntru_ees_ring(pke), zyntru_pke_secret_key_bytes(pke), operation,
                           buffers);
}

static void keygen(zyntru_call *call, const void *pke, const zyntru_buffer *buffers) {
    offload_only_products(call);
    zyntru_ees_keygen(call, pke, zyntru_bytes_of(&buffers[0]), zyntru_bytes_of(&buffers[1]));
}

zyntru_status zyntru_pke_keygen(zyntru_context *context, const zyntru_pke *pke, uint8_t *public_key,
                                size_t public_key_bytes, uint8_t *secret_key,
                                size_t secret_key_bytes) {
    const zyntru_buffer buffers[] = {
        zyntru_output(public_key, public_key_bytes, zyntru_pke_public_key_bytes(pke)),
        zyntru_output(secret_key, secret_key_bytes, zyntru_pke_secret_key_bytes(pke)),
    };
    return zyntru_run(context, keygen, pke, buffers, ZYNTRU_COUNT(buffers));
}

static void encrypt(zyntru_call *call, const void *pke, const zyntru_buffer *buffers) {
    const size_t block_bytes = zyntru_sves_block_bytes(pke);
    uint8_t *block = zyntru_take_zeros(call, block_bytes);
    block[0] = (uint8_t)buffers[1].bytes;
    zyntru_copy_bytes(block + 1, buffers[1].start, buffers[1].bytes);
    const zyntru_bytes all[] = {zyntru_bytes_of(&buffers[0]), zyntru_given(block, block_bytes),
                                zyntru_bytes_of(&buffers[2])};
    if (!plays(call, pke, ZYNTRU_ENCRYPT, all)) {
        zyntru_ees_encrypt(call, pke, all[0], all[1], all[2]);
    }
}

zyntru_status zyntru_pke_encrypt(zyntru_context *context, const zyntru_pke *pke,
                                 uint8_t *ciphertext, size_t ciphertext_bytes,
                                 const uint8_t *message, size_t message_bytes,
                                 const uint8_t *public_key, size_t public_key_bytes) {
    const zyntru_buffer buffers[] = {
        zyntru_output(ciphertext, ciphertext_bytes, zyntru_pke_ciphertext_bytes(pke)),
        zyntru_input(message_bytes ? message : (const uint8_t *)"", message_bytes, message_bytes),
        zyntru_input(public_key, public_key_bytes, zyntru_pke_public_key_bytes(pke)),
    };
    zyntru_status refusal = check_key(pke, public_key, public_key_bytes, false);
    if (refusal == ZYNTRU_OK && message_bytes > pke->max_message_bytes) {
        refusal = ZYNTRU_ERROR_MESSAGE;
    }
    return run_unless(refusal, context, encrypt, pke, buffers, ZYNTRU_COUNT(buffers));
}

/* Nothing reaches the caller's buffers before the verdict. */
static void decrypt(zyntru_call *call, const void *pke, const zyntru_buffer *buffers) {
    const size_t block_bytes = zyntru_sves_block_bytes(pke);
    uint8_t *block = zyntru_take(call, block_bytes);
    const zyntru_bytes all[] = {zyntru_writable(block, block_bytes), zyntru_bytes_of(&buffers[2]),
                                zyntru_bytes_of(&buffers[3])};
    if (!plays(call, pke, ZYNTRU_DECRYPT, all)) {
        zyntru_ees_decrypt(call, pke, all[0], all[1], all[2]);
    }
    zyntru_finish_program(call);
    if (!zyntru_has_failed(call)) {
        const size_t length = block[0];
        zyntru_copy_bytes(buffers[0].writable, block + 1, buffers[0].bytes);
        memcpy(buffers[1].writable, &length, sizeof length);
    }
}

zyntru_status zyntru_pke_decrypt(zyntru_context *context, const zyntru_pke *pke, uint8_t *message,
                                 size_t capacity, size_t *message_bytes, const uint8_t *ciphertext,
                                 size_t ciphertext_bytes, const uint8_t *secret_key,
                                 size_t secret_key_bytes) {
    const size_t longest = zyntru_pke_max_message_bytes(pke);
    const zyntru_buffer buffers[] = {
        zyntru_output(message, pke && capacity > longest ? longest : capacity, longest),
        zyntru_output((uint8_t *)message_bytes, sizeof *message_bytes, sizeof *message_bytes),
        zyntru_input(ciphertext, ciphertext_bytes, zyntru_pke_ciphertext_bytes(pke)),
        zyntru_input(secret_key, secret_key_bytes, zyntru_pke_secret_key_bytes(pke)),
    };
    return run_unless(check_key(pke, secret_key, secret_key_bytes, true), context, decrypt, pke,
                      buffers, ZYNTRU_COUNT(buffers));
}
