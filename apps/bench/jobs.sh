# shellcheck shell=bash disable=SC2154
# The jobs of run.sh: their inputs, and who races on them.

make_input() { "$tools" make "$1" "$seed" "$2"; }
make_puzzles() { "$forage" sudoku generate -n "$1" --seed "$seed"; }

# for_each_public PATTERN FUNCTION: calls FUNCTION LABEL FILE on the public inputs that match, or else FUNCTION LABEL.
for_each_public() {
    local file found=''
    if [[ -n $inputs ]]; then
        for file in "$inputs"/$1; do
            [[ -f $file ]] || continue
            found=1
            "$2" "$job ${file##*/}" "$file"
        done
    fi
    [[ -n $found ]] || "$2" "$job"
}

# Whether anything was taken from the public file $1.
has_input() {
    [[ -s $scratch/input ]] && return
    echo "bench: $job: skipping $1, which has no line in the form that docs/performance.md gives" >&2
    return 1
}

race_library() {
    if [[ $job == astar-tiles* ]]; then
        make_input tiles $((3 * scale)) >"$scratch/input"
        enter_batch "$job" "$tools" search forage "$job"
        race_peers
    else
        make_input cube $((40000 * scale)) >"$scratch/input"
        make_input cube $((400000 * scale)) >"$scratch/large"
        enter "$job" "$tools" search forage "$job"
        grow "$tools" search forage "$job"
        race_peers "$job"
    fi
    rival 'hand loop' "$tools" search hand "$job"
}

# Each problem is raced on one large search, and on many small ones.
race_natural() {
    local small count large
    case $job in
    *-sokoban) small=1 count=50 large=4 ;;
    *-freecell) small=1 count=50 large=6 ;;
    *-election) small=4 count=10 large=7 ;;
    *-commit) small=4 count=30 large=8 ;;
    *-blocks) small=4 count=30 large=7 ;;
    *-pegs) small=6 count=50 large=13 ;;
    esac
    echo $((scale > 1 ? large : large - 1)) >"$scratch/input"
    enter "$job" "$tools" search forage "$job"
    rival 'hand loop' "$tools" search hand "$job"
    awk -v size=$small -v count=$((count * scale)) 'BEGIN { while (count--) print size }' >"$scratch/input"
    enter "$job, small" "$tools" search forage "$job"
    rival 'hand loop' "$tools" search hand "$job"
}

race_budget() {
    echo $((60 + 10 * scale)) "$seed" >"$scratch/input"
    enter "$job" "$tools" budget forage "$job"
    rival 'bi-objective A*' "$tools" budget hand "$job"
}

race_small() {
    echo "$seed $scale" >"$scratch/input"
    enter "$job" "$tools" small forage "$job"
    rival 'hand loop' "$tools" small hand "$job"
}

