#include "waveform.h"

#include <cerrno>
#include <stdexcept>

#include "fst_converter.h"
#include "output_path.h"

namespace zyntru {

Waveform::Waveform(const std::string &path) : file_(path, output_mode(path)) {
    if (!file_) {
        throw std::invalid_argument("cannot write " + path);
    }
    if (path.ends_with(".fst") || path.ends_with(".FST")) {
        converter_ = std::make_unique<FstConverter>();
    }
}

Waveform::~Waveform() {
    finish();
}

void Waveform::begin() {
    trace_.set_time_resolution("1ps");
    trace_.open("waveform");
}

void Waveform::dump(uint64_t picoseconds) {
    if (picoseconds >= next_time_) {
        trace_.dump(picoseconds);
        next_time_ = picoseconds + 1;
    }
}

int Waveform::flush() {
    if (trace_.isOpen()) {
        trace_.flush();
    }
    return error_;
}

int Waveform::finish() {
    trace_.close();
    if (converter_) {
        store(converter_->finish());
        converter_.reset();
    }
    return error_;
}

ssize_t Waveform::write(const char *bytes, ssize_t count) {
    const std::string_view text(bytes, static_cast<size_t>(count));
    converter_ ? converter_->take(text) : store(text);
    return count;
}

void Waveform::store(std::string_view bytes) {
    if (error_ == 0 && !(file_ << bytes << std::flush)) {
        error_ = errno != 0 ? errno : EIO;
    }
}

} // namespace zyntru
