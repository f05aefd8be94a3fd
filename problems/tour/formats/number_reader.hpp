#pragma once

#include <forage/text/numbers.hpp>
#include <forage/text/table.hpp>
#include <forage/tour/model/rules.hpp>

#include <fmt/core.h>

namespace forage::tour::detail {

[[nodiscard]] inline std::string too_many_stops() { return fmt::format("a tour may have {} stops at most", max_stops); }

/// Returns a number that is small enough for a tour's sums, or nothing.
[[nodiscard]] inline std::optional<double> parse_amount(std::string_view word) {
    const auto value = text::parse_real(word);
    return value && std::abs(*value) <= largest_number / 10 ? value : std::nullopt;
}

/// Throws `error(cause)` for a word that is no amount.
[[nodiscard]] double read_amount(std::string_view word, std::string_view what, const auto& error) {
    if (const auto value = parse_amount(word)) {
        return *value;
    }
    throw error(fmt::format("{} must be a number{}, not {}", what,
                            text::parse_real(word) ? " of size 1e12 or less" : "", text::excerpt(word)));
}

/// Reads a leg's cost, which is `no_leg` for an empty cell or `inf`. A leg from a stop to itself may hold any number
/// or a dash, and costs nothing.
[[nodiscard]] double read_cost(std::string_view word, const Stop& from, const Stop& to, const auto& error) {
    if (&from == &to && (word.empty() || word == "-" || text::is_like_number(word) || text::is_infinity(word))) {
        return 0;
    }
    if (const auto value = parse_amount(word); value && *value >= 0) {
        return std::abs(*value);
    }
    if (word.empty() || text::is_infinity(word)) {
        return no_leg;
    }
    const std::string what =
        fmt::format("the cost from stop {} to {}", text::excerpt(from.name), text::excerpt(to.name));
    const auto advise = [&](const std::string& cause) {
        return error(cause + "; write inf for a leg that does not exist");
    };
    throw advise(fmt::format("{} is negative: {}", what, read_amount(word, what, advise)));
}

/// Reads the number of stops, which is in the line last read.
[[nodiscard]] inline std::size_t read_count(const text::LineReader& lines, std::string_view word) {
    const std::size_t count = text::parse_whole<std::size_t>(word).value_or(0);
    if (count == 0 || count > max_stops) {
        throw lines.error(
            fmt::format("the number of stops must be from 1 to {}, not {}", max_stops, text::excerpt(word)));
    }
    return count;
}

/// Returns stops named by number from `first`.
[[nodiscard]] inline std::vector<Stop> numbered_stops(std::size_t count, std::size_t first) {
    std::vector<Stop> stops(count);
    for (std::size_t stop = 0; stop < count; ++stop) {
        stops[stop].name = std::to_string(first + stop);
    }
    return stops;
}

/// Streams the numbers of a benchmark file, however they are spread over lines. Blanks, semicolons or commas part them;
/// a comma does not where it could be a decimal mark. `what` names the one that is expected, for errors.
class NumberReader {
public:
    explicit NumberReader(text::LineReader& lines) : lines_{&lines} {}

    [[nodiscard]] bool has_more_in_line() const { return rest_.find_first_not_of(gaps_) != std::string_view::npos; }

    [[nodiscard]] bool has_more() {
        constexpr std::size_t none = std::string_view::npos;
        while (!has_more_in_line()) {
            const auto line = lines_->next_nonempty();
            if (!line) {
                return false;
            }
            line_ = *line;
            rest_ = text::is_table_row(line_.text) ? text::trim(line_.text.substr(0, line_.text.find('#'))) : "";
            gaps_ = rest_.find_first_of(" \t;") == none || rest_.find(", ") != none ? " \t\f\v;," : " \t\f\v;";
        }
        return true;
    }

    std::string_view word(std::string_view what) {
        if (!has_more()) {
            throw lines_->error(fmt::format("the file ends before {}", what));
        }
        rest_.remove_prefix(rest_.find_first_not_of(gaps_));
        word_ = rest_.substr(0, rest_.find_first_of(gaps_));
        rest_.remove_prefix(word_.size());
        return word_;
    }

    double number(std::string_view what) {
        return read_amount(word(what), what, std::bind_front(&NumberReader::error, this));
    }

    double cost(const Stop& from, const Stop& to) {
        return read_cost(word("the last cost"), from, to, std::bind_front(&NumberReader::error, this));
    }

    /// Returns an error at the word last read.
    [[nodiscard]] text::InputError error(std::string_view cause) const {
        const auto offset = static_cast<std::size_t>(word_.data() - line_.text.data());
        return text::error_at(lines_->source(), line_.text, offset, cause, line_.number);
    }

private:
    text::LineReader* lines_;
    text::Line line_{};
    std::string_view gaps_, rest_, word_;
};

} // namespace forage::tour::detail
