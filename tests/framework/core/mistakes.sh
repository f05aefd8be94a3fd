#!/usr/bin/env bash
# Usage: mistakes.sh COMPILER [FLAG...]. Each problem in mistakes.txt must fail to compile, naming its mistake.
set -u
here=$(dirname "$0")

compile() {
    local members=$1
    shift
    "$@" -std=c++20 -fsyntax-only -I"$here/../../../framework/core" -x c++ - 2>&1 <<END
#include <forage/dijkstra.hpp>
#define START int start() const;
#define GOAL bool is_goal(int) const;
#define NEXT void successors(int n, auto&& emit) const { emit(n + 1); }
struct Walk { using State = int; $members };
template <class P> auto run(P walk) {
    if constexpr (requires { walk.observer; }) return forage::dijkstra(walk, {}, walk.observer);
    else return forage::dijkstra(walk);
}
int main() { return !run(Walk{}); }
END
}

compile 'START GOAL NEXT' "$@" || exit 1
status=0

# Each of these mistakes gets one error, and nothing after it.
errors=$("$@" -std=c++20 -fsyntax-only -I"$here/../../../framework/core" -x c++ - 2>&1 <<END
#include <forage/search.hpp>
struct Cell { int row; };
struct Walk { using State = int; int start() const; bool is_goal(int) const; void successors(int, auto&&) {} };
auto cost = forage::search([](Cell cell) { return std::array{cell}; }, Cell{}, [](Cell) { return true; }).cost;
auto path = forage::dijkstra(Walk{}, {.max_expansions = 1}).path;
auto found = forage::search([](int, auto&& emit) { emit(Cell{}); }, 0, [](int) { return true; });
auto moved = forage::search([](int& n, auto&& emit) { emit(++n); }, 0, [](int) { return true; });
auto tested = forage::search([](int n, auto&& emit) { emit(n); }, 0, [](int& n) { return n == 1; });
auto paid = forage::search([](int n, auto&& emit) { emit(n, "far"); }, 0, [](int) { return true; });
END
)
if [[ $(grep -c 'error:' <<<"$errors") != 6 || $errors != *'a state needs =='*'successors must be const'* ||
    $errors != *'emit takes a state'* ]]; then
    printf 'not one error for each mistake:\n%s\n' "$errors"
    status=1
fi

while IFS= read -r line; do
    if errors=$(compile "${line% => *}" "$@") || [[ $errors != *"${line#* => }"* || $(grep -c 'error:' <<<"$errors") != 1 ]]; then
        printf 'not refused clearly: %s\n%s\n' "$line" "$errors"
        status=1
    fi
done < <(grep -v '^#' "$here/mistakes.txt")
exit "$status"
