// mistakes.sh checks the compiler's words. This checks that each mistake is found, which takes far less time.
#include <forage/problem.hpp>

#include <string>

namespace mistakes_test {

using forage::detail::Mistake;

struct Walk {
    using State = int;
    int start() const { return 0; }
    bool is_goal(int) const { return true; }
    void successors(int n, auto&& emit) const { emit(n + 1); }
};

// NOLINTBEGIN(bugprone-macro-parentheses)
#define MAKES(mistake, Name, members)                                                                                  \
    struct Name : Walk {                                                                                               \
        members                                                                                                        \
    };                                                                                                                 \
    static_assert(forage::detail::first_mistake<Name>() == Mistake::mistake &&                                         \
                  forage::Problem<Name> == (Mistake::mistake == Mistake::none))
// NOLINTEND(bugprone-macro-parentheses)

MAKES(none, OtherUsesOfTheNames, int resource; int hash; bool is_allowed(int, int, int) const;);
MAKES(start, Start, int start(););
MAKES(starts, Starts, void starts(auto&&){});
MAKES(successors, Successors, void successors(int&, auto&&) const {});
MAKES(predecessors, Predecessors, void predecessors(int, auto&&){});
MAKES(is_goal, Goal, bool is_goal(int&) const;);
MAKES(heuristic, Heuristic, int heuristic(int););
MAKES(heuristic_type, RealHeuristic, double heuristic(int) const;);
MAKES(hash, Hash, int hash(int););
MAKES(owned_memory, OwnedMemory, int owned_memory(int););
MAKES(numbering, Count, int state_count(););
MAKES(numbering, Index, int state_count() const; int index(int););
MAKES(is_tree, Tree, bool is_tree = true;);
MAKES(moves, Moves, using Move = char; void undo(int&, char););
MAKES(dominance_key, Key, int dominance_key(int););
MAKES(dominates, Dominates, int dominance_key(int) const; bool dominates(int, int););
MAKES(resource, Resource, int dominance_key(int) const; std::string resource(int) const;);
MAKES(no_key, NoKey, int resource(int) const;);
MAKES(two_rules, TwoRules, int dominance_key(int) const; int resource(int) const; bool dominates(int, int) const;);
MAKES(is_allowed, StepCheck, bool is_allowed(int, int););
MAKES(is_allowed, StateCheck, bool is_allowed(int) const;);
MAKES(owner_key, OwnerKey, int owner_key(int););
MAKES(serialize, Serialize, void serialize(int, std::vector<std::byte>&) const;);
#undef MAKES

} // namespace mistakes_test
