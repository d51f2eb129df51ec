# What `run` and `lint` share: the tools in .venv, and the running of steps.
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
