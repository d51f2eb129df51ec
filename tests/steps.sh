# What the scripts here share: their tools, and the running of steps.
set -euo pipefail
cd "$(dirname "$0")/.."
[ -x .venv/bin/python ] || "${PYTHON:-python3}" -m venv .venv
export VIRTUAL_ENV="$PWD/.venv" PATH="$PWD/.venv/bin:$PATH" CARGO_TARGET_DIR="$PWD/target"
mkdir -p build

step() {
    printf '\n== %s (at %d s)\n' "$1" "$SECONDS"
    "$1"
    printf '== %s passed (at %d s)\n' "$1" "$SECONDS"
}

# Runs two steps at once, as many use only one core. The second's output is shown afterwards.
together() {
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

tools() { python -m pip install --quiet --requirement tests/requirements.txt; }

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
