# Sourced by the other scripts, to keep the virtual environment in step with the pinned
# requirements. They set $root, the clone's folder. Written for bash 3.2, which macOS has.

python="${root:?}/.venv/bin/python"

fail() {
    printf '%s\n' "$@" >&2
    exit 1
}

find_python() {
    local name
    for name in python3 python3.14 python3.13 python3.12 python3.11 python; do
        if "$name" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$name"
            return
        fi
    done
    fail "Piles needs Python 3.11 or later. Install it, and try again."
}

# Succeeds if apt-get is here and installs the packages. sudo asks for a password only at a terminal.
apt_install() {
    local sudo=
    command -v apt-get >/dev/null || return 1
    if [ "$(id -u)" != 0 ]; then
        sudo=sudo
        command -v sudo >/dev/null && { [ -t 0 ] || sudo -n true 2>/dev/null; } || return 1
    fi
    echo "Installing $* with apt-get." >&2
    $sudo true || return 1
    $sudo apt-get update -qq >&2 || true # A source that is away may not be the one that matters.
    $sudo env DEBIAN_FRONTEND=noninteractive \
        apt-get install --yes -qq --no-install-recommends "$@" >&2
}

make_venv() {
    local package
    echo "Making a virtual environment in $root/.venv" >&2
    # Debian and Ubuntu ship part of each Python's venv module separately.
    package=$("$1" -c 'import sys; print("python%d.%d-venv" % sys.version_info[:2])')
    "$1" -c 'import ensurepip' 2>/dev/null || apt_install "$package" ||
        fail "Python's venv module is incomplete. Run this, and try again:" \
            "    sudo apt-get install $package" \
            "Without root, put a Python from micromamba, pyenv or uv first on your PATH."
    "$1" -m venv --clear "$root/.venv"
}

# The import fails once an upgrade of the system has replaced the environment's Python.
is_installed() {
    cmp -s "$root/$1" "$root/.venv/installed-$1" && "$python" -c 'import django' 2>/dev/null
}

# install_requirements FILE...: does nothing if no file has changed since it was installed.
install_requirements() {
    local file system_python
    for file in "$@"; do
        is_installed "$file" && continue
        system_python=$(find_python)
        {
            # Scripts that start together take turns.
            "$system_python" -c 'import fcntl; fcntl.flock(9, fcntl.LOCK_EX)'
            is_installed "$file" && continue
            "$python" -c 'import pip' 2>/dev/null || make_venv "$system_python"
            echo "Installing the packages in $file" >&2
            "$python" -m pip install --quiet --disable-pip-version-check -r "$root/$file" >&2
            cp "$root/$file" "$root/.venv/installed-$file"
        } 9<"$root/pyproject.toml"
    done
}

# conda_install NAME PACKAGE...: succeeds if micromamba or conda installs them in .venv/NAME.
conda_install() {
    local prefix="$root/.venv/$1" tool
    shift
    tool=$(command -v micromamba || command -v conda) || return 1
    echo "Installing $* with $tool." >&2
    rm -rf "$prefix" # What an interrupted attempt left.
    "$tool" create --yes --quiet --override-channels -c conda-forge -p "$prefix" "$@" >&2
}

has_node() {
    command -v npm >/dev/null &&
        node -e 'process.exit(parseInt(process.versions.node) < 18 ? 1 : 0)' 2>/dev/null
}

# Node, and the packages in package-lock.json. Only the checks need them.
install_node_packages() {
    export PATH="$root/.venv/node/bin:$PATH"
    has_node || conda_install node nodejs || { command -v brew >/dev/null && brew install node; } ||
        apt_install nodejs npm || true
    hash -r # Forgets any older Node.
    has_node || fail "The tests need Node 18 or later, with npm. Install it, and try again."
    cmp -s "$root/package-lock.json" "$root/node_modules/.installed" && return
    echo "Installing the packages in package-lock.json" >&2
    (cd "$root" && npm ci --include=dev --no-audit --no-fund >&2)
    cp "$root/package-lock.json" "$root/node_modules/.installed"
}
