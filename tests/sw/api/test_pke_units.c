/* The path `fabric` on the preset `ntruencrypt`: its self-test, absent units, bad bytes and memory.
 */
#include "steps/bytes.h"
#include "steps/placement.h"
#include "steps/sves.h"
#include "support/stack.h"
#include "support/test_port.h"
#include "sw/api/spoilt_port.h"

static zyntru_context context;
static test_random source;
static letter data;

void setUp(void) {
    wrap_port(test_port_for_encryption(true, false));
    open_with_random(&context, zyntru_software_path(), NULL, &source);
    letter_begin(&data, zyntru_pke_find("ees401ep1"));
    ASSERT_OK(letter_keygen(&context, &data));
}

void tearDown(void) {
    zyntru_close(&context);
}

static const struct {
    const char *name;
    uint32_t bit;
    uint8_t opcode;
} units[] = {
    {"`sha32`", ZYNTRU_UNITS_SHA32, ZYNTRU_OPCODE_HASH_SEED},
    {"`sha32`", ZYNTRU_UNITS_SHA32, ZYNTRU_OPCODE_HASH_SPLICED},
    {"`indexer`", ZYNTRU_UNITS_INDEXER, ZYNTRU_OPCODE_SCATTER_DISTINCT},
    {"`filter`", ZYNTRU_UNITS_FILTER, ZYNTRU_OPCODE_SIEVE},
    {"`converter`", ZYNTRU_UNITS_CONVERTER, ZYNTRU_OPCODE_UNPACK_MSB},
    {"`converter`", ZYNTRU_UNITS_CONVERTER, ZYNTRU_OPCODE_PACK_MSB},
    {"`judge`", ZYNTRU_UNITS_JUDGE, ZYNTRU_OPCODE_TEST_BALANCE},
    {"`unpacker`", ZYNTRU_UNITS_UNPACKER, ZYNTRU_OPCODE_UNPACK_SUM_ZERO},
};

static void test_opening_tries_every_unit_and_the_self_test_names_a_wrong_one(void) {
    for (size_t i = 0; i < ZYNTRU_COUNT(units); i++) {
        assert_the_self_test_names(&context, units[i].name, units[i].opcode);
    }
}

static uint32_t jobs_of_a_decryption(void) {
    zyntru_profile profile;
    ASSERT_OK(zyntru_profile_start(&context));
    ASSERT_OK(letter_decrypt(&context, &data));
    ASSERT_OK(zyntru_profile_stop(&context, &profile));
    TEST_ASSERT_EQUAL_MEMORY(data.sent, data.received, data.sent_bytes);
    TEST_ASSERT_EQUAL(0, profile.products_in_software);
    return profile.jobs;
}

/* A job with the absent unit's command would be spoilt. */
static void test_without_any_one_unit_only_the_products_are_offloaded(void) {
    ASSERT_OK(letter_encrypt(&context, &data));
    open_with_random(&context, ZYNTRU_PATH_FABRIC, &port, &source);
    TEST_ASSERT_EQUAL(1, jobs_of_a_decryption());
    for (size_t i = 0; i < ZYNTRU_COUNT(units); i++) {
        hidden_units = units[i].bit;
        spoilt_opcode = units[i].opcode;
        open_with_random(&context, ZYNTRU_PATH_FABRIC, &port, &source);
        TEST_ASSERT_EQUAL(2, jobs_of_a_decryption());
    }
}

enum { INPUT_BYTES = 220, SAVED_BYTES = 168, WANTED = 132 };

typedef struct {
    uint8_t stored[SAVED_BYTES], scattered[SAVED_BYTES], sieved[INPUT_BYTES], repaired[INPUT_BYTES];
    uint32_t verdicts[3];
} readings;

static void read_every_way(zyntru_call *call, const void *pke, const zyntru_buffer *buffers) {
    readings *found = (void *)buffers[0].writable;
    const zyntru_bytes input = zyntru_bytes_of(&buffers[1]);
    const zyntru_bytes sieved = zyntru_writable(found->sieved, INPUT_BYTES);
    const zyntru_bytes repaired = zyntru_writable(found->repaired, zyntru_sves_padded_bytes(pke));
    zyntru_trits trits = zyntru_new_trits(call, (zyntru_ring_spec){ZYNTRU_CYCLIC, 659, 3});
    zyntru_flag flag = zyntru_new_flag(call);
    zyntru_sves_unpack_indices(call, pke, trits, input);
    zyntru_save(call, zyntru_writable(found->stored, SAVED_BYTES), trits);
    zyntru_sves_scatter(call, pke, trits, flag, input);
    zyntru_save(call, zyntru_writable(found->scattered, SAVED_BYTES), trits);
    found->verdicts[0] = zyntru_read_flag(call, flag);
    zyntru_copy(call, sieved, input);
    zyntru_sves_sieve(call, sieved, flag, WANTED);
    found->verdicts[1] = zyntru_read_flag(call, flag);
    zyntru_copy(call, repaired, zyntru_part(input, 0, repaired.count));
    zyntru_sves_repair_padding(call, pke, repaired, flag);
    found->verdicts[2] = zyntru_read_flag(call, flag);
}

