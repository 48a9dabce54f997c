/* Encryption and decryption. The padded message M gives r, and e = r h + m', where m' is M masked
 * by a hash of r h. */
#include "schemes/ntruencrypt/ntruencrypt.h"
#include "steps/bytes.h"
#include "steps/ring.h"
#include "steps/sample.h"

/* The generators' bytes. */
typedef struct {
    zyntru_bytes index_stream, mask_seed, mask_stream;
} workspace;

static workspace new_workspace(zyntru_call *call, const zyntru_pke *pke) {
    workspace work;
    work.index_stream = zyntru_new_bytes(call, pke->index_digests * pke->sha->digest_bytes);
    work.mask_seed = zyntru_new_bytes(call, (pke->n + 3u) / 4);
    work.mask_stream = zyntru_new_bytes(call, pke->mask_digests * pke->sha->digest_bytes);
    return work;
}

static size_t salted_bytes(const zyntru_pke *pke) {
    return pke->salt_bytes + zyntru_sves_block_bytes(pke);
}

/* In either kind of key, h follows the OID. */
static void generate_blinding(zyntru_call *call, const zyntru_pke *pke, const workspace *work,
                              zyntru_trits r, zyntru_flag flag, zyntru_bytes salted,
                              zyntru_bytes key) {
    const zyntru_bytes identity = zyntru_part(key, ZYNTRU_EES_HEADER_BYTES - ZYNTRU_EES_OID_BYTES,
                                              ZYNTRU_EES_OID_BYTES + (size_t)pke->salt_bytes);
    zyntru_sves_expand_spliced(call, pke, work->index_stream, identity, salted);
    zyntru_sves_scatter(call, pke, r, flag, work->index_stream);
}

/* Each byte that passes the sieve gives five trits. */
static void generate_mask(zyntru_call *call, const zyntru_pke *pke, const workspace *work,
                          zyntru_trits mask, zyntru_flag flag, zyntru_polynomial blinded) {
    zyntru_sves_pack_mod_4(call, work->mask_seed, blinded);
    zyntru_sves_expand(call, pke, work->mask_stream, work->mask_seed);
    zyntru_sves_sieve(call, work->mask_stream, flag, zyntru_packed_base3_bytes(pke->n));
    zyntru_unpack_base3(call, mask, work->mask_stream, pke->n);
}

static void write_ciphertext(zyntru_call *call, zyntru_bytes ciphertext, zyntru_polynomial blinded,
                             zyntru_trits masked) {
    zyntru_sves_add_trits(call, blinded, blinded, masked, 1);
    zyntru_sves_pack(call, ciphertext, blinded);
}

/* Whether an attempt is kept is declassified. It depends on a fresh salt, through the hashes. The
 * fabric writes every attempt's ciphertext, which spares a second job. The ARM writes only the
 * last. */
void zyntru_ees_encrypt(zyntru_call *call, const zyntru_pke *pke, zyntru_bytes ciphertext,
                        zyntru_bytes block, zyntru_bytes public_key) {
    const zyntru_ring_spec ring = zyntru_ees_ring(pke);
    const zyntru_bytes salt = zyntru_new_bytes(call, pke->salt_bytes);
    const zyntru_bytes salted = zyntru_new_bytes(call, salted_bytes(pke));
    const workspace work = new_workspace(call, pke);
    zyntru_polynomial h = zyntru_new_polynomial(call, ring), e = zyntru_new_polynomial(call, ring);
    zyntru_trits r = zyntru_new_trits(call, ring), mask = r; /* once r is spent */
    zyntru_trits masked = zyntru_new_trits(call, ring);
    zyntru_flag refused = zyntru_new_flag(call);
    const bool writes_every_attempt = zyntru_sves_packs_in_fabric(call, e);

    zyntru_sves_unpack_key(call, h, zyntru_after(public_key, ZYNTRU_EES_HEADER_BYTES));
    bool is_kept = false;
    for (int salts = 0; salts < ZYNTRU_EES_MAX_SALTS && !is_kept && !zyntru_has_failed(call);
         salts++) {
        zyntru_draw(call, salt);
        zyntru_sves_join(call, salted, salt, block);
        generate_blinding(call, pke, &work, r, refused, salted, public_key);
        zyntru_ring_multiply_sparse(call, e, h, r, zyntru_ees_weight(pke));
        zyntru_sves_bits_to_trits(call, masked, salted);
        generate_mask(call, pke, &work, mask, refused, e);
        zyntru_sves_apply_mask(call, masked, mask, 1);
        zyntru_sves_flag_if_unbalanced(call, pke, refused, masked);
        if (writes_every_attempt) {
            write_ciphertext(call, ciphertext, e, masked);
        }
        is_kept = !zyntru_declassify(zyntru_read_flag(call, refused));
    }
    if (!is_kept) {
        zyntru_fail(call, ZYNTRU_ERROR_RANDOM);
    } else if (!writes_every_attempt) {
        write_ciphertext(call, ciphertext, e, masked);
    }
}

