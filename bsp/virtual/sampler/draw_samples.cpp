// Draws samples on zyntru_compared_sampler, from a random initial state. Usage: draw_samples SEED.
//
// A request is a list of words: the number of samples, n, the weight, 1 if the random input is to
// stall, and then that input. The answer has, for each sample, its cycles, the words that it took,
// and its n codes.
#include <cstdint>
#include <random>

#include "Vzyntru_compared_sampler.h"
#include "bare_simulation.h"

namespace {

using zyntru::Words;

constexpr int flush_cycles = 64;
// A unit's command holds still for so long before its start.
constexpr int settling_cycles = 2;
constexpr uint64_t patience_cycles = 1'000'000;
constexpr unsigned lanes = 8;
constexpr uint64_t unwritten = 3;

class Bench {
public:
    Bench(VerilatedContext &context, uint32_t seed) : sampler_(&context), random_(seed) {
        sampler_.clk_i = sampler_.start_i = sampler_.valid_i = 0;
        sampler_.rst_i = 1;
        sampler_.eval();
        idle(flush_cycles);
        sampler_.rst_i = 0;
    }

    Words serve(const Words &request) {
        const uint64_t samples = request.at(0), n = request.at(1);
        sampler_.n_i = n;
        sampler_.weight_i = request.at(2);
        stalls_ = request.at(3) != 0;
        input_ = std::span(request).subspan(4);

        Words answer;
        for (uint64_t sample = 0; sample < samples; sample++) {
            const size_t offered = input_.size();
            Words codes(n, unwritten);
            sampler_.take_i = 0;
            idle(settling_cycles);
            uint64_t cycles = run(codes);
            if (codes[0] == unwritten) {
                sampler_.take_i = 1;
                idle(settling_cycles);
                cycles += settling_cycles + run(codes);
            }
            answer.insert(answer.end(), {cycles, offered - input_.size()});
            answer.insert(answer.end(), codes.begin(), codes.end());
        }
        return answer;
    }

private:
    void idle(int cycles) {
        sampler_.valid_i = 0;
        for (int cycle = 0; cycle < cycles; cycle++) {
            zyntru::tick(sampler_);
        }
    }

    // The cycles from a start to its end. The outputs come from registers.
    uint64_t run(Words &codes) {
        for (uint64_t cycle = 1; cycle < patience_cycles; cycle++) {
            sampler_.start_i = cycle == 1;
            sampler_.valid_i = !input_.empty() && !(stalls_ && random_() % 3 == 0);
            sampler_.word_i = sampler_.valid_i ? input_.front() : 0;
            if (sampler_.valid_i && sampler_.ready_o) {
                input_ = input_.subspan(1);
            }
            zyntru::tick(sampler_);
            for (unsigned lane = 0; sampler_.lanes_o >> lane != 0; lane++) {
                const size_t at = sampler_.row_o * lanes + lane;
                if (sampler_.lanes_o >> lane & 1 && at < codes.size()) {
                    codes[at] = sampler_.codes_o >> 2 * lane & 3;
                }
            }
            if (sampler_.done_o) {
                return cycle;
            }
        }
        throw std::runtime_error("the sampler hangs");
    }

    Vzyntru_compared_sampler sampler_;
    std::mt19937 random_;
    std::span<const uint64_t> input_;
    bool stalls_ = false;
};

void serve(VerilatedContext &context, uint32_t seed, zyntru::WordPipe &pipe) {
    Bench bench(context, seed);
    Words request;
    for (uint64_t header = 0; zyntru::WordPipe::read(header, request);) {
        pipe.write(bench.serve(request));
    }
}

} // namespace

int main(int argc, char **argv) {
    return zyntru::simulate({argv, static_cast<size_t>(argc)}, serve);
}
