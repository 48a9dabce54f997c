// Makes the same calls, with the same faults, on two copies of the RTL with different secrets.
// After each wipe the copies must agree in every bit: whatever differs came from a secret.
#include <cstdio>

#include "system/trust/trials.h"

namespace {

using namespace trust;

// AXI obliges the reply's writer to finish a burst, so while one is stalled it keeps its FIFO of 32
// words, the registers around that, and the pins. Verilator keeps a second copy of one of those
// registers, the skid buffer's parked word.
constexpr size_t bytes_held_for_a_stalled_burst = (38 + 1) * 8;

using Twins = std::array<std::unique_ptr<Client>, 2>;

void compare(const Twins &twins, size_t tolerated_bytes) {
    for (const auto &client : twins) {
        client->port.rest();
    }
    zyntru::Fabric &first = twins[0]->port.fabric(), &second = twins[1]->port.fabric();
    require(first.handshakes() == second.handshakes(), "handshakes that depend on a secret");
    const auto state = first.state(), other = second.state();
    size_t differing = 0;
    std::string offsets;
    for (size_t offset = 0; offset < state.size(); offset++) {
        if (state[offset] != other[offset] && differing++ < 32) {
            offsets.append(" ").append(std::to_string(offset));
        }
    }
    require(differing <= tolerated_bytes, std::to_string(differing) +
                                              " secret bytes in the RTL's " +
                                              std::to_string(state.size()) + ", at" + offsets);
}

void wipe_after(const Twins &twins, const Strike &strike) {
    bool killed = false;
    for (size_t secret = 0; secret < twins.size(); secret++) {
        twins[secret]->held = strike.trial.before[secret];
        killed = !twins[secret]->call(strike.trial, strike.injection, strike.deadline_cycles);
    }
    if (strike.injection.fault == Fault::stall) {
        compare(twins, bytes_held_for_a_stalled_burst);
    }
    for (const auto &client : twins) {
        client->port.lift_fault();
        if (killed) {
            client->open();
        }
    }
    compare(twins, 0);
}

void scan(const Order &order) {
    Campaign campaign(order);
    std::array<Twins, attachments.size()> pairs;
    for (size_t attachment = 0; attachment < pairs.size(); attachment++) {
        for (auto &client : pairs[attachment]) {
            client = std::make_unique<Client>(attachments[attachment], order);
            client->port.plant = order.plant;
        }
    }
    for (uint64_t index = 0; index < order.count; index++) {
        const auto fault = static_cast<Fault>(index % static_cast<uint64_t>(Fault::none));
        const Strike strike = campaign.next(fault);
        try {
            wipe_after(pairs[strike.trial.attachment], strike);
        } catch (const Violation &violation) {
            throw Violation(std::string(violation.what()) + ", after injection " +
                            std::to_string(index) + ": " + strike.describe());
        }
    }
    std::printf("%s wipes left nothing\n", std::to_string(order.count).c_str());
}

} // namespace

int main(int count, char **arguments) {
    return run_checker({arguments, static_cast<size_t>(count)}, scan);
}
