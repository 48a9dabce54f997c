// The command line of zyntru-board.
#pragma once

#include <string>

#include "assumptions.h"

namespace zyntru {

struct Options {
    enum class Task { run, help, assumptions, assumptions_as_json };

    Task task = Task::run;
    std::string firmware;
    Recording recording;
    // The function to whose calls a recording and a profile are confined.
    std::string during;
    std::string observations;
    Assumptions assumptions;
    double time_limit_seconds = 30;
    bool profile = false;
    bool audit = false;
};

// Takes main's arguments. Throws BadInput.
Options parse_options(int count, char *const *words);
void print_help(std::FILE *file);

} // namespace zyntru
