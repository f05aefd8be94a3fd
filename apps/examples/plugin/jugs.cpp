// Run it from the checkout: ./dev run apps/examples/plugin/jugs.cpp
// With forage installed: meson setup build && meson compile -C build && forage --plugin build/jugs.so jugs
#include <forage/plugin.hpp>

#include <algorithm>

struct Jugs {
    struct State {
        int small, large; // litres in a 3-litre and a 5-litre jug
        bool operator==(const State&) const = default;
    };

    State start() const { return {0, 0}; }
    bool is_goal(State jugs) const { return jugs.large == 4; }

    void successors(State jugs, auto&& emit) const {
        const int up = std::min(jugs.small, 5 - jugs.large);
        const int down = std::min(jugs.large, 3 - jugs.small);
        emit({3, jugs.large}); // fill either
        emit({jugs.small, 5});
        emit({0, jugs.large}); // empty either
        emit({jugs.small, 0});
        emit({jugs.small - up, jugs.large + up}); // pour either into the other
        emit({jugs.small + down, jugs.large - down});
    }
};

FORAGE_PROBLEM(Jugs, "jugs");
