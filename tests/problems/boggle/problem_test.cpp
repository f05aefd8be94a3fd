#include "helpers.hpp"

#include <forage/bfs.hpp>
#include <forage/boggle/search/breadth_first.hpp>

#include <doctest/doctest.h>

#include <algorithm>
#include <cstdlib>
#include <random>
#include <set>
#include <stdexcept>

using namespace forage;
using namespace forage::boggle;
using namespace forage::boggle::testing;

namespace {

bool spells(const Grid<std::string>& tiles, std::string_view rest, Position at, std::vector<Position>& used) {
    if (tiles[at].empty() || !rest.starts_with(tiles[at]) || std::ranges::count(used, at) != 0) {
        return false;
    }
    rest.remove_prefix(tiles[at].size());
    bool found = rest.empty();
    used.push_back(at);
    tiles.for_each_neighbour(at, [&](Position next) { found = found || spells(tiles, rest, next, used); });
    used.pop_back();
    return found;
}

Texts plain_words(const Board& board, const Texts& entries, std::optional<Position> start) {
    std::set<std::string> words;
    std::vector<Position> used;
    for (const std::string& entry : entries) {
        for (std::size_t cell = 0; cell < board.tiles().size() && !words.contains(entry); ++cell) {
            if (const Position at = board.tiles().position(cell); start.value_or(at) == at) {
                if (spells(board.tiles(), entry, at, used)) {
                    words.insert(entry);
                }
            }
        }
    }
    return {words.begin(), words.end()};
}

bool is_path_of(const Board& board, const Word& word) {
    std::string spelled;
    for (std::size_t index = 0; index < word.path.size(); ++index) {
        spelled += board.tiles()[word.path[index]];
        const Position step = word.path[index] - word.path[index == 0 ? 0 : index - 1];
        if (std::abs(step.row) > 1 || std::abs(step.col) > 1) {
            return false;
        }
    }
    return spelled == word.text && std::set(word.path.begin(), word.path.end()).size() == word.path.size();
}

Board random_board(std::mt19937& random, std::size_t rows, std::size_t cols, const Texts& tiles) {
    Texts cells(rows * cols);
    std::ranges::generate(cells, [&] { return tiles[random() % tiles.size()]; });
    return Board({rows, cols, cells});
}

// What random walks spell: some are words of the board, and those that cross themselves nearly are.
Texts random_walks(std::mt19937& random, const Board& board, int count, std::size_t longest, bool may_cross) {
    Texts walks;
    while (count-- > 0) {
        std::vector<Position> path{board.tiles().position(random() % board.tiles().size())};
        for (std::size_t tries = random() % longest; tries > 0; --tries) {
            if (const Position next = path.back() + neighbour_offsets[random() % 8]; board.tiles().contains(next)) {
                if (may_cross || std::ranges::count(path, next) == 0) {
                    path.push_back(next);
                }
            }
        }
        walks.emplace_back();
        for (const Position cell : path) {
            walks.back() += board.tiles()[cell];
        }
    }
    std::erase(walks, "");
    return walks;
}

void check_against_plain_search(std::mt19937& random, const Board& board, const Texts& entries) {
    const Dictionary dictionary(entries, {.min_length = 1});
    Solver solver(dictionary);
    const Words found = solver.find_words(board);
    REQUIRE(texts_of(found) == plain_words(board, entries, {}));
    CHECK(std::ranges::all_of(found.words, [&](const Word& word) { return is_path_of(board, word); }));
    const Score score = solver.score(board);
    CHECK(score.score == found.score);
    CHECK(score.count == found.words.size());
    const Position start = board.tiles().position(random() % board.tiles().size());
    CHECK(texts_of(solver.find_words(board, start)) == plain_words(board, entries, start));
    CHECK(texts_of(boggle::detail::find_words_breadth_first({board, dictionary, start}, {})) ==
          plain_words(board, entries, start));
}

Board board_of_a(std::size_t rows, std::size_t cols, const std::vector<std::pair<Position, std::string>>& others = {}) {
    Grid<std::string> tiles(rows, cols, "a");
    for (const auto& [at, tile] : others) {
        tiles[at] = tile;
    }
    return Board(tiles);
}

std::string run_of_a(std::size_t length) { return std::string(length, 'a'); }

// The limit turns a stall into a failure.
Texts words_without_stalling(const Board& board, const Texts& entries) {
    Solver solver{Dictionary(entries)};
    const Options options{.max_expansions = 3'000'000};
    const Words found = solver.find_words(board, {}, options);
    CHECK(found.status == Status::solved);
    CHECK(std::ranges::all_of(found.words, [&](const Word& word) { return is_path_of(board, word); }));
    CHECK(solver.score(board, options).score == found.score);
    return texts_of(found);
}

} // namespace

TEST_CASE("words_at_location lists the words that begin at one cell") {
    const Texts expected{"sego", "sent", "set", "sew", "sewn", "son", "song", "sons", "spry", "spy"};
    Texts entries = expected;
    entries.insert(entries.end(), {"so", "ten", "sees", "sense"});
    const Board board = read_board("twyr/enph/gscr/onse");
    CHECK(words_at_location(board, {2, 1}, Dictionary(entries)) == expected);
    CHECK_THROWS_AS((void)words_at_location(board, {4, 0}, Dictionary(entries)), std::out_of_range);
}

