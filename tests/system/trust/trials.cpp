#include "system/trust/trials.h"

#include <algorithm>
#include <cstdio>

namespace trust {
namespace {

constexpr size_t smallest_ntru = 0, smallest_sntrup = 6, smallest_ees = KEMS;
constexpr size_t products = 24, largest_product = 160;

// `share` is in parts of a thousand, and falls with the cost of simulating the call.
struct SchemeCall {
    size_t set;
    operation chosen;
    uint64_t share;
};
constexpr std::array<SchemeCall, 17> scheme_calls{{
    {smallest_ntru, ENCAPS, 30},
    {smallest_ntru, DECAPS, 30},
    {smallest_ntru, DECAPS_PREPARED, 10},
    {smallest_sntrup, ENCAPS_PREPARED, 20},
    {smallest_sntrup, DECAPS, 30},
    {smallest_sntrup, DECAPS_PREPARED, 10},
    {smallest_ees, ENCAPS, 20},
    {smallest_ees, DECAPS, 20},
    {smallest_ees, KEYGEN, 5},
    {smallest_ntru, KEYGEN, 10},
    {smallest_ntru, KEYGEN_BATCH, 3},
    {smallest_sntrup, KEYGEN, 2},
    {smallest_sntrup, KEYGEN_BATCH, 1},
    {SMALLEST_MLKEM, ENCAPS, 20},
    {SMALLEST_MLKEM, DECAPS, 20},
    {SMALLEST_MLKEM, DECAPS_PREPARED, 5},
    {SMALLEST_MLKEM, KEYGEN, 15},
}};
// The calls after these are ML-KEM's, which only the preset `full` serves.
constexpr size_t calls_of_any_preset = 13;
// The decryption follows it.
constexpr size_t encryption = 6;
static_assert(scheme_calls[encryption].set == smallest_ees &&
              scheme_calls[encryption].chosen == ENCAPS);

void perform_in_software(holdings &held, operation chosen) {
    static zyntru_context context;
    require(zyntru_open(&context, ZYNTRU_PATH_PORTABLE, nullptr) == ZYNTRU_OK &&
                zyntru_set_random(&context, draw_from_seed, &held) == ZYNTRU_OK &&
                perform(&context, &held, chosen) == ZYNTRU_OK,
            "software failed");
}

Plant plant_named(const std::string &name) {
    static const std::array<std::string, 6> names{
        "none", "wrong_bit", "slow_clock", "no_reset", "no_invalidation", "no_flush_of_zeros"};
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) {
        throw std::invalid_argument("there is no plant " + name);
    }
    return static_cast<Plant>(found - names.begin());
}

} // namespace

void require(bool holds, const std::string &complaint) {
    if (!holds) {
        throw Violation(complaint);
    }
}

const char *fault_name(Fault fault) {
    static constexpr std::array names{"read_error",     "write_error",      "stall",
                                      "lost_interrupt", "control_reset",    "pin_reset",
                                      "cache_turnover", "malformed_packet", "short_deadline",
                                      "killed_client"};
    return names.at(static_cast<size_t>(fault));
}

Client::Client(Attachment attachment, const Order &order)
    : port({attachment.coherent, attachment.interrupt, order.tested.preset}, order.seed),
      path_(order.tested.path) {
    open();
    port.rest();
}

void Client::open() {
    require(zyntru_open(&context_, path_, port.port()) == ZYNTRU_OK &&
                zyntru_set_random(&context_, draw_from_seed, &held) == ZYNTRU_OK,
            "the device does not open");
}

std::optional<zyntru_status> Client::call(const Trial &trial, const Injection &injection,
                                          uint64_t deadline_cycles) {
    const auto microseconds = static_cast<uint32_t>(deadline_cycles / zyntru::default_fabric_mhz);
    require(zyntru_set_timeout(&context_, microseconds) == ZYNTRU_OK, "the deadline is refused");
    require(path_ != ZYNTRU_PATH_FABRIC ||
                zyntru_set_offload(&context_, trial.offload) == ZYNTRU_OK,
            "the groups are refused");
    port.begin_call(injection);
    if (setjmp(port.grave) != 0) {
        return std::nullopt;
    }
    return perform(&context_, &held, trial.chosen);
}

std::string Strike::describe() const {
    const holdings &held = trial.before[0];
    return std::string(fault_name(injection.fault)) + " at cycle " +
           std::to_string(injection.start) + " of " + std::to_string(trial.cycles) + " in " +
           operation_name(trial.chosen) + ", n = " + std::to_string(held.n) + ", attachment " +
           std::to_string(trial.attachment) + ", groups " + std::to_string(trial.offload);
}

