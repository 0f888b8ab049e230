#!/bin/sh
# Runs a test binary with an empty environment, a temporary home folder and no network but
# loopback, so that a real host can reach neither its vendor nor the user's own settings.
set -eu
home=$(mktemp -d)
trap 'rm -rf "$home"' EXIT
[ "$(id -u)" = 0 ] && as_root= || as_root=--map-root-user
# shellcheck disable=SC2016 # The inner shell expands these.
unshare ${as_root:+"$as_root"} --net --pid --fork --kill-child --mount-proc \
	sh -c 'PATH=$PATH:/usr/sbin:/sbin ip link set lo up && exec "$@"' sh \
	env -i HOME="$home" PATH="$(dirname "$(command -v node)"):/usr/bin:/bin" "$@"
