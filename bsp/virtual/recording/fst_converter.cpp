#include "fst_converter.h"

#include <sys/mman.h>
#include <unistd.h>

#include <fstream>
#include <sstream>
#include <system_error>

namespace zyntru {
namespace {

constexpr int8_t picoseconds = -12;

} // namespace

FstConverter::FstConverter()
    : descriptor_(memfd_create("waveform", MFD_CLOEXEC)),
      path_("/proc/self/fd/" + std::to_string(descriptor_)) {
    if (descriptor_ < 0) {
        throw std::system_error(errno, std::generic_category(), "no room for a waveform");
    }
    writer_.open(path_);
    writer_.setWriterPackType(fst::WriterPackType::LZ4);
    writer_.setTimecale(picoseconds);
    writer_.setWriter("zyntru");
}

FstConverter::~FstConverter() {
    writer_.close();
    close(descriptor_);
}

void FstConverter::take(std::string_view text) {
    for (size_t end = 0; (end = text.find('\n')) != std::string_view::npos;) {
        line_.append(text.substr(0, end));
        is_declaring_ ? declare(line_) : change(line_);
        line_.clear();
        text.remove_prefix(end + 1);
    }
    line_.append(text);
}

// Such as "$scope module u_shell $end", or "$var wire 8 a% opcode [7:0] $end".
void FstConverter::declare(const std::string &line) {
    using fst::Hierarchy;
    std::istringstream words(line);
    std::string keyword, kind, code, name;
    uint32_t bits = 0;
    words >> keyword >> kind;
    if (keyword == "$scope") {
        words >> name;
        writer_.setScope(Hierarchy::ScopeType::VCD_MODULE, name, "");
    } else if (keyword == "$upscope") {
        writer_.upscope();
    } else if (keyword == "$var") {
        std::getline(words >> bits >> code >> std::ws, name, '$');
        name.erase(name.find_last_not_of(' ') + 1);
        // Several names may share a code.
        fst::Handle &handle = handles_[code];
        handle = writer_.createVar(Hierarchy::VarType::VCD_WIRE, Hierarchy::VarDirection::IMPLICIT,
                                   bits, name, handle);
    }
    is_declaring_ = keyword != "$enddefinitions";
}

// A time "#7000", a bit "1a%", or a vector "b00101101 a%" with all its digits.
void FstConverter::change(std::string_view line) {
    if (line.starts_with('#')) {
        writer_.emitTimeChange(std::stoull(std::string(line.substr(1))));
    } else if (line.starts_with('b')) {
        const std::string code(line.substr(line.rfind(' ') + 1));
        writer_.emitValueChange(handles_.at(code), &line[1]);
    } else if (!line.empty()) {
        writer_.emitValueChange(handles_.at(std::string(line.substr(1))), &line[0]);
    }
}

std::string FstConverter::finish() {
    writer_.close();
    std::ostringstream bytes;
    bytes << std::ifstream(path_, std::ios::binary).rdbuf();
    return bytes.str();
}

} // namespace zyntru
