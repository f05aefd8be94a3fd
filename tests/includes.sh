#!/usr/bin/env bash
# Fails on a file outside the folders below, on an include that goes the wrong way, and on a circle of includes.
# `./dev lint` calls this.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# A parent's folders may include only those before them.
declare -A layers=(
    [.]='framework problems apps'
    [./framework]='core mpi text plugin'
    [./framework/core/forage/detail]='state memory run store queue graph_search tree_search optimization local distributed'
    [./framework/plugin/src]='os output replay options help query batch ranks command'
)
for problem in ./problems/*/; do
    layers[${problem%/}]='model search formats plugin'
done

failed=0
complain() {
    echo "$*" >&2
    failed=1
}

# Sets `rank` to the place, from 1, of the folder of the parent $1 that holds the file $2, or to 0.
find_rank() {
    local folder place=0
    rank=0
    for folder in ${layers[$1]}; do
        place=$((place + 1))
        [[ $2 != "$1/$folder"/* ]] || rank=$place
    done
}

# A problem's public header belongs to the room that has its source.
declare -A source_of=()
while read -r file; do
    problem=${file%/"${file#./problems/*/}"} name=${file##*/}
    [[ $file != "$problem"/plugin/* && -f $problem/${name%.cpp}.hpp ]] || continue
    source_of[$problem/${name%.cpp}.hpp]=$file
done < <(find ./problems -mindepth 3 -name '*.cpp' | sort -r)

for parent in "${!layers[@]}"; do
    [[ $parent != . ]] || continue
    while read -r file; do
        find_rank "$parent" "$file"
        ((rank > 0)) || [[ $file == *.hpp && ${file%/*} == "$parent" ]] || complain "$file belongs in one of: ${layers[$parent]}"
    done < <(find "$parent" -name '*.[ch]pp')
done

check_include() {
    local file=$1 header=$2 parent own
    for parent in "${!layers[@]}"; do
        [[ $header == "$parent"/* ]] || continue
        find_rank "$parent" "${source_of[$file]:-$file}"
        own=$rank
        find_rank "$parent" "${source_of[$header]:-$header}"
        ((own == 0 || rank <= own)) || complain "$file must not include $header"
    done
    [[ $file == ./problems/* ]] || return 0
    case $header in
    ./framework/*/detail/* | ./framework/*/src/*) complain "$file includes the private $header" ;;
    ./framework/plugin/*) [[ $file == ./problems/*/plugin/* ]] || complain "$file is no plugin, but includes $header" ;;
    ./framework/* | ./problems/common/* | "${file%/"${file#./problems/*/}"}"/*) ;;
    *) complain "$file includes another problem: $header" ;;
    esac
}

edges=()
while read -r file name; do
    for header in "${file%/*}/$name" ./framework/{core,mpi,text,plugin,plugin/src}/"$name" "./problems/${name#forage/}"; do
        [[ -f $header ]] || continue
        [[ $header != */../* ]] || header=./$(realpath --relative-to=. "$header")
        check_include "$file" "$header"
        edges+=("$file $header")
        break
    done
done < <(grep -rE --include='*.[ch]pp' '^#include (<forage/|")' ./framework ./problems ./apps | sed -E 's/:#include [<"]([^>"]*).*/ \1/')

printf '%s\n' "${edges[@]}" | tsort >/dev/null
exit "$failed"
