/* An operation runs twice, on different inputs. The first call starts with empty caches: it gives
 * the cold time and the count of instructions. The second finds them warm, and is timed by phase.
 */
#include <inttypes.h>
#include <string.h>

#include <zyntru/interface.h>

#include "events.h"
#include "rsa_operations.h"

enum { COUNTED, TIMED, INPUTS };

typedef struct {
    uint32_t ticks;      /* of the port's clock, which in the counted call counts instructions */
    uint32_t cold_ticks; /* without the random source; 0 unless the caches were emptied */
    zyntru_profile profile;
    bool logs_events;
    uint32_t start_ticks;
} reading;

typedef struct {
    exchange data;
    batch keys;
} results;

static zyntru_context context;
static zyntru_drbg drbg;
static exchange counted_data;
static results latest, first_path;

/* The port's true clock, which runs on while instructions are counted, and how much of it the
 * random source took. */
static struct {
    uint32_t (*read)(void *self);
    void *self;
    uint32_t random_ticks;
} stopwatch;

/* What the open context was set to. */
static struct {
    uint32_t offload;
    bool expand_seeds, timeline;
} settings;

/* While a peer runs: its functions, the clock, and the time spent in its random source. */
static struct {
    const measure_peer *functions;
    const zyntru_port *port;
    uint32_t random_ticks;
} peer;

/* INSECURE, on purpose: a public seed makes every path and every run give the same bytes. A
 * prepared key gets the seed of the unprepared call, whose bytes it must repeat. */
static zyntru_status seed_insecurely(const operation *what, int input) {
    uint8_t seed[] = "? an insecure seed, for measuring ?";
    seed[0] = (uint8_t)input;
    seed[sizeof seed - 2] = (uint8_t)what->name[0];
    return zyntru_drbg_seed(&drbg, seed, sizeof seed);
}

static int timed_random(void *state, uint8_t *out, size_t bytes) {
    const uint32_t start = stopwatch.read(stopwatch.self);
    const int failed = zyntru_drbg_random(state, out, bytes);
    stopwatch.random_ticks += stopwatch.read(stopwatch.self) - start;
    return failed;
}

/* The timed call has buffers of its own, which the cold call would not bring back. */
static void chill(const measure_platform *platform) {
    platform->empty_caches();
    const volatile uint8_t *bytes = (const uint8_t *)&latest.data;
    for (size_t at = 0; at < sizeof latest.data; at += ZYNTRU_PORT_DMA_ALIGNMENT) {
        (void)bytes[at];
    }
}

static subject subject_of(const scheme *of, int input) {
    return (subject){
        &context,    of->kem, of->pke, of->rsa, input == TIMED ? &latest.data : &counted_data,
        &latest.keys};
}

static zyntru_status run(const measure_platform *platform, const scheme *of, const operation *what,
                         int input, reading *result) {
    const zyntru_port *port = &platform->port;
    const bool cold = input == COUNTED && platform->empty_caches;
    const subject on = subject_of(of, input);
    zyntru_status status = what->prepare ? what->prepare(&on) : ZYNTRU_OK;
    status = status ? status : seed_insecurely(what, input);
    status = status ? status : zyntru_profile_start(&context);
    status = status || !result->logs_events ? status : measure_log_events(&context);
    if (status == ZYNTRU_OK) {
        peer.random_ticks = stopwatch.random_ticks = 0;
        if (cold) {
            chill(platform);
        }
        const uint32_t true_start = stopwatch.read(stopwatch.self);
        const uint32_t start = port->clock(port->self);
        status = result->logs_events ? measure_watched_call(what, &on) : what->call(&on);
        result->ticks = port->clock(port->self) - start;
        result->start_ticks = start;
        const uint32_t elapsed = stopwatch.read(stopwatch.self) - true_start;
        result->cold_ticks = cold ? elapsed - stopwatch.random_ticks : 0;
    }
    status = status ? status : zyntru_profile_stop(&context, &result->profile);
    result->profile.ticks[ZYNTRU_PHASE_RANDOM] += peer.random_ticks;
    return status || !what->is_right || what->is_right(&on) ? status : ZYNTRU_ERROR_RSA_CHECK;
}

