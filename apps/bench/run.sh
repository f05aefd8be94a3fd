#!/usr/bin/env bash
# The driver of ./dev bench. docs/performance.md gives the method.
set -euo pipefail
export LC_ALL=C
here=$(dirname "${BASH_SOURCE[0]}")
# shellcheck source=/dev/null
source "$here/race.sh"
# shellcheck source=/dev/null
source "$here/jobs.sh"

all_jobs=(natural-{sokoban,freecell,election,commit,blocks,pegs} astar-{tiles,tiles-vector,tiles-array}
    astar-{cube,spread,real} bfs-cube budget-{tank,front}
    small-{near,near-bare,middle,far,hashed,regions,regions-bare,field,tree} sudoku generate boggle tiles
    tiles-default grid-{jump,astar,terrain} graph pairs tour threads-{batch,count,idastar})

usage() {
    cat <<END
usage: ./dev bench [JOB...] [--quick] [--inputs FOLDER] [--seed N] [--runs N] [--peer JOB=PATH]...

  --quick           a tenth of the size, and one run of each program in place of three
  --inputs FOLDER   use its sudoku/*.txt, boggle/*.txt, tiles/*.txt and grid/*.map with .map.scen
  --seed N          for the inputs that are made (default: 1)
  --runs N          how often to run each program; the least time counts (default: 3)
  --peer JOB=PATH   race this program too; docs/performance.md says how it is called

$(fold -s -w 100 <<<"Jobs: ${all_jobs[*]}")
END
}

fail() {
    echo "bench: $*" >&2
    exit 2
}

select_jobs() {
    local name before=${#selected[@]}
    for name in "${all_jobs[@]}"; do
        if [[ $name == "$1" || $name == "$1"-* ]]; then selected+=("$name"); fi
    done
    ((${#selected[@]} > before)) || fail "no job '$1'; the jobs are ${all_jobs[*]}"
}

add_peer() {
    local name=${1%%=*} path=${1#*=}
    [[ $1 == *=* && " ${all_jobs[*]} " == *" $name "* && $name != threads-* ]] ||
        fail "--peer needs JOB=PATH, with the full name of a job that is not about threads; got '$1'"
    [[ -f $path && -x $path ]] || fail "--peer: '$path' is not a program"
    [[ $path == */* ]] || path=./$path
    peers+=("$name=$path")
}

print_header() {
    local processor compiler
    processor=$(sed -n '/^model name/{s/.*: //p;q}' /proc/cpuinfo 2>/dev/null || true)
    compiler=$(sed -n 's/^C++ compiler for the host machine: [^(]*(\([^"]*\) ".*/\1/p' "$build/meson-logs/meson-log.txt")
    echo "${processor:-$(uname -m)}, $(getconf _NPROCESSORS_ONLN) cores, $(uname -s); ${compiler%%$'\n'*}," \
        "release build; seed $seed; runs of each: $runs."
    echo
    echo '| job | forage s | MiB | rival | rival s | MiB | ratio | at ten times: time, memory |'
    echo '|---|--:|--:|---|--:|--:|--:|--:|'
}

build=${1:?the first argument is a build folder}
shift
export forage=$build/apps/forage/forage tools=$build/apps/bench/forage-bench
export scale=10 runs=3 seed=1 inputs='' job
selected=() peers=() status=0
while (($# > 0)); do
    case $1 in
    --inputs | --seed | --runs | --peer) (($# > 1)) || fail "$1 needs a value" ;;&
    --inputs) inputs=$2 && shift ;;
    --seed) seed=$2 && shift ;;
    --runs) runs=$2 && shift ;;
    --peer) add_peer "$2" && shift ;;
    --quick) scale=1 runs=1 ;;
    --help | -h) usage && exit ;;
    -*) fail "no option '$1'; see --help" ;;
    *) select_jobs "$1" ;;
    esac
    shift
done
[[ $seed =~ ^[0-9]{1,18}$ ]] || fail "--seed needs a whole number of up to 18 digits; got '$seed'"
[[ $runs =~ ^[1-9][0-9]?$ ]] || fail "--runs needs a number from 1 to 99; got '$runs'"
[[ -z $inputs || -d $inputs/sudoku || -d $inputs/boggle || -d $inputs/tiles || -d $inputs/grid ]] ||
    fail "--inputs: '$inputs' has no folder sudoku, boggle, tiles or grid"
((${#selected[@]} > 0)) || selected=("${all_jobs[@]}")
for peer in "${peers[@]}"; do
    [[ " ${selected[*]} " == *" ${peer%%=*} "* ]] || fail "--peer $peer: that job is not among those to run"
done

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export XDG_CACHE_HOME=$scratch/cache

print_header
for job in "${selected[@]}"; do
    run_job
done
exit "$status"