TEST_CASE("points follow letters, not tiles") {
    const Dictionary dictionary({"qua", "quab", "quabc", "quabcd", "quabcde", "quabcdef", "quabcdefg"});
    CHECK(find_words(read_board("qu a b c d e f g/"), dictionary).score == 1 + 1 + 2 + 3 + 5 + 11 + 11);
    CHECK(points_for(7) == 5);
}

TEST_CASE("all searches agree with a plain one") {
    std::mt19937 random(1);
    const Texts tiles{"a", "a", "b", "c", "d", "e", "q", "u", "qu", "ab", "abc", "я", "."};
    for (int round = 0; round < 60; ++round) {
        const Board board = random_board(random, 1 + (random() % 10), 1 + (random() % 10), tiles);
        Texts entries = random_walks(random, board, 40, round % 2 == 0 ? 10 : 40, true);
        entries.emplace_back("quad");
        check_against_plain_search(random, board, entries);
    }
}

TEST_CASE("all searches agree on long and on repetitive words") {
    std::mt19937 random(2);
    for (int round = 0; round < 12; ++round) {
        const Board crowded = random_board(random, 3, 3, {"a", "a", "a", "a", "a", "a", "aa", "b", "ab"});
        check_against_plain_search(random, crowded, random_walks(random, crowded, 10, 18, true));
        const Board wide = random_board(random, 9, 9, {"a", "b", "c", "d", "e", "f", "g", "h", "ab", "fgh"});
        Texts entries = random_walks(random, wide, 20, 150, false);
        for (std::size_t index = 0; index < 20; ++index) {
            entries.push_back(entries[index] + static_cast<char>('a' + (random() % 8)));
        }
        check_against_plain_search(random, wide, entries);
    }
}

TEST_CASE("an alphabet may have any size") {
    std::mt19937 random(3);
    for (const unsigned size : {31U, 32U, 33U, 70U, 300U}) {
        Texts letters;
        for (unsigned index = 0; index < size; ++index) { // from U+4E00, the start of the Han block
            letters.push_back({'\xE4', static_cast<char>(0xB8 + (index / 64)), static_cast<char>(0x80 + (index % 64))});
        }
        for (const std::size_t side : {4, 9}) {
            const Board board = random_board(random, side, side, letters);
            Texts entries = random_walks(random, board, 40, 8, true);
            entries.insert(entries.end(), letters.begin(), letters.end());
            check_against_plain_search(random, board, entries);
        }
    }
}

TEST_CASE("a solver forgets each board") {
    Solver solver(Dictionary({"cat", "dog"}));
    CHECK(solver.score(read_board("ca/tx")).count == 1);
    for (int between = 250; between < 260; ++between) { // around the number of boards after which stamps repeat
        for (int board = 0; board < between; ++board) {
            REQUIRE(solver.score(read_board(board % 2 == 0 ? "do/gx" : "dogx/")).count == 1);
        }
        CHECK(solver.score(read_board("ca/tx")).count == 1);
    }
}

TEST_CASE("repetitive boards do not stall") {
    Texts runs;
    for (std::size_t length = 3; length <= 120; ++length) {
        runs.push_back(run_of_a(length));
    }
    CHECK(words_without_stalling(board_of_a(5, 5), runs).size() == 23);
    CHECK(words_without_stalling(board_of_a(10, 10), {run_of_a(40), run_of_a(101), run_of_a(15) + "b"}) ==
          Texts{run_of_a(40)});

    const Board corners = board_of_a(20, 20, {{{0, 0}, "b"}, {{19, 19}, "c"}});
    CHECK(words_without_stalling(corners, {run_of_a(30) + "bc", run_of_a(20) + "bab", "b" + run_of_a(60)}) ==
          Texts{"b" + run_of_a(60)});
}

TEST_CASE("WordPaths is the problem that the tuned solver answers") {
    const Board board = read_board("twyr/enph/gscr/onse");
    const Dictionary dictionary({"sego", "set", "sew", "sewn", "song", "ten", "sees", "côte", "sèn"});
    const WordPaths paths{board, dictionary, Position{2, 1}};
    const auto shortest = bfs(paths);
    CHECK(shortest.cost == 2);
    CHECK(paths.describe(shortest.path.front()) == "s\n2,1");
    const Words plain = boggle::detail::find_words_breadth_first({board, dictionary}, {});
    CHECK(texts_of(plain) == texts_of(find_words(board, dictionary)));
    CHECK(plain.score == 7);
    CHECK((dictionary.contains("cote") && dictionary.has_prefix("cô") && dictionary.has_prefix("")));
    CHECK_FALSE((dictionary.contains("se") || dictionary.has_prefix("sx") || dictionary.has_prefix("я")));
    CHECK_THROWS_AS((void)bfs(WordPaths{board, dictionary, Position{4, 0}}), std::out_of_range);
}

TEST_CASE("limits hold for the whole query") {
    Solver solver(Dictionary({run_of_a(24) + "b", run_of_a(25), "b"}));
    const Board board = board_of_a(5, 5);
    for (const std::uint64_t limit : {0, 10, 500'000, 500'010}) {
        const Score score = solver.score(board, {.max_expansions = limit});
        CHECK(score.limit == Limit::expansions);
        CHECK(score.stats.expanded == limit);
    }
    const std::stop_source stop;
    stop.request_stop();
    CHECK(solver.find_words(board, {}, {.stop = stop.get_token()}).status == Status::cancelled);
    CHECK(solver.score(board).score == 11);
}
