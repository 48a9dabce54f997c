/* The events of one call, from which the host draws a timeline:
 *
 *     event at=1200 phase=hash
 *     event at=1450 job=started
 *     event at=2900 job=ended cycles=1024
 *
 * `at` is in ticks of the port's clock, from the call's start. */
#ifndef ZYNTRU_APPS_MEASURE_EVENTS_H
#define ZYNTRU_APPS_MEASURE_EVENTS_H

#include "operations.h"

/* After zyntru_profile_start. It forgets the last call's events. */
zyntru_status measure_log_events(zyntru_context *context);

/* False, with an error, if the call had too many. */
bool measure_print_events(uint32_t start_ticks);

/* Makes the call. The virtual board finds this function by its name, to record or profile it. */
zyntru_status measure_watched_call(const operation *what, const subject *on);

#endif
