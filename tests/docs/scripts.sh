#!/usr/bin/env bash
# Runs the manual's ```sh blocks against the installed forage that PATH and PKG_CONFIG_PATH name.
# Usage, from the top folder: scripts.sh BUILD
#
# Stand-ins keep them short and on this machine, and otherwise pass on the words of the page.
set -euo pipefail

export BUILD=$1 REAL_PATH=$PATH
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch"/{bin,checkout}
cp -R meson.build meson_options.txt apps cmake framework "$scratch/checkout"

stand_in() {
    {
        # shellcheck disable=SC2016 # the stand-in expands it
        printf '#!/usr/bin/env bash\nset -eu\nPATH=$REAL_PATH\n'
        cat
    } >"$scratch/$1"
    chmod +x "$scratch/$1"
}

stand_in bin/meson <<'END'
if [[ $1 == setup ]]; then meson "$@" -Dcore_only=true; else meson "$@"; fi
END
stand_in bin/g++ <<'END'
$CXX "$@" -O0
END
stand_in bin/mpirun <<'END'
if [[ $1 == --hostfile ]]; then grep -q slots= "$2"; fi
if [[ $1 == -n || $1 == --hostfile ]]; then shift 2; fi
"$TOP/tests/framework/mpi/mpirun_on_loopback.sh" 2 "$@"
END

pages=()
for page in README.md docs/*.md; do
    grep -qx '```sh' "$page" || continue
    if grep -q '^mpirun' "$page" && ! command -v forage-mpi >/dev/null; then
        echo "$page is left out: this build has no MPI"
    else
        pages+=("$page")
    fi
done
PATH=$scratch/bin:$PATH CHECKOUT=$scratch/checkout tests/docs/commands.sh "$(command -v forage)" "${pages[@]}"
