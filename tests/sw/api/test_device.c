/* The driver against the real RTL, through a port that can misreport what it reads. */
#include <zyntru/interface.h>

#include "support/exchange.h"
#include "support/test_port.h"

enum { SHORT_TIMEOUT_MICROSECONDS = 200 };

static zyntru_context context, software;
static test_random source;
static exchange data, expected;

static const zyntru_port *real;
static zyntru_port port;
static struct {
    uint32_t offset, cleared, set; /* of the register that is misread */
    uint32_t address_error;        /* added to the reply's address */
    unsigned locks, unlocks;
    bool lock_is_taken;
} meddling;

static uint32_t misread(void *self, uint32_t offset) {
    const uint32_t value = real->read_register(self, offset);
    return offset == meddling.offset ? (value & ~meddling.cleared) | meddling.set : value;
}

static void miswrite(void *self, uint32_t offset, uint32_t value) {
    TEST_ASSERT_EQUAL_MESSAGE(meddling.unlocks + 1, meddling.locks, "a write without the lock");
    real->write_register(
        self, offset,
        value + (offset == ZYNTRU_REGISTER_REPLY_ADDRESS ? meddling.address_error : 0));
    /* From here on the job never seems to end. */
    if (offset == ZYNTRU_REGISTER_CONTROL && meddling.offset == ZYNTRU_REGISTER_CONTROL) {
        meddling.offset = ZYNTRU_REGISTER_STATUS;
    }
}

static bool lock(void *self, uint32_t ticks) {
    (void)self, (void)ticks;
    meddling.locks += !meddling.lock_is_taken;
    return !meddling.lock_is_taken;
}

static void unlock(void *self) {
    (void)self;
    meddling.unlocks++;
}

static void use_port(bool coherent, bool interrupt) {
    memset(&meddling, 0, sizeof meddling);
    real = test_port(coherent, interrupt);
    port = *real;
    port.read_register = misread;
    port.write_register = miswrite;
    port.lock = lock;
    port.unlock = unlock;
}

static void open_device(void) {
    open_with_random(&context, ZYNTRU_PATH_COPROCESSOR, &port, &source);
}

void setUp(void) {
    use_port(true, false);
}

void tearDown(void) {
    zyntru_close(&context);
    TEST_ASSERT_EQUAL(meddling.locks, meddling.unlocks);
}

static zyntru_profile exchange_like_software(const char *name) {
    open_with_random(&software, zyntru_software_path(), NULL, &source);
    exchange_run(&software, &expected, zyntru_kem_find(name));
    source.seed = 1;
    zyntru_profile profile;
    ASSERT_OK(zyntru_profile_start(&context));
    exchange_run(&context, &data, expected.kem);
    ASSERT_OK(zyntru_profile_stop(&context, &profile));
    TEST_ASSERT_EQUAL_MEMORY(&expected, &data, sizeof data);
    ASSERT_ZERO(port.dma_memory, ZYNTRU_PORT_DMA_BYTES);
    return profile;
}

static void test_every_way_to_attach_gives_the_same_bytes(void) {
    for (unsigned way = 0; way < 4; way++) {
        use_port(way & 1, way & 2);
        open_device();
        const unsigned leases = meddling.locks;
        exchange_like_software("ntruhps2048509");
        TEST_ASSERT_EQUAL(leases + 3, meddling.locks);
    }
}

static void test_a_log_has_each_event_that_fits(void) {
    open_device();
    exchange_like_software("ntruhps2048509");
    zyntru_event events[64] = {{0}};
    zyntru_event_log whole = {events, 64, 0}, cut = {events, 2, 0}, broken = {NULL, 1, 0};
    TEST_ASSERT_EQUAL(ZYNTRU_ERROR_ARGUMENT, zyntru_profile_log(&context, &whole));
    zyntru_profile profile;
    for (zyntru_event_log *log = &cut; log; log = log == &cut ? &whole : NULL) {
        ASSERT_ZERO(events + 2, sizeof events - 2 * sizeof *events);
        ASSERT_OK(zyntru_profile_start(&context));
        TEST_ASSERT_EQUAL(ZYNTRU_ERROR_ARGUMENT, zyntru_profile_log(&context, &broken));
        ASSERT_OK(zyntru_profile_log(&context, log));
        ASSERT_OK(exchange_encaps(&context, &data));
        ASSERT_OK(zyntru_profile_stop(&context, &profile));
    }
    ASSERT_OK(exchange_encaps(&context, &data));
    TEST_ASSERT_EQUAL(whole.count, cut.count);
    TEST_ASSERT_EQUAL(ZYNTRU_EVENT_CALL_ENDED, events[whole.count - 1].kind);
    unsigned jobs = 0;
    for (size_t at = 1; at < whole.count; at++) {
        TEST_ASSERT_GREATER_OR_EQUAL(events[at - 1].ticks, events[at].ticks);
        if (events[at].kind == ZYNTRU_EVENT_JOB_ENDED) {
            TEST_ASSERT_UINT32_WITHIN(100, profile.fabric_busy_cycles - 100, events[at].value);
            jobs++;
        }
    }
    TEST_ASSERT_EQUAL(profile.jobs, jobs);
}

