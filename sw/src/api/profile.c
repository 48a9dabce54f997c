#include <string.h>

#include "api/state.h"
#include "base/neon_guard.h"

const char *zyntru_phase_name(zyntru_phase phase) {
    static const char *const names[] = {"random", "sample",   "encode", "hash", "multiply",
                                        "invert", "transfer", "wait",   "erase"};
    return (size_t)phase < sizeof names / sizeof *names ? names[phase] : NULL;
}

/* Replaces each of the fabric's counts by the counter less that count: at a start, the counter. */
static void read_fabric(const zyntru_device *device, zyntru_profile *totals) {
    if (device) {
        totals->fabric_busy_cycles =
            zyntru_device_read(device, ZYNTRU_REGISTER_BUSY_CYCLES) - totals->fabric_busy_cycles;
        totals->fabric_engine_cycles = zyntru_device_read(device, ZYNTRU_REGISTER_ENGINE_CYCLES) -
                                       totals->fabric_engine_cycles;
        totals->fabric_products =
            zyntru_device_read(device, ZYNTRU_REGISTER_PRODUCTS) - totals->fabric_products;
    }
}

static zyntru_status start(zyntru_context *context) {
    zyntru_state *state = zyntru_state_of(context);
    if (!ZYNTRU_PROFILE) {
        return ZYNTRU_ERROR_UNSUPPORTED;
    }
    if (!state || !state->port || !state->port->clock) {
        return ZYNTRU_ERROR_ARGUMENT;
    }
    zyntru_profiler *profiler = &state->call.profiler;
    *profiler = (zyntru_profiler){.port = state->port, .phase = ZYNTRU_PHASE_OUTSIDE};
    profiler->totals.clock_hz = state->port->clock_hz;
    read_fabric(state->call.device, &profiler->totals);
    return ZYNTRU_OK;
}

static zyntru_status begin_log(zyntru_context *context, zyntru_event_log *log) {
    zyntru_state *state = zyntru_state_of(context);
    if (!ZYNTRU_PROFILE) {
        return ZYNTRU_ERROR_UNSUPPORTED;
    }
    if (!state || !state->call.profiler.port || !log || (!log->events && log->capacity > 0)) {
        return ZYNTRU_ERROR_ARGUMENT;
    }
    state->call.profiler.log = log;
    return ZYNTRU_OK;
}

static zyntru_status stop(zyntru_context *context, zyntru_profile *profile) {
    zyntru_state *state = zyntru_state_of(context);
    if (profile) {
        memset(profile, 0, sizeof *profile);
    }
    if (!ZYNTRU_PROFILE) {
        return ZYNTRU_ERROR_UNSUPPORTED;
    }
    if (!state || !profile || !state->call.profiler.port) {
        return ZYNTRU_ERROR_ARGUMENT;
    }
    state->call.profiler.port = NULL;
    state->call.profiler.log = NULL;
    *profile = state->call.profiler.totals;
    profile->ticks[ZYNTRU_PHASE_OUTSIDE] = profile->calls[ZYNTRU_PHASE_OUTSIDE] = 0;
    read_fabric(state->call.device, profile);
    return ZYNTRU_OK;
}

zyntru_status zyntru_profile_start(zyntru_context *context) {
    return ZYNTRU_GUARDED(start, context);
}

zyntru_status zyntru_profile_log(zyntru_context *context, zyntru_event_log *log) {
    return ZYNTRU_GUARDED(begin_log, context, log);
}

zyntru_status zyntru_profile_stop(zyntru_context *context, zyntru_profile *profile) {
    return ZYNTRU_GUARDED(stop, context, profile);
}
