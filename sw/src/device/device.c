#include "device/device.h"

#include "base/byte_order.h"
#include "base/neon_guard.h"
#include "base/secret.h"

enum { LINE_BYTES = ZYNTRU_PORT_DMA_ALIGNMENT, WORD_BYTES = 8 };

/* Bursts that are under way finish within this, unless memory has stalled. */
enum { DRAIN_MICROSECONDS = 5 };

static void write_register(const zyntru_device *device, uint32_t offset, size_t value) {
    device->port->write_register(device->port->self, offset, (uint32_t)value);
}

static size_t whole_lines(size_t bytes) {
    return (bytes + LINE_BYTES - 1) & ~(size_t)(LINE_BYTES - 1);
}

static void flush(const zyntru_device *device, size_t offset, size_t bytes) {
    if (device->port->flush && bytes > 0) {
        device->port->flush(device->port->self, zyntru_device_packet(device) + offset,
                            whole_lines(bytes));
    }
}

static void erase(const zyntru_device *device, size_t offset, size_t bytes) {
    zyntru_erase(zyntru_device_packet(device) + offset, whole_lines(bytes));
    flush(device, offset, bytes);
}

/* Half a turn of the clock at most, so that a late look at it cannot be a whole turn late. */
static uint32_t next_sleep(const zyntru_device *device) {
    return device->ticks_left < INT32_MAX ? (uint32_t)device->ticks_left : INT32_MAX;
}

static void spend_ticks(zyntru_device *device, uint32_t *since) {
    const uint32_t now = device->port->clock(device->port->self), spent = now - *since;
    device->ticks_left -= spent < device->ticks_left ? spent : device->ticks_left;
    *since = now;
}

/* Returns the first STATUS that is not BUSY, or the last before giving up. That one is read after
 * the time is up, so a caller who was merely descheduled sees no timeout. */
static uint32_t await_idle(zyntru_device *device, bool interrupt_expected) {
    const zyntru_port *port = device->port;
    zyntru_profiler_enter(device->profiler, ZYNTRU_PHASE_WAIT);
    uint32_t since = port->clock(port->self);
    uint32_t status = zyntru_device_read(device, ZYNTRU_REGISTER_STATUS);
    while ((status & ZYNTRU_STATUS_BUSY) && device->ticks_left > 0) {
        if (interrupt_expected && port->wait_for_interrupt) {
            ZYNTRU_UNGUARDED(port->wait_for_interrupt, port->self, next_sleep(device));
        }
        spend_ticks(device, &since);
        status = zyntru_device_read(device, ZYNTRU_REGISTER_STATUS);
    }
    zyntru_profiler_enter(device->profiler, ZYNTRU_PHASE_TRANSFER);
    return status;
}

/* Ends any job, wipes the slots, and says whether the bursts under way have drained. */
static bool reset_and_drain(zyntru_device *device) {
    write_register(device, ZYNTRU_REGISTER_CONTROL, ZYNTRU_CONTROL_RESET);
    return !(await_idle(device, false) & ZYNTRU_STATUS_BUSY);
}

static void unlock(const zyntru_device *device) {
    if (device->port->unlock) {
        ZYNTRU_UNGUARDED(device->port->unlock, device->port->self);
    }
}

static bool lock(zyntru_device *device) {
    const zyntru_port *port = device->port;
    if (!port->lock) {
        return true;
    }
    zyntru_profiler_enter(device->profiler, ZYNTRU_PHASE_WAIT);
    uint32_t since = port->clock(port->self);
    bool locked = false;
    for (uint32_t ticks = INT32_MAX; !locked && ticks == INT32_MAX; spend_ticks(device, &since)) {
        ticks = next_sleep(device);
        locked = ZYNTRU_UNGUARDED(port->lock, port->self, ticks);
    }
    return locked;
}

zyntru_status zyntru_device_lease(zyntru_device *device) {
    device->ticks_left = device->timeout_ticks;
    if (!lock(device)) {
        return ZYNTRU_ERROR_BUSY;
    }
    zyntru_profiler_enter(device->profiler, ZYNTRU_PHASE_TRANSFER);
    /* A release leaves neither bit set, so either shows a failure or a client that was killed. */
    const uint32_t in_use = ZYNTRU_STATUS_BUSY | ZYNTRU_STATUS_DONE;
    if (device->tainted || (zyntru_device_read(device, ZYNTRU_REGISTER_STATUS) & in_use)) {
        if (!reset_and_drain(device)) {
            unlock(device);
            return ZYNTRU_ERROR_BUSY;
        }
        erase(device, 0, ZYNTRU_PORT_DMA_BYTES);
        device->tainted = false;
    }
    device->packet_used = device->reply_used = 0;
    device->configured = device->running = false;
    device->leased = true;
    return ZYNTRU_OK;
}

