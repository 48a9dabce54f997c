/* The host's port onto the simulated coprocessor. */
#include <unity.h>
#include <zyntru/simulation.h>

#include "support/echo_job.h"

static zyntru_simulation *simulation;
static const zyntru_port *port;

void setUp(void) {
    simulation = NULL;
}
void tearDown(void) {
    zyntru_simulation_close(simulation);
}

static void open_with(const zyntru_simulation_options *options) {
    zyntru_simulation_close(simulation);
    simulation = zyntru_simulation_open(options);
    TEST_ASSERT_NOT_NULL(simulation);
    port = zyntru_simulation_port(simulation);
    await_status(port, ZYNTRU_STATUS_WIPING, 0);
}

static uint32_t echo(uint64_t salt) {
    echo_compose(port, salt);
    echo_start(port);
    return echo_finish(port);
}

static void assert_works(uint64_t salt) {
    TEST_ASSERT_EQUAL_HEX32(ZYNTRU_STATUS_DONE, echo(salt));
    TEST_ASSERT_TRUE(echo_matches(port));
}

static void test_a_job_works_from_any_power_up_state(void) {
    for (uint32_t seed = 0; seed < 4; seed++) {
        open_with(&(zyntru_simulation_options){.seed = seed});
        assert_works(seed);
    }
}

static void test_the_hp_port_needs_both_flush_and_invalidate(void) {
    open_with(&(zyntru_simulation_options){.hp_port = true});
    TEST_ASSERT_NOT_EQUAL(ZYNTRU_STATUS_DONE, echo(1));
    port->flush(port->self, echo_packet(port), ECHO_BUFFER_BYTES);
    TEST_ASSERT_EQUAL_HEX32(ZYNTRU_STATUS_DONE, echo(1));
    TEST_ASSERT_FALSE(echo_matches(port));
    port->invalidate(port->self, echo_reply(port), ECHO_BUFFER_BYTES);
    TEST_ASSERT_TRUE(echo_matches(port));
}

static void assert_fault_is_seen(zyntru_simulation_fault injected, uint32_t expected) {
    open_with(NULL);
    zyntru_simulation_inject(simulation, injected);
    TEST_ASSERT_EQUAL_HEX32(expected, echo(1) >> ZYNTRU_STATUS_FAULT_SHIFT);
    zyntru_simulation_inject(simulation, ZYNTRU_SIMULATION_FAULT_NONE);
    assert_works(2);
}

static void test_bus_errors_reach_the_coprocessor(void) {
    assert_fault_is_seen(ZYNTRU_SIMULATION_FAULT_READ_ERROR, ZYNTRU_FAULT_BUS_READ);
    assert_fault_is_seen(ZYNTRU_SIMULATION_FAULT_WRITE_ERROR, ZYNTRU_FAULT_BUS_WRITE);
}

static void test_a_stall_holds_the_job_until_it_is_lifted(void) {
    open_with(NULL);
    zyntru_simulation_inject(simulation, ZYNTRU_SIMULATION_FAULT_STALL);
    echo_compose(port, 1);
    echo_start(port);
    for (unsigned poll = 0; poll < 200; poll++) {
        TEST_ASSERT_EQUAL_HEX32(ZYNTRU_STATUS_BUSY, read_register(port, ZYNTRU_REGISTER_STATUS));
    }
    zyntru_simulation_inject(simulation, ZYNTRU_SIMULATION_FAULT_NONE);
    TEST_ASSERT_EQUAL_HEX32(ZYNTRU_STATUS_DONE, echo_finish(port));
    TEST_ASSERT_TRUE(echo_matches(port));
}

static void test_a_wait_ends_at_the_interrupt(void) {
    open_with(&(zyntru_simulation_options){.interrupt = true});
    echo_compose(port, 1);
    echo_start(port);
    const uint32_t start = port->clock(port->self);
    port->wait_for_interrupt(port->self, 1000000);
    TEST_ASSERT_LESS_THAN_UINT32(10000, port->clock(port->self) - start);
    TEST_ASSERT_EQUAL_HEX32(ZYNTRU_STATUS_DONE, read_register(port, ZYNTRU_REGISTER_STATUS));
}

static void test_skipped_cycles_still_count(void) {
    open_with(&(zyntru_simulation_options){.interrupt = true});
    const uint32_t start = port->clock(port->self);
    const uint32_t counted = read_register(port, ZYNTRU_REGISTER_CYCLES);
    port->wait_for_interrupt(port->self, 3000000000u);
    const uint32_t elapsed = port->clock(port->self) - start;
    TEST_ASSERT_UINT32_WITHIN(100, 3000000000u, elapsed);
    TEST_ASSERT_EQUAL_UINT32(elapsed, read_register(port, ZYNTRU_REGISTER_CYCLES) - counted);
}

static void test_two_simulations_are_independent(void) {
    open_with(NULL);
    zyntru_simulation *second = zyntru_simulation_open(NULL);
    write_register(port, ZYNTRU_REGISTER_SCRATCH, 1);
    write_register(zyntru_simulation_port(second), ZYNTRU_REGISTER_SCRATCH, 2);
    zyntru_simulation_close(second);
    TEST_ASSERT_EQUAL_UINT32(1, read_register(port, ZYNTRU_REGISTER_SCRATCH));
    assert_works(1);
}

static void test_an_unwritable_waveform_fails_to_open(void) {
    TEST_ASSERT_NULL(zyntru_simulation_open(&(zyntru_simulation_options){.waveform = "."}));
}

static void test_a_preset_is_chosen_by_name(void) {
    TEST_ASSERT_EQUAL_STRING("rsa", zyntru_simulation_preset_name(0));
    TEST_ASSERT_EQUAL_STRING("full", zyntru_simulation_preset_name(1));
    TEST_ASSERT_EQUAL_STRING("ntruencrypt", zyntru_simulation_preset_name(2));
    TEST_ASSERT_NULL(zyntru_simulation_preset_name(3));
    TEST_ASSERT_NULL(zyntru_simulation_open_preset(NULL, "small"));

    open_with(NULL);
    const uint32_t usual_units = read_register(port, ZYNTRU_REGISTER_UNITS);
    zyntru_simulation_close(simulation);
    simulation = zyntru_simulation_open_preset(NULL, "full");
    TEST_ASSERT_NOT_NULL(simulation);
    port = zyntru_simulation_port(simulation);
    await_status(port, ZYNTRU_STATUS_WIPING, 0);
    TEST_ASSERT_NOT_EQUAL(usual_units, read_register(port, ZYNTRU_REGISTER_UNITS));
    assert_works(1);
}

int main(void) {
    UNITY_BEGIN();
    RUN_TEST(test_a_job_works_from_any_power_up_state);
    RUN_TEST(test_the_hp_port_needs_both_flush_and_invalidate);
    RUN_TEST(test_bus_errors_reach_the_coprocessor);
    RUN_TEST(test_a_stall_holds_the_job_until_it_is_lifted);
    RUN_TEST(test_a_wait_ends_at_the_interrupt);
    RUN_TEST(test_skipped_cycles_still_count);
    RUN_TEST(test_two_simulations_are_independent);
    RUN_TEST(test_an_unwritable_waveform_fails_to_open);
    RUN_TEST(test_a_preset_is_chosen_by_name);
    return UNITY_END();
}
