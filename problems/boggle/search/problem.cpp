// Two tuned searches find what a search of WordPaths does:
//   small_board.hpp   scores boards of up to 64 cells, with sets of cells in registers
//   trie_paths.hpp    finds words and paths on any board, closing trie branches that have nothing left to find
#include <forage/boggle/model/lexicon.hpp>
#include <forage/boggle/problem.hpp>
#include <forage/boggle/search/breadth_first.hpp>
#include <forage/boggle/search/layout.hpp>
#include <forage/boggle/search/small_board.hpp>
#include <forage/boggle/search/trie_paths.hpp>
#include <forage/enumerate.hpp>
#include <forage/search_series.hpp>

#include <algorithm>
#include <new>
#include <unordered_set>
#include <utility>

namespace forage::boggle {
namespace {

void add_spellings(Words& found, const detail::Lexicon& lexicon, detail::NodeId node,
                   const std::vector<Position>& path) {
    const auto first = lexicon.trie().links[node].first_word;
    for (auto word = first; word < first + lexicon.spelling_count(node); ++word) {
        found.words.push_back({std::string(lexicon.spelling(word)), path});
    }
    found.score += lexicon.trie().nodes[node].points;
}

// A board without words is solved too.
Words finished(Words found, const SearchSeries& searches) {
    std::ranges::sort(found.words, {}, &Word::text);
    return {searches.outcome(!searches.stopped()), std::move(found.words), found.score};
}

} // namespace

struct Solver::Memory {
    detail::SmallBoardScorer scorer;
    detail::WordProgress progress;

    explicit Memory(const detail::Lexicon& lexicon) : scorer(lexicon), progress(lexicon) {}
};

Solver::Solver(Dictionary dictionary)
    : dictionary_(std::move(dictionary)), memory_(std::make_unique<Memory>(detail::Lexicon::of(dictionary_))) {}
Solver::Solver(const Solver& other) : Solver(other.dictionary_) {}
Solver::Solver(Solver&& other) noexcept = default;
Solver& Solver::operator=(const Solver& other) { return *this = Solver(other); }
Solver& Solver::operator=(Solver&& other) noexcept = default;
Solver::~Solver() = default;

Words Solver::find_words(const Board& board, std::optional<Position> start, const Options& options) {
    board.require_cell(start);
    const detail::Lexicon& lexicon = detail::Lexicon::of(dictionary_);
    SearchSeries searches(options);
    const detail::Layout layout(board, lexicon, start);
    Words result;
    const auto on_word = [&](detail::NodeId node, const std::vector<detail::Cell>& cells) {
        std::vector<Position> path(cells.size());
        std::ranges::transform(cells, path.begin(), [&](detail::Cell cell) { return layout.position(cell); });
        add_spellings(result, lexicon, node, path);
    };
    trace_words(layout, lexicon.trie(), memory_->progress, searches, on_word);
    return finished(std::move(result), searches);
}

Score Solver::score(const Board& board, const Options& options) {
    const detail::Lexicon& lexicon = detail::Lexicon::of(dictionary_);
    Score tally;
    SearchSeries searches(options);
    if (!memory_->scorer.try_score(board, searches, tally) && !searches.stopped()) {
        tally = {};
        const auto on_word = [&](detail::NodeId node, const auto& /*cells*/) {
            tally.score += lexicon.trie().nodes[node].points;
            tally.count += lexicon.spelling_count(node);
        };
        trace_words(detail::Layout(board, lexicon, {}), lexicon.trie(), memory_->progress, searches, on_word);
    }
    return {searches.outcome(!searches.stopped()), tally.score, tally.count};
}

Words detail::find_words_breadth_first(const WordPaths& paths, const Options& options) {
    const Lexicon& lexicon = Lexicon::of(paths.dictionary);
    Words found;
    std::unordered_set<NodeId> seen;
    const auto on_word = [&](const WordPaths::State& path) {
        if (const NodeId node = lexicon.node_of(paths.word(path)); seen.insert(node).second) {
            add_spellings(found, lexicon, node, path);
        }
    };
    SearchSeries searches(options);
    (void)searches.run([&](const Options& left) { return enumerate_goals(BreadthFirstPaths{paths}, on_word, left); });
    return finished(std::move(found), searches);
}

Words find_words(const Board& board, const Dictionary& dictionary, const Options& options) {
    return Solver(dictionary).find_words(board, {}, options);
}

std::vector<std::string> words_at_location(const Board& board, Position position, const Dictionary& dictionary) {
    Words found = Solver(dictionary).find_words(board, position);
    if (!found) { // with no limits set, only memory can run out
        throw std::bad_alloc();
    }
    std::vector<std::string> texts(found.words.size());
    std::ranges::transform(found.words, texts.begin(), &Word::text);
    return texts;
}

} // namespace forage::boggle