void zyntru_device_release(zyntru_device *device) {
    zyntru_profiler_enter(device->profiler, ZYNTRU_PHASE_TRANSFER);
    if (device->running) {
        /* Even past the deadline: a burst that landed after the erasure would leave secrets. */
        device->ticks_left += device->port->clock_hz / (1000000 / DRAIN_MICROSECONDS) + 1;
        device->tainted = !reset_and_drain(device);
    } else if (device->configured) {
        write_register(device, ZYNTRU_REGISTER_CONTROL, ZYNTRU_CONTROL_RESET);
    }
    zyntru_profiler_enter(device->profiler, ZYNTRU_PHASE_ERASE);
    erase(device, 0, device->packet_used);
    erase(device, ZYNTRU_DEVICE_HALF_BYTES, device->reply_used);
    device->leased = false;
    unlock(device);
}

static size_t status_word_offset(const zyntru_device *device) {
    return ZYNTRU_DEVICE_HALF_BYTES + device->reply_offset + device->reply_bytes - WORD_BYTES;
}

void zyntru_device_start(zyntru_device *device, size_t packet_bytes, size_t reply_offset,
                         size_t reply_bytes) {
    const zyntru_port *port = device->port;
    /* The fabric's reset zeroes every register, and a job would then write to address 0. So each
     * job sets both addresses, and a length first: without one the job is refused. */
    write_register(device, ZYNTRU_REGISTER_PACKET_BYTES, packet_bytes);
    if (!device->configured) {
        write_register(device, ZYNTRU_REGISTER_CONFIG,
                       (port->wait_for_interrupt ? ZYNTRU_CONFIG_INTERRUPT : 0) |
                           (port->coherent ? ZYNTRU_CONFIG_COHERENT : 0));
    }
    write_register(device, ZYNTRU_REGISTER_PACKET_ADDRESS, port->dma_address);
    write_register(device, ZYNTRU_REGISTER_REPLY_ADDRESS,
                   port->dma_address + ZYNTRU_DEVICE_HALF_BYTES + reply_offset);
    device->configured = device->running = true;
    device->reply_offset = reply_offset;
    device->reply_bytes = reply_bytes;

    /* An earlier job's status word must not pass for this one's. */
    if (reply_offset + reply_bytes <= device->reply_used) {
        erase(device, status_word_offset(device) & ~(size_t)(LINE_BYTES - 1), LINE_BYTES);
    } else {
        device->reply_used = reply_offset + reply_bytes;
    }
    flush(device, 0, packet_bytes);
    write_register(device, ZYNTRU_REGISTER_REPLY_CAPACITY, reply_bytes);
    write_register(device, ZYNTRU_REGISTER_CONTROL, ZYNTRU_CONTROL_START);
    zyntru_profiler_count(&device->profiler->totals.jobs);
    zyntru_profiler_note(device->profiler, ZYNTRU_EVENT_JOB_STARTED, 0);
}

/* Someone else can end a job, by resetting the coprocessor or by taking it away. */
static zyntru_status explain_failure(const zyntru_device *device, uint32_t fault) {
    if (zyntru_device_read(device, ZYNTRU_REGISTER_ID) != ZYNTRU_ID_VALUE) {
        return ZYNTRU_ERROR_NO_DEVICE;
    }
    return fault == ZYNTRU_FAULT_ABORTED ? ZYNTRU_ERROR_BUSY : ZYNTRU_ERROR_DEVICE;
}

