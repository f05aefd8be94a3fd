// libFuzzer's entry points. It ignores flags with two dashes, so --target=NAME is ours.

#include "targets.hpp"

#include <forage/text/error.hpp>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <span>
#include <string>

namespace {

const forage::fuzz::Target* chosen = nullptr;

} // namespace

void forage::fuzz::require(bool holds, const char* promise) {
    if (!holds) {
        std::fprintf(stderr, "broken promise: %s\n", promise);
        std::abort();
    }
}

// NOLINTBEGIN(readability-identifier-naming, readability-non-const-parameter): libFuzzer sets these signatures

/// Without a known target, lists them all.
extern "C" int LLVMFuzzerInitialize(int* count, char*** words) {
    for (const std::string_view word : std::span{*words, static_cast<std::size_t>(*count)}) {
        for (const auto& target : forage::fuzz::targets()) {
            if (word == "--target=" + std::string{target.name}) {
                chosen = &target;
                return 0;
            }
        }
    }
    for (const auto& target : forage::fuzz::targets()) {
        std::puts(std::string{target.name}.c_str());
    }
    std::exit(*count == 1 ? 0 : 2);
}

/// Any other exception ends the program, and so is a finding.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    try {
        chosen->run({reinterpret_cast<const char*>(bytes), size});
    } catch (const forage::text::InputError& error) {
        forage::fuzz::require(!error.cause().empty(), "an error names its cause");
    }
    return 0;
}

// NOLINTEND(readability-identifier-naming, readability-non-const-parameter)
