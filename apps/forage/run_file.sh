#!/usr/bin/env bash
# Builds a file as a module against this checkout, and runs its problem. `./dev run FILE.cpp` calls this.
# Usage: run_file.sh FORAGE BUILD_FOLDER FILE [ARGUMENTS...]
set -euo pipefail

forage=$1
source=$(realpath "$3")
folder=$2/$(cksum <<<"$source" | cut -d' ' -f1)
shift 3
export FORAGE_PLUGIN_PATH=''

mkdir -p "$folder"
ln -sfn "$(realpath "$(dirname "${BASH_SOURCE[0]}")/../../framework")" "$folder/framework"
escaped=${source//\$/\$\$}
escaped=${escaped// /\$ }
# Ninja knows when the file, or a header that it includes, has changed.
cat >"$folder/build.ninja" <<END
rule compile
  command = ${CXX:-c++} -std=c++20 -O2 -DNDEBUG -DFORAGE_WITHOUT_RANKS -shared -fPIC -pthread ${CXXFLAGS:-} \
-Iframework/core -Iframework/text -Iframework/plugin -MMD -MF module.d \$in -o \$out $(pkg-config --cflags --libs fmt)
  depfile = module.d
build module.so: compile ${escaped//:/\$:}
END

# A failure shows the compiler's words alone, without Ninja's.
if ! said=$(ninja -C "$folder" --quiet </dev/null); then
    sed '1,/ -MF module.d /d; /^ninja: build stopped/d' <<<"$said" >&2
    exit 2
fi
grep -v '^ninja: \|^$' <<<"$said" >&2 || true

name=$("$forage" --plugin "$folder/module.so" list </dev/null | tail -n 1 | cut -d' ' -f1)
exec "$forage" --plugin "$folder/module.so" "$name" "$@"
