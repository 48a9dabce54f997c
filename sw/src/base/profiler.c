#include "base/profiler.h"

static void append(zyntru_event_log *log, zyntru_event event) {
    if (log->count < log->capacity) {
        log->events[log->count] = event;
    }
    log->count++;
}

void zyntru_profiler_log_now(zyntru_profiler *profiler, zyntru_event_kind kind, uint32_t value) {
    append(profiler->log, (zyntru_event){profiler->port->clock(profiler->port->self), kind, value});
}

void zyntru_profiler_switch(zyntru_profiler *profiler, zyntru_phase phase) {
    profiler->totals.calls[phase]++;
    if (phase != profiler->phase) {
        const uint32_t now = profiler->port->clock(profiler->port->self);
        profiler->totals.ticks[profiler->phase] += now - profiler->phase_began;
        profiler->phase = phase;
        profiler->phase_began = now;
        if (profiler->log) {
            append(profiler->log, phase == ZYNTRU_PHASE_OUTSIDE
                                      ? (zyntru_event){now, ZYNTRU_EVENT_CALL_ENDED, 0}
                                      : (zyntru_event){now, ZYNTRU_EVENT_PHASE, phase});
        }
    }
}