race_sudoku() {
    if (($# > 1)); then
        tr -d '\r' <"$2" | sed -n 's/0/./g; /^[.1-9]\{81\}$/p' >"$scratch/input"
        has_input "$2" || return 0
    else
        make_puzzles $((1000 * scale)) >"$scratch/input"
    fi
    enter_batch "$1" "$forage" sudoku --threads 1
    rival qqwing qqwing --solve --one-line
    # Plain backtracking takes minutes on the sets that were made to defeat it.
    (($# > 1)) || rival textbook "$tools" sudoku
    race_peers
}

race_generate() {
    local count=$((30 * scale)) command=("$forage" sudoku generate --threads 1 --seed "$seed" -n)
    : >"$scratch/input"
    : >"$scratch/large"
    enter "$job" "${command[@]}" "$count"
    grow "${command[@]}" $((10 * count))
    rival qqwing qqwing --generate "$count" --one-line
    race_peers "$count"
}

race_boggle() {
    local lists=(/usr/share/dict/scowl/english-words.{10,20,35,40,50,55,60,70}) words=$scratch/words.txt
    (($# == 1)) || lists=("$2")
    cat "${lists[@]}" | tr -d '\r' | sed -n '/^[a-z]\{3,\}$/p' | sort -u >"$words"
    make_input boggle $((2000 * scale)) >"$scratch/input"
    enter_batch "$1" "$forage" boggle score --dict "$words" --threads 1
    rival textbook "$tools" boggle "$words"
    race_peers "$words"
}

race_tiles() {
    local heuristic=manhattan
    [[ $job == tiles ]] || heuristic=auto
    if (($# > 1)); then
        tr -d '\r' <"$2" | awk '/^[0-9 \t]+$/ && NF >= 16 && NF <= 18 {
            for (cell = 1; cell <= 16; ++cell) printf "%s%s", $(cell + (NF > 16)), cell < 16 ? " " : "\n"
        }' >"$scratch/input"
        has_input "$2" || return 0
    else
        make_input tiles $((50 * scale)) >"$scratch/input"
    fi
    enter_batch "$1" "$forage" tiles --goal blank-first --heuristic "$heuristic" --threads 1
    rival textbook "$tools" tiles
    race_peers
}

race_grid() {
    local map=$scratch/rooms.map algorithm=()
    [[ $job == grid-jump ]] || algorithm=(--algorithm astar)
    if (($# > 1)); then
        map=${2%.scen}
        tr -d '\r' <"$2" | awk 1 >"$scratch/input"
    else
        make_input map 0 >"$map"
        make_input scenario $((50 * scale)) >"$scratch/input"
    fi
    enter_batch "${1%.scen}" "$forage" grid "$map" --scenario - --threads 1 "${algorithm[@]}"
    rival Boost.Graph "$tools" grid "$map"
    race_peers "$map"
}

race_terrain() {
    local map=$scratch/terrain.map
    make_input map 1 >"$map"
    make_input scenario $((20 * scale)) >"$scratch/input"
    enter_batch "$job" "$forage" grid "$map" --costs --scenario - --threads 1
    rival Boost.Graph "$tools" grid "$map"
    race_peers "$map"
}

race_graph() {
    local nodes=$((20000 * scale)) command=("$forage" graph --format dimacs --json --threads 1 --from 1 --to)
    make_input graph "$nodes" >"$scratch/input"
    make_input graph $((10 * nodes)) >"$scratch/large"
    enter "$job" "${command[@]}" "$nodes"
    grow "${command[@]}" $((10 * nodes))
    rival Boost.Graph "$tools" graph 1 "$nodes"
    race_peers 1 "$nodes"
}

race_pairs() {
    local nodes=$((1000 * scale)) roads=$scratch/roads.gr
    local command=("$forage" graph "$roads" --pairs - --threads 1)
    make_input graph "$nodes" >"$roads"
    make_input pairs "$nodes" >"$scratch/input"
    enter_batch "$job" "${command[@]}"
    rival 'plain Dijkstra' "${command[@]}" --algorithm dijkstra
    race_peers "$roads"
}

race_tour() {
    make_input tour $((10 + 8 * scale)) >"$scratch/input"
    enter "$job" "$forage" tour --json --threads 1 --timeout 1000
    rival textbook "$tools" tour
    race_peers
}

race_threads() {
    local command copy
    case $job in
    threads-batch)
        make_puzzles $((1000 * scale)) >"$scratch/puzzles"
        for ((copy = 0; copy < 20; ++copy)); do cat "$scratch/puzzles"; done
        command=(sudoku)
        ;;
    threads-count)
        printf '%081d\n' 0
        command=(sudoku count --limit $((200000 * scale)))
        ;;
    threads-idastar)
        make_input shuffle $((50 + 4 * scale))
        command=(tiles --goal blank-first --heuristic manhattan)
        ;;
    esac >"$scratch/input"
    enter "$job" "$forage" "${command[@]}" --threads 2
    rival 'one thread' "$forage" "${command[@]}" --threads 1
}

run_job() {
    case $job in
    natural-*) race_natural ;;
    budget-*) race_budget ;;
    astar-* | bfs-*) race_library ;;
    small-*) race_small ;;
    sudoku) for_each_public 'sudoku/*.txt' race_sudoku ;;
    generate) race_generate ;;
    boggle) for_each_public 'boggle/*.txt' race_boggle ;;
    tiles*) for_each_public 'tiles/*.txt' race_tiles ;;
    grid-terrain) race_terrain ;;
    grid-*) for_each_public 'grid/*.map.scen' race_grid ;;
    graph) race_graph ;;
    pairs) race_pairs ;;
    tour) race_tour ;;
    threads-*) race_threads ;;
    esac
}
