#include <forage/boggle/boggle.hpp>
#include <forage/boggle/model/letters.hpp>
#include <forage/boggle/plugin/parts.hpp>
#include <forage/boggle/search/breadth_first.hpp>
#include <forage/common/formats.hpp>
#include <forage/plugin.hpp>
#include <forage/text/error.hpp>
#include <forage/text/strings.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>

namespace forage::boggle {
namespace {

using detail::load_dictionary;
using plugin::Invocation;
using plugin::Kind;
using plugin::Query;

std::vector<plugin::Option> with_shared_options(std::vector<plugin::Option> options) {
    options.insert(
        options.end(),
        {{.name = "size", .value_name = "RxC", .help = "the shape of a board written on one line, if not square"},
         {.name = "q-is-qu", .help = "read the tile q as qu", .kind = Kind::flag}});
    return detail::with_word_list_options(std::move(options));
}

BoardFormat board_format(const Invocation& call) {
    return {call.has("size") ? std::optional{call.parse("size", detail::parse_size)} : std::nullopt,
            call.has("q-is-qu")};
}

Position read_start(std::string_view argument, const Board& board) {
    const Position start = parse_position(argument);
    try {
        board.require_cell(start);
    } catch (const std::out_of_range& error) {
        throw text::InputError(error.what());
    }
    return start;
}

std::string read_word(std::string_view typed) {
    if (const std::size_t letters = detail::count_letters(typed);
        letters == 0 || letters > Dictionary::max_word_letters) {
        throw text::InputError(text::excerpt(typed) + " is not a word of letters");
    }
    return detail::lower_case(typed);
}

// A dot is a blocked cell, so a mistyped "board.txt" would otherwise be a 3x3 board.
bool may_be_board(std::string_view argument) {
    return std::ranges::none_of(std::array{".txt", ".csv", ".tsv", ".json"},
                                [&](const char* ending) { return text::to_lower(argument).ends_with(ending); });
}

std::string join_rows(const std::vector<std::string>& arguments) {
    // Arguments that are mostly single letters are tiles, as they would be inside one pair of quotes.
    const auto is_letter = [](const std::string& argument) { return text::count_characters(argument) == 1; };
    if (2 * static_cast<std::size_t>(std::ranges::count_if(arguments, is_letter)) > arguments.size()) {
        return fmt::to_string(fmt::join(arguments, " "));
    }
    for (const std::string& argument : arguments) {
        const auto refuse = [&](std::string_view cause) {
            throw text::InputError(
                fmt::format("several arguments are the rows of one board, but {} {}", text::excerpt(argument), cause));
        };
        if (std::error_code ignored; !may_be_board(argument) || std::filesystem::is_regular_file(argument, ignored)) {
            refuse("is the name of a file; a word list goes after --dict, and rows can be joined with '/'");
        }
        if (text::trim(argument).empty()) {
            refuse("is empty");
        }
        if (argument.find('/', 1) < argument.size() - 1) {
            refuse("holds more than one row");
        }
    }
    return fmt::to_string(fmt::join(arguments, "/"));
}

Board load_board(const Invocation& call) {
    const BoardFormat format = board_format(call);
    const auto read = [&](std::string_view text) { return read_board(text, format); };
    if (!call.has("ROW")) {
        return (call.has("file") ? call.open("file") : call.open_or_literal("BOARD", may_be_board)).parse(read);
    }
    std::vector<std::string> rows = call.values("ROW");
    rows.insert(rows.begin(), call.value("BOARD"));
    try {
        return read(join_rows(rows));
    } catch (const text::InputError& error) {
        // Under this name, the error also tells of a verb that the first argument resembles.
        throw text::InputError("argument", error.line(), error.column(), error.cause());
    }
}

// A recording shows the plain problem, also where the tuned solver gives the answer.
Words search_board(Query& query, const WordPaths& paths) {
    if (query.algorithm() == plugin::Bfs::name) {
        query.explore(detail::BreadthFirstPaths{paths});
        return detail::find_words_breadth_first(paths, query.options());
    }
    query.explore(paths);
    return Solver(paths.dictionary).find_words(paths.board, paths.from, query.options());
}

void list_words(Query& query, const WordPaths& paths, const detail::Listing& listing, plugin::Picture& picture) {
    const Words found = search_board(query, paths);
    if (!query.record(found)) {
        return;
    }
    picture.draw([&] {
        const auto length = [](const Word& word) { return detail::count_letters(word.text); };
        return detail::draw_word(paths.board, found.words.empty() ? Word{} : std::ranges::max(found.words, {}, length),
                                 detail::summary_of(found, found.words.size()));
    });
    detail::write_words(query, paths.board, found, listing);
}

// `paths` has the one word as its dictionary. A word that the real list lacks is on the board all the same.
void seek_word(Query& query, const WordPaths& paths, const std::string& word, bool is_listed,
               plugin::Picture& picture) {
    const Words found = search_board(query, paths);
    if (!query.record(found)) {
        return;
    }
    query.record(found.words.empty() ? Status::no_solution : Status::solved);
    const auto points = is_listed ? found.score : 0;
    const std::string worth =
        is_listed ? fmt::format("{} point{}", points, points == 1 ? "" : "s") : "not in the word list";
    if (query.wants_json()) {
        query.json().field("word", word).field("in_word_list", is_listed).field("score", points);
    } else if (found.words.empty()) {
        query.print("{} is not on the board{}\n", word, paths.from ? " from that cell" : "");
    }
    for (const Word& traced : found.words) {
        if (query.wants_json()) {
            query.json().field("path", traced.path);
        } else {
            query.print("{} is on the board at{} ({})\n", word, detail::cells_of(traced), worth);
        }
        picture.draw([&] { return detail::draw_word(paths.board, traced, worth); });
    }
}

void run_solve(Invocation& call) {
    if (call.has("file") && call.has("BOARD")) {
        throw plugin::UsageError("give a board or --file, not both");
    }
    plugin::Picture picture(call);
    const detail::Listing listing{.by_score = call.value("sort") == "score",
                                  .with_paths = call.has("paths"),
                                  .top = call.has("top") ? std::optional{static_cast<std::size_t>(call.integer("top"))}
                                                         : std::nullopt};
    WordPaths paths{load_board(call), load_dictionary(call)};
    if (call.has("at")) {
        paths.from = call.parse("at", [&](std::string_view text) { return read_start(text, paths.board); });
    }
    if (call.has("word")) {
        const std::string word = call.parse("word", read_word);
        const bool is_listed = paths.dictionary.contains(word);
        paths.dictionary = Dictionary({word}, {.min_length = 1, .keep_accents = call.has("keep-accents")});
        call.answer([&](Query& query) { seek_word(query, paths, word, is_listed, picture); });
    } else {
        call.answer([&](Query& query) { list_words(query, paths, listing, picture); });
    }
    picture.save();
}

void run_score(Invocation& call) {
    plugin::Input input = call.open_or_literal("FILE", may_be_board);
    const BoardFormat format = board_format(call);
    const Dictionary dictionary = load_dictionary(call);
    const auto make_solver = [&]() -> plugin::Solver {
        return [&format, &dictionary, solver = Solver(dictionary)](const plugin::Entry& entry, Query& query) mutable {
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

void run_notice(Invocation& call) {
    call.answer([](Query& query) {
        if (query.wants_json()) {
            query.json().field("notice", Dictionary::built_in_notice());
        } else {
            query.write(Dictionary::built_in_notice());
        }
    });
}

} // namespace

std::vector<plugin::Option> detail::with_word_list_options(std::vector<plugin::Option> options) {
    options.insert(
        options.end(),
        {{.name = "dict",
          .value_name = "FILE",
          .help = "a word list, in place of the built-in one",
          .kind = Kind::file},
         {.name = "min-length", .value_name = "N", .help = "the fewest letters in a word", .default_value = "3"},
         {.name = "keep-names", .help = "count the list's capitalised entries too", .kind = Kind::flag},
         {.name = "keep-accents", .help = "tell accented letters from plain ones", .kind = Kind::flag}});
    return options;
}

Dictionary detail::load_dictionary(const plugin::Invocation& call) {
    const WordRules rules{static_cast<std::size_t>(call.integer("min-length", 1)), call.has("keep-names"),
                          call.has("keep-accents")};
    if (!call.has("dict")) {
        return Dictionary::built_in(rules);
    }
    return call.open("dict").parse([&](std::string_view text) { return read_dictionary(text, rules); });
}

plugin::Plugin make_plugin() {
    plugin::Verb solve{
        .summary = "list the words on a board",
        .example = "forage boggle twyr/enph/gscr/onse --at 2,1\n"
                   "forage boggle twyr enph gscr onse --sort score --top 10",
        .arguments = {{.name = "BOARD", .help = "the board, or a file that holds it", .kind = Kind::file},
                      {.name = "ROW", .help = "further rows, if BOARD is only the first", .kind = Kind::list}},
        .options = with_shared_options(
            {{.name = "file", .value_name = "FILE", .help = "read the board from a file", .kind = Kind::file},
             {.name = "at", .value_name = "R,C", .help = "only the words that start at this cell"},
             {.name = "paths", .help = "show the cells of each word", .kind = Kind::flag},
             {.name = "sort",
              .value_name = "ORDER",
              .help = "the order of the words; score puts longer words first and shows their points",
              .default_value = "alphabet",
              .choices = {"alphabet", "score"}},
             {.name = "top", .value_name = "N", .help = "list only the first N words, but count and score them all"},
             plugin::svg_option("draw the path of the longest word, or of --word"),
             {.name = "word", .value_name = "WORD", .help = "say whether this word is on the board, and where"}}),
        .algorithms = {"dfs", "bfs"},
        .run = run_solve,
        .unused_options = {"color"},
        .list_field = "words"};
    plugin::Verb score{.name = "score",
                       .summary = "score many boards",
                       .example = "forage boggle score pers/latg/sine/ters",
                       .arguments = {{.name = "FILE", .help = "a board a line", .kind = Kind::file}},
                       .options = with_shared_options({}),
                       .algorithms = {"dfs"},
                       .run = run_score,
                       .unused_options = {"color"}};
    plugin::Verb notice{.name = "notice",
                        .summary = "print the copyright notice of the built-in word list",
                        .example = "forage boggle notice",
                        .run = run_notice,
                        .searches = false,
                        .unused_options = {"color"}};
    return {
        .name = "boggle",
        .summary = "find and score the words on a board of letters",
        .description = "A board is any rectangle. Split rows with / or line ends, and tiles with blanks, commas or\n"
                       "nothing. A separated tile may hold several letters (Qu); a dot is a blocked cell.\n"
                       "Nested lists, and one run of letters of square length, are read too.\n"
                       "The built-in English word list, or that of --dict, decides which words exist.\n",
        .verbs = {std::move(solve), std::move(score), detail::roll_verb(), detail::optimize_verb(), std::move(notice)}};
}

} // namespace forage::boggle
