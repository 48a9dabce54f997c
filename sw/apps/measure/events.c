#include "events.h"

#include <inttypes.h>
#include <string.h>

enum { MAX_EVENTS = 8192, EARLY_EVENTS = 256 };

static zyntru_event events[MAX_EVENTS];
static zyntru_event_log event_log;

zyntru_status measure_log_events(zyntru_context *context) {
    /* So that the call does not pay for bringing the first of them into the cache. */
    memset(events, 0, EARLY_EVENTS * sizeof *events);
    event_log = (zyntru_event_log){events, MAX_EVENTS, 0};
    return zyntru_profile_log(context, &event_log);
}

bool measure_print_events(uint32_t start_ticks) {
    if (event_log.count > MAX_EVENTS) {
        measure_print("error the call has more than %d events\n", MAX_EVENTS);
        return false;
    }
    for (const zyntru_event *event = events; event < events + event_log.count; event++) {
        measure_print("event at=%" PRIu32, event->ticks - start_ticks);
        if (event->kind == ZYNTRU_EVENT_JOB_STARTED) {
            measure_print(" job=started\n");
        } else if (event->kind == ZYNTRU_EVENT_JOB_ENDED) {
            measure_print(" job=ended cycles=%" PRIu32 "\n", event->value);
        } else {
            const bool is_phase = event->kind == ZYNTRU_EVENT_PHASE;
            measure_print(" phase=%s\n",
                          is_phase ? zyntru_phase_name((zyntru_phase)event->value) : "other");
        }
    }
    return true;
}

zyntru_status measure_watched_call(const operation *what, const subject *on) {
    return what->call(on);
}
