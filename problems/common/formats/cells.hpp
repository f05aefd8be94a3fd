#pragma once

// What the cells of a map mean, in whatever form it is written. This header is private to the problems.

#include <forage/common/map.hpp>
#include <forage/text/lines.hpp>
#include <forage/text/numbers.hpp>

#include <fmt/core.h>

#include <array>
#include <cstring>
#include <map>

namespace forage::common {

struct Legend {
    std::map<std::string, double, std::less<>> symbols{}; ///< The user gave these cells their costs.
    double (*parse_cost)(std::string_view) = nullptr;     ///< With it, the other cells are costs too.
    std::string_view advice{};                            ///< It ends the error for a cell that means nothing.

    /// Finds a cell among `symbols`, however a number is spelt.
    [[nodiscard]] std::optional<double> given_cost(std::string_view written) const {
        auto given = symbols.find(written);
        if (const auto number = given == symbols.end() && !symbols.empty() ? text::parse_real(written) : std::nullopt) {
            given =
                std::ranges::find(symbols, number, [](const auto& symbol) { return text::parse_real(symbol.first); });
        }
        return given == symbols.end() ? std::nullopt : std::optional{given->second};
    }
};

/// Collects cells in reading order. Its errors have at most a column.
class Cells {
public:
    explicit Cells(const Legend& legend) : legend_{&legend} { known_.fill(unknown); }

    /// Throws if a map may not have this many cells.
    static void check_size(std::size_t cells) {
        if (cells > Map::max_cells) {
            throw text::InputError(fmt::format("the map is larger than the limit of {} cells", Map::max_cells));
        }
    }

    /// Adds a cell for each character.
    void add_run(std::string_view run) {
        const std::size_t first = terrain.size();
        if (first + run.size() > Map::max_cells) {
            check_size(first + text::count_characters(run));
        }
        // On a plain map, nearly every row is known by now.
        terrain.resize(first + run.size(), unknown);
        std::ranges::transform(run, terrain.data() + first, [&](unsigned char byte) { return known_[byte]; });
        if (run.empty() || std::memchr(&terrain[first], static_cast<int>(unknown), run.size()) == nullptr) {
            return;
        }
        terrain.resize(first);
        try {
            while (!run.empty()) {
                const std::string_view symbol = text::first_character(run);
                run.remove_prefix(symbol.size());
                add(symbol);
            }
        } catch (const text::InputError& error) {
            throw text::InputError{{}, 0, terrain.size() - first + 1, error.cause()};
        }
    }

    /// Adds the cell that a field or an item of a list holds.
    void add(std::string_view written) {
        check_size(terrain.size() + 1);
        if (written.size() == 1 && known_[static_cast<unsigned char>(written[0])] != unknown) {
            terrain.push_back(known_[static_cast<unsigned char>(written[0])]);
        } else if (legend_->parse_cost != nullptr) {
            const auto given = legend_->given_cost(written);
            costs.push_back(given ? *given : legend_->parse_cost(written));
            terrain.push_back(costs.back() == 0 ? Terrain::wall : Terrain::free);
        } else {
            // 01 is more likely two cells than the number 1.
            const auto number = written.find('.') == 1 ? text::parse_real(written) : std::nullopt;
            add_symbol(number == 0.0 ? "0" : number == 1.0 ? "1" : written);
        }
    }

    std::size_t rows = 0;
    std::size_t cols = 0;
    bool has_water = false;
    std::vector<Terrain> terrain;
    std::vector<double> costs; ///< It stays empty unless the legend gives costs.
    // These are the places of the first two cells with each kind of mark.
    std::vector<std::size_t> starts;
    std::vector<std::size_t> goals;

private:
    static constexpr auto unknown = static_cast<Terrain>(255);

    static bool is_one_of(std::string_view symbol, std::string_view symbols) {
        return symbol.size() == 1 && symbols.find(symbol.front()) != std::string_view::npos;
    }

    /// Unicode's box drawings and blocks are walls too.
    static bool is_wall(std::string_view symbol) {
        return is_one_of(symbol, "#@OTWotw+-|") || (symbol.size() == 3 && symbol >= "\u2500" && symbol <= "\u259f");
    }

    void add_symbol(std::string_view symbol) {
        auto* const marks = is_one_of(symbol, "SAsa") ? &starts : is_one_of(symbol, "GEBgeb") ? &goals : nullptr;
        const auto given = legend_->given_cost(symbol);
        const Terrain kind = given == 0.0                ? Terrain::wall
                             : given || marks != nullptr ? Terrain::free
                                                         : terrain_of(symbol);
        if (marks != nullptr && marks->size() < 2 && kind == Terrain::free) {
            marks->push_back(terrain.size());
        } else if (legend_->symbols.empty() && symbol.size() == 1) {
            known_[static_cast<unsigned char>(symbol.front())] = kind;
        }
        terrain.push_back(kind);
        if (!legend_->symbols.empty()) {
            costs.push_back(given.value_or(kind == Terrain::wall ? 0 : 1));
        }
    }

    Terrain terrain_of(std::string_view symbol) {
        // The first symbol decides on digits, since 0 and O mean opposite things.
        const bool has_digits = has_digits_.value_or(text::parse_real(symbol).has_value());
        has_digits_ = has_digits;
        if (has_digits ? symbol == "0" : is_one_of(symbol, ". ")) {
            return Terrain::free;
        }
        if (has_digits ? symbol == "1" : is_wall(symbol)) {
            return has_water && is_one_of(symbol, "Ww") ? Terrain::water : Terrain::wall;
        }
        throw text::InputError(fmt::format("{} is not a map cell; write {} for a free cell and {} for a wall{}",
                                           text::excerpt(symbol), has_digits ? "0" : "'.'", has_digits ? "1" : "'#'",
                                           legend_->advice));
    }

    const Legend* legend_;
    std::optional<bool> has_digits_;
    std::array<Terrain, 256> known_{}; // These characters need no more than a look-up.
};

/// Without `skip_rows`, a first row that may be a header is an error.
[[nodiscard]] Cells read_cells(text::LineReader& lines, const Legend& legend, std::optional<std::size_t> skip_rows);

} // namespace forage::common
