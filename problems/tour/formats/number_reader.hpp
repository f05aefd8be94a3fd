#pragma once

#include <forage/text/lines.hpp>
#include <forage/tour/instance.hpp>

namespace forage::tour::detail {

/// Returns a number that is small enough for a tour's sums, or nothing.
[[nodiscard]] std::optional<double> parse_amount(std::string_view word);

/// Returns the cause of an error in a word that `parse_amount` refused.
[[nodiscard]] std::string not_an_amount(std::string_view what, std::string_view word);

/// Returns a leg's cost, which is `no_leg` for an empty cell or `inf`. A leg from a stop to itself may hold any number
/// or a dash, and costs nothing.
[[nodiscard]] std::optional<double> parse_cost(std::string_view word, bool is_to_itself);

/// Returns the cause of an error in a word that `parse_cost` refused.
[[nodiscard]] std::string not_a_cost(std::string_view from, std::string_view to, std::string_view word);

[[nodiscard]] std::string too_many_stops();

/// Returns stops named by number from `first`. `count` comes from the line last read.
[[nodiscard]] std::vector<Stop> numbered_stops(const text::LineReader& lines, std::string_view count,
                                               std::size_t first);

/// Streams the numbers of a benchmark file, however they are spread over lines. Blanks, semicolons or commas part them;
/// a comma does not where it could be a decimal mark. `what` names the one that is expected, for errors.
class NumberReader {
public:
    explicit NumberReader(text::LineReader& lines) : lines_{&lines} {}

    [[nodiscard]] bool has_more_in_line() const { return rest_.find_first_not_of(gaps_) != std::string_view::npos; }
    [[nodiscard]] bool has_more();
    std::string_view word(std::string_view what);
    double number(std::string_view what);
    double cost(const Instance& instance, std::size_t from, std::size_t to);
    /// Returns an error at the word last read.
    [[nodiscard]] text::InputError error(std::string_view cause) const;

private:
    text::LineReader* lines_;
    text::Line line_{};
    std::string_view gaps_, rest_, word_;
};

} // namespace forage::tour::detail
