#!/usr/bin/env bash
# Stands in for ./dev in the manual's commands. The build exists, and its tests are what is running.
set -eu
PATH=${REAL_PATH:-$PATH}
case $1:${2:-} in
run:*.cpp) CXXFLAGS=-O0 "$TOP/apps/forage/run_file.sh" "$(command -v forage)" .modules "${@:2}" ;;
run:*) forage "${@:2}" ;;
bench:*) "$TOP/apps/bench/run.sh" "$BUILD" "${@:2}" ;;
*) [[ $* == test ]] ;;
esac