static void test_the_profile_accounts_for_the_calls(void) {
    open_device();
    const zyntru_profile profile = exchange_like_software("ntruhrss701");
    TEST_ASSERT_EQUAL(port.clock_hz, profile.clock_hz);
    TEST_ASSERT_EQUAL(0, profile.products_in_software);
    TEST_ASSERT_EQUAL(34, profile.products_offloaded);
    TEST_ASSERT_EQUAL(profile.products_offloaded, profile.fabric_products);
    TEST_ASSERT_EQUAL(6, profile.jobs);
    TEST_ASSERT_GREATER_THAN(30 * 600, profile.fabric_engine_cycles);
    TEST_ASSERT_GREATER_THAN(profile.fabric_engine_cycles, profile.fabric_busy_cycles);
    TEST_ASSERT_EQUAL(source.calls - 3, profile.calls[ZYNTRU_PHASE_RANDOM]);
    TEST_ASSERT_TRUE(profile.ticks[ZYNTRU_PHASE_WAIT] > 0 &&
                     profile.ticks[ZYNTRU_PHASE_TRANSFER] > 0);
    for (zyntru_phase phase = ZYNTRU_PHASE_RANDOM; phase < ZYNTRU_MAX_PHASES; phase++) {
        const bool entered = zyntru_phase_name(phase) && phase != ZYNTRU_PHASE_MULTIPLY;
        TEST_ASSERT_EQUAL(entered, profile.calls[phase] > 0);
    }
    zyntru_profile unstarted;
    TEST_ASSERT_EQUAL(ZYNTRU_ERROR_ARGUMENT, zyntru_profile_stop(&context, &unstarted));
}

static void test_declined_products_are_done_in_software_and_counted(void) {
    static const uint32_t declined[] = {ZYNTRU_ABILITIES_LARGE, ZYNTRU_ABILITIES_TERNARY,
                                        1u << ZYNTRU_RING_CYCLIC | 1u << ZYNTRU_RING_PRIME};
    for (size_t i = 0; i < 3; i++) {
        meddling.offset = ZYNTRU_REGISTER_ABILITIES;
        meddling.cleared = declined[i];
        open_device();
        const zyntru_profile profile = exchange_like_software("ntruhrss701");
        TEST_ASSERT_GREATER_THAN(0, profile.products_in_software);
        TEST_ASSERT_EQUAL(i < 2, profile.products_offloaded > 0);
        TEST_ASSERT_EQUAL(profile.products_offloaded, profile.fabric_products);
        exchange_like_software("sntrup653");
    }
}

static void test_a_smaller_coprocessor_gets_only_what_fits(void) {
    meddling.offset = ZYNTRU_REGISTER_LIMITS;
    meddling.cleared = ZYNTRU_LIMITS_MAX_N_MAX;
    meddling.set = 700;
    open_device();
    TEST_ASSERT_EQUAL(0, exchange_like_software("ntruhrss701").jobs);
    TEST_ASSERT_EQUAL(5, exchange_like_software("sntrup653").products_offloaded);
}

static void test_an_absent_or_foreign_device_is_named(void) {
    meddling.cleared = UINT32_MAX;
    for (uint32_t value = 0; value < 4; value++) {
        meddling.offset = value & 1 ? ZYNTRU_REGISTER_VERSION : ZYNTRU_REGISTER_ID;
        meddling.set = value & 2 ? UINT32_MAX : 0;
        TEST_ASSERT_EQUAL(ZYNTRU_ERROR_NO_DEVICE,
                          zyntru_open(&context, ZYNTRU_PATH_COPROCESSOR, &port));
    }
    exchange_begin(&data, zyntru_kem_at(0));
    TEST_ASSERT_EQUAL(ZYNTRU_ERROR_ARGUMENT, exchange_decaps(&context, &data));
    port.dma_bytes = ZYNTRU_PORT_DMA_BYTES - 1;
    TEST_ASSERT_EQUAL(ZYNTRU_ERROR_ARGUMENT, zyntru_open(&context, ZYNTRU_PATH_COPROCESSOR, &port));
}

static void assert_keygen_fails(zyntru_status status) {
    exchange_begin(&data, zyntru_kem_at(0));
    TEST_ASSERT_EQUAL(status, exchange_keygen(&context, &data));
    ASSERT_ZERO(data.pk, data.pk_bytes);
    ASSERT_ZERO(data.sk, data.sk_bytes);
}

static void assert_recovers(void) {
    meddling.offset = meddling.cleared = meddling.set = meddling.address_error = 0;
    meddling.lock_is_taken = false;
    ASSERT_OK(zyntru_set_timeout(&context, ZYNTRU_DEFAULT_TIMEOUT_MICROSECONDS));
    exchange_like_software("ntruhps2048509");
}

