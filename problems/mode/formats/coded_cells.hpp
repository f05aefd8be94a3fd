#pragma once

#include <forage/mode/formats/table.hpp>

#include <boost/unordered/unordered_flat_map.hpp>
#include <fmt/core.h>

#include <array>

namespace forage::mode::detail {

inline constexpr std::size_t max_cells = 250'000'000;
inline constexpr std::size_t max_values = 5'000'000;

inline void check_cell_count(std::size_t count) {
    if (count > max_cells) {
        throw text::InputError(fmt::format("the grid has more than the limit of {} cells", max_cells));
    }
}

/// Collects cells, giving equal values one code. Its errors have no place: the reader adds that.
class CodedCells {
public:
    std::vector<Code> cells;
    std::deque<Value> values;

    CodedCells() { character_codes_.fill(outside); }

    /// Equal values have equal keys, and `make_value()` is called for a key that is new.
    void add(std::string_view key, const auto& make_value) {
        check_cell_count(cells.size() + 1);
        cells.push_back(code_of(key, make_value));
    }

    Code code_of(std::string_view key, const auto& make_value) {
        Code& code = key.size() == 1 ? character_codes_[static_cast<unsigned char>(key[0])] : hashed_code(key);
        if (code == outside) {
            if (values.size() == max_values) {
                throw text::InputError(fmt::format("the grid has more than the limit of {} values", max_values));
            }
            code = static_cast<Code>(values.size());
            values.push_back(make_value());
        }
        return code;
    }

private:
    Code& hashed_code(std::string_view key) {
        const auto known = codes_.find(key);
        return (known != codes_.end() ? known : codes_.emplace(keys_.emplace_back(key), outside).first)->second;
    }

    std::array<Code, 256> character_codes_{}; // Most large grids hold single characters, which need no hashing.
    std::deque<std::string> keys_;
    boost::unordered_flat_map<std::string_view, Code, std::hash<std::string_view>> codes_;
};

} // namespace forage::mode::detail
