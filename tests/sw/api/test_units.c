/* The path `fabric` on the preset `full`: its self-test, prepared keys, batches and memory. */
#include <zyntru/check.h>
#include <zyntru/interface.h>

#include "api/state.h"
#include "support/exchange.h"
#include "support/stack.h"
#include "support/test_port.h"
#include "sw/api/spoilt_port.h"

enum { BATCH_KEYS = 2, WORKSPACE_BYTES = BATCH_KEYS * 4096 };

static zyntru_context software, context;
static test_random source;
static exchange expected, found;

void setUp(void) {
    wrap_port(test_port_with_units(true, false));
    open_with_random(&software, zyntru_software_path(), NULL, &source);
    open_with_random(&context, ZYNTRU_PATH_FABRIC, &port, &source);
}

void tearDown(void) {
    zyntru_close(&context);
}

static const struct {
    const char *name;
    uint32_t bit;
    uint8_t opcode;
} units[] = {
    {"`copier`", ZYNTRU_UNITS_COPIER, ZYNTRU_OPCODE_SELECT},
    {"`keccak`", ZYNTRU_UNITS_KECCAK, ZYNTRU_OPCODE_KECCAK},
    {"`sha512`", ZYNTRU_UNITS_SHA512, ZYNTRU_OPCODE_SHA512},
    {"`sorter`", ZYNTRU_UNITS_SORTER, ZYNTRU_OPCODE_SORT_SHORT},
    {"`sampler`", ZYNTRU_UNITS_SAMPLER, ZYNTRU_OPCODE_SAMPLE_TERNARY},
    {"`unpacker`", ZYNTRU_UNITS_UNPACKER, ZYNTRU_OPCODE_UNPACK_SUM_ZERO},
    {"`packer`", ZYNTRU_UNITS_PACKER, ZYNTRU_OPCODE_PACK},
    {"`trits`", ZYNTRU_UNITS_TRITS, ZYNTRU_OPCODE_LIFT},
    {"`radix`", ZYNTRU_UNITS_RADIX, ZYNTRU_OPCODE_DECODE},
    {"`trit_inverter`", ZYNTRU_UNITS_TRIT_INVERTER, ZYNTRU_OPCODE_INVERT_TRITS},
    {"`inverter`", ZYNTRU_UNITS_INVERTER, ZYNTRU_OPCODE_INVERT},
    {"`transform`", ZYNTRU_UNITS_TRANSFORM, ZYNTRU_OPCODE_INNER_PRODUCT},
    {"`compressor`", ZYNTRU_UNITS_COMPRESSOR, ZYNTRU_OPCODE_COMPRESS},
    {"`decompressor`", ZYNTRU_UNITS_DECOMPRESSOR, ZYNTRU_OPCODE_DECOMPRESS},
    {"`keccak`", ZYNTRU_UNITS_KECCAK, ZYNTRU_OPCODE_SAMPLE_ROW},
    {"`keccak`", ZYNTRU_UNITS_KECCAK, ZYNTRU_OPCODE_SAMPLE_NOISE_3},
};

static void test_opening_tries_every_unit_and_the_self_test_names_a_wrong_one(void) {
    for (size_t i = 0; i < ZYNTRU_COUNT(units); i++) {
        assert_the_self_test_names(&context, units[i].name, units[i].opcode);
    }
}

static void test_the_path_coprocessor_tries_the_transform_unit_and_no_other(void) {
    spoilt_opcode = ZYNTRU_OPCODE_KECCAK;
    ASSERT_OK(zyntru_open(&context, ZYNTRU_PATH_COPROCESSOR, &port));
    spoilt_opcode = ZYNTRU_OPCODE_NTT;
    TEST_ASSERT_EQUAL(ZYNTRU_ERROR_SELF_TEST,
                      zyntru_open(&context, ZYNTRU_PATH_COPROCESSOR, &port));
}

static void test_the_bring_up_check_passes_and_then_names_a_wrong_unit(void) {
    static zyntru_check_report report;
    ASSERT_OK(zyntru_check(&context, &port, &report));
    spoilt_opcode = ZYNTRU_OPCODE_SORT_SHORT;
    TEST_ASSERT_EQUAL(ZYNTRU_ERROR_DEVICE, zyntru_check(&context, &port, &report));
    TEST_ASSERT_NOT_NULL(strstr(report.results[ZYNTRU_CHECK_ANSWERS].text, "`sorter`"));
}

