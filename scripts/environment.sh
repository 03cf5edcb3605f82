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

# Succeeds if apt-get is here, may be used without a password, and installs the packages.
apt_install() {
    local sudo=
    [ "$(id -u)" = 0 ] || sudo="sudo -n"
    command -v apt-get >/dev/null && $sudo true 2>/dev/null || return 1
    echo "Installing $* with apt-get." >&2
    { $sudo apt-get update -qq && $sudo apt-get install --yes -qq "$@"; } >&2
}

make_venv() {
    echo "Making a virtual environment in $root/.venv" >&2
    # Debian and Ubuntu ship part of Python's venv module separately.
    "$1" -c 'import ensurepip' 2>/dev/null || apt_install python3-venv ||
        fail "Python's venv module is incomplete. Run this, and try again:" \
            "    sudo apt-get install python3-venv"
    "$1" -m venv --clear "$root/.venv"
}

is_installed() {
    [ -x "$python" ] && cmp -s "$root/$1" "$root/.venv/installed-$1"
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
