# shellcheck shell=bash
# What the scripts share. GLISK_BUILD_DIR names another folder than build/ in the checkout.

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
build=$(cd "$root" && realpath -m "${GLISK_BUILD_DIR:-build}")
preset=default
export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}
export CTEST_PARALLEL_LEVEL=${CTEST_PARALLEL_LEVEL:-$(nproc)}
export PATH=/usr/lib/llvm-22/bin:$PATH # Where Debian has clang 22 and its tools under their plain names.

is_configured() { [[ -f $build/CMakeCache.txt ]]; }

# configure [CMAKE_OPTION...]: a new folder starts from $preset, and one that is configured keeps its other settings.
configure() {
    local defaults=()
    if ! is_configured; then
        defaults=(--preset "$preset")
        if command -v ccache >/dev/null; then defaults+=(-DCMAKE_CXX_COMPILER_LAUNCHER=ccache); fi
    fi
    cmake -S "$root" -B "$build" --log-level=WARNING "${defaults[@]}" "$@"
}

# compile TARGET...
compile() { cmake --build "$build" --target "$@"; }

# run_tests [CTEST_OPTION...]
run_tests() { ctest --test-dir "$build" --output-on-failure --no-tests=error "$@"; }

# from_conda_forge FOLDER PACKAGE...
from_conda_forge() {
    local install=(create --yes --quiet --prefix "$1" --override-channels --channel conda-forge "${@:2}")
    if ! command -v micromamba >/dev/null; then
        echo "$1 lacks ${*:2}. Install micromamba and run this again, or run: conda ${install[*]}" >&2
        exit 1
    fi
    micromamba "${install[@]}"
}
