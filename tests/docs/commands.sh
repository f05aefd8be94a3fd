#!/usr/bin/env bash
# Runs the commands of the manual. Usage, from the top folder: commands.sh FORAGE [PAGE...]
#
# A page's commands share a scratch folder that has data/ and a stand-in for ./dev.
# In a ```console block, the lines under a `$ command` are its output, with errors.
# `...` stands for any text, and `[exit N]` for an exit code other than 0.
# A block that opens with ```LANGUAGE file=NAME is saved there; with after=TEXT, under the first line that has TEXT.
# A ```sh block needs tools and the source: it runs, and must succeed, when CHECKOUT names a folder to copy those from.
set -euo pipefail
shopt -s nullglob

PATH=$(cd "$(dirname "$1")" && pwd):$PATH
shift
export TOP=$PWD
# These pages compile modules, which takes a while, so installed.sh names them.
GLOBIGNORE=docs/tutorial.md:docs/plugins.md
(($# > 0)) || set -- README*.md docs/*.md
unset GLOBIGNORE
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
commands=0
failures=0

# Whether the output $1 is what the page shows in $2.
matches() {
    local pattern
    # Escape the text, then let a line of dots match any lines, and other dots the rest of their line.
    pattern=$(sed -e 's/[][\\.*^$+?(){}|]/\\&/g' -e 's/^ *\\\.\\\.\\\.$/.*/' -e 's/\\\.\\\.\\\./[^\n]*/g' <<<"$2")
    [[ $1 =~ ^$pattern$ ]]
}

# Runs the pending $command, if there is one, and compares its output with $shown.
check_pending() {
    [[ -n $command ]] || return 0
    local output
    output=$({ (cd "$folder" && bash -o pipefail -c "$command" </dev/null 2>&1) || echo "[exit $?]"; } | sed 's/ *$//')
    commands=$((commands + 1))
    if ! matches "$output" "$shown" || [[ $output == *'[exit '*']' && $shown != *'[exit '* ]]; then
        printf '%s: $ %s\n--- the page shows\n%s--- it prints\n%s\n\n' "$place" "$command" "$shown" "$output"
        failures=$((failures + 1))
    fi
    command=''
}

# Saves the rest of a code block, read from standard input, as the file $1, or in it under the text $2.
save_block() {
    local text
    while IFS= read -r text && number=$((number + 1)) && [[ $text != '```' ]]; do
        printf '%s\n' "$text"
    done >"$scratch/block"
    if [[ -z $2 ]]; then
        cp "$scratch/block" "$folder/$1"
    else
        sed -i "$(grep -n -m 1 -F "$2" "$folder/$1" | cut -d: -f1)r $scratch/block" "$folder/$1"
    fi
}

# Runs the rest of a ```sh block, read from standard input.
run_script() {
    local place=$page:$number output
    save_block .script ''
    [[ -n ${CHECKOUT:-} ]] || return 0
    commands=$((commands + 1))
    if ! output=$(cd "$folder" && HOME=$folder/home bash -e -o pipefail .script </dev/null 2>&1); then
        printf '%s: the script fails\n%s\n\n' "$place" "$output"
        failures=$((failures + 1))
    fi
}

for page in "$@"; do
    folder=$(mktemp -d "$scratch/XXXXXX")
    cp -R data ${CHECKOUT:+"$CHECKOUT"/*} "$folder"
    cp tests/docs/dev.sh "$folder/dev"
    command='' shown='' inside=false number=0
    while IFS= read -r line; do
        number=$((number + 1))
        if [[ $line =~ ^'```'[a-z]+' file='([^ ]+)(' after='(.+))?$ ]]; then
            save_block "${BASH_REMATCH[1]}" "${BASH_REMATCH[3]}"
        elif [[ $line == '```sh' ]]; then
            run_script
        elif [[ $line =~ ^'```'. && ! $line =~ ^'```'(console|cpp|text|cmake|ini)$ ]]; then
            echo "$page:$number: no test runs a block that opens with $line"
            failures=$((failures + 1))
        elif ! $inside; then
            [[ $line != '```console' ]] || inside=true
        elif [[ $line == '```' ]]; then
            check_pending
            inside=false
        elif [[ $command == *\\ ]]; then
            command+=$'\n'$line
        elif [[ $line == '$ '* ]]; then
            check_pending
            command=${line#'$ '} shown='' place=$page:$number
        else
            shown+=${line%"${line##*[! ]}"}$'\n'
        fi
    done <"$page"
done

echo "$commands commands, $failures wrong"
((commands > 0 && failures == 0))
