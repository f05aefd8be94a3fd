#pragma once

// How a shared module hands its problem to the command, which supplies the rest of the interface when it loads it.

#include <forage/plugin/declaration.hpp>
#include <forage/plugin/path_answer.hpp>

#include <array>

namespace forage::plugin::detail {

/// The one symbol that the command looks up. Every release must be able to read it, so its layout never changes.
struct Stamp {
    std::array<char, 32> release;
    std::uint64_t layout;
    Plugin (*make_plugin)();
};

/// Templates put the interface's layout into each module, so a module fits only the release that it was built for.
inline constexpr std::array<char, 32> interface_release{"2.0.0"};

/// Differs under another standard library, or under its debug mode.
inline constexpr std::uint64_t interface_layout =
    (sizeof(QueryContext) << 32U) | (sizeof(Verb) << 16U) | sizeof(Option);

template <class P>
Plugin plugin_for(const char* name) {
    Verb solve{.example = std::string{"forage "} + name, .unused_options = {"color"}};
    static_assert(MeantAsProblem<P>, "forage: a problem needs a type `State`, and the members `State start() const`, "
                                     "`bool is_goal(State) const` and `void successors(State, auto&& emit) const`");
    static_assert(std::is_default_constructible_v<P>, "forage: FORAGE_PROBLEM needs a type that `Type{}` can build");
    if constexpr (MeantAsProblem<P> && std::is_default_constructible_v<P>) {
        solve.algorithms = algorithms_for<P>();
        solve.run = [](Invocation& call) { answer_with_path(call, P{}); };
    }
    return {.name = name, .summary = "a path from the start to a goal", .verbs = {solve}};
}

} // namespace forage::plugin::detail

/// Exports the problem that `function()` returns. Write it once in a module, outside any namespace.
#define FORAGE_PLUGIN(function)                                                                                        \
    extern "C" __attribute__((visibility("default"))) const ::forage::plugin::detail::Stamp forage_plugin_stamp {      \
        ::forage::plugin::detail::interface_release, ::forage::plugin::detail::interface_layout, (function)            \
    }

/// Exports a problem type as the command `forage NAME`, which builds `Type{}` and offers every algorithm that fits.
#define FORAGE_PROBLEM(Type, name) FORAGE_PLUGIN([] { return ::forage::plugin::detail::plugin_for<Type>(name); })
