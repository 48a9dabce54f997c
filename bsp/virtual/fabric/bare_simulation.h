// What the programs that simulate a bare shell or core share: lists of words to and from the parent
// process, a random initial state, and a digest of the state.
#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <span>
#include <stdexcept>
#include <unistd.h>
#include <vector>

#include "digest.h"
#include "verilated.h"

namespace zyntru {

using Words = std::vector<uint64_t>;

// A list is a 64-bit header, whose low half counts the words that follow.
class WordPipe {
public:
    // Verilator prints a failed assertion to standard output, where it would pass for an answer.
    WordPipe() {
        const int descriptor = dup(STDOUT_FILENO);
        answers_.reset(descriptor < 0 ? nullptr : fdopen(descriptor, "wb"));
        if (answers_ == nullptr || dup2(STDERR_FILENO, STDOUT_FILENO) < 0) {
            throw std::runtime_error("standard output is not open");
        }
    }

    // False at the input's end.
    static bool read(uint64_t &header, Words &words) {
        if (std::fread(&header, sizeof header, 1, stdin) != 1) {
            return false;
        }
        words.resize(static_cast<uint32_t>(header));
        if (std::fread(words.data(), sizeof(uint64_t), words.size(), stdin) != words.size()) {
            throw std::runtime_error("the input ends inside a list");
        }
        return true;
    }

    void write(const Words &words) {
        const uint64_t count = words.size();
        std::fwrite(&count, sizeof count, 1, answers_.get());
        std::fwrite(words.data(), sizeof(uint64_t), count, answers_.get());
        std::fflush(answers_.get());
    }

private:
    std::unique_ptr<std::FILE, int (*)(std::FILE *)> answers_{nullptr, std::fclose};
};

// Every register and memory of a model.
class StateWatch {
public:
    template <class Model> void begin(const Model &model) {
        const auto *symbols = model.rootp->vlSymsp;
        state_ = {reinterpret_cast<const uint8_t *>(symbols), sizeof *symbols};
        first_.assign(state_.begin(), state_.end());
    }

    // The host's pointers and padding never change, so they cancel.
    uint64_t digest() const {
        Digest digest;
        for (size_t at = 0; at < first_.size(); at++) {
            digest.add(state_[at] ^ first_[at]);
        }
        return digest.value();
    }

private:
    std::span<const uint8_t> state_;
    std::vector<uint8_t> first_;
};

template <class Model> void tick(Model &model) {
    model.clk_i = 1;
    model.eval();
    model.clk_i = 0;
    model.eval();
}

// The main function of a program whose one argument is the seed of its initial state.
template <class Serve> int simulate(std::span<char *> arguments, Serve serve) {
    try {
        if (arguments.size() != 2) {
            throw std::runtime_error("its one argument is a seed");
        }
        const auto seed = static_cast<int>(std::strtol(arguments[1], nullptr, 0));
        WordPipe pipe;
        VerilatedContext context;
        context.threads(1);
        context.randReset(2);
        context.randSeed(seed);
        serve(context, static_cast<uint32_t>(seed), pipe);
        return 0;
    } catch (const std::exception &failure) {
        std::fprintf(stderr, "%s: %s\n", arguments[0], failure.what());
        return 1;
    }
}

} // namespace zyntru
