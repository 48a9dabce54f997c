#include "api/kem.h"

#include "base/secret.h"
#include "steps/fabric/recorded.h"
#include "steps/placement.h"
#include "steps/sample.h"

static bool plays(zyntru_call *call, const zyntru_kem *kem, zyntru_recorded_operation operation,
                  bool is_prepared, const zyntru_bytes *buffers) {
    return zyntru_offloads_all_that_is_recorded(call) && zyntru_kem_is_standard(kem) &&
           zyntru_play(call, kem->ring, kem->public_key_bytes, operation, is_prepared, buffers);
}

static void derive_key(zyntru_call *call, const zyntru_kem *kem, zyntru_bytes public_key,
                       zyntru_bytes secret_key, zyntru_bytes seed) {
    if (!plays(call, kem, ZYNTRU_KEYGEN_FROM_SEED, false,
               (zyntru_bytes[]){public_key, secret_key, seed})) {
        kem->family->keygen_from_seed(call, kem, public_key, secret_key, seed);
    }
}

void zyntru_make_key(zyntru_call *call, const zyntru_kem *kem, zyntru_bytes public_key,
                     zyntru_bytes secret_key) {
    if (kem->family->keygen) {
        kem->family->keygen(call, kem, public_key, secret_key);
    } else {
        const zyntru_bytes seed = zyntru_new_bytes(call, kem->family->seed_bytes);
        zyntru_draw_seed(call, kem->ring, seed);
        derive_key(call, kem, public_key, secret_key, zyntru_given(seed.start, seed.count));
    }
}

static void keygen(zyntru_call *call, const void *kem, const zyntru_buffer *buffers) {
    zyntru_make_key(call, kem, zyntru_bytes_of(&buffers[0]), zyntru_bytes_of(&buffers[1]));
}

zyntru_status zyntru_kem_keygen(zyntru_context *context, const zyntru_kem *kem, uint8_t *public_key,
                                size_t public_key_bytes, uint8_t *secret_key,
                                size_t secret_key_bytes) {
    const zyntru_buffer buffers[] = {
        zyntru_output(public_key, public_key_bytes, zyntru_kem_public_key_bytes(kem)),
        zyntru_output(secret_key, secret_key_bytes, zyntru_kem_secret_key_bytes(kem)),
    };
    return zyntru_run(context, keygen, kem, buffers, ZYNTRU_COUNT(buffers));
}

static void keygen_from_seed(zyntru_call *call, const void *kem, const zyntru_buffer *buffers) {
    derive_key(call, kem, zyntru_bytes_of(&buffers[0]), zyntru_bytes_of(&buffers[1]),
               zyntru_bytes_of(&buffers[2]));
}

zyntru_status zyntru_kem_keygen_from_seed(zyntru_context *context, const zyntru_kem *kem,
                                          uint8_t *public_key, size_t public_key_bytes,
                                          uint8_t *secret_key, size_t secret_key_bytes,
                                          const uint8_t *seed, size_t seed_bytes) {
    const size_t needed = zyntru_kem_seed_bytes(kem);
    const zyntru_buffer buffers[] = {
        zyntru_output(public_key, public_key_bytes, zyntru_kem_public_key_bytes(kem)),
        zyntru_output(secret_key, secret_key_bytes, zyntru_kem_secret_key_bytes(kem)),
        zyntru_input(seed, seed_bytes, needed),
    };
    return zyntru_run(context, keygen_from_seed, needed ? kem : NULL, buffers,
                      ZYNTRU_COUNT(buffers));
}

size_t zyntru_kem_batch_workspace_bytes(const zyntru_kem *kem, size_t count) {
    return kem && count <= ZYNTRU_MAX_BATCH ? count * zyntru_batch_record_bytes(kem) : 0;
}

/* For a family whose keys share no work. */
static void one_by_one(zyntru_call *call, const zyntru_kem *kem, const zyntru_batch *batch) {
    const void *working_memory = zyntru_take(call, 0);
    for (size_t index = 0; index < batch->count && !zyntru_has_failed(call); index++) {
        const zyntru_batch_entry entry = zyntru_batch_at(kem, batch, index);
        zyntru_make_key(call, kem, entry.public_key, entry.secret_key);
        zyntru_restart_program(call, working_memory);
    }
}

