/* Where the calls between a start and a stop spent their time. */
#ifndef ZYNTRU_PROFILE_H
#define ZYNTRU_PROFILE_H

#include <zyntru/context.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Every moment of a call belongs to exactly one phase. */
typedef enum {
    ZYNTRU_PHASE_RANDOM = 0, /* the caller's random function */
    ZYNTRU_PHASE_SAMPLE = 1, /* random bytes to polynomials, with sorting */
    ZYNTRU_PHASE_ENCODE = 2, /* packing, unpacking, lifting and checking */
    ZYNTRU_PHASE_HASH = 3,
    ZYNTRU_PHASE_MULTIPLY = 4, /* ring arithmetic in software */
    ZYNTRU_PHASE_INVERT = 5,   /* the CPU's part of inversions */
    ZYNTRU_PHASE_TRANSFER = 6, /* packets, cache maintenance and register writes */
    ZYNTRU_PHASE_WAIT = 7,     /* polling or sleeping until the coprocessor is done */
    ZYNTRU_PHASE_ERASE = 8     /* erasing secrets */
} zyntru_phase;

/* Leaves room for more phases, so that the struct keeps its size. */
#define ZYNTRU_MAX_PHASES 16

typedef struct zyntru_profile {
    /* By phase, in ticks of the port's clock. No one stretch may last a whole turn of it. */
    uint64_t ticks[ZYNTRU_MAX_PHASES];
    uint32_t calls[ZYNTRU_MAX_PHASES];
    uint32_t clock_hz;

    uint32_t products_offloaded;
    uint32_t products_in_software;
    uint32_t jobs;

    /* How far the coprocessor's own counters moved, also for others who share it. */
    uint32_t fabric_busy_cycles;
    uint32_t fabric_engine_cycles;
    uint32_t fabric_products;

    /* Steps other than products that zyntru_set_offload sends to the fabric, and that software did
     * because the bitstream lacks their unit, or the unit does not serve their parameters. */
    uint32_t steps_declined;
} zyntru_profile;

typedef enum {
    ZYNTRU_EVENT_PHASE = 0,      /* the phase in `value` begins */
    ZYNTRU_EVENT_CALL_ENDED = 1, /* and so does its last phase */
    ZYNTRU_EVENT_JOB_STARTED = 2,
    /* The CPU has seen the job end, which may have been earlier. `value` has the fabric cycles from
     * its packet's first word to its last reply. */
    ZYNTRU_EVENT_JOB_ENDED = 3
} zyntru_event_kind;

typedef struct zyntru_event {
    uint32_t ticks; /* the port's clock */
    uint32_t kind;  /* a zyntru_event_kind */
    uint32_t value;
} zyntru_event;

typedef struct zyntru_event_log {
    zyntru_event *events;
    size_t capacity;
    /* How many have happened. Those beyond the capacity are counted, and dropped. */
    size_t count;
} zyntru_event_log;

/* Such as "hash", and null after the last phase. */
ZYNTRU_API const char *zyntru_phase_name(zyntru_phase phase);

/* Starts from zero. The context needs a port with a clock, and the library ZYNTRU_PROFILE. */
ZYNTRU_API ZYNTRU_MUST_CHECK zyntru_status zyntru_profile_start(zyntru_context *context);

/* After a start: also adds each event to the log, which must last until the stop. */
ZYNTRU_API ZYNTRU_MUST_CHECK zyntru_status zyntru_profile_log(zyntru_context *context,
                                                              zyntru_event_log *log);

ZYNTRU_API ZYNTRU_MUST_CHECK zyntru_status zyntru_profile_stop(zyntru_context *context,
                                                               zyntru_profile *profile);

#ifdef __cplusplus
}
#endif

#endif
