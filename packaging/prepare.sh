# Sourced with $root set to the checkout. `prepare [EXTRA]` makes $python ready to use.
# A stamp remembers what was installed, and where, so that later runs start no Python for this.

python=$root/.venv/bin/python

prepare() {
    stamp=$root/.venv/prepared-${1:-run}
    wanted=$root$(cat "$root/pyproject.toml" "$root/packaging/constraints.txt")
    if [ -x "$python" ] && [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ]; then
        return
    fi
    version=$(cat "$root/.python-version")
    for candidate in "python$version" python3 python; do
        # From the checkout, where pyenv finds .python-version.
        if (cd "$root" && "$candidate" --version) 2>/dev/null | grep -qF "Python $version."; then
            (cd "$root" && "$candidate" packaging/prepare.py "$@") </dev/null >&2
            printf %s "$wanted" >"$stamp"
            return
        fi
    done
    echo "Arbormark needs Python $version, and there is none on the PATH. docs/install.md says how to get it." >&2
    exit 1
}
