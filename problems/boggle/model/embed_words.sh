#!/bin/sh
# Usage: embed_words.sh NOTICE LIST...    Prints the C++ source of the built-in word list.
set -eu
export LC_ALL=C

for file in "$@"; do
    [ -r "$file" ] || { echo "embed_words.sh: cannot read $file" >&2; exit 1; }
done

as_literal() {
    echo '""'
    od -An -v -to1 | sed 's/ /\\/g; s/.*/"&"/'
}

notice=$1
shift
echo '#include <forage/boggle/dictionary.hpp>'
echo '#pragma GCC diagnostic ignored "-Woverlength-strings"'
echo '// NOLINTBEGIN'
echo 'std::string_view forage::boggle::Dictionary::built_in_notice() { return'
as_literal <"$notice"
echo '; }'
echo 'forage::boggle::Dictionary forage::boggle::Dictionary::built_in(WordRules rules) { static const char lines[] ='
# Sorted here, without byte-order marks or possessives, so that each run has less to do.
for list in "$@"; do
    sed "1s/^$(printf '\357\273\277')//" "$list" | tr '\r' '\n'
    echo
done | grep -av "'" | sort -u | as_literal
echo '; return from_lines({lines, sizeof lines - 1}, rules); }'
echo '// NOLINTEND'