zyntru_status zyntru_device_finish(zyntru_device *device, uint32_t commands) {
    const zyntru_port *port = device->port;
    const uint32_t status = await_idle(device, true);
    if (status & ZYNTRU_STATUS_BUSY) {
        return ZYNTRU_ERROR_TIMEOUT;
    }
    device->running = false;
    /* The CPU may have fetched lines ahead while the job wrote them. */
    if (port->invalidate) {
        port->invalidate(port->self,
                         zyntru_device_packet(device) + ZYNTRU_DEVICE_HALF_BYTES +
                             device->reply_offset,
                         whole_lines(device->reply_bytes));
    }

    const uint32_t fault = ZYNTRU_FIELD(status, STATUS_FAULT);
    if (fault == ZYNTRU_FAULT_BUS_READ || fault == ZYNTRU_FAULT_BUS_WRITE) {
        return ZYNTRU_ERROR_BUS;
    }
    const uint64_t word =
        zyntru_load_little64(zyntru_device_packet(device) + status_word_offset(device));
    zyntru_profiler_note(device->profiler, ZYNTRU_EVENT_JOB_ENDED,
                         (uint32_t)ZYNTRU_FIELD(word, REPLY_CYCLES));
    const bool intact = (status & ZYNTRU_STATUS_DONE) && fault == ZYNTRU_FAULT_NONE &&
                        ZYNTRU_FIELD(word, REPLY_MARKER) == ZYNTRU_REPLY_MARKER &&
                        ZYNTRU_FIELD(word, REPLY_FAULT) == ZYNTRU_FAULT_NONE &&
                        ZYNTRU_FIELD(word, REPLY_COMMANDS) == commands;
    return intact ? ZYNTRU_OK : explain_failure(device, fault);
}

void zyntru_device_set_timeout(zyntru_device *device, uint32_t microseconds) {
    device->timeout_ticks = (uint64_t)microseconds * device->port->clock_hz / 1000000 + 1;
}

static bool is_usable(const zyntru_port *port) {
    return port->read_register && port->write_register && port->clock && port->clock_hz > 0 &&
           port->dma_memory && port->dma_bytes >= ZYNTRU_PORT_DMA_BYTES &&
           (uintptr_t)port->dma_memory % LINE_BYTES == 0 && port->dma_address % LINE_BYTES == 0 &&
           !port->flush == !port->invalidate && !port->lock == !port->unlock;
}

zyntru_status zyntru_device_settle(zyntru_device *device) {
    if (!device->tainted) {
        return ZYNTRU_OK;
    }
    const zyntru_status status = zyntru_device_lease(device);
    if (status == ZYNTRU_OK) {
        zyntru_device_release(device);
    }
    return status;
}

static zyntru_fixed_ring read_fixed_ring(const zyntru_device *device) {
    const uint32_t size = zyntru_device_read(device, ZYNTRU_REGISTER_FIXED_SIZE);
    const uint32_t q = zyntru_device_read(device, ZYNTRU_REGISTER_FIXED_Q);
    const bool wide = zyntru_device_read(device, ZYNTRU_REGISTER_FIXED_Q_HIGH) || q > INT16_MAX;
    return (zyntru_fixed_ring){(uint16_t)ZYNTRU_FIELD(size, FIXED_SIZE_N), wide ? 0 : (uint16_t)q,
                               (uint16_t)ZYNTRU_FIELD(size, FIXED_SIZE_WEIGHT)};
}

zyntru_status zyntru_device_open(zyntru_device *device, const zyntru_port *port,
                                 zyntru_profiler *profiler) {
    if (!port || !port->read_register) {
        return ZYNTRU_ERROR_NO_DEVICE;
    }
    if (!is_usable(port)) {
        return ZYNTRU_ERROR_ARGUMENT;
    }
    *device = (zyntru_device){.port = port, .profiler = profiler, .tainted = true};
    if (zyntru_device_read(device, ZYNTRU_REGISTER_ID) != ZYNTRU_ID_VALUE ||
        ZYNTRU_FIELD(zyntru_device_read(device, ZYNTRU_REGISTER_VERSION), VERSION_MAJOR) !=
            ZYNTRU_VERSION_MAJOR) {
        return ZYNTRU_ERROR_NO_DEVICE;
    }
    device->abilities = zyntru_device_read(device, ZYNTRU_REGISTER_ABILITIES);
    device->limits = zyntru_device_read(device, ZYNTRU_REGISTER_LIMITS);
    device->units = zyntru_device_read(device, ZYNTRU_REGISTER_UNITS);
    device->integer_bits =
        ZYNTRU_FIELD(zyntru_device_read(device, ZYNTRU_REGISTER_INTEGERS), INTEGERS_MAX_BITS);
    if (device->abilities & ZYNTRU_ABILITIES_FIXED) {
        device->fixed = read_fixed_ring(device);
    }
    zyntru_device_set_timeout(device, ZYNTRU_DEFAULT_TIMEOUT_MICROSECONDS);
    return zyntru_device_settle(device);
}
