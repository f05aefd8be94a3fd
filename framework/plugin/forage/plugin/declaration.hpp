#pragma once

// What a plugin declares. It is plain data, from which parsing and help are generated.

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace forage::plugin {

class Invocation;

enum class Kind : std::uint8_t {
    value, ///< It takes any text, or one of `choices`.
    file,  ///< It takes a path.
    flag,  ///< It takes nothing: the option is there or not.
    list,  ///< It may be given several times. As the last argument, it takes all remaining words.
    table, ///< It takes the path of a table, and the verb gains `--skip-rows` and `--columns`.
};

// Fill these in with designated initialisers, as members may be added. The empty initialisers let one leave members
// out without a warning.

struct Option {
    /// A role tells the framework how to protect files, and whether the ranks of `forage-mpi` may share a batch.
    enum class Role : std::uint8_t {
        plain,
        seed,   ///< When it is left out, the batch stays on rank 0, since each rank would draw its own.
        output, ///< It names a file for `Invocation::write_file`. The batch stays on rank 0, which writes it.
    };

    std::string name{};       ///< It has no dashes: "from".
    std::string value_name{}; ///< Help calls the value this: "R,C".
    std::string help{};
    Kind kind = Kind::value;
    std::string default_value{};        ///< When the option is left out, this is read as if it were typed.
    std::vector<std::string> choices{}; ///< Unless it is empty, any other value is refused.
    bool required = false;
    char letter = 0; ///< This gives it a one-letter spelling, such as `-n`.
    Role role = Role::plain;
};

/// This declares a positional argument. Its value is read like an option's, by `name`.
struct Argument {
    std::string name{}; ///< It is in capitals: "FILE".
    std::string help{};
    Kind kind = Kind::value;
    bool required = false;
};

/// A verb is one thing that a problem can do. The verb "solve" runs when the command line names none.
struct Verb {
    std::string name = "solve";
    std::string summary{};
    std::string example{}; ///< It holds whole command lines that work, one per line.
    std::vector<Argument> arguments{};
    std::vector<Option> options{};         ///< The shared options are added to these.
    std::vector<std::string> algorithms{}; ///< `--algorithm` accepts these. The first is the default.
    std::function<void(Invocation&)> run{};
    bool searches = true;                      ///< If false, help leaves out `--stats`, `--threads` and the limits.
    std::vector<std::string> unused_options{}; ///< Help leaves out these shared options too, such as "color".
    std::string list_field{}; ///< `--csv` prints a row for each item of this JSON field, and not for each answer.
};

/// A plugin is a problem as the command line sees it.
struct Plugin {
    std::string name{};        ///< The user types this after `forage`.
    std::string summary{};     ///< The list of problems shows this line.
    std::string description{}; ///< `--help` adds this text, and wraps each line that is not indented.
    std::vector<Verb> verbs{};
};

} // namespace forage::plugin
