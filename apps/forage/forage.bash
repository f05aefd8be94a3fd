# shellcheck shell=bash
# Bash completion for forage, which itself says what fits. An empty line from it asks for the names of files.

_forage() {
    local name
    COMPREPLY=()
    while IFS= read -r name; do
        if [[ -z $name ]]; then
            compopt -o default 2>/dev/null
        else
            printf -v name %q "$name"
            COMPREPLY+=("$name")
        fi
    done < <("${1/#\~/$HOME}" --complete -- "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
}

complete -F _forage forage
