// A problem whose states hold an address, so that they cannot travel between ranks.
#include <forage/plugin.hpp>

namespace {

struct Words {
    using State = const char*;
    State sentence = "one step a letter";

    State start() const { return sentence; }
    bool is_goal(State rest) const { return *rest == '\0'; }
    std::array<State, 1> successors(State rest) const { return {rest + 1}; }
};

forage::plugin::Plugin make_words() {
    using namespace forage::plugin;
    const auto run = [](Invocation& call) {
        call.answer([](Query& query) { write_path(query, query.search(Words{}, Algorithms<Bfs>{})); });
    };
    return {.name = "words", .verbs = {{.algorithms = Algorithms<Bfs>::names(), .run = run}}};
}

} // namespace

FORAGE_PLUGIN(make_words);