static void run_on_both(const zyntru_kem *kem) {
    const test_random start = source;
    exchange_run(&software, &expected, kem);
    source = start;
    exchange_run(&context, &found, kem);
    TEST_ASSERT_EQUAL_MEMORY(&expected, &found, sizeof found);
}

static const zyntru_kem *small_kem(void) {
    static zyntru_defined_kem storage;
    const zyntru_kem *small = NULL;
    ASSERT_OK(zyntru_kem_define_sntrup(&software, &storage, 67, 1319, 22, &small, NULL));
    return small;
}

static void assert_software_stands_in(uint32_t absent, const zyntru_kem *first,
                                      const zyntru_kem *second) {
    hidden_units = absent;
    ASSERT_OK(zyntru_open_untested(&context, ZYNTRU_PATH_FABRIC, &port));
    ASSERT_OK(zyntru_set_random(&context, test_random_bytes, &source));
    zyntru_profile profile;
    ASSERT_OK(zyntru_profile_start(&context));
    run_on_both(first);
    if (second) {
        run_on_both(second);
    }
    ASSERT_OK(zyntru_profile_stop(&context, &profile));
    TEST_ASSERT_GREATER_THAN(0, profile.steps_declined);
}

/* Without the copier a bitstream has no byte memory, and so no other unit for bytes. */
static void test_software_stands_in_for_any_one_absent_unit(void) {
    const zyntru_kem *small = small_kem();
    size_t i = 1;
    for (; units[i].bit != ZYNTRU_UNITS_TRANSFORM; i++) {
        assert_software_stands_in(units[i].bit, small, zyntru_kem_at(0));
    }
    do {
        assert_software_stands_in(units[i].bit, zyntru_kem_find("mlkem512"), NULL);
    } while (units[i++].bit != ZYNTRU_UNITS_KECCAK);
}

/* It has the units of the preset `mlkem`. */
static void test_mlkem_needs_no_unit_of_the_other_families(void) {
    hidden_units = ZYNTRU_UNITS_SHA512 | ZYNTRU_UNITS_SORTER | ZYNTRU_UNITS_SAMPLER |
                   ZYNTRU_UNITS_UNPACKER | ZYNTRU_UNITS_PACKER | ZYNTRU_UNITS_TRITS |
                   ZYNTRU_UNITS_RADIX | ZYNTRU_UNITS_TRIT_INVERTER | ZYNTRU_UNITS_INVERTER;
    open_with_random(&context, ZYNTRU_PATH_FABRIC, &port, &source);
    zyntru_profile profile;
    ASSERT_OK(zyntru_profile_start(&context));
    run_on_both(zyntru_kem_find("mlkem768"));
    ASSERT_OK(zyntru_profile_stop(&context, &profile));
    TEST_ASSERT_EQUAL(3, profile.jobs);
    TEST_ASSERT_EQUAL(0, profile.steps_declined);
    assert_software_stands_in(hidden_units, small_kem(), zyntru_kem_at(0));
}

static void test_a_group_that_does_not_exist_is_refused(void) {
    TEST_ASSERT_EQUAL(ZYNTRU_ERROR_ARGUMENT, zyntru_set_offload(&context, ZYNTRU_OFFLOAD_ALL + 1));
}

/* Each pass has a recorded packet of its own for every set. */
static void test_prepared_keys_give_the_same_bytes(void) {
    static zyntru_prepared_key public_key, secret_key;
    for (size_t index = 0; zyntru_kem_at_any_size(index); index++) {
        const zyntru_kem *kem = zyntru_kem_at_any_size(index);
        exchange_begin(&expected, kem);
        ASSERT_OK(exchange_keygen(&software, &expected));
        ASSERT_OK(zyntru_kem_prepare_public_key(&context, kem, &public_key, expected.pk,
                                                expected.pk_bytes));
        ASSERT_OK(zyntru_kem_prepare_secret_key(&context, kem, &secret_key, expected.sk,
                                                expected.sk_bytes));
        for (unsigned pass = 0; pass < 2; pass++) {
            ASSERT_OK(zyntru_set_seed_expansion(&software, pass));
            ASSERT_OK(zyntru_set_seed_expansion(&context, pass));
            const test_random start = source;
            ASSERT_OK(exchange_encaps(&software, &expected));
            found = expected;
            source = start;
            ASSERT_OK(zyntru_kem_encaps_prepared(&context, found.ct, found.ct_bytes, found.sent,
                                                 sizeof found.sent, &public_key));
            found.ct[9] ^= (uint8_t)(4 * pass);
            expected.ct[9] ^= (uint8_t)(4 * pass);
            ASSERT_OK(exchange_decaps(&software, &expected));
            ASSERT_OK(zyntru_kem_decaps_prepared(&context, found.received, sizeof found.received,
                                                 found.ct, found.ct_bytes, &secret_key));
            TEST_ASSERT_EQUAL_MEMORY(&expected, &found, sizeof found);
        }
    }
}

