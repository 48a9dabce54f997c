// Runs requests through the ports of the core without a CPU, from a random initial state.
// Usage: run_requests SEED. Lists of words come and go as bare_simulation.h describes.
//
// A request is two lists: the words for pdi, and those for sdi. In a header, bit 62 leaves TLAST
// off the last word, and bit 63 makes all streams stall at random. If bits 61:32 of the first are
// not 0, the core is reset that many cycles after the request's first word.
//
// For each draw the program writes a list of one word, the draw's bytes, and reads the words for
// rdi. Fewer words starve the core. The answer is three lists: what came on pdo, what came on sdo,
// and the cycles and the count of the words that the core did not take. An empty list comes before
// it.
//
// The core then comes to rest. One empty list asks for a digest of its state, in a list of one
// word.
#include <cstdint>
#include <random>

#include "Vzyntru_core.h"
#include "Vzyntru_core__Syms.h"
#include "bare_simulation.h"

namespace {

using zyntru::Words;

constexpr int reset_cycles = 4;
// Enough for every FIFO to scrub itself and every pipeline to empty.
constexpr int rest_cycles = 128;
// More than 64 attempts at the slowest key take.
constexpr uint64_t patience_cycles = 20'000'000;
constexpr uint64_t unterminated_bit = 1ull << 62, stalls_bit = 1ull << 63;
constexpr uint64_t reset_after_mask = (1ull << 30) - 1;

struct Source {
    Words words;
    bool terminated = false;
    size_t sent = 0;
    bool held = false;

    size_t unsent() const { return words.size() - sent; }

    // The core's outputs are registers, so `ready` is known before the inputs are evaluated.
    void offer(CData &valid, QData &data, CData &last, bool ready, bool willing) {
        valid = unsent() > 0 && (held || willing);
        data = valid ? words[sent] : 0;
        last = terminated && unsent() == 1;
        held = valid && !ready;
        sent += valid && ready;
    }
};

struct Sink {
    Words words;
    bool ended = false;
    bool held = false;
    uint64_t held_word = 0;

    void take(bool valid, uint64_t data, bool last, CData &ready, bool willing) {
        if (held && !(valid && data == held_word)) {
            throw std::runtime_error("an output changed before it was taken");
        }
        if (valid ? ended : data != 0) {
            throw std::runtime_error("an output has data after TLAST, or without TVALID");
        }
        ready = willing;
        held = valid && !willing;
        held_word = data;
        if (valid && willing) {
            words.push_back(data);
            ended = last;
        }
    }
};

struct Request {
    Source pdi, sdi, rdi;
    Sink pdo, sdo;
    bool stalls = false, starved = false;
    uint64_t reset_after = 0;
    uint64_t cycles = 0;
};

class Bench {
public:
    Bench(VerilatedContext &context, uint32_t seed, zyntru::WordPipe &pipe)
        : core_(&context), random_(seed), pipe_(pipe) {
        core_.clk_i = 0;
        reset();
        state_.begin(core_);
    }

    void run(Request &request) {
        while (!request.pdo.ended || core_.sdo_tvalid) {
            step(request);
            request.cycles += request.pdi.sent > 0;
            if (request.cycles == patience_cycles) {
                throw std::runtime_error("the core hangs");
            }
            if (request.reset_after > 0 && request.cycles == request.reset_after) {
                reset();
                return;
            }
        }
        if (!request.sdo.words.empty() && !request.sdo.ended) {
            throw std::runtime_error("sdo's last word has no TLAST");
        }
        rest();
    }

    uint64_t digest() const { return state_.digest(); }

private:
    void step(Request &request) {
        const auto willing = [&] { return !request.stalls || random_() % 3 != 0; };
        if (core_.rdi_bytes_o > 0 && request.rdi.unsent() == 0 && !request.starved) {
            draw(request);
        }
        CData unused_last = 0;
        request.pdi.offer(core_.pdi_tvalid, core_.pdi_tdata, core_.pdi_tlast, core_.pdi_tready,
                          willing());
        request.sdi.offer(core_.sdi_tvalid, core_.sdi_tdata, core_.sdi_tlast, core_.sdi_tready,
                          willing());
        request.rdi.offer(core_.rdi_tvalid, core_.rdi_tdata, unused_last, core_.rdi_tready,
                          willing());
        request.pdo.take(core_.pdo_tvalid, core_.pdo_tdata, core_.pdo_tlast, core_.pdo_tready,
                         willing());
        request.sdo.take(core_.sdo_tvalid, core_.sdo_tdata, core_.sdo_tlast, core_.sdo_tready,
                         willing());
        zyntru::tick(core_);
    }

    void draw(Request &request) {
        Source &rdi = request.rdi;
        const uint64_t bytes = core_.rdi_bytes_o;
        uint64_t header = 0;
        pipe_.write({bytes});
        rdi = {};
        if (!zyntru::WordPipe::read(header, rdi.words)) {
            throw std::runtime_error("a draw got no answer");
        }
        request.starved = rdi.words.size() * sizeof(uint64_t) < bytes;
    }

    void quieten() {
        core_.pdi_tvalid = core_.sdi_tvalid = core_.rdi_tvalid = 0;
        core_.pdi_tdata = core_.sdi_tdata = core_.rdi_tdata = 0;
        core_.pdi_tlast = core_.sdi_tlast = core_.pdo_tready = core_.sdo_tready = 0;
    }

    // The core is ready once it has wiped itself.
    void rest() {
        quieten();
        for (uint64_t waited = 0, quiet = 0; quiet < rest_cycles; waited++) {
            if (waited == patience_cycles || core_.pdo_tvalid || core_.sdo_tvalid) {
                throw std::runtime_error("the core does not come to rest");
            }
            zyntru::tick(core_);
            quiet = core_.pdi_tready ? quiet + 1 : 0;
        }
    }

    void reset() {
        quieten();
        core_.rst_i = 1;
        core_.eval();
        for (int cycle = 0; cycle < reset_cycles; cycle++) {
            zyntru::tick(core_);
        }
        core_.rst_i = 0;
        rest();
    }

    Vzyntru_core core_;
    std::mt19937 random_;
    zyntru::WordPipe &pipe_;
    zyntru::StateWatch state_;
};

void serve(VerilatedContext &context, uint32_t seed, zyntru::WordPipe &pipe) {
    Bench bench(context, seed, pipe);
    uint64_t public_header = 0, secret_header = 0;
    for (Request request; zyntru::WordPipe::read(public_header, request.pdi.words); request = {}) {
        if (request.pdi.words.empty()) {
            pipe.write({bench.digest()});
            continue;
        }
        zyntru::WordPipe::read(secret_header, request.sdi.words);
        request.pdi.terminated = (public_header & unterminated_bit) == 0;
        request.sdi.terminated = (secret_header & unterminated_bit) == 0;
        request.stalls = (public_header & stalls_bit) != 0;
        request.reset_after = public_header >> 32 & reset_after_mask;
        bench.run(request);
        pipe.write({});
        pipe.write(request.pdo.words);
        pipe.write(request.sdo.words);
        pipe.write({request.cycles, request.pdi.unsent() + request.sdi.unsent()});
    }
}

} // namespace

int main(int argc, char **argv) {
    return zyntru::simulate({argv, static_cast<size_t>(argc)}, serve);
}
