/* The profiling hooks. Without ZYNTRU_PROFILE they compile to nothing. */
#ifndef ZYNTRU_BASE_PROFILER_H
#define ZYNTRU_BASE_PROFILER_H

#include <zyntru/profile.h>

#ifndef ZYNTRU_PROFILE
#define ZYNTRU_PROFILE 0
#endif

/* The time between calls goes to a phase that is never reported. */
#define ZYNTRU_PHASE_OUTSIDE ((zyntru_phase)(ZYNTRU_MAX_PHASES - 1))

typedef struct {
    const zyntru_port *port; /* null unless profiling */
    zyntru_event_log *log;   /* null unless it is wanted */
    zyntru_phase phase;
    uint32_t phase_began;
    zyntru_profile totals;
} zyntru_profiler;

void zyntru_profiler_switch(zyntru_profiler *profiler, zyntru_phase phase);
void zyntru_profiler_log_now(zyntru_profiler *profiler, zyntru_event_kind kind, uint32_t value);

/* The time from now until the next phase is entered belongs to `phase`. */
static inline void zyntru_profiler_enter(zyntru_profiler *profiler, zyntru_phase phase) {
    if (ZYNTRU_PROFILE && profiler->port) {
        zyntru_profiler_switch(profiler, phase);
    }
}

static inline void zyntru_profiler_note(zyntru_profiler *profiler, zyntru_event_kind kind,
                                        uint32_t value) {
    if (ZYNTRU_PROFILE && profiler->log) {
        zyntru_profiler_log_now(profiler, kind, value);
    }
}

static inline void zyntru_profiler_count(uint32_t *counter) {
    if (ZYNTRU_PROFILE) {
        ++*counter;
    }
}

#endif
