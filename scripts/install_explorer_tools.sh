#!/usr/bin/env bash
# Unpacks what only some of the explorer's points need into .tools/PART, for the parts asic and
# soft_core. The explorer runs this when it first needs one. It takes no root.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "$0")/setup.sh"

# unpack FOLDER PACKAGE...: without what they depend on, which for the cells is a whole ASIC flow.
unpack() {
  has_command apt-get || fail "this needs apt, for the packages ${*:2}"
  rm -rf "$1"
  new_apt_state "$1/apt" "$(dpkg --print-architecture)" || fail "apt could not look for ${*:2}"
  (cd "$apt_state" && privately apt-get -qq download "${@:2}") || fail "apt could not fetch ${*:2}"
  local package
  for package in "$apt_state"/*.deb; do
    dpkg-deb -x "$package" "$1"
  done
  rm -rf "$apt_state"
}

install_asic() {
  say "installing OpenSTA and the OSU standard cells into .tools/asic"
  unpack "$tools/asic" opensta libtcl8.6 qflow-tech-osu018
}

install_soft_core() {
  say "installing PicoRV32 and its compiler into .tools/soft_core"
  unpack "$tools/soft_core" {gcc,binutils}-riscv64-unknown-elf
  .venv/bin/pip install --quiet --disable-pip-version-check --target "$tools/soft_core/python" \
    pythondata-cpu-picorv32==1.0.post218
}

mkdir -p "$tools"
exec 9>"$tools/explorer.lock"
flock 9
for part; do
  once "$tools/$part/.stamp" "install_$part" scripts/install_explorer_tools.sh
done
