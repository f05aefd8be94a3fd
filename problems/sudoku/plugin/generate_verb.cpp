#include <forage/fresh_seed.hpp>
#include <forage/sudoku/explain.hpp>
#include <forage/sudoku/generate.hpp>
#include <forage/sudoku/plugin/plugin.hpp>

#include <algorithm>

namespace forage::sudoku::detail {
namespace {

// The choices of both options are in the order of their enumerations.

plugin::Option difficulty_option() {
    return {.name = "difficulty",
            .value_name = "LEVEL",
            .help = "how hard, as explain rates it; any when left out",
            .choices = {"easy", "medium", "hard", "expert"}};
}

plugin::Option symmetry_option() {
    return {.name = "symmetry",
            .value_name = "NAME",
            .help = "the pattern of the givens",
            .default_value = "none",
            .choices = {"none", "rotate180", "rotate90", "mirror", "flip", "diagonal"}};
}

template <class Enumerated>
Enumerated chosen(const plugin::Invocation& call, const plugin::Option& option) {
    return static_cast<Enumerated>(std::ranges::find(option.choices, call.value(option.name)) - option.choices.begin());
}

Recipe read_recipe(const plugin::Invocation& call) {
    Recipe recipe{.symmetry = chosen<Symmetry>(call, symmetry_option())};
    recipe.seed = call.has("seed") ? static_cast<std::uint64_t>(call.integer("seed")) : fresh_seed();
    if (call.has("difficulty")) {
        recipe.difficulty = chosen<Difficulty>(call, difficulty_option());
    }
    if (call.has("givens")) {
        recipe.givens = static_cast<int>(call.integer("givens", 0, 81));
    }
    try {
        check_recipe(recipe);
    } catch (const std::invalid_argument& error) {
        throw plugin::UsageError{fmt::format("--givens: {}", error.what())};
    }
    return recipe;
}

void run_generate(plugin::Invocation& call) {
    if (call.has("explored") || call.has("replay")) {
        throw plugin::UsageError{
            "generate runs many searches, so --explored and --replay have none to show; solve a puzzle with it"};
    }
    const Recipe shared = read_recipe(call);
    const std::string format = board_format(call);
    plugin::Picture picture{call};
    const auto answer = [&](const plugin::Entry& entry, plugin::Query& query) {
        Recipe recipe = shared;
        recipe.index = entry.index;
        const Generated made = generate(recipe, query.options());
        if (query.record(made)) {
            write_board(query, format, "puzzle", {made.puzzle});
            picture.draw([&] { return draw_board(made.puzzle, made.puzzle); }, entry);
        }
        if (made && query.wants_json()) {
            query.json().field("solution", to_line(made.solution)).field("difficulty", name_of(rate(made.puzzle)));
        }
        if (query.wants_json()) {
            query.json().field("seed", recipe.seed);
        }
    };
    call.answer_numbered(static_cast<std::uint64_t>(call.integer("number", 1)),
                         [&]() -> plugin::Solver { return answer; });
    picture.save();
}

} // namespace

plugin::Verb generate_verb() {
    return {
        .name = "generate",
        .summary = "make 9x9 puzzles that have exactly one solution",
        .example = "forage sudoku generate -n 3 --difficulty hard --symmetry rotate180 --seed 1",
        .options = {{.name = "number", .value_name = "N", .help = "how many", .default_value = "1", .letter = 'n'},
                    difficulty_option(),
                    symmetry_option(),
                    {.name = "givens", .value_name = "N", .help = "give exactly N squares; no spare one when left out"},
                    {.name = "seed",
                     .value_name = "N",
                     .help = "makes the same puzzles again; random when left out",
                     .role = plugin::Option::Role::seed},
                    format_option(),
                    plugin::svg_option("draw the first puzzle, ready to print")},
        .algorithms = {"dfs"},
        .run = run_generate,
        .unused_options = {"color", "explored", "replay"}};
}

} // namespace forage::sudoku::detail
