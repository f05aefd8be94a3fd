#!/usr/bin/env bash
# Asks the bash completion what it offers. Usage: completion.sh PATH/TO/SCRIPT PATH/TO/FORAGE
set -uo pipefail
# shellcheck source=/dev/null
source "$1"
forage=$2

# shellcheck disable=SC2317  # the completion calls it
compopt() { COMPREPLY+=(FILES); }

failed=0
# EXPECTED WORD..., where the last word is being typed
offers() {
    COMP_WORDS=(forage "${@:2}")
    COMP_CWORD=$(($# - 1))
    _forage "$forage"
    if [[ ${COMPREPLY[*]} != "$1" ]]; then
        echo "FAILED: ${COMP_WORDS[*]}: expected '$1', got '${COMPREPLY[*]}'"
        failed=1
    fi
}

offers 'boggle bus' b
offers 'list' --color never li
offers '--version' --v
offers 'optimize' boggle o
offers 'solve score' boggle --dict roll s
offers '--seed' boggle roll --se
offers '' boggle --se
offers '4x4 5x5' boggle roll --size ''
offers 'anneal hill-climb' boggle optimize --algorithm =
offers 'hill-climb' boggle optimize --algorithm = h
offers 'auto always' bus --json --color a
offers 'FILES' boggle --dict ''
offers 'FILES' boggle score ''
offers 'FILES' boggle data/
offers 'solve distances matrix' graph ''
offers 'FILES' grid ''
offers 'FILES' graph -- -
offers '' boggle roll ''
offers '' bus --from ''
exit "$failed"