static uint32_t fabric_register(const measure_platform *platform, uint32_t offset) {
    const zyntru_port *port = &platform->port;
    return platform->fabric_hz > 0 ? port->read_register(port->self, offset) : 0;
}

/* From these the host names the preset. */
static void print_fabric(const measure_platform *platform) {
    measure_print(" fabric_hz=%" PRIu32 " abilities=%" PRIu32 " limits=%" PRIu32 " units=%" PRIu32,
                  platform->fabric_hz, fabric_register(platform, ZYNTRU_REGISTER_ABILITIES),
                  fabric_register(platform, ZYNTRU_REGISTER_LIMITS),
                  fabric_register(platform, ZYNTRU_REGISTER_UNITS));
}

static void print_record(const measure_platform *platform, const scheme *of, const operation *what,
                         const char *path, const reading *readings) {
    const zyntru_port *port = &platform->port;
    const zyntru_profile *timed = &readings[TIMED].profile, *counted = &readings[COUNTED].profile;
    const uint64_t instructions = readings[COUNTED].ticks - counted->ticks[ZYNTRU_PHASE_RANDOM] -
                                  counted->ticks[ZYNTRU_PHASE_WAIT];
    measure_print("record scheme=%s operation=%s path=%s count=%u coherent=%d interrupt=%d",
                  of->name, what->name, path, what->count, port->coherent,
                  port->wait_for_interrupt != NULL);
    measure_print(" clock_hz=%" PRIu32 " ticks=%" PRIu32 " instructions=%" PRIu32, timed->clock_hz,
                  readings[TIMED].ticks, (uint32_t)instructions);
    measure_print(" pl_cycles=%" PRIu32 " engine_cycles=%" PRIu32 " jobs=%" PRIu32
                  " products_offloaded=%" PRIu32 " products_in_software=%" PRIu32,
                  timed->fabric_busy_cycles, timed->fabric_engine_cycles, timed->jobs,
                  timed->products_offloaded, timed->products_in_software);
    measure_print(" cold_ticks=%" PRIu32 " offload=%" PRIu32
                  " expand_seeds=%d steps_declined=%" PRIu32,
                  readings[COUNTED].cold_ticks, settings.offload, settings.expand_seeds,
                  timed->steps_declined);
    print_fabric(platform);
    for (zyntru_phase phase = ZYNTRU_PHASE_RANDOM; zyntru_phase_name(phase); phase++) {
        measure_print(" %s=%" PRIu32, zyntru_phase_name(phase), (uint32_t)timed->ticks[phase]);
    }
    measure_print("\n");
}

/* Prints a record unless `path` is null. */
static zyntru_status run_twice(measure_platform *platform, const scheme *of, const operation *what,
                               const char *path) {
    zyntru_port *port = &platform->port;
    stopwatch.read = port->clock;
    stopwatch.self = port->self;
    reading readings[INPUTS] = {[TIMED] = {.logs_events = path && settings.timeline}};
    port->clock = platform->instructions ? platform->instructions : stopwatch.read;
    zyntru_status status = run(platform, of, what, COUNTED, &readings[COUNTED]);
    port->clock = stopwatch.read;
    status = status ? status : run(platform, of, what, TIMED, &readings[TIMED]);
    if (!platform->instructions) {
        readings[COUNTED] = (reading){.cold_ticks = readings[COUNTED].cold_ticks};
    }
    if (status == ZYNTRU_OK && readings[TIMED].logs_events &&
        !measure_print_events(readings[TIMED].start_ticks)) {
        return ZYNTRU_ERROR_LENGTH;
    }
    if (status == ZYNTRU_OK && path) {
        print_record(platform, of, what, path, readings);
    }
    return status;
}

