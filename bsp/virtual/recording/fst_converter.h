// Turns the VCD text that Verilator writes into an FST file, with Verilator's own FST writer.
#pragma once

#include <fstcpp/fstcpp_writer.h>

#include <string>
#include <unordered_map>

namespace zyntru {

class FstConverter {
public:
    FstConverter();
    ~FstConverter();
    FstConverter(const FstConverter &) = delete;
    FstConverter &operator=(const FstConverter &) = delete;

    // The text may be cut anywhere.
    void take(std::string_view text);
    // The file's bytes.
    std::string finish();

private:
    void declare(const std::string &line);
    void change(std::string_view line);

    // The writer seeks and reports no errors, so it gets a file in memory.
    int descriptor_;
    std::string path_;
    fst::Writer writer_;
    std::string line_;
    std::unordered_map<std::string, fst::Handle> handles_;
    bool is_declaring_ = true;
};

} // namespace zyntru
