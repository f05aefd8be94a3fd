#!/usr/bin/env bash
# Checks that the installed forage that PATH and PKG_CONFIG_PATH name has all that the release-*.txt files list.
# Usage: check.sh COMPILER...
set -euo pipefail

here=$(dirname "$0")
packages=(forage forage-plugin)
skipped='^#'
if pkg-config --exists forage-mpi; then packages+=(forage-mpi); else skipped='^#|forage/mpi|forage::mpi'; fi

listed() { grep -hvE "$skipped" "$here"/release-*.txt | sed -n "s/^$1 //p"; }

read -ra flags < <(pkg-config --cflags "${packages[@]}")
{
    listed header | sed 's/.*/#include <&>/'
    listed macro | sed 's/.*/#ifndef &\n#error & is gone\n#endif/'
    listed names | awk '{ printf "namespace scope_%d {", NR; for (i = 2; i <= NF; ++i) printf " using %s::%s;", $1, $i; print " }" }'
} | "$@" -std=c++20 -fsyntax-only "${flags[@]}" -x c++ -

# Help leaves out the shared flags that a verb has no use for, and its only algorithm. The verb must still know them.
is_taken() {
    if [[ $3 == -* ]]; then
        [[ $(forage "$1" "$2" "$3" 1 --no-such-flag 2>&1 </dev/null) == *"'--no-such-flag'"* ]]
    else
        [[ $(forage "$1" "$2" --algorithm no-such-name 2>&1 </dev/null) == *"choose from $3"* ]]
    fi
}

status=0
while read -r problem verb rest; do
    help=$(forage "$problem" "$verb" --help)
    read -ra words <<<"$rest"
    [[ $verb == solve ]] || words+=("$verb") # The help of a problem with one verb does not name it.
    for word in "${words[@]}"; do
        if ! grep -qE -- "(^|[][ ,])$word([][ ,]|$)" <<<"$help" && ! is_taken "$problem" "$verb" "$word"; then
            echo "'forage $problem $verb' has lost $word"
            status=1
        fi
    done
done < <(listed verb)
exit "$status"