static zyntru_status repeat(const scheme *of, const operation *what, unsigned times) {
    const subject on = subject_of(of, COUNTED);
    zyntru_status status = ZYNTRU_OK;
    for (unsigned time = 0; time < times && status == ZYNTRU_OK; time++) {
        status = measure_watched_call(what, &on);
    }
    return status;
}

static zyntru_status measure_path(measure_platform *platform, const measure_request *request,
                                  const scheme *of, zyntru_path path) {
    memset(&latest, 0, sizeof latest);
    zyntru_status status = zyntru_open(&context, path, &platform->port);
    status = status ? status : zyntru_set_random(&context, timed_random, &drbg);
    settings.offload = path == ZYNTRU_PATH_FABRIC ? request->offload : 0;
    settings.expand_seeds = request->expand_seeds;
    settings.timeline = request->timeline;
    status = status ? status : zyntru_set_seed_expansion(&context, settings.expand_seeds);
    if (status == ZYNTRU_OK && path == ZYNTRU_PATH_FABRIC) {
        status = zyntru_set_offload(&context, settings.offload);
    }
    for (unsigned number = 0; number < OPERATIONS && status == ZYNTRU_OK; number++) {
        const operation *what = &measure_operations[number];
        if (!measure_offers(of, number)) {
            continue;
        }
        if (request->operations >> number & 1) {
            status = run_twice(platform, of, what, zyntru_path_name(path));
            status = status ? status : repeat(of, what, request->repeats);
        } else if (number <= DECAPS || of->pke) {
            status = run_twice(platform, of, what, NULL);
        }
    }
    zyntru_close(&context);
    return status;
}

static bool report_failure(const scheme *of, const char *path, zyntru_status status) {
    measure_print("error %s on the %s path: %s\n", of->name, path, zyntru_status_text(status));
    return false;
}

static bool report_verdict(const scheme *of, bool agree) {
    measure_print("verdict scheme=%s agree=%d\n", of->name, agree);
    return agree;
}

static bool secrets_agree(void) {
    return memcmp(latest.data.sent, latest.data.received, sizeof latest.data.sent) == 0;
}

static bool takes_path(const measure_platform *platform, const measure_request *request,
                       const scheme *of, zyntru_path path) {
    const bool wanted = request->paths >> path & 1;
    if (!wanted || path != ZYNTRU_PATH_FABRIC) {
        return wanted;
    }
    if (request->paths_named && (of->kem || request->named_count > 0)) {
        return true;
    }
    const uint32_t telling_unit = of->kem ? ZYNTRU_UNITS_COPIER : of->pke ? ZYNTRU_UNITS_SHA32 : 0;
    return fabric_register(platform, ZYNTRU_REGISTER_UNITS) & telling_unit;
}

static bool measure_scheme(measure_platform *platform, const measure_request *request,
                           const scheme *of) {
    bool agree = true, first = true;
    for (zyntru_path path = ZYNTRU_PATH_PORTABLE; zyntru_path_name(path); path++) {
        if (!takes_path(platform, request, of, path)) {
            continue;
        }
        const zyntru_status status = measure_path(platform, request, of, path);
        if (status != ZYNTRU_OK) {
            return report_failure(of, zyntru_path_name(path), status);
        }
        if (first) {
            first_path = latest;
        }
        agree = agree && secrets_agree() && memcmp(&latest, &first_path, sizeof latest) == 0;
        first = false;
    }
    return report_verdict(of, agree);
}

bool measure(measure_platform *platform, const measure_request *request) {
    bool passed = true;
    for (size_t i = 0; measure_scheme_at(request, i); i++) {
        scheme found;
        passed &= measure_find(&found, measure_scheme_at(request, i), &context) &&
                  measure_scheme(platform, request, &found);
    }
    return passed;
}

