/* Times the schemes' operations, and prints raw counters for the host to collect:
 *
 *     record scheme=sntrup761 operation=encaps path=neon clock_hz=... ticks=... hash=... ...
 *     verdict scheme=sntrup761 agree=1
 *
 * Each phase's ticks go under its name. The firmware cannot tell what it runs on, so it labels
 * nothing as modelled or measured. */
#ifndef ZYNTRU_APPS_MEASURE_H
#define ZYNTRU_APPS_MEASURE_H

#include <stdio.h>

#include <zyntru/zyntru.h>

/* Inside Python, standard output belongs to the user's program. */
#ifdef MEASURE_INTO_STREAM
extern FILE *measure_stream;
#define measure_print(...) (void)fprintf(measure_stream, __VA_ARGS__)
#else
#define measure_print printf
#endif

typedef struct {
    /* Its clock is swapped for `instructions`, which may be null, in the calls that count them. */
    zyntru_port port;
    uint32_t (*instructions)(void *unused);
    /* Empties the caches and the branch predictor. Null where a program may not. */
    void (*empty_caches)(void);
    /* 0 if the fabric does not answer, or its clock is unknown. Its registers are then left alone.
     */
    uint32_t fabric_hz;
} measure_platform;

enum { MEASURE_MAX_SCHEMES = 32 };

#define MEASURE_OFFLOADED_PATHS (1u << ZYNTRU_PATH_COPROCESSOR | 1u << ZYNTRU_PATH_FABRIC)

/* Bit i of a set stands for the path or the operation with that number. */
typedef struct {
    const char *named[MEASURE_MAX_SCHEMES];
    size_t named_count;
    uint32_t paths, operations;
    bool paths_named;
    uint32_t offload; /* the mask of the path "fabric" */
    bool expand_seeds;
    bool timeline; /* print each measured call's events before its record */
    /* Further calls of each operation, unmeasured, for a profiler to watch. */
    unsigned repeats;
    /* How to set up the port, which is the application's job. */
    bool noncoherent, interrupt;
} measure_request;

/* Reads words separated by spaces: names of schemes, paths and operations (all of a kind, if none
 * is named), "noncoherent", "interrupt", "expand_seeds", "timeline", "repeat=N", and "offload="
 * with names between commas. Overwrites the text, and points into it. Prints any error. */
bool measure_parse(measure_request *request, char *text);

/* The schemes that the request names, or else all. Null after the last. */
const char *measure_scheme_at(const measure_request *request, size_t index);

/* True if every call succeeded, both sides' secrets agree, and all paths gave the same bytes.
 *
 * The path "fabric" differs from "coprocessor" only for a KEM or NTRUEncrypt, on a bitstream with
 * the scheme's units. Otherwise a KEM takes it only if the request names it, and another scheme
 * only if the request names both. */
bool measure(measure_platform *platform, const measure_request *request);

/* Writes as many bytes as the modulus has, and returns 0. */
typedef int measure_peer_modexp(uint8_t *result, zyntru_integer base, zyntru_integer exponent,
                                zyntru_integer modulus);

/* Another implementation of one KEM, with NIST's API, or else of modular exponentiation. */
typedef struct {
    const char *kem;
    int (*keypair)(unsigned char *pk, unsigned char *sk);
    int (*enc)(unsigned char *ct, unsigned char *ss, const unsigned char *pk);
    int (*dec)(unsigned char *ss, const unsigned char *ct, const unsigned char *sk);
    measure_peer_modexp *constant_time, *sliding_window;
} measure_peer;

/* Prints its records under the path "peer". True if we decapsulate what it encapsulates, or if it
 * decrypts what we encrypt with the request's RSA keys. */
bool measure_against(measure_platform *platform, const measure_request *request,
                     const measure_peer *peer);

/* The peer's random source, whose time is left out as ours is. */
int measure_peer_random(uint8_t *out, size_t bytes);

#endif