static void keygen_batch(zyntru_call *call, const void *scheme, const zyntru_buffer *buffers) {
    const zyntru_kem *kem = scheme;
    const zyntru_batch batch = {buffers[0].bytes / kem->public_key_bytes,
                                zyntru_bytes_of(&buffers[0]), zyntru_bytes_of(&buffers[1]),
                                zyntru_bytes_of(&buffers[2])};
    (kem->family->keygen_batch ? kem->family->keygen_batch : one_by_one)(call, kem, &batch);
    zyntru_finish_program(call);
    zyntru_enter(call, ZYNTRU_PHASE_ERASE);
    zyntru_erase(buffers[2].writable, buffers[2].bytes);
}

zyntru_status zyntru_kem_keygen_batch(zyntru_context *context, const zyntru_kem *kem, size_t count,
                                      uint8_t *public_keys, size_t public_keys_bytes,
                                      uint8_t *secret_keys, size_t secret_keys_bytes,
                                      void *workspace, size_t workspace_bytes) {
    const size_t needed = zyntru_kem_batch_workspace_bytes(kem, count);
    const zyntru_buffer buffers[] = {
        zyntru_output(public_keys, public_keys_bytes, count * zyntru_kem_public_key_bytes(kem)),
        zyntru_output(secret_keys, secret_keys_bytes, count * zyntru_kem_secret_key_bytes(kem)),
        zyntru_output(workspace, workspace_bytes < needed ? workspace_bytes : needed, needed),
    };
    return zyntru_run(context, keygen_batch, needed ? kem : NULL, buffers, ZYNTRU_COUNT(buffers));
}

void zyntru_encapsulate(zyntru_call *call, const zyntru_kem *kem, const zyntru_buffer *buffers,
                        zyntru_key public_key) {
    const zyntru_bytes all[] = {zyntru_bytes_of(&buffers[0]), zyntru_bytes_of(&buffers[1]),
                                public_key.bytes};
    if (!plays(call, kem, call->expands_seeds ? ZYNTRU_ENCAPS_EXPANDING : ZYNTRU_ENCAPS,
               public_key.prepared, all)) {
        kem->family->encaps(call, kem, all[0], all[1], public_key);
    }
}

void zyntru_decapsulate(zyntru_call *call, const zyntru_kem *kem, const zyntru_buffer *buffers,
                        zyntru_key secret_key) {
    const zyntru_bytes all[] = {zyntru_bytes_of(&buffers[0]), zyntru_bytes_of(&buffers[1]),
                                secret_key.bytes};
    if (!plays(call, kem, ZYNTRU_DECAPS, secret_key.prepared, all)) {
        kem->family->decaps(call, kem, all[0], all[1], secret_key);
    }
}

static void encaps(zyntru_call *call, const void *kem, const zyntru_buffer *buffers) {
    zyntru_encapsulate(call, kem, buffers, (zyntru_key){zyntru_bytes_of(&buffers[2]), false});
}

zyntru_status zyntru_kem_encaps(zyntru_context *context, const zyntru_kem *kem, uint8_t *ciphertext,
                                size_t ciphertext_bytes, uint8_t *shared_secret,
                                size_t shared_secret_bytes, const uint8_t *public_key,
                                size_t public_key_bytes) {
    const zyntru_buffer buffers[] = {
        zyntru_output(ciphertext, ciphertext_bytes, zyntru_kem_ciphertext_bytes(kem)),
        zyntru_output(shared_secret, shared_secret_bytes, ZYNTRU_SHARED_SECRET_BYTES),
        zyntru_input(public_key, public_key_bytes, zyntru_kem_public_key_bytes(kem)),
    };
    return zyntru_run(context, encaps, kem, buffers, ZYNTRU_COUNT(buffers));
}

static void decaps(zyntru_call *call, const void *kem, const zyntru_buffer *buffers) {
    zyntru_decapsulate(call, kem, buffers, (zyntru_key){zyntru_bytes_of(&buffers[2]), false});
}

zyntru_status zyntru_kem_decaps(zyntru_context *context, const zyntru_kem *kem,
                                uint8_t *shared_secret, size_t shared_secret_bytes,
                                const uint8_t *ciphertext, size_t ciphertext_bytes,
                                const uint8_t *secret_key, size_t secret_key_bytes) {
    const zyntru_buffer buffers[] = {
        zyntru_output(shared_secret, shared_secret_bytes, ZYNTRU_SHARED_SECRET_BYTES),
        zyntru_input(ciphertext, ciphertext_bytes, zyntru_kem_ciphertext_bytes(kem)),
        zyntru_input(secret_key, secret_key_bytes, zyntru_kem_secret_key_bytes(kem)),
    };
    return zyntru_run(context, decaps, kem, buffers, ZYNTRU_COUNT(buffers));
}
