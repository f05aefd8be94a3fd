#include <forage/boggle/boggle.hpp>
#include <forage/boggle/plugin/parts.hpp>
#include <forage/fresh_seed.hpp>
#include <forage/text/strings.hpp>

#include <algorithm>
#include <array>

namespace forage::boggle {
namespace detail {
namespace {

std::vector<plugin::Option> with_word_list_options(std::vector<plugin::Option> options) {
    options.insert(
        options.end(),
        {{.name = "dict", .help = "a word list, in place of the built-in one", .kind = plugin::Kind::file},
         {.name = "min-length", .value_name = "N", .help = "the fewest letters in a word", .default_value = "3"},
         {.name = "keep-names", .help = "count the list's capitalised entries too", .kind = plugin::Kind::flag},
         {.name = "keep-accents", .help = "tell accented letters from plain ones", .kind = plugin::Kind::flag}});
    return options;
}

void run_score(plugin::Invocation& call) {
    plugin::Input input = call.open_or_literal("FILE", may_be_board);
    const BoardFormat format = board_format(call);
    const Dictionary dictionary = load_dictionary(call);
    const auto make_solver = [&]() -> plugin::Solver {
        return [&format, &dictionary, solver = Solver(dictionary)](const plugin::Entry& entry,
                                                                   plugin::Query& query) mutable {
            const Board board = read_board(entry.text, format);
            if (query.wants_explored()) {
                query.explore(WordPaths{board, dictionary});
            }
            const Score score = solver.score(board, query.options());
            if (!query.record(score)) {
                return;
            }
            if (query.wants_json()) {
                query.json().field("score", score.score).field("count", score.count);
            } else {
                query.print("{}\t{}\n", text::printable(entry.text, "\t"), score.score);
            }
        };
    };
    call.answer_each(std::move(input), make_solver);
}

void run_notice(plugin::Invocation& call) {
    call.answer([](plugin::Query& query) {
        if (query.wants_json()) {
            query.json().field("notice", Dictionary::built_in_notice());
        } else {
            query.write(Dictionary::built_in_notice());
        }
    });
}

constexpr std::chrono::seconds default_optimize_time{10};

std::uint64_t seed_of(const plugin::Invocation& call) {
    return call.has("seed") ? static_cast<std::uint64_t>(call.integer("seed")) : fresh_seed();
}

// The line reads back as the same board when tiles are single letters, and one at most is Qu.
std::string one_line(const Board& board) {
    const Grid<std::string>& tiles = board.tiles();
    std::string line;
    for (std::size_t cell = 0; cell < tiles.size(); ++cell) {
        line += (cell != 0 && cell % tiles.cols() == 0 ? "/" : "") + tiles.cells()[cell];
    }
    return tiles.rows() == 1 ? line + '/' : line; // without a slash, one row would read as a square
}

void run_roll(plugin::Invocation& call) {
    const std::uint64_t seed = seed_of(call);
    const std::string board = one_line(roll(call.parse("size", parse_size).rows, seed));
    call.answer([&](plugin::Query& query) {
        if (query.wants_json()) {
            query.json().field("board", board).field("seed", seed);
        } else {
            query.print("{}\n", board);
        }
    });
}

void run_optimize(plugin::Invocation& call) {
    if (call.has("explored") || call.has("replay")) {
        throw plugin::UsageError(
            "optimize keeps no graph of the boards it tries, so --explored and --replay have nothing to show");
    }
    const Size size = call.parse("size", parse_size);
    const std::uint64_t seed = seed_of(call);
    const Dictionary dictionary = load_dictionary(call);
    call.answer([&](plugin::Query& query) {
        Options options = query.options();
        options.timeout = options.timeout.value_or(default_optimize_time);
        const Method method = query.algorithm() == "anneal" ? Method::anneal : Method::hill_climb;
        const auto found = optimize(size, dictionary, {.method = method, .restarts = {.seed = seed}}, options);
        query.record(found);
        if (!found.best) { // after Ctrl-C there is a board, and it is worth having
            return;
        }
        query.record_score(found.score);
        if (query.wants_json()) {
            query.json().field("board", one_line(*found.best)).field("score", found.score).field("seed", seed);
        } else {
            query.print("{}\t{}\n", one_line(*found.best), found.score);
        }
    });
}

plugin::Verb roll_verb() {
    return {.name = "roll",
            .summary = "throw the game's dice",
            .example = "forage boggle roll --size 5x5 --seed 1",
            .options = {{.name = "size",
                         .value_name = "RxC",
                         .help = "which dice",
                         .default_value = "4x4",
                         .choices = {"4x4", "5x5"}},
                        {.name = "seed",
                         .value_name = "N",
                         .help = "gives the same board again; random when left out",
                         .role = plugin::Option::Role::seed}},
            .run = run_roll,
            .searches = false,
            .unused_options = {"color"}};
}

plugin::Verb optimize_verb() {
    return {.name = "optimize",
            .summary = "look for the highest-scoring board, until --timeout (10 seconds when left out)",
            .example = "forage boggle optimize --size 3x3 --timeout 1",
            .options = with_word_list_options(
                {{.name = "size", .value_name = "RxC", .help = "the shape of the board", .default_value = "4x4"},
                 {.name = "seed",
                  .value_name = "N",
                  .help = "tries the same boards again; random when left out",
                  .role = plugin::Option::Role::seed}}),
            .algorithms = {"anneal", "hill-climb"},
            .run = run_optimize,
            .unused_options = {"color", "explored", "replay"}};
}

} // namespace

std::vector<plugin::Option> with_shared_options(std::vector<plugin::Option> options) {
    options.insert(
        options.end(),
        {{.name = "size", .value_name = "RxC", .help = "the shape of a board written on one line, if not square"},
         {.name = "q-is-qu", .help = "read the tile q as qu", .kind = plugin::Kind::flag}});
    return with_word_list_options(std::move(options));
}

BoardFormat board_format(const plugin::Invocation& call) {
    return {call.has("size") ? std::optional{call.parse("size", parse_size)} : std::nullopt, call.has("q-is-qu")};
}

// A dot is a blocked cell, so a mistyped "board.txt" would otherwise be a 3x3 board.
bool may_be_board(std::string_view argument) {
    return std::ranges::none_of(std::array{".txt", ".csv", ".tsv", ".json"},
                                [&](const char* ending) { return text::to_lower(argument).ends_with(ending); });
}

Dictionary load_dictionary(const plugin::Invocation& call) {
    const WordRules rules{static_cast<std::size_t>(call.integer("min-length", 1)), call.has("keep-names"),
                          call.has("keep-accents")};
    if (!call.has("dict")) {
        return Dictionary::built_in(rules);
    }
    return call.open("dict").parse([&](std::string_view text) { return read_dictionary(text, rules); });
}

} // namespace detail

plugin::Plugin make_plugin() {
    plugin::Verb score{.name = "score",
                       .summary = "score many boards",
                       .example = "forage boggle score pers/latg/sine/ters",
                       .arguments = {{.name = "FILE", .help = "a board a line", .kind = plugin::Kind::file}},
                       .options = detail::with_shared_options({}),
                       .algorithms = {"dfs"},
                       .run = detail::run_score,
                       .unused_options = {"color"}};
    plugin::Verb notice{.name = "notice",
                        .summary = "print the copyright notice of the built-in word list",
                        .example = "forage boggle notice",
                        .run = detail::run_notice,
                        .searches = false,
                        .unused_options = {"color"}};
    return {.name = "boggle",
            .summary = "find and score the words on a board of letters",
            .description =
                "A board is any rectangle. Split rows with / or line ends, and tiles with blanks, commas or\n"
                "nothing. A separated tile may hold several letters (Qu); a dot is a blocked cell.\n"
                "Nested lists, and one run of letters of square length, are read too.\n"
                "The built-in English word list, or that of --dict, decides which words exist.\n",
            .verbs = {detail::solve_verb(), std::move(score), detail::roll_verb(), detail::optimize_verb(),
                      std::move(notice)}};
}

} // namespace forage::boggle
