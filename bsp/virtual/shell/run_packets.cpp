// Runs packets through the bare shell, from a random initial state. Usage: run_packets SEED.
// A build with ZYNTRU_TRACED records the waveform that the variable ZYNTRU_WAVEFORM names.
//
// Standard input has requests, each a 64-bit header and then a packet's words. Standard output has
// an answer to each: a 64-bit count and then that many words, normally the reply.
//
// Bits 31:0 of a header count the packet's words. With none, the shell rests, and the answer is the
// cycles computed since it last rested and a digest of the RTL's state.
//
// If bits 62:32 are not 0, the packet is aborted that many cycles after its first word, and the
// answer is empty.
//
// If bit 63 is set, both streams stall at random.
#include <cstdint>
#include <random>

#include "Vzyntru_shell.h"
#include "Vzyntru_shell__Syms.h"
#include "bare_simulation.h"
#ifdef ZYNTRU_TRACED
#include "waveform.h"
#endif

namespace {

using zyntru::Words;

constexpr int reset_cycles = 4;
// Enough for every FIFO to scrub itself and every pipeline to empty.
constexpr int rest_cycles = 128;
// Twice the slowest command, a product of 1,536 coefficients on the Comba engine.
constexpr int patience_cycles = 5'000'000;

struct Request {
    Words packet;
    uint32_t abort_after;
    bool stalls;
};

class Bench {
public:
    Bench(VerilatedContext &context, uint32_t seed) : shell_(&context), random_(seed) {
#ifdef ZYNTRU_TRACED
        context.traceEverOn(true);
        shell_.trace(&waveform_.trace(), 0);
        waveform_.begin();
#endif
        shell_.clk_i = shell_.abort_i = 0;
        shell_.rst_i = 1;
        offer({}, 0, false);
        shell_.eval();
        for (int cycle = 0; cycle < reset_cycles; cycle++) {
            tick();
        }
        shell_.rst_i = 0;
        computed_cycles_ = 0;
        state_.begin(shell_);
    }

    // The shell's outputs are registers, so they can be sampled before the inputs are evaluated.
    bool exchange(const Request &request, Words &reply) {
        size_t sent = 0;
        uint32_t elapsed = 0;
        bool held = false;
        for (int waited = 0; waited < patience_cycles; waited++) {
            const bool willing = held || (!shell_.wiping_o && !stall(request));
            offer(request.packet, sent, willing && sent < request.packet.size());
            shell_.m_axis_tready = !stall(request);
            held = shell_.s_axis_tvalid && !shell_.s_axis_tready;
            if (shell_.s_axis_tvalid && shell_.s_axis_tready) {
                sent++;
                waited = 0;
            }
            const bool received = shell_.m_axis_tvalid && shell_.m_axis_tready;
            const bool finished = received && shell_.m_axis_tlast;
            if (received && !request.abort_after) {
                reply.push_back(shell_.m_axis_tdata);
            }
            const bool aborting = sent > 0 && ++elapsed == request.abort_after;
            shell_.abort_i = aborting;
            tick();
            shell_.abort_i = 0;
            if (request.abort_after ? aborting : finished) {
                return true;
            }
        }
        return false;
    }

    bool rest(Words &answer) {
        offer({}, 0, false);
        shell_.m_axis_tready = 1;
        for (int waited = 0, quiet = 0; quiet < rest_cycles; waited++) {
            if (waited == patience_cycles) {
                return false;
            }
            quiet = shell_.wiping_o ? 0 : quiet + 1;
            tick();
        }
        answer = {computed_cycles_, state_.digest()};
        computed_cycles_ = 0;
        return true;
    }

private:
    bool stall(const Request &request) { return request.stalls && random_() % 3 == 0; }

    void offer(const Words &packet, size_t at, bool valid) {
        shell_.s_axis_tvalid = valid;
        shell_.s_axis_tdata = valid ? packet[at] : 0;
        shell_.s_axis_tlast = at + 1 == packet.size();
    }

    void tick() {
#ifdef ZYNTRU_TRACED
        for (const bool level : {false, true}) {
            shell_.clk_i = level;
            shell_.eval();
            waveform_.dump(half_periods_++ * half_period_ps);
        }
#else
        zyntru::tick(shell_);
#endif
        computed_cycles_ += shell_.computing_o;
    }

    Vzyntru_shell shell_;
    std::mt19937 random_;
    zyntru::StateWatch state_;
    uint64_t computed_cycles_ = 0;
#ifdef ZYNTRU_TRACED
    static constexpr uint64_t half_period_ps = 5000;
    zyntru::Waveform waveform_{std::getenv("ZYNTRU_WAVEFORM")};
    uint64_t half_periods_ = 0;
#endif
};

void serve(VerilatedContext &context, uint32_t seed, zyntru::WordPipe &pipe) {
    Bench bench(context, seed);
    Words packet;
    for (uint64_t header = 0; zyntru::WordPipe::read(header, packet);) {
        const Request request = {packet, static_cast<uint32_t>(header >> 32) & INT32_MAX,
                                 header >> 63 != 0};
        Words answer;
        if (!(packet.empty() ? bench.rest(answer) : bench.exchange(request, answer))) {
            throw std::runtime_error("the shell hangs");
        }
        pipe.write(answer);
    }
}

} // namespace

int main(int argc, char **argv) {
    return zyntru::simulate({argv, static_cast<size_t>(argc)}, serve);
}
