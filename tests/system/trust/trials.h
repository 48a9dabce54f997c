// Calls to strike with a fault: what each must give, and when a fault may meet it.
#pragma once

#include <memory>
#include <span>
#include <string>

#include "system/trust/faulty_port.h"
#include "system/trust/operations.h"

namespace trust {

// A checker's finding.
struct Violation : std::runtime_error {
    using std::runtime_error::runtime_error;
};

void require(bool holds, const std::string &complaint);
const char *fault_name(Fault fault);

// What a checker was asked for.
struct Order {
    uint32_t seed;
    uint64_t count;
    backend tested;
    Plant plant;
};

struct Trial;

// A context that is open on a faulty port.
class Client {
public:
    Client(Attachment attachment, const Order &order);

    // Gives no status if the client was killed. Its successor has not opened the device yet.
    std::optional<zyntru_status> call(const Trial &trial, const Injection &injection,
                                      uint64_t deadline_cycles);
    void open();

    FaultyPort port;
    holdings held{};

private:
    zyntru_path path_;
    zyntru_context context_{};
};

struct Trial {
    operation chosen;
    size_t attachment;
    // Only the path `fabric` heeds these groups.
    uint32_t offload;
    // By software, for each of two secrets.
    std::array<holdings, 2> before, after;
    // Of a run without a fault.
    uint64_t cycles;
    std::vector<FaultyPort::Write> writes;
};

struct Strike {
    const Trial &trial;
    Injection injection;
    uint64_t deadline_cycles;

    std::string describe() const;
};

constexpr std::array<Attachment, 4> attachments{
    {{true, false}, {true, true}, {false, false}, {false, true}}};
constexpr uint64_t ample_cycles = 10'000'000;

// Most trials are small products, which pass through every phase of a job in few cycles. The rest
// are the schemes' calls, whose later jobs rely on the slots that earlier ones filled. Only those
// use the further units, so on the path `fabric` they are most, and on the preset `ntruencrypt`
// all.
class Campaign {
public:
    explicit Campaign(const Order &order) : order_(order), random_(order.seed) {}

    Strike next(Fault fault);
    // A small product on the same attachment.
    const Trial &follow_up(const Trial &trial);

private:
    const Trial &trial(size_t kind, size_t attachment);
    uint64_t below(uint64_t bound) { return random_() % bound; }

    Order order_;
    std::mt19937_64 random_;
    std::array<std::unique_ptr<Client>, attachments.size()> rehearsals_;
    std::vector<std::unique_ptr<Trial>> trials_;
};

// The program's frame: PROGRAM BACKEND SEED COUNT [PLANT]. A finding is printed, and gives
// status 1.
int run_checker(std::span<char *> arguments, void (*check)(const Order &));

} // namespace trust
