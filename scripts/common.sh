# shellcheck shell=bash
# What the scripts share. GLISK_BUILD_DIR names another folder than build/ in the checkout.

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
build=$(cd "$root" && realpath -m "${GLISK_BUILD_DIR:-build}")

is_configured() { [[ -f $build/CMakeCache.txt ]]; }

# configure [CMAKE_OPTION...]: a folder that is configured already keeps its other settings.
configure() {
    local defaults=()
    if ! is_configured; then
        # Most of a file's time goes to the standard headers, so a unity build is about three times faster.
        defaults=(-G Ninja -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0)
        if command -v ccache >/dev/null; then defaults+=(-DCMAKE_CXX_COMPILER_LAUNCHER=ccache); fi
    fi
    cmake -S "$root" -B "$build" --log-level=WARNING "${defaults[@]}" "$@"
}

# compile TARGET...
compile() { cmake --build "$build" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" --target "$@"; }
