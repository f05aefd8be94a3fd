#pragma once

#include <forage/text/error.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <vector>

namespace forage::transit::detail {

/// Counts a feed's flaws by kind, so that each kind costs one warning. It keeps views of the words that it is given.
class Flaws {
public:
    /// The warning reads `file: 3 things fate`, and names the first of them by its line or by its id.
    void add(std::string_view file, std::string_view thing, std::string_view fate, std::size_t line,
             std::string_view id = {}) {
        const auto known =
            std::ranges::find_if(kinds_, [&](const Kind& kind) { return kind.fate == fate && kind.file == file; });
        if (known != kinds_.end()) {
            ++known->count;
        } else {
            kinds_.push_back({file, thing, fate, 1, line > 0 ? fmt::format("line {}", line) : text::excerpt(id)});
        }
    }

    void add(std::string_view file, std::string_view thing, std::string_view fate, std::string_view id) {
        add(file, thing, fate, 0, id);
    }

    void append_to(std::vector<std::string>& warnings) const {
        for (const auto& [file, thing, fate, count, first] : kinds_) {
            warnings.push_back(count == 1
                                   ? fmt::format("{}: 1 {} {} ({})", file, thing, fate, first)
                                   : fmt::format("{}: {} {}s {} (the first: {})", file, count, thing, fate, first));
        }
    }

private:
    struct Kind {
        std::string_view file, thing, fate;
        std::size_t count = 0;
        std::string first{};
    };

    std::vector<Kind> kinds_;
};

} // namespace forage::transit::detail