/* Only the verdict on the whole ciphertext becomes public, after all the work. */
void zyntru_ees_decrypt(zyntru_call *call, const zyntru_pke *pke, zyntru_bytes block,
                        zyntru_bytes ciphertext, zyntru_bytes secret_key) {
    const zyntru_ring_spec ring = zyntru_ees_ring(pke);
    const zyntru_bytes packed_h =
        zyntru_part(secret_key, ZYNTRU_EES_HEADER_BYTES, ciphertext.count);
    const zyntru_bytes packed_f =
        zyntru_after(secret_key, ZYNTRU_EES_HEADER_BYTES + ciphertext.count);
    const zyntru_bytes padded = zyntru_new_bytes(call, zyntru_sves_padded_bytes(pke));
    const zyntru_bytes salted = zyntru_part(padded, 0, salted_bytes(pke));
    const workspace work = new_workspace(call, pke);
    zyntru_polynomial e = zyntru_new_polynomial(call, ring), h = zyntru_new_polynomial(call, ring);
    zyntru_polynomial product = zyntru_new_polynomial(call, ring);
    zyntru_trits big_f = zyntru_new_trits(call, ring), mask = big_f, r = big_f; /* in turn */
    zyntru_trits masked = zyntru_new_trits(call, ring);
    zyntru_flag failed = zyntru_new_flag(call);

    /* m' = (e f mod q) mod 3. A malformed key that holds trits may have any weight. */
    zyntru_sves_unpack(call, e, ciphertext);
    if (zyntru_ees_stores_indices(pke)) {
        zyntru_sves_unpack_indices(call, pke, big_f, packed_f);
        zyntru_ring_multiply_sparse(call, product, e, big_f, zyntru_ees_weight(pke));
    } else {
        zyntru_unpack_base3(call, big_f, packed_f, pke->n);
        zyntru_ring_multiply(call, product, e, big_f);
    }
    zyntru_sves_unpack_key(call, h, packed_h);
    zyntru_sves_flag_if_padded(call, pke, failed, ciphertext);
    zyntru_sves_unblind(call, masked, e, product);
    zyntru_sves_flag_if_unbalanced(call, pke, failed, masked);

    /* e - m' should be r h, whose hash masks the message. */
    zyntru_sves_add_trits(call, e, e, masked, -1);
    generate_mask(call, pke, &work, mask, failed, e);
    zyntru_sves_apply_mask(call, masked, mask, -1);
    zyntru_sves_trits_to_bits(call, padded, failed, masked);
    zyntru_sves_repair_padding(call, pke, padded, failed);

    generate_blinding(call, pke, &work, r, failed, salted, secret_key);
    zyntru_ring_multiply_sparse(call, product, h, r, zyntru_ees_weight(pke));
    zyntru_copy(call, block, zyntru_after(salted, pke->salt_bytes));
    zyntru_sves_flag_if_different(call, failed, e, product);
    zyntru_fail_if(call, failed, ZYNTRU_ERROR_DECRYPTION);
}