int measure_peer_random(uint8_t *out, size_t bytes) {
    const uint32_t start = peer.port->clock(peer.port->self);
    const int failed = timed_random(&drbg, out, bytes);
    peer.random_ticks += peer.port->clock(peer.port->self) - start;
    return failed;
}

static zyntru_status status_of_peer(int result) {
    return result == 0 ? ZYNTRU_OK : ZYNTRU_ERROR_ARGUMENT;
}

static zyntru_status peer_keygen(const subject *on) {
    return status_of_peer(peer.functions->keypair(on->data->public_key, on->data->secret_key));
}

static zyntru_status peer_encaps(const subject *on) {
    return status_of_peer(
        peer.functions->enc(on->data->ciphertext, on->data->sent, on->data->public_key));
}

static zyntru_status peer_decaps(const subject *on) {
    return status_of_peer(
        peer.functions->dec(on->data->received, on->data->ciphertext, on->data->secret_key));
}

static zyntru_status peer_modexp(const subject *on, measure_peer_modexp *modexp) {
    return status_of_peer(
        modexp(on->data->secret_key, measure_rsa_ciphertext(on), on->rsa->d, on->rsa->key.n));
}

static zyntru_status peer_constant_time(const subject *on) {
    return peer_modexp(on, peer.functions->constant_time);
}

static zyntru_status peer_sliding_window(const subject *on) {
    return peer_modexp(on, peer.functions->sliding_window);
}

static bool measure_rsa_against(measure_platform *platform, const scheme *of) {
    operation fixed = measure_operations[MODEXP],
              sliding = measure_operations[MODEXP_SLIDING_WINDOW];
    fixed.call = peer_constant_time;
    sliding.call = peer_sliding_window;
    zyntru_status status = zyntru_open(&context, zyntru_software_path(), &platform->port);
    status = status ? status : run_twice(platform, of, &fixed, "peer");
    status = status ? status : run_twice(platform, of, &sliding, "peer");
    zyntru_close(&context);
    return status == ZYNTRU_OK ? report_verdict(of, true) : report_failure(of, "peer", status);
}

static bool measure_kem_against(measure_platform *platform, const measure_peer *functions) {
    static const operation operations[] = {{"keygen", 1, NULL, peer_keygen, NULL},
                                           {"encaps", 1, NULL, peer_encaps, NULL},
                                           {"decaps", 1, NULL, peer_decaps, NULL}};
    const scheme *of =
        &(scheme){.name = functions->kem, .kem = zyntru_kem_find_any_size(functions->kem)};
    if (!of->kem) {
        measure_print("error the peer's scheme '%s' is none of ours\n", functions->kem);
        return false;
    }
    zyntru_status status = zyntru_open(&context, zyntru_software_path(), &platform->port);
    for (unsigned number = KEYGEN; number <= DECAPS && status == ZYNTRU_OK; number++) {
        status = run_twice(platform, of, &operations[number], "peer");
    }
    const bool agrees_with_itself = secrets_agree();
    const subject on = subject_of(of, TIMED);
    status = status ? status : measure_operations[DECAPS].call(&on);
    zyntru_close(&context);
    return status == ZYNTRU_OK ? report_verdict(of, agrees_with_itself && secrets_agree())
                               : report_failure(of, "peer", status);
}

bool measure_against(measure_platform *platform, const measure_request *request,
                     const measure_peer *functions) {
    peer.functions = functions;
    peer.port = &platform->port;
    memset(&settings, 0, sizeof settings);
    if (functions->kem) {
        return measure_kem_against(platform, functions);
    }
    bool passed = true;
    for (size_t i = 0; measure_scheme_at(request, i); i++) {
        const char *name = measure_scheme_at(request, i);
        const scheme of = {.name = name, .rsa = measure_find_rsa(name)};
        passed &= !of.rsa || measure_rsa_against(platform, &of);
    }
    return passed;
}
