// Parses and describes the command line.
#include "options.h"

#include <getopt.h>

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "fault.h"
#include "output_path.h"

namespace zyntru {
namespace {

double parse_number(const std::string &option, const std::string &text, double least, double most,
                    bool whole) {
    char *end = nullptr;
    const double value = std::strtod(text.c_str(), &end);
    if (text.empty() || *end != '\0' || !(value >= least && value <= most) ||
        (whole && value != std::floor(value))) {
        char range[64];
        std::snprintf(range, sizeof range, "number from %.10g to %.10g", least, most);
        throw BadInput(option + " takes a " + (whole ? "whole " : "") + range + ", not '" + text +
                       "'");
    }
    return value;
}

// "3..5", "3..", "..5", or "3" for "3..3".
Interval parse_interval(const std::string &option, const std::string &text, double least,
                        bool whole) {
    const size_t dots = text.find("..");
    const std::string first = text.substr(0, dots);
    const std::string last = dots == std::string::npos ? text : text.substr(dots + 2);
    Interval interval;
    if (!first.empty() || last.empty()) {
        interval.first = parse_number(option, first, least, 1e12, whole);
    }
    if (!last.empty()) {
        interval.last = parse_number(option, last, std::max(least, interval.first), 1e12, whole);
    }
    return interval;
}

Port parse_port(const std::string &text) {
    if (text != "acp" && text != "hp") {
        throw BadInput("--port takes acp or hp, not '" + text + "'");
    }
    return text == "acp" ? Port::acp : Port::hp;
}

std::string parse_preset(const std::string &text) {
    if (std::ranges::count(Fabric::presets(), text) == 0) {
        throw BadInput("--preset takes " + preset_choices() + " in this build, not '" + text + "'");
    }
    return text;
}

// What getopt_long returns for each option. The assumptions follow, in their table's order.
enum class Code {
    firmware = 1,
    help = 'h',
    missing_value = ':',
    unknown = '?',
    assumptions = 256,
    assumptions_json,
    no_fabric,
    profile,
    fast,
    audit,
    waveform,
    activity,
    depth,
    window,
    jobs,
    during,
    observe,
    seed,
    time_limit,
    preset,
    port,
    first_parameter,
};

std::vector<option> long_options() {
    std::vector<option> known;
    const auto add = [&](const char *name, int argument, Code code) {
        known.push_back({name, argument, nullptr, static_cast<int>(code)});
    };
    add("help", no_argument, Code::help);
    add("assumptions", no_argument, Code::assumptions);
    add("assumptions-json", no_argument, Code::assumptions_json);
    add("no-fabric", no_argument, Code::no_fabric);
    add("profile", no_argument, Code::profile);
    add("fast", no_argument, Code::fast);
    add("audit", no_argument, Code::audit);
    add("waveform", required_argument, Code::waveform);
    add("activity", required_argument, Code::activity);
    add("depth", required_argument, Code::depth);
    add("window", required_argument, Code::window);
    add("jobs", required_argument, Code::jobs);
    add("during", required_argument, Code::during);
    add("observe", required_argument, Code::observe);
    add("seed", required_argument, Code::seed);
    add("time-limit", required_argument, Code::time_limit);
    add("preset", required_argument, Code::preset);
    add("port", required_argument, Code::port);
    int code = static_cast<int>(Code::first_parameter);
    for (const Parameter &parameter : parameters()) {
        add(parameter.name, required_argument, Code{code++});
    }
    known.push_back({});
    return known;
}

void take_firmware(Options &options, const std::string &path) {
    if (!options.firmware.empty()) {
        throw BadInput("more than one firmware file: " + options.firmware + " and " + path);
    }
    options.firmware = path;
}

// `word` is the option as it was typed. Its value is in getopt's `optarg`.
void take(Options &options, Code code, const std::string &word) {
    switch (code) {
    case Code::firmware:
        take_firmware(options, optarg);
        break;
    case Code::missing_value:
        throw BadInput(word + " needs a value");
    case Code::unknown:
        throw BadInput("unknown option " + word + "; --help lists them");
    case Code::help:
        options.task = Options::Task::help;
        break;
    case Code::assumptions:
        options.task = Options::Task::assumptions;
        break;
    case Code::assumptions_json:
        options.task = Options::Task::assumptions_as_json;
        break;
    case Code::no_fabric:
        options.assumptions.fabric = false;
        break;
    case Code::profile:
        options.profile = true;
        break;
    case Code::fast:
        options.assumptions.fast = true;
        break;
    case Code::audit:
        options.audit = true;
        break;
    case Code::waveform:
        options.recording.waveform = optarg;
        break;
    case Code::activity:
        options.recording.activity = optarg;
        break;
    case Code::depth:
        options.recording.depth = static_cast<int>(parse_number(word, optarg, 1, 99, true));
        break;
    case Code::window:
        options.recording.microseconds = parse_interval(word, optarg, 0, false);
        if (std::string(optarg).find("..") == std::string::npos) {
            throw BadInput(word + " takes microseconds as FROM..TO, not '" + optarg + "'");
        }
        break;
    case Code::jobs:
        options.recording.jobs = parse_interval(word, optarg, 1, true);
        break;
    case Code::during:
        options.during = optarg;
        options.recording.only_in_calls = true;
        break;
    case Code::observe:
        options.assumptions.observed_function = optarg;
        break;
    case Code::seed:
        options.assumptions.seed =
            static_cast<uint32_t>(parse_number(word, optarg, 0, UINT32_MAX, true));
        break;
    case Code::time_limit:
        options.time_limit_seconds = parse_number(word, optarg, 1e-6, 1e6, false);
        break;
    case Code::preset:
        options.assumptions.preset = parse_preset(optarg);
        break;
    case Code::port:
        options.assumptions.port = parse_port(optarg);
        break;
    default:
        const Parameter &parameter =
            parameters()[static_cast<size_t>(code) - static_cast<size_t>(Code::first_parameter)];
        options.assumptions.*parameter.value =
            parse_number(word, optarg, parameter.least, parameter.most, parameter.whole);
    }
}

// An output is emptied when it is opened, so it must not be anything else that the run uses.
void check_outputs(const Options &options) {
    std::vector<std::pair<std::string, const char *>> used = {
        {options.firmware, "the firmware"},
        {"/dev/stdin", "standard input, which the UART reads"},
        {"/dev/stdout", "standard output, which the UART writes"},
    };
    for (const std::string &output :
         {options.recording.waveform, options.recording.activity, options.observations}) {
        if (output.empty() || (output != "-" && same_file(output, "/dev/null"))) {
            continue;
        }
        for (const auto &[path, role] : used) {
            if (!path.empty() &&
                (output == "-" ? path == "/dev/stdout" : same_file(output, path))) {
                throw BadInput("cannot write " + output + ": it is " + role);
            }
        }
        used.emplace_back(output, "named twice");
    }
}

void check_recording(const Options &options) {
    const Recording &recording = options.recording;
    if (!options.assumptions.fabric && recording.is_wanted()) {
        throw BadInput(
            "--waveform and --activity record the fabric, so they cannot go with --no-fabric");
    }
    if (recording.depth > 0 && recording.waveform.empty()) {
        throw BadInput("--depth needs --waveform");
    }
    if (!recording.is_wanted() &&
        (recording.microseconds != Interval{} || recording.jobs != Interval{})) {
        throw BadInput("--window and --jobs need --waveform or --activity");
    }
    if (!recording.is_wanted() && !options.during.empty() && !options.profile) {
        throw BadInput("--during needs --waveform, --activity or --profile");
    }
}

} // namespace

Options parse_options(int count, char *const *words) {
    Options options;
    const std::vector<option> known = long_options();
    // "-" keeps the words in their order, and ":" leaves the messages to us.
    for (int at = optind, code;
         (code = getopt_long(count, words, "-:h", known.data(), nullptr)) != -1; at = optind) {
        take(options, Code{code}, words[at]);
        // getopt_long knows only one value for an option, and this one has two.
        if (Code{code} == Code::observe) {
            if (optind == count) {
                throw BadInput("--observe needs a value");
            }
            options.observations = words[optind++];
        }
    }
    // These follow a "--".
    for (int at = optind; at < count; at++) {
        take_firmware(options, words[at]);
    }
    if (options.task == Options::Task::run && options.firmware.empty()) {
        throw BadInput("no firmware file; --help shows the usage");
    }
    if (options.task == Options::Task::run) {
        check_recording(options);
    }
    check_outputs(options);
    return options;
}

void print_help(std::FILE *file) {
    std::fputs(R"(usage: zyntru-board [options] firmware.elf

Runs bare-metal Zynq-7000 firmware against the coprocessor's RTL. UART1 is standard input and
output. Instruction and fabric cycle counts are exact; time is modelled.

  --profile              at the end, print instructions and cycles by function to standard error
  --waveform FILE        record the fabric and the ARM's function: FST for a .fst file, or else VCD
  --depth N              only so many levels of modules, where 1 is the top alone
  --activity FILE        record when each unit and the bus are busy
  --window FROM..TO      record only these modelled microseconds; either end may be left out
  --jobs FIRST..LAST     record only these jobs, or one; the first is 1
  --during FUNCTION      record or profile only the calls of this function
  --observe FUNCTION FILE
                         at each call of the function, write traces and state as a line of JSON
  --no-fabric            a board without a bitstream: the fabric's addresses read as 0
  --fast                 count one cycle an instruction, instead of timing the pipeline and misses
  --audit                check every decoded address against the emulator's own (slow)
  --time-limit SECONDS   of modelled time, after which the firmware has hung (default 30)
  --seed N               for power-up contents, cache replacement and speculation
  --assumptions          print the assumptions in force, and exit
  --assumptions-json     the same, as JSON

Assumptions, with their defaults:
)",
               file);
    print_assumptions({}, file);
    std::fputs("\nThe exit status is the firmware's, or 2 for bad input, or 125 for a fault or a "
               "hang.\n",
               file);
}

} // namespace zyntru
