#include <forage/text/numbers.hpp>
#include <forage/text/table.hpp>
#include <forage/tour/formats/number_reader.hpp>
#include <forage/tour/model/rules.hpp>

#include <fmt/core.h>

namespace forage::tour::detail {

std::optional<double> parse_amount(std::string_view word) {
    const auto value = text::parse_real(word);
    return value && std::abs(*value) <= largest_number / 10 ? value : std::nullopt;
}

std::string not_an_amount(std::string_view what, std::string_view word) {
    return fmt::format("{} must be a number{}, not {}", what, text::parse_real(word) ? " of size 1e12 or less" : "",
                       text::excerpt(word));
}

std::optional<double> parse_cost(std::string_view word, bool is_to_itself) {
    if (const auto value = parse_amount(word); value && *value >= 0 && !is_to_itself) {
        return std::abs(*value);
    }
    if (word.empty() || text::is_infinity(word)) {
        return is_to_itself ? 0 : no_leg;
    }
    return is_to_itself && (text::is_like_number(word) || word == "-") ? std::optional{0.0} : std::nullopt;
}

std::string not_a_cost(std::string_view from, std::string_view to, std::string_view word) {
    const std::string what = fmt::format("the cost from stop {} to {}", text::excerpt(from), text::excerpt(to));
    return (parse_amount(word) ? fmt::format("{} is negative: {}", what, word) : not_an_amount(what, word)) +
           "; write inf for a leg that does not exist";
}

std::string too_many_stops() { return fmt::format("a tour may have {} stops at most", max_stops); }

std::vector<Stop> numbered_stops(const text::LineReader& lines, std::string_view count, std::size_t first) {
    const std::size_t size = text::parse_whole<std::size_t>(count).value_or(0);
    if (size == 0 || size > max_stops) {
        throw lines.error(
            fmt::format("the number of stops must be from 1 to {}, not {}", max_stops, text::excerpt(count)));
    }
    std::vector<Stop> stops(size);
    for (std::size_t stop = 0; stop < size; ++stop) {
        stops[stop].name = std::to_string(first + stop);
    }
    return stops;
}

bool NumberReader::has_more() {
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

std::string_view NumberReader::word(std::string_view what) {
    if (!has_more()) {
        throw lines_->error(fmt::format("the file ends before {}", what));
    }
    rest_.remove_prefix(rest_.find_first_not_of(gaps_));
    word_ = rest_.substr(0, rest_.find_first_of(gaps_));
    rest_.remove_prefix(word_.size());
    return word_;
}

double NumberReader::number(std::string_view what) {
    if (const auto value = parse_amount(word(what))) {
        return *value;
    }
    throw error(not_an_amount(what, word_));
}

double NumberReader::cost(const Instance& instance, std::size_t from, std::size_t to) {
    if (const auto value = parse_cost(word("the last cost"), from == to)) {
        return *value;
    }
    throw error(not_a_cost(instance.stops[from].name, instance.stops[to].name, word_));
}

text::InputError NumberReader::error(std::string_view cause) const {
    const auto offset = static_cast<std::size_t>(word_.data() - line_.text.data());
    return text::error_at(lines_->source(), line_.text, offset, cause, line_.number);
}

} // namespace forage::tour::detail
