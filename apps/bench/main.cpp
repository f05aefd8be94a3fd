#include "tools.hpp"

#include <fmt/core.h>

#include <exception>
#include <iostream>
#include <map>

int main(int count, char** words) {
    const std::map<std::string, void (*)(const bench::Arguments&)> tools{
        {"measure", bench::measure},        {"make", bench::make_input},        {"search", bench::generic_search},
        {"sudoku", bench::textbook_sudoku}, {"boggle", bench::textbook_boggle}, {"tiles", bench::textbook_tiles},
        {"grid", bench::boost_grid},        {"graph", bench::boost_graph},      {"small", bench::small_searches},
        {"tour", bench::textbook_tour},     {"budget", bench::budget_search},
    };
    if (count < 2 || !tools.contains(words[1])) {
        fmt::print(stderr, "forage-bench is a part of ./dev bench; run that instead\n");
        return 2;
    }
    std::ios::sync_with_stdio(false);
    try {
        tools.at(words[1])({words + 2, words + count});
    } catch (const std::exception& error) {
        fmt::print(stderr, "forage-bench {}: {}\n", words[1], error.what());
        return 2;
    }
}
