// A waveform file of a Verilated model: FST if its name ends in .fst, and otherwise VCD.
#pragma once

#include <verilated_vcd_c.h>

#include <fstream>
#include <memory>
#include <string>

namespace zyntru {

class FstConverter;

// A model is built for one format, so an FST file is made from the VCD as that is written.
class Waveform final : private VerilatedVcdFile {
public:
    // Throws std::invalid_argument if the file cannot be written.
    explicit Waveform(const std::string &path);
    ~Waveform() override;

    // Give this to the model's `trace`, and then call `begin`.
    VerilatedVcdC &trace() { return trace_; }
    void begin();
    // A time that is no later than the last is ignored.
    void dump(uint64_t picoseconds);

    // Both return errno of the first write that failed, after which everything is dropped, or else
    // 0. Only `finish` makes an FST file readable.
    int flush();
    int finish();

private:
    // Verilator's own file would abort the program when the disk is full.
    bool open(const std::string & /*name*/) override { return true; }
    void close() override {}
    ssize_t write(const char *bytes, ssize_t count) override;
    void store(std::string_view bytes);

    std::ofstream file_;
    std::unique_ptr<FstConverter> converter_;
    VerilatedVcdC trace_{this};
    uint64_t next_time_ = 0;
    int error_ = 0;
};

} // namespace zyntru