// Made when first needed, so that a short campaign pays only for the trials that it meets.
const Trial &Campaign::trial(size_t kind, size_t attachment) {
    trials_.resize((scheme_calls.size() + products) * attachments.size());
    auto &made = trials_[kind * attachments.size() + attachment];
    if (made) {
        return *made;
    }
    made = std::make_unique<Trial>();
    const bool is_product = kind >= scheme_calls.size();
    made->chosen =
        is_product ? (below(2) ? MULTIPLY : MULTIPLY_TERNARY) : scheme_calls[kind].chosen;
    made->attachment = attachment;
    made->offload =
        below(2) ? uint32_t{ZYNTRU_OFFLOAD_ALL}
                 : ZYNTRU_OFFLOAD_PRODUCTS | static_cast<uint32_t>(below(ZYNTRU_OFFLOAD_ALL));
    const uint64_t ring = below(3), n = 2 + below(largest_product);
    const uint64_t q = 2 + below(ZYNTRU_RING_MAX_Q - 1);
    const bool needs_key = made->chosen != KEYGEN && made->chosen < KEYGEN_BATCH;
    // The two secrets must agree on what is declassified, which is how often they draw, and how
    // long ML-KEM's matrix takes.
    for (size_t secret = 0; secret < 2;) {
        holdings &held = made->before[secret];
        hold(&held, is_product ? smallest_ntru : scheme_calls[kind].set, random_());
        if (is_product) {
            held.ring = static_cast<zyntru_ring_code>(ring);
            held.n = static_cast<uint32_t>(n);
            held.q = static_cast<uint32_t>(q);
        }
        for (int earlier = KEYGEN; needs_key && earlier < made->chosen; earlier++) {
            perform_in_software(held, static_cast<operation>(earlier));
        }
        held.draws = 0;
        perform_in_software(made->after[secret] = held, made->chosen);
        const holdings &first = made->after[0], &latest = made->after[secret];
        const bool agree =
            latest.draws == first.draws && long_entries(&latest) == long_entries(&first);
        secret = agree ? secret + 1 : 0;
    }

    auto &client = rehearsals_[attachment];
    if (!client) {
        client = std::make_unique<Client>(attachments[attachment], order_);
    }
    client->held = made->before[0];
    require(client->call(*made, {}, ample_cycles) == ZYNTRU_OK, "a sound call failed");
    made->cycles = client->port.elapsed();
    made->writes = client->port.writes();
    client->port.rest();
    return *made;
}

const Trial &Campaign::follow_up(const Trial &struck) {
    return trial(scheme_calls.size() + below(products), struck.attachment);
}

Strike Campaign::next(Fault fault) {
    size_t attachment = 0;
    do {
        attachment = below(attachments.size());
    } while ((fault == Fault::lost_interrupt && !attachments[attachment].interrupt) ||
             (fault == Fault::cache_turnover && attachments[attachment].coherent));
    size_t kind = 0;
    const bool has_units = order_.tested.path == ZYNTRU_PATH_FABRIC;
    const size_t calls = has_units ? scheme_calls.size() : calls_of_any_preset;
    for (uint64_t lot = below(has_units ? 310 : 1000);
         kind < calls && lot >= scheme_calls[kind].share;) {
        lot -= scheme_calls[kind++].share;
    }
    if (order_.tested.only_encrypts) {
        kind = encryption + below(2);
    }
    const Trial &chosen =
        trial(kind < calls ? kind : scheme_calls.size() + below(products), attachment);

    // The gaps between jobs are few cycles here, so half of the faults aim at a register write.
    Injection injection{fault, below(chosen.cycles), 0, static_cast<uint32_t>(random_())};
    const FaultyPort::Write *write = &chosen.writes[below(chosen.writes.size())];
    while (fault == Fault::malformed_packet && !write->starts_job) {
        write = &chosen.writes[below(chosen.writes.size())];
    }
    if (below(2) || fault == Fault::malformed_packet) {
        injection.start = write->cycle - below(FaultyPort::register_cycles);
    }
    if (fault <= Fault::stall && below(3) == 0) {
        injection.span = 1 + below(chosen.cycles);
    }
    const uint64_t microsecond = zyntru::default_fabric_mhz;
    const uint64_t deadline =
        fault == Fault::short_deadline ? injection.start : chosen.cycles + 300;
    return {chosen, injection, (deadline / microsecond + 1) * microsecond};
}

int run_checker(std::span<char *> arguments, void (*check)(const Order &)) {
    try {
        if (arguments.size() != 4 && arguments.size() != 5) {
            throw std::invalid_argument("the arguments are BACKEND SEED COUNT [PLANT]");
        }
        check({static_cast<uint32_t>(std::stoul(arguments[2])), std::stoull(arguments[3]),
               backend_named(arguments[1]),
               plant_named(arguments.size() == 5 ? arguments[4] : "none")});
        return 0;
    } catch (const std::runtime_error &finding) {
        std::printf("found: %s\n", finding.what());
        return 1;
    } catch (const std::exception &error) {
        std::fprintf(stderr, "%s: %s\n", arguments[0], error.what());
        return 2;
    }
}

} // namespace trust
