#!/bin/sh
# Usage: with-conda.sh PACKAGE... -- COMMAND...
# Runs a command with conda-forge's packages first on PATH, installing each once, in a folder of its own.
# Without micromamba the command is skipped, loudly; in CI that is a failure.
set -eu
while [ "$1" != -- ]; do
	prefix=${XDG_CACHE_HOME:-$HOME/.cache}/loopls-dev/$(echo "$1" | tr '=' -)
	if [ ! -e "$prefix/.installed" ]; then
		if ! command -v micromamba >/dev/null; then
			printf '\n!!! SKIPPED: %s\n!!! It needs %s from conda-forge. Put micromamba on PATH to run it.\n\n' "$*" "$1" >&2
			[ -z "${CI:-}" ]
			exit
		fi
		echo "Installing $1 from conda-forge into $prefix" >&2
		rm -rf "$prefix"
		micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "$1" >&2
		touch "$prefix/.installed"
	fi
	PATH=$prefix/bin:$PATH
	shift
done
shift
exec "$@"
