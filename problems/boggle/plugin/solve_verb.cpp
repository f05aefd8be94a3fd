#include <forage/boggle/formats.hpp>
#include <forage/boggle/model/letters.hpp>
#include <forage/boggle/plugin/parts.hpp>
#include <forage/boggle/search/breadth_first.hpp>
#include <forage/common/formats.hpp>
#include <forage/text/strings.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <functional>

namespace forage::boggle::detail {
namespace {

struct Listing {
    bool by_score = false; ///< longer words come first, and people see their points
    bool with_paths = false;
    bool is_csv = false;
    std::size_t top = SIZE_MAX; ///< only so many words are listed
};

std::string summary_of(const Words& found, std::size_t shown) {
    return fmt::format("{} word{}{}, score {}", found.words.size(), found.words.size() == 1 ? "" : "s",
                       shown < found.words.size() ? fmt::format(" ({} shown)", shown) : "", found.score);
}

std::string cells_of(const Word& word) {
    std::string cells;
    for (const Position cell : word.path) {
        cells += fmt::format("{}{},{}", cells.empty() ? "" : " ", cell.row, cell.col);
    }
    return cells;
}

void write_fields(plugin::JsonWriter json, const Words& found, std::span<const Word> listed, const Listing& listing) {
    json.key("words").begin_array();
    for (const Word& word : listed) {
        if (listing.with_paths && listing.is_csv) { // A word's row has only the fields of its own item.
            json.begin_object().field("words", word.text).field("path", cells_of(word)).end_object();
        } else {
            json.value(word.text);
        }
    }
    json.end_array().field("score", found.score).field("count", found.words.size());
    if (listing.with_paths && !listing.is_csv) {
        json.key("paths").begin_object();
        for (const Word& word : listed) {
            json.field(word.text, word.path);
        }
        json.end_object();
    }
}

/// The count and the score are the whole board's, however few words are listed.
void write_words(plugin::Query& query, const Board& board, Words found, const Listing& listing) {
    if (listing.by_score) { // The words come sorted, so those of one length stay in the alphabet's order.
        std::ranges::stable_sort(found.words, std::greater{},
                                 [](const Word& word) { return count_letters(word.text); });
    }
    const auto listed = std::span{found.words}.first(std::min(found.words.size(), listing.top));
    if (query.wants_json()) {
        write_fields(query.json(), found, listed, listing);
        return;
    }
    std::size_t width = 0;
    for (const Word& word : listed) {
        width = std::max(width, text::count_characters(word.text));
    }
    for (const Word& word : listed) {
        std::string line = word.text + std::string(width + 1 - text::count_characters(word.text), ' ');
        if (listing.by_score) {
            const unsigned points = points_for(count_letters(word.text));
            line += fmt::format(" {:2} {:7}", points, points == 1 ? "point" : "points");
        }
        query.print("{}\n", text::trim_end(listing.with_paths ? line + ' ' + cells_of(word) : line));
    }
    query.print("{}x{} board: {}\n", board.tiles().rows(), board.tiles().cols(), summary_of(found, listed.size()));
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
    if (const std::size_t letters = count_letters(typed); letters == 0 || letters > Dictionary::max_word_letters) {
        throw text::InputError(text::excerpt(typed) + " is not a word of letters");
    }
    return lower_case(typed);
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

Board load_board(const plugin::Invocation& call) {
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
Words search_board(plugin::Query& query, const WordPaths& paths) {
    if (query.algorithm() == plugin::Bfs::name) {
        query.explore(BreadthFirstPaths{paths});
        return find_words_breadth_first(paths, query.options());
    }
    query.explore(paths);
    return Solver(paths.dictionary).find_words(paths.board, paths.from, query.options());
}

void list_words(plugin::Query& query, const WordPaths& paths, const Listing& listing, plugin::Picture& picture) {
    Words found = search_board(query, paths);
    if (!query.record(found)) {
        return;
    }
    picture.draw([&] {
        const auto length = [](const Word& word) { return count_letters(word.text); };
        return draw_word(paths.board, found.words.empty() ? Word{} : std::ranges::max(found.words, {}, length),
                         summary_of(found, found.words.size()));
    });
    write_words(query, paths.board, std::move(found), listing);
}

// `paths` has the one word as its dictionary. A word that the real list lacks is on the board all the same.
void seek_word(plugin::Query& query, const WordPaths& paths, const std::string& word, bool is_listed, bool is_csv,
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
        if (is_csv) {
            query.json().field("path", cells_of(traced));
        } else if (query.wants_json()) {
            query.json().field("path", traced.path);
        } else {
            query.print("{} is on the board at {} ({})\n", word, cells_of(traced), worth);
        }
        picture.draw([&] { return draw_word(paths.board, traced, worth); });
    }
}

void run_solve(plugin::Invocation& call) {
    if (call.has("file") && call.has("BOARD")) {
        throw plugin::UsageError("give a board or --file, not both");
    }
    plugin::Picture picture(call);
    const Listing listing{.by_score = call.value("sort") == "score",
                          .with_paths = call.has("paths"),
                          .is_csv = call.has("csv"),
                          .top = call.has("top") ? static_cast<std::size_t>(call.integer("top")) : SIZE_MAX};
    WordPaths paths{load_board(call), load_dictionary(call)};
    if (call.has("at")) {
        paths.from = call.parse("at", [&](std::string_view text) { return read_start(text, paths.board); });
    }
    if (call.has("word")) {
        const std::string word = call.parse("word", read_word);
        const bool is_listed = paths.dictionary.contains(word);
        paths.dictionary = Dictionary({word}, {.min_length = 1, .keep_accents = call.has("keep-accents")});
        call.answer([&](plugin::Query& query) { seek_word(query, paths, word, is_listed, listing.is_csv, picture); });
    } else {
        call.answer([&](plugin::Query& query) { list_words(query, paths, listing, picture); });
    }
    picture.save();
}

} // namespace

plugin::Verb solve_verb() {
    return {
        .summary = "list the words on a board",
        .example = "forage boggle twyr/enph/gscr/onse --at 2,1\n"
                   "forage boggle twyr enph gscr onse --sort score --top 10",
        .arguments = {{.name = "BOARD", .help = "the board, or a file that holds it", .kind = plugin::Kind::file},
                      {.name = "ROW", .help = "further rows, if BOARD is only the first", .kind = plugin::Kind::list}},
        .options = with_shared_options(
            {{.name = "file", .help = "read the board from a file", .kind = plugin::Kind::file},
             {.name = "at", .value_name = "R,C", .help = "only the words that start at this cell"},
             {.name = "paths", .help = "show the cells of each word", .kind = plugin::Kind::flag},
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
}

} // namespace forage::boggle::detail
