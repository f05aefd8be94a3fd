#include <forage/boggle/search/layout.hpp>

#include <unordered_map>

namespace forage::boggle::detail {

Layout::Layout(const Board& board, const Lexicon& lexicon, std::optional<Position> start)
    : stride_(static_cast<std::uint32_t>(board.tiles().cols() + 1)), kinds_(1),
      kind_of_(((board.tiles().rows() + 2) * stride_) + 1), first_symbols_(kind_of_.size()) {
    start_ = start ? std::optional{cell_at(*start)} : std::nullopt;
    for (std::size_t direction = 0; direction < steps_.size(); ++direction) {
        steps_[direction] = cell_at(neighbour_offsets[direction]) - cell_at({});
    }

    std::unordered_map<std::string, std::uint32_t> known_kinds;
    for (std::size_t index = 0; index < board.tiles().size(); ++index) {
        const std::string symbols = lexicon.encode_tile(board.tiles().cells()[index]);
        if (symbols.empty()) {
            continue;
        }
        const auto [known, is_new] = known_kinds.try_emplace(symbols, static_cast<std::uint32_t>(kinds_.size()));
        if (is_new) {
            kinds_.push_back(symbols);
        }
        const Cell cell = cell_at(board.tiles().position(index));
        kind_of_[cell] = known->second;
        first_symbols_[cell] = 1U << static_cast<unsigned char>(symbols[0]);
        for (const char symbol : symbols) {
            ++supply_[static_cast<unsigned char>(symbol)];
        }
    }
}

} // namespace forage::boggle::detail
