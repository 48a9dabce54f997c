// Tells which paths name one file, and which name a stream that is already open.
#pragma once

#include <sys/stat.h>

#include <algorithm>
#include <filesystem>
#include <ios>

namespace zyntru {

inline bool same_file(const std::filesystem::path &first, const std::filesystem::path &second) {
    struct stat one{}, other{};
    if (stat(first.c_str(), &one) == 0 && stat(second.c_str(), &other) == 0) {
        return one.st_dev == other.st_dev && one.st_ino == other.st_ino;
    }
    std::error_code ignored;
    return weakly_canonical(absolute(first), ignored) ==
           weakly_canonical(absolute(second), ignored);
}

// A stream such as /dev/stderr may lead to a log, so it is added to. Any other file is replaced.
inline std::ios::openmode output_mode(const std::filesystem::path &path) {
    std::error_code ignored;
    const std::filesystem::directory_iterator descriptors("/dev/fd", ignored);
    const bool is_open = std::any_of(begin(descriptors), end(descriptors),
                                     [&](const auto &each) { return same_file(each, path); });
    return is_open ? std::ios::app : std::ios::out;
}

} // namespace zyntru
