// Assembles the board, runs it, and reports where the time went.
#include "board.h"

#include <cinttypes>
#include <cstring>
#include <map>
#include <tuple>

#include "fault.h"

namespace zyntru {
namespace {

void check_written(const std::string &path, int error) {
    if (error != 0) {
        throw BadInput("cannot write " + path + ": " + std::strerror(error));
    }
}

} // namespace

Board::Board(const Options &options)
    : options_(options), firmware_(options.firmware),
      memory_(options.assumptions, firmware_, options.assumptions.seed),
      peripherals_(options.assumptions, memory_, pipeline_), logic_(options, memory_, pipeline_),
      processor_(options, firmware_, memory_, pipeline_, *this) {
    processor_.attach(Peripherals::io_base, Peripherals::io_bytes, peripherals_);
    processor_.attach(Peripherals::system_base, Peripherals::system_bytes, peripherals_);
    processor_.attach(ProgrammableLogic::base, ProgrammableLogic::window_bytes, logic_);
    if (!options.assumptions.observed_function.empty()) {
        processor_.report_to(observer_.emplace(options, firmware_, memory_, pipeline_, logic_));
    }
    if (!options.during.empty() || !options.recording.waveform.empty()) {
        processor_.report_to(tracker_.emplace(options, firmware_, logic_));
    }
}

int Board::run() {
    try {
        processor_.run();
    } catch (const Reset &reset) {
        if (const std::string problem = logic_.finish_recording(); !problem.empty()) {
            throw BadInput(problem);
        }
        check_written(options_.observations, observer_ ? observer_->write_error() : 0);
        return reset.status;
    }
}

void Board::print_profile(std::FILE *file) const {
    struct Cost {
        uint64_t instructions = 0, cycles = 0;
    };
    std::map<std::string, Cost> functions;
    Cost total;
    for (const Instruction &instruction : processor_.instructions()) {
        if (instruction.executions == 0) {
            continue;
        }
        for (Cost *cost : {&functions[firmware_.function_at(instruction.address)], &total}) {
            cost->instructions += instruction.executions;
            cost->cycles += instruction.cycles;
        }
    }
    std::vector<std::pair<std::string, Cost>> rows(functions.begin(), functions.end());
    std::ranges::sort(rows, std::greater(),
                      [](const auto &row) { return std::tie(row.second.cycles, row.first); });
    rows.emplace_back("(total)", total);

    std::fprintf(file, "%14s %14s %7s  %s\n%14s %14s\n", "instructions", "CPU cycles", "share",
                 "function", "(exact)", options_.assumptions.fast ? "(untimed)" : "(modelled)");
    for (const auto &[name, cost] : rows) {
        const double share = static_cast<double>(cost.cycles) /
                             static_cast<double>(std::max<uint64_t>(total.cycles, 1));
        std::fprintf(file, "%14" PRIu64 " %14" PRIu64 " %6.1f%%  %s\n", cost.instructions,
                     cost.cycles, 100 * share, name.c_str());
    }
    std::fprintf(file, "The CPU slept for %" PRIu64 " of these cycles.\n",
                 processor_.sleeping_cycles());
}

} // namespace zyntru
