# What `run` and `release` share. They work on a copy, and leave the checkout as it is.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
unset PYTHONPATH

finish() {
    for job in $(jobs -p); do kill -- "-$job" 2>/dev/null || true; done
    cat "$work/background.log" 2>/dev/null || true
    rm -rf "$work"
}
trap finish EXIT

step() { printf '\n== %s (at %d s)\n' "$*" "$SECONDS"; }

# Gives the other core a job. As a process group it hears Ctrl-C tests, and can be ended whole.
start_background() {
    set -m
    "$@" </dev/null >"$work/background.log" 2>&1 &
    background=$!
    set +m
}

await_background() {
    wait "$background"
    cat "$work/background.log"
    rm "$work/background.log"
}

need_packages() {
    if ! dpkg -s "$@" >/dev/null 2>&1; then
        apt-get update -qq
        DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@" >/dev/null
    fi
}

new_venv() {
    "${2:-python3}" -m venv "$1"
    "$1/bin/pip" install -q --upgrade pip
}

# Leaves the last commit in $work/clone, its sdist in $work/dist, and a venv in $work/tools.
make_sdist() {
    step "The sdist"
    git clone -q "$checkout" "$work/clone"
    new_venv "$work/tools"
    "$work/tools/bin/pip" install -q build 'setuptools>=77'
    "$work/tools/bin/python" -m build -q --sdist --no-isolation --skip-dependency-check \
        -o "$work/dist" "$work/clone"
    command -v cc >/dev/null || need_packages build-essential
}

enter_sdist() {
    mkdir "$work/$1"
    cd "$work/$1"
    tar -xzf "$work"/dist/*.tar.gz --strip-components=1
}

# Runs the line of the README that installs, and ends with this word.
readme_command() {
    line=$(grep -m 1 "pip install.*$1\$" README.md)
    bash -ec "$line"
}

# A venv's build must be the one expected, and the tag of its wheel must agree.
expect_compiled() {
    "$1/bin/python" - <<PYTHON
import importlib.metadata, combgames
assert combgames.COMPILED is $2, "COMPILED is not $2"
wheel = importlib.metadata.distribution("combgames").read_text("WHEEL")
assert ("Tag: py3-none-any" in wheel) is not $2, wheel
PYTHON
}
