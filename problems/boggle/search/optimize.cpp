#include <forage/anneal.hpp>
#include <forage/boggle/model/letters.hpp>
#include <forage/boggle/model/lexicon.hpp>
#include <forage/boggle/optimize.hpp>
#include <forage/boggle/problem.hpp>
#include <forage/hill_climb.hpp>

#include <algorithm>
#include <chrono>
#include <map>
#include <stdexcept>
#include <unordered_map>

namespace forage::boggle {
namespace {

// The bag holds the letters of a word list. Of those that match each other (e, é), the commonest stands for all.
class LetterBag {
public:
    explicit LetterBag(const detail::Lexicon& lexicon) {
        std::unordered_map<std::string_view, std::uint64_t> uses;
        for (detail::Lexicon::WordId word = 0; word < lexicon.size(); ++word) {
            for (std::string_view rest = lexicon.spelling(word); !rest.empty();) {
                const std::string_view letter = rest.substr(0, std::max<std::size_t>(detail::letter_size(rest), 1));
                ++uses[letter];
                rest.remove_prefix(letter.size());
            }
        }
        std::map<std::string, std::pair<std::uint64_t, std::string_view>> commonest; // by symbols
        for (const auto& [letter, count] : uses) {
            auto& entry = commonest[lexicon.encode_tile(letter)];
            entry = std::max(entry, {count, letter});
        }
        for (const auto& [symbols, entry] : commonest) {
            letters_.emplace_back(entry.second);
            uses_up_to_.push_back(entry.first + (uses_up_to_.empty() ? 0 : uses_up_to_.back()));
        }
    }

    [[nodiscard]] std::size_t size() const { return letters_.size(); }
    [[nodiscard]] const std::string& operator[](std::size_t letter) const { return letters_[letter]; }

    // Each letter comes as often as the words use it.
    std::uint32_t draw(auto& random) const {
        const auto found = std::ranges::upper_bound(uses_up_to_, random.below(uses_up_to_.back()));
        return static_cast<std::uint32_t>(found - uses_up_to_.begin());
    }

private:
    std::vector<std::string> letters_;
    std::vector<std::uint64_t> uses_up_to_;
};

// A neighbour of a board has one letter changed, or two swapped.
class BoardOptimization {
public:
    using State = std::vector<std::uint32_t>; // a letter of the bag for each cell

    static constexpr std::int64_t unfinished = -1;

    BoardOptimization(Size size, const Dictionary& dictionary, const Options& options)
        : size_(size), bag_(detail::Lexicon::of(dictionary)), solver_(dictionary), options_(&options) {}

    State random_state(auto& random) const {
        State letters(size_.rows * size_.cols);
        std::ranges::generate(letters, [&] { return bag_.draw(random); });
        return letters;
    }

    [[nodiscard]] std::size_t neighbour_count(const State& letters) const {
        return letters.size() * (bag_.size() - 1 + (letters.size() / 2));
    }

    [[nodiscard]] State neighbour(State letters, std::size_t index) const {
        const std::size_t cell = index % letters.size();
        const std::size_t step = 1 + (index / letters.size());
        if (step < bag_.size()) {
            letters[cell] = static_cast<std::uint32_t>((letters[cell] + step) % bag_.size());
        } else {
            std::swap(letters[cell], letters[(cell + 1 + step - bag_.size()) % letters.size()]);
        }
        return letters;
    }

    // One huge board can outlast the search. A score that was cut short then loses to every real one.
    [[nodiscard]] std::int64_t score(const State& letters) const {
        Options limits{.max_memory = options_->max_memory, .timeout = options_->timeout, .stop = options_->stop};
        if (limits.timeout) {
            *limits.timeout -= std::chrono::steady_clock::now() - began_;
        }
        const Score found = solver_.score(board_of(letters), limits);
        if (found.limit == Limit::memory) {
            throw std::bad_alloc();
        }
        return found ? static_cast<std::int64_t>(found.score) : unfinished;
    }

    [[nodiscard]] Board board_of(const State& letters) const {
        std::vector<std::string> tiles;
        tiles.reserve(letters.size());
        for (const std::uint32_t letter : letters) {
            tiles.push_back(bag_[letter]);
        }
        return Board({size_.rows, size_.cols, std::move(tiles)});
    }

private:
    Size size_;
    LetterBag bag_;
    mutable Solver solver_; // It is scratch space: no score depends on the boards before.
    const Options* options_;
    std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
};

} // namespace

LocalResult<Board, std::uint64_t> optimize(Size size, const Dictionary& dictionary, const Strategy& strategy,
                                           const Options& options) {
    const auto [rows, cols] = size;
    const auto& [method, restarts] = strategy;
    if (rows == 0 || cols == 0 || rows > Board::max_cells / cols) {
        throw std::invalid_argument("a board has 1 to " + std::to_string(Board::max_cells) + " cells");
    }
    const BoardOptimization problem(size, dictionary, options);
    const auto found =
        method == Method::anneal ? anneal(problem, options, restarts) : hill_climb(problem, options, restarts);
    const Outcome& outcome = found;
    if (found.best && found.score != BoardOptimization::unfinished) {
        return {outcome, problem.board_of(*found.best), static_cast<std::uint64_t>(found.score), found.runs};
    }
    return {outcome ? Outcome{Status::limit_reached, Limit::time, outcome.stats} : outcome};
}

} // namespace forage::boggle