typedef struct {
    uint8_t pks[BATCH_KEYS * ZYNTRU_MAX_PUBLIC_KEY_BYTES];
    uint8_t sks[BATCH_KEYS * SCHEME_MAX_SECRET_KEY_BYTES];
    zyntru_context *maker;
    const zyntru_kem *kem;
} batch;

static zyntru_status make_batch(void *state) {
    static uint8_t workspace[WORKSPACE_BYTES];
    batch *keys = state;
    return zyntru_kem_keygen_batch(keys->maker, keys->kem, BATCH_KEYS, keys->pks,
                                   BATCH_KEYS * zyntru_kem_public_key_bytes(keys->kem), keys->sks,
                                   BATCH_KEYS * zyntru_kem_secret_key_bytes(keys->kem), workspace,
                                   sizeof workspace);
}

static zyntru_status make_exchange_call(void *chosen) {
    return exchange_call(&context, &found, *(scheme_operation *)chosen);
}

static void assert_same_batch(const zyntru_kem *kem) {
    static batch in_software, with_units;
    in_software = (batch){.maker = &software, .kem = kem};
    with_units = (batch){.maker = &context, .kem = kem};
    const test_random start = source;
    ASSERT_OK(make_batch(&in_software));
    source = start;
    assert_within_the_stack(make_batch, &with_units);
    TEST_ASSERT_EQUAL_MEMORY(&in_software, &with_units, offsetof(batch, maker));
}

/* A batch has the most values, so it is the first to run out of slots. */
static void test_a_batch_gives_the_same_keys_under_every_mask(void) {
    const zyntru_kem *small = small_kem();
    for (uint32_t mask = 0; mask <= ZYNTRU_OFFLOAD_ALL; mask++) {
        ASSERT_OK(zyntru_set_offload(&context, mask));
        assert_same_batch(small);
    }
    ASSERT_OK(zyntru_set_offload(&context, ZYNTRU_OFFLOAD_PRODUCTS | ZYNTRU_OFFLOAD_CODEC));
    assert_same_batch(zyntru_kem_find("ntruhrss701"));
    assert_same_batch(zyntru_kem_find("mlkem512"));
}

static void test_calls_stay_within_their_memory(void) {
    static const char *const names[] = {"ntruhps2048509", "ntruhrss701", "sntrup653", "mlkem1024"};
    for (size_t i = 0; i < ZYNTRU_COUNT(names); i++) {
        ASSERT_OK(zyntru_set_seed_expansion(&software, i % 2));
        ASSERT_OK(zyntru_set_seed_expansion(&context, i % 2));
        exchange_begin(&found, zyntru_kem_find_any_size(names[i]));
        assert_same_batch(found.kem);
        for (scheme_operation chosen = SCHEME_KEYGEN; chosen <= SCHEME_DECAPS; chosen++) {
            assert_within_the_stack(make_exchange_call, &chosen);
        }
        ASSERT_ZERO(&zyntru_state_of(&context)->call.arena, sizeof(zyntru_arena));
    }
}

int main(void) {
    UNITY_BEGIN();
    RUN_TEST(test_opening_tries_every_unit_and_the_self_test_names_a_wrong_one);
    RUN_TEST(test_the_path_coprocessor_tries_the_transform_unit_and_no_other);
    RUN_TEST(test_the_bring_up_check_passes_and_then_names_a_wrong_unit);
    RUN_TEST(test_software_stands_in_for_any_one_absent_unit);
    RUN_TEST(test_mlkem_needs_no_unit_of_the_other_families);
    RUN_TEST(test_a_group_that_does_not_exist_is_refused);
    RUN_TEST(test_prepared_keys_give_the_same_bytes);
    RUN_TEST(test_a_batch_gives_the_same_keys_under_every_mask);
    RUN_TEST(test_calls_stay_within_their_memory);
    return UNITY_END();
}
