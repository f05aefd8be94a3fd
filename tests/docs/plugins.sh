#!/usr/bin/env bash
# Builds the example module and some faulty ones against the installed forage that PATH and PKG_CONFIG_PATH name, and
# loads them. Usage, from the top folder: plugins.sh COMPILER...
set -euo pipefail

compiler=("$@")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp -R apps/examples/plugin "$scratch/jugs"
cd "$scratch"

# Runs the command after $2, which must exit with $1 and print text that the pattern $2 matches.
expect() {
    local wanted=$1 pattern=$2 output status=0
    shift 2
    output=$("$@" 2>&1) || status=$?
    # shellcheck disable=SC2053 # it is a pattern
    [[ $status == "$wanted" && $output == $pattern ]] && return
    printf '%s\nexits with %s, not %s, or does not print %s:\n%s\n' "$*" "$status" "$wanted" "$pattern" "$output"
    exit 1
}

CXXFLAGS='-O0 -Wall -Wextra -Wpedantic -Werror' meson setup jugs/build jugs >/dev/null
meson compile -C jugs/build
mkdir good bad
cp jugs/build/jugs.so good
expect 0 'cost 6?\[0,0\]?\[0,5\]?\[3,2\]?\[0,2\]?\[2,0\]?\[2,5\]?\[3,4\]' forage --plugin good/jugs.so jugs
expect 0 '{"status":"solved","cost":6,*' forage jugs --json --algorithm bfs --plugin=good/jugs.so
expect 3 'limit reached*' forage --plugin good/jugs.so jugs --max-expansions 2

# A mistake in the problem gets one error.
read -ra flags < <(pkg-config --cflags forage-plugin)
sed '/operator==/d' jugs/jugs.cpp >slip.cpp
errors=$("${compiler[@]}" -std=c++20 -fsyntax-only "${flags[@]}" slip.cpp 2>&1 | grep 'error:' || true)
[[ $errors == *'a state needs =='* && $errors != *$'\n'* ]] || { echo "$errors"; exit 1; }

# The path, and nothing from the current folder.
expect 0 'cost 6*' env FORAGE_PLUGIN_PATH=":$PWD/absent:$PWD/good:$PWD/good" forage --plugin good/jugs.so jugs
expect 0 '*jugs*a path*' env FORAGE_PLUGIN_PATH="$PWD/good" forage list
expect 0 'cost 6*' env -C good forage --plugin jugs.so jugs
for path in '' : ::; do
    expect 2 'forage: unknown problem*' env -C good FORAGE_PLUGIN_PATH=$path forage jugs
done
expect 2 '*skipped .: *absolute*unknown problem*' env -C good FORAGE_PLUGIN_PATH=. forage jugs

# Files that are no plugin. The library would end the process if it were loaded.
echo text >bad/text.so
: >bad/empty.so
head -c 20000 good/jugs.so >bad/short.so
mkdir bad/folder.so
"${compiler[@]}" -shared -fPIC -x c++ - -o bad/library.so <<<'int stop = (__builtin_abort(), 0);'
for name in text empty short folder library; do
    expect 2 "forage: bad/$name.so: not a forage plugin: *" forage --plugin "bad/$name.so" list
done
expect 2 'forage: absent.so: No such file*' forage --plugin absent.so list
expect 2 '*{"status":"invalid","error":"bad/text.so: *' forage --plugin bad/text.so jugs --json

"${compiler[@]}" -shared -fPIC -x c++ - -o bad/old.so <<'END'
void gone();
extern "C" void call() { gone(); }
extern "C" const char forage_plugin_stamp[48] = "0.0.1";
END
expect 2 "*old.so: built for interface version '0.0.1', but this is forage *" forage --plugin bad/old.so list
cp good/jugs.so bad/twin.so
expect 2 "*twin.so: the name 'jugs' is already taken by good/jugs.so" \
    forage --plugin good/jugs.so --plugin bad/twin.so jugs
expect 0 '*skipped*old.so*skipped*twin.so*cost 6*' env FORAGE_PLUGIN_PATH="$PWD/good:$PWD/bad" forage jugs

# The command and a module share exceptions and Ctrl-C.
read -ra flags < <(pkg-config --cflags --libs forage-plugin)
"${compiler[@]}" -std=c++20 -shared -fPIC -x c++ - "${flags[@]}" -o probe.so <<'END'
#include <forage/plugin.hpp>

#include <csignal>
#include <cstdlib>

using namespace forage::plugin;

void wait_for_stop(Query& query) {
    std::raise(SIGINT);
    while (!query.options().stop.stop_requested()) {}
    query.record(forage::Status::cancelled);
}

Plugin make_plugin() {
    const char* name = std::getenv("PROBE_NAME");
    return {.name = name != nullptr ? name : "probe",
            .verbs = {{.name = "misuse", .run = [](Invocation&) { throw UsageError{"not so"}; }},
                      {.name = "wait", .run = [](Invocation& call) { call.answer(wait_for_stop); }}}};
}

FORAGE_PLUGIN(make_plugin);
END
expect 2 "forage: not so; see 'forage probe --help'" forage --plugin probe.so probe misuse
expect 130 '*cancelled*' timeout -s KILL 20 forage --plugin probe.so probe wait
for name in sudoku list help; do
    expect 2 "*the name '$name' is already taken by forage itself" env PROBE_NAME=$name forage --plugin probe.so list
done
for name in '' -x 'two words'; do
    expect 2 '*name is one word*' env PROBE_NAME="$name" forage --plugin probe.so list
done
