/* A port whose coprocessor is the real RTL, simulated on the host. Its clock counts fabric cycles,
 * and they pass only while the library accesses a register or waits: the host's work takes none. */
#ifndef ZYNTRU_SIMULATION_H
#define ZYNTRU_SIMULATION_H

#include <stdbool.h>
#include <stdint.h>

#include <zyntru/port.h>

#ifdef __cplusplus
extern "C" {
#endif

#define ZYNTRU_SIMULATION_API __attribute__((visibility("default")))

/* One thread at a time may use it. If the RTL breaks a bus rule, the program aborts and says so. */
typedef struct zyntru_simulation zyntru_simulation;

/* All zeros gives the defaults. */
typedef struct zyntru_simulation_options {
    /* For the RTL's random state at power-up. */
    uint32_t seed;
    /* Attach the master to an HP port instead of the ACP. The library must then flush and
     * invalidate, because the coprocessor sees its own copy of the DMA memory. */
    bool hp_port;
    /* Give the port a wait_for_interrupt, so that the library does not poll. */
    bool interrupt;
    /* A waveform to record, or null. It is VCD, or FST if its name ends in .fst. An FST file is
     * written when the simulation is closed. */
    const char *waveform;
} zyntru_simulation_options;

typedef enum zyntru_simulation_fault {
    ZYNTRU_SIMULATION_FAULT_NONE,
    /* Every read, or every write, of memory by the coprocessor gets a slave error. */
    ZYNTRU_SIMULATION_FAULT_READ_ERROR,
    ZYNTRU_SIMULATION_FAULT_WRITE_ERROR,
    /* Memory stops answering. Bursts resume when the fault is lifted. */
    ZYNTRU_SIMULATION_FAULT_STALL,
} zyntru_simulation_fault;

/* `options` may be null. Returns null if memory is short or the waveform cannot be written. */
ZYNTRU_SIMULATION_API zyntru_simulation *
zyntru_simulation_open(const zyntru_simulation_options *options);

/* The presets that this library simulates, from index 0, and then null. The first is the one that
 * zyntru_simulation_open gives. Then come "full" and "ntruencrypt", unless the build left them
 * out. */
ZYNTRU_SIMULATION_API const char *zyntru_simulation_preset_name(unsigned index);

/* Like zyntru_simulation_open, for one of those presets. Null or "" means the first. Any other name
 * gives null. */
ZYNTRU_SIMULATION_API zyntru_simulation *
zyntru_simulation_open_preset(const zyntru_simulation_options *options, const char *preset);

/* Valid until the simulation is closed. */
ZYNTRU_SIMULATION_API const zyntru_port *zyntru_simulation_port(zyntru_simulation *simulation);

/* The fault lasts until the next call. */
ZYNTRU_SIMULATION_API void zyntru_simulation_inject(zyntru_simulation *simulation,
                                                    zyntru_simulation_fault fault);

/* Writes out the waveform so far, if there is one. Returns 0, or the errno with which a write has
 * failed. The simulation goes on after such a failure, but records no more. */
ZYNTRU_SIMULATION_API int zyntru_simulation_flush(zyntru_simulation *simulation);

/* Accepts null. */
ZYNTRU_SIMULATION_API void zyntru_simulation_close(zyntru_simulation *simulation);

#ifdef __cplusplus
}
#endif

#endif
