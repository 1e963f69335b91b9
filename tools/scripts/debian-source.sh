#!/bin/sh
# Unpacks a Debian source package into the developer cache, once, and prints its folder.
# It keeps package lists of its own, so it needs no root and changes no system file.
set -eu
name=$1
cache=${XDG_CACHE_HOME:-$HOME/.cache}/loopls-dev/debian
if [ ! -d "$cache/$name" ]; then
	mkdir -p "$cache/apt/lists/partial"
	# shellcheck disable=SC2016 # These are apt's variables.
	apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Created-By: Packages' 'Component: main' |
		grep -i debian | sort -u >"$cache/apt/sources.list"
	set -- -qq -o Dir::Etc::SourceList="$cache/apt/sources.list" -o Dir::Etc::SourceParts=- \
		-o Dir::State::Lists="$cache/apt/lists" -o Dir::Cache="$cache/apt" -o APT::Sandbox::User="$(id -un)"
	apt-get "$@" update >&2
	work=$(mktemp -d "$cache/unpack.XXXXXX")
	trap 'rm -rf "$work"' EXIT
	(cd "$work" && apt-get "$@" source --only-source "$name" >&2)
	mv "$work"/*/ "$cache/$name"
fi
echo "$cache/$name"
