# shellcheck shell=bash
# What the set-up scripts need of apt.

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

apt_install() {
    as_root apt-get -qq update
    as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq install --no-install-recommends "$@"
}

# Prints the address from which apt takes the release $1, or nothing if it has no such source.
mirror_of() {
    # shellcheck disable=SC2016 # apt expands the variable
    apt-get indextargets --no-release-info --format '$(REPO_URI)' "Release: $1" 'Component: main' | sed -n 1p
}
