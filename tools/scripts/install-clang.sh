#!/bin/sh
# Installs clang and LLVM's tools with the system's package manager, unless loopls finds a clang.
set -eu
# `doctor` is content with GCC alone, but flags that name no compiler need clang.
if bin/loopls check examples/feedback.c >/dev/null 2>&1; then
	exit 0
fi
sudo=
[ "$(id -u)" = 0 ] || sudo=sudo
echo "No usable clang was found, so it will be installed with the system's package manager." >&2
if command -v apt-get >/dev/null; then
	$sudo apt-get -qq update
	version=$(apt-cache pkgnames clang- | sed -n 's/^clang-\([0-9][0-9]\)$/\1/p' | sort -n | tail -n 1)
	tools/scripts/apt-install.sh "clang-$version" "llvm-$version" libnewlib-dev
elif command -v dnf >/dev/null; then
	$sudo dnf install --assumeyes clang llvm
elif command -v pacman >/dev/null; then
	$sudo pacman --sync --needed --noconfirm clang llvm
elif command -v brew >/dev/null; then
	brew install llvm
else
	echo "No known package manager is here. Install clang 15 or later and put it on PATH." >&2
	exit 1
fi
