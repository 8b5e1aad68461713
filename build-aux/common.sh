# shellcheck shell=bash
# What the scripts beside this file share: installing what is missing, and building.

set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
wanted=()

say() { printf '%s: %s\n' "${0##*/}" "$*" >&2; }
die() { say "$@"; exit 1; }
has() { command -v "$1" > /dev/null; }

# The want_ functions only collect Debian packages, so that install_wanted calls apt once.
want() {
  local package
  for package; do
    [[ " ${wanted[*]} " != *" $package "* ]] || continue
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2> /dev/null) == installed* ]] ||
      wanted+=("$package")
  done
}

want_core() {
  want gcc libc6-dev meson pkgconf gettext libglib2.0-dev libjson-glib-dev libsqlite3-dev
  want libsoup-3.0-dev libsecret-1-dev glib-networking
  has git || want git
}

want_desktop() {
  want libgtk-4-dev libadwaita-1-dev libvte-2.91-gtk4-dev libgtksourceview-5-dev
  want adwaita-icon-theme librsvg2-common fonts-cantarell
  want libgraphviz-dev
}

has_node() {
  has node && node -e 'process.exit(parseInt(process.versions.node) >= 18 ? 0 : 1)'
}

# Asked of PATH, not of dpkg: Debian's packages conflict with other builds of Node.js.
want_node() {
  has_node || ! has node || die "$(command -v node) is $(node --version); 18 or newer is needed"
  has node || want nodejs
}

want_npm() {
  want_node
  has npm || want npm ca-certificates
}

install_wanted() {
  ((${#wanted[@]} > 0)) || return 0
  if ! has apt-get; then
    say "there is no apt here; going on as if these Debian packages were installed: ${wanted[*]}"
    return
  fi

  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
  if ((EUID != 0)); then
    has sudo || die "sudo is missing; as root, run: apt-get install ${wanted[*]}"
    apt=(sudo "${apt[@]}")
  fi
  say "installing with apt: ${wanted[*]}"
  # One unreachable source must not stop us; the install fails if it matters.
  "${apt[@]}" update || say "apt could not update all its lists"
  quietly "${apt[@]}" install --yes --no-install-recommends "${wanted[@]}"
  wanted=()
}

# install_npm FOLDER [NPM OPTION…]: installs the lockfile's packages, and never rewrites it.
install_npm() {
  local folder=$1
  shift
  (cd "$folder" && npm ls "$@" > /dev/null 2>&1) && return
  say "installing with npm: the packages in $folder/package.json"
  (cd "$folder" && quietly npm install --no-save --no-audit --no-fund "$@")
}

# Runs a command, and shows its output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1) || {
    printf '%s\n' "$output" >&2
    return 1
  }
}

# configure FOLDER [MESON OPTION…]. Always anew: meson lists resources and tests as it configures.
configure() {
  local folder=$1
  shift
  [[ ! -f $folder/build.ninja ]] || set -- --reconfigure "$@"
  quietly meson setup "$@" "$folder" "$root"
}

# compile FOLDER [NINJA ARGUMENT…]
compile() {
  say "building in ${1#"$root"/}"
  if [[ -t 1 ]]; then ninja -C "$@"; else quietly ninja -C "$@"; fi
}
