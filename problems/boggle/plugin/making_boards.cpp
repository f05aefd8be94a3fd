#include <forage/boggle/boggle.hpp>
#include <forage/boggle/plugin/parts.hpp>
#include <forage/fresh_seed.hpp>
#include <forage/plugin.hpp>

namespace forage::boggle::detail {
namespace {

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

} // namespace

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

} // namespace forage::boggle::detail