static void read_with(uint32_t groups, readings *found, const uint8_t *input) {
    const zyntru_buffer buffers[] = {zyntru_output((uint8_t *)found, sizeof *found, sizeof *found),
                                     zyntru_input(input, INPUT_BYTES, INPUT_BYTES)};
    memset(found, 0, sizeof *found);
    ASSERT_OK(zyntru_set_offload(&context, groups));
    ASSERT_OK(zyntru_run(&context, read_every_way, zyntru_pke_find("ees659ep1"), buffers, 2));
}

/* A malformed key has repeated and impossible indices. No hash gives a stream that falls short, so
 * only this test meets one. */
static void test_both_sides_read_bad_bytes_alike(void) {
    static const uint8_t kept_bits[] = {0xFF, 0xFF, 0x83, 0x01, 0x03, 0x00};
    static const uint8_t set_bits[] = {0x00, 0xE0, 0x00, 0x00, 0xF1, 0x00};
    static readings on_arm, in_fabric;
    unsigned failures[3] = {0};
    open_with_random(&context, ZYNTRU_PATH_FABRIC, &port, &source);
    for (size_t round = 0; round < sizeof kept_bits; round++) {
        uint8_t input[INPUT_BYTES];
        (void)test_random_bytes(&source, input, sizeof input);
        for (size_t i = 0; i < sizeof input; i++) {
            input[i] = (input[i] & kept_bits[round]) | set_bits[round];
        }
        read_with(0, &on_arm, input);
        read_with(ZYNTRU_OFFLOAD_ALL, &in_fabric, input);
        TEST_ASSERT_EQUAL_MEMORY(&on_arm, &in_fabric, sizeof on_arm);
        for (size_t i = 0; i < ZYNTRU_COUNT(failures); i++) {
            failures[i] += on_arm.verdicts[i] != 0;
        }
    }
    for (size_t i = 0; i < ZYNTRU_COUNT(failures); i++) {
        TEST_ASSERT_TRUE(failures[i] > 0 && failures[i] < sizeof kept_bits);
    }
}

static zyntru_status make_call(void *chosen) {
    return letter_call(&context, &data, *(scheme_operation *)chosen);
}

/* Without the serial unit no recorded packet is played, and so the steps are placed. */
static void test_calls_stay_within_their_memory(void) {
    for (unsigned places = 0; places < 2; places++) {
        hidden_units = places ? ZYNTRU_UNITS_SERIAL : 0;
        open_with_random(&context, ZYNTRU_PATH_FABRIC, &port, &source);
        for (scheme_operation chosen = SCHEME_ENCAPS; chosen <= SCHEME_DECAPS; chosen++) {
            assert_within_the_stack(make_call, &chosen);
        }
        TEST_ASSERT_EQUAL_MEMORY(data.sent, data.received, data.sent_bytes);
        ASSERT_ZERO(&zyntru_state_of(&context)->call.arena, sizeof(zyntru_arena));
    }
}

static void test_a_failed_draw_or_decryption_releases_nothing(void) {
    open_with_random(&context, ZYNTRU_PATH_FABRIC, &port, &source);
    ASSERT_OK(letter_encrypt(&context, &data));
    data.ct[data.ct_bytes - 1] ^= 1;
    TEST_ASSERT_EQUAL(ZYNTRU_ERROR_DECRYPTION, letter_decrypt(&context, &data));
    ASSERT_ZERO(data.received, data.sent_bytes);
    TEST_ASSERT_EQUAL(0, data.received_bytes);
    source.failing_call = source.calls + 1;
    TEST_ASSERT_EQUAL(ZYNTRU_ERROR_RANDOM, letter_encrypt(&context, &data));
    ASSERT_ZERO(data.ct, data.ct_bytes);
}

int main(void) {
    UNITY_BEGIN();
    RUN_TEST(test_opening_tries_every_unit_and_the_self_test_names_a_wrong_one);
    RUN_TEST(test_without_any_one_unit_only_the_products_are_offloaded);
    RUN_TEST(test_both_sides_read_bad_bytes_alike);
    RUN_TEST(test_calls_stay_within_their_memory);
    RUN_TEST(test_a_failed_draw_or_decryption_releases_nothing);
    return UNITY_END();
}