static void test_a_job_that_never_ends_times_out_and_then_keeps_the_device_busy(void) {
    for (unsigned interrupt = 0; interrupt < 2; interrupt++) {
        use_port(true, interrupt);
        open_device();
        ASSERT_OK(zyntru_set_timeout(&context, SHORT_TIMEOUT_MICROSECONDS));
        meddling.offset = ZYNTRU_REGISTER_CONTROL;
        meddling.set = ZYNTRU_STATUS_BUSY;
        zyntru_profile profile;
        ASSERT_OK(zyntru_profile_start(&context));
        assert_keygen_fails(ZYNTRU_ERROR_TIMEOUT);
        ASSERT_OK(zyntru_profile_stop(&context, &profile));
        TEST_ASSERT_UINT64_WITHIN(10, SHORT_TIMEOUT_MICROSECONDS,
                                  profile.ticks[ZYNTRU_PHASE_WAIT] * 1000000 / port.clock_hz);
        assert_keygen_fails(ZYNTRU_ERROR_BUSY);
        assert_recovers();
    }
}

static void test_closing_says_if_a_job_may_still_write(void) {
    open_device();
    ASSERT_OK(zyntru_set_timeout(&context, SHORT_TIMEOUT_MICROSECONDS));
    meddling.offset = ZYNTRU_REGISTER_CONTROL;
    meddling.set = ZYNTRU_STATUS_BUSY;
    assert_keygen_fails(ZYNTRU_ERROR_TIMEOUT);
    TEST_ASSERT_EQUAL(ZYNTRU_ERROR_BUSY, zyntru_close(&context));
}

static void test_a_bus_error_a_refused_job_and_a_lost_reply_are_named(void) {
    open_device();
    meddling.address_error = 0xC0000000 - port.dma_address;
    assert_keygen_fails(ZYNTRU_ERROR_BUS);
    assert_recovers();
    meddling.address_error = 1;
    assert_keygen_fails(ZYNTRU_ERROR_DEVICE);
    assert_recovers();
    meddling.address_error = 8192;
    assert_keygen_fails(ZYNTRU_ERROR_DEVICE);
}

static void test_a_device_that_another_holds_is_busy(void) {
    open_device();
    meddling.lock_is_taken = true;
    assert_keygen_fails(ZYNTRU_ERROR_BUSY);
    TEST_ASSERT_EQUAL(0, source.calls);
    assert_recovers();
}

static void test_calls_that_stay_in_software_need_no_lease(void) {
    meddling.offset = ZYNTRU_REGISTER_INTEGERS;
    meddling.cleared = UINT32_MAX;
    open_device();
    exchange_run(&context, &data, zyntru_kem_find("sntrup653"));
    meddling.lock_is_taken = true;

    static zyntru_prepared_key prepared;
    ASSERT_OK(zyntru_kem_prepare_public_key(&context, data.kem, &prepared, data.pk, data.pk_bytes));
    ASSERT_OK(zyntru_kem_prepare_secret_key(&context, data.kem, &prepared, data.sk, data.sk_bytes));
    zyntru_defined_kem storage;
    ASSERT_OK(zyntru_kem_define_sntrup(&context, &storage, 31, 433, 2, &data.kem, NULL));
    uint8_t power = 0;
    const zyntru_integer three = {(const uint8_t[]){3}, 1}, odd = {(const uint8_t[]){101}, 1};
    ASSERT_OK(zyntru_modexp(&context, &power, 1, three, three, odd));
    TEST_ASSERT_EQUAL(27, power);
}

static void test_a_busy_device_keeps_its_holders_packet(void) {
    open_device();
    exchange_run(&context, &data, zyntru_kem_find("sntrup653"));
    meddling.lock_is_taken = true;
    memset(port.dma_memory, 0x5A, ZYNTRU_PORT_DMA_BYTES);
    TEST_ASSERT_EQUAL(ZYNTRU_ERROR_BUSY, exchange_encaps(&context, &data));
    TEST_ASSERT_EQUAL(ZYNTRU_ERROR_BUSY, exchange_decaps(&context, &data));
    TEST_ASSERT_EACH_EQUAL_UINT8(0x5A, port.dma_memory, ZYNTRU_PORT_DMA_BYTES);
}

int main(void) {
    UNITY_BEGIN();
    RUN_TEST(test_every_way_to_attach_gives_the_same_bytes);
    RUN_TEST(test_a_log_has_each_event_that_fits);
    RUN_TEST(test_the_profile_accounts_for_the_calls);
    RUN_TEST(test_declined_products_are_done_in_software_and_counted);
    RUN_TEST(test_a_smaller_coprocessor_gets_only_what_fits);
    RUN_TEST(test_an_absent_or_foreign_device_is_named);
    RUN_TEST(test_a_job_that_never_ends_times_out_and_then_keeps_the_device_busy);
    RUN_TEST(test_closing_says_if_a_job_may_still_write);
    RUN_TEST(test_a_bus_error_a_refused_job_and_a_lost_reply_are_named);
    RUN_TEST(test_a_device_that_another_holds_is_busy);
    RUN_TEST(test_calls_that_stay_in_software_need_no_lease);
    RUN_TEST(test_a_busy_device_keeps_its_holders_packet);
    return UNITY_END();
}
