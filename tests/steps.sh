# What the scripts here share: their tools, and the running of steps.
set -euo pipefail
cd "$(dirname "$0")/.."
[ -x .venv/bin/python ] || "${PYTHON:-python3}" -m venv .venv
export VIRTUAL_ENV="$PWD/.venv" PATH="$PWD/.venv/bin:$PATH" CARGO_TARGET_DIR="$PWD/target"
# Incremental state and debug information only slow a build that starts from nothing.
export CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_DEBUG=0
# As maturin sets it, so that the Python module does not link libpython.
export PYO3_BUILD_EXTENSION_MODULE=1
unset CARGO_BUILD_TARGET
mkdir -p build

step() {
    printf '\n== %s (at %d s)\n' "$1" "$SECONDS"
    "$1"
    printf '== %s passed (at %d s)\n' "$1" "$SECONDS"
}

# Runs two steps at once, as many use only one core. The second's output is shown afterwards.
in_parallel() {
    local job status=0
    set -m  # A process group of its own, so that all of it can be stopped.
    step "$2" </dev/null >"build/$2.log" 2>&1 &
    job=$!
    set +m
    trap "kill -- -$job 2>/dev/null || true" EXIT
    step "$1"
    wait "$job" || status=$?
    trap - EXIT
    cat "build/$2.log"
    return "$status"
}

tools() { python -m pip install --quiet --no-compile --requirement tests/requirements.txt; }

# Prints a runner for cargo that ends a test program after some seconds. By then, Rust's harness has
# named each test that has run for a minute.
time_limit() { echo "timeout --foreground --verbose $1"; }

# Puts the oldest Rust promised on the path, with its library for a target. conda-forge has both.
oldest_rust() {
    local version prefix verb=create
    version=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
    prefix=$PWD/build/rust-$version
    [ -d "$prefix" ] && verb=install
    [ -d "$prefix/lib/rustlib/$1" ] ||
        micromamba $verb --quiet --yes --prefix "$prefix" --channel conda-forge "rust=$version" "rust-std-$1=$version"
    export PATH=$prefix/bin:$PATH
    rustc --version | grep -F "rustc $version."
}
