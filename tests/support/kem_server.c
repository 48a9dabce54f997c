/* Serves the schemes over standard input and output, so that one Python test can check every
 * machine and path. kem_client.py is the other end. A number is four bytes, low byte first, and a
 * field is a number of bytes and then those bytes.
 *
 * Every buffer is an allocation of its exact size at an odd address, for the sanitizers to guard.
 */
#include <stdio.h>
#include <stdlib.h>

#include <zyntru/zyntru.h>

#include "support/scheme.h"
#include "support/test_port.h"

enum { QUIT, OPEN, KEYGEN, ENCAPS, DECAPS, DEFINE, COUNT, MODEXP, PARTITION };
/* In place of a status: the field that is asked for is random bytes. */
enum { WANT_RANDOM = 0xFF };

static zyntru_context context;
/* The last KEM that was defined, which stands for any name that is not standard. */
static const zyntru_kem *defined;

static void receive(void *bytes, size_t count) {
    (void)fflush(stdout);
    if (fread(bytes, 1, count, stdin) != count) {
        exit(2);
    }
}

static uint32_t receive_number(void) {
    uint32_t number = 0;
    receive(&number, sizeof number);
    return number;
}

static void send_number(size_t number) {
    (void)fwrite(&(uint32_t){(uint32_t)number}, sizeof(uint32_t), 1, stdout);
}

static buffer allocate(size_t bytes) {
    uint8_t *memory = malloc(bytes + 1);
    if (!memory) {
        exit(2);
    }
    return (buffer){memory + 1, bytes};
}

static buffer receive_field(void) {
    const buffer received = allocate(receive_number());
    receive(received.start, received.bytes);
    return received;
}

static void release(buffer spent) {
    free(spent.start - 1);
}

static void send_and_release(buffer sent) {
    send_number(sent.bytes);
    (void)fwrite(sent.start, 1, sent.bytes, stdout);
    release(sent);
}

static int ask_for_random(void *unused, uint8_t *out, size_t bytes) {
    (void)unused;
    send_number(WANT_RANDOM);
    send_number(bytes);
    receive(out, bytes);
    return 0;
}

static void serve_open(void) {
    const zyntru_path path = (zyntru_path)receive_number();
    const bool coherent = receive_number(), interrupt = receive_number();
    const bool for_encryption = receive_number();
    zyntru_close(&context);
    const zyntru_port *port = NULL;
    if (path == ZYNTRU_PATH_FABRIC) {
        port =
            (for_encryption ? test_port_for_encryption : test_port_with_units)(coherent, interrupt);
    } else if (path == ZYNTRU_PATH_COPROCESSOR) {
        port = test_port(coherent, interrupt);
    }
    zyntru_status status = zyntru_open(&context, path, port);
    if (status == ZYNTRU_OK) {
        status = zyntru_set_random(&context, ask_for_random, NULL);
    }
    send_number(status);
}

static void serve_partition(void) {
    const zyntru_status status = zyntru_set_offload(&context, receive_number());
    const zyntru_status expansion = zyntru_set_seed_expansion(&context, receive_number());
    send_number(status == ZYNTRU_OK ? expansion : status);
}

/* Since the last such request. */
static void serve_count(void) {
    zyntru_profile profile = {0};
    const bool first = zyntru_profile_stop(&context, &profile) != ZYNTRU_OK;
    const uint32_t counts[] = {profile.products_offloaded, profile.products_in_software,
                               profile.fabric_products, profile.jobs, profile.steps_declined};
    send_number(zyntru_profile_start(&context));
    send_number(first ? 0 : sizeof counts);
    (void)fwrite(counts, 1, first ? 0 : sizeof counts, stdout);
}

static void serve_define(void) {
    static zyntru_defined_kem storage;
    const uint32_t p = receive_number();
    const uint32_t q = receive_number();
    send_number(
        zyntru_kem_define_sntrup(&context, &storage, p, q, receive_number(), &defined, NULL));
}

static any_scheme receive_scheme(void) {
    const buffer name = receive_field();
    const any_scheme standard = scheme_named((const char *)name.start);
    release(name);
    return standard.name ? standard : scheme_of_kem(defined);
}

static void serve_keygen(void) {
    const any_scheme of = receive_scheme();
    const scheme_arguments with = {.public_key = allocate(of.public_bytes),
                                   .secret_key = allocate(of.secret_bytes)};
    send_number(scheme_call(&context, &of, SCHEME_KEYGEN, &with));
    send_and_release(with.public_key);
    send_and_release(with.secret_key);
}

/* A cipher's request ends with the message, and the reply repeats it. */
static void serve_encaps(void) {
    const any_scheme of = receive_scheme();
    scheme_arguments with = {.ciphertext = allocate(of.ciphertext_bytes)};
    with.public_key = receive_field();
    with.sent = scheme_is_cipher(&of) ? receive_field() : allocate(of.sent_bytes);
    send_number(scheme_call(&context, &of, SCHEME_ENCAPS, &with));
    send_and_release(with.ciphertext);
    send_and_release(with.sent);
    release(with.public_key);
}

static void serve_decaps(void) {
    const any_scheme of = receive_scheme();
    scheme_arguments with = {.received = allocate(of.sent_bytes)};
    with.decrypted_bytes = &with.received.bytes;
    with.ciphertext = receive_field();
    with.secret_key = receive_field();
    send_number(scheme_call(&context, &of, SCHEME_DECAPS, &with));
    send_and_release(with.received);
    release(with.ciphertext);
    release(with.secret_key);
}

/* A method of variable time, or the next number for the fixed window, or the next for the CRT. */
static void serve_modexp(void) {
    enum { FIXED_WINDOW = ZYNTRU_SLIDING_WINDOW + 1, CRT, MAX_INTEGERS = 8 };
    const uint32_t method = receive_number();
    const buffer result = allocate(receive_number());
    const size_t count = method == CRT ? MAX_INTEGERS : 3;
    buffer fields[MAX_INTEGERS];
    zyntru_integer in[MAX_INTEGERS] = {{0}};
    for (size_t i = 0; i < count; i++) {
        fields[i] = receive_field();
        in[i] = (zyntru_integer){fields[i].start, fields[i].bytes};
    }
    if (method == CRT) {
        const zyntru_rsa_key key = {in[1], in[2], in[3], in[4], in[5], in[6], in[7]};
        send_number(zyntru_rsa_private(&context, result.start, result.bytes, in[0], &key));
    } else if (method == FIXED_WINDOW) {
        send_number(zyntru_modexp(&context, result.start, result.bytes, in[0], in[1], in[2]));
    } else {
        send_number(zyntru_modexp_variable_time(&context, (zyntru_variable_time_method)method,
                                                result.start, result.bytes, in[0], in[1], in[2]));
    }
    send_and_release(result);
    for (size_t i = 0; i < count; i++) {
        release(fields[i]);
    }
}

int main(void) {
    static void (*const serve[])(void) = {[OPEN] = serve_open,     [KEYGEN] = serve_keygen,
                                          [ENCAPS] = serve_encaps, [DECAPS] = serve_decaps,
                                          [DEFINE] = serve_define, [COUNT] = serve_count,
                                          [MODEXP] = serve_modexp, [PARTITION] = serve_partition};
    send_number(ZYNTRU_OK);
    for (uint32_t request; (request = receive_number()) != QUIT;) {
        if (request >= sizeof serve / sizeof *serve) {
            return 2;
        }
        serve[request]();
    }
    return (int)zyntru_close(&context);
}
