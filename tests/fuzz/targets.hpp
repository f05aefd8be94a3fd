#pragma once

// An input is the file itself, so that a finding can be given to the command.

#include <forage/text/error.hpp>

#include <string_view>
#include <vector>

namespace forage::fuzz {

/// Code that must return or throw text::InputError, whatever the bytes.
struct Target {
    std::string_view name;
    void (*run)(std::string_view bytes);
};

/// Returns every target.
inline std::vector<Target>& targets() {
    static std::vector<Target> all;
    return all;
}

/// Each file adds its targets by defining one of these.
struct Targets {
    Targets(std::initializer_list<Target> added) { targets().insert(targets().end(), added); }
};

/// Ends the run as a finding unless `holds`.
void require(bool holds, const char* promise);

/// An input's length picks its options.
inline bool has_option(std::string_view bytes, unsigned bit) { return ((bytes.size() >> bit) & 1U) != 0; }

/// Runs one of several steps that may each refuse the input; false if it did.
template <class Step>
bool accepts(const Step& step) {
    try {
        step();
        return true;
    } catch (const text::InputError&) {
        return false;
    }
}

} // namespace forage::fuzz
