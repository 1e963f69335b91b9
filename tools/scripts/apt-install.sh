#!/bin/sh
# Installs those of the named Debian packages that are missing, and says so first.
set -eu
if ! command -v apt-get >/dev/null; then
	echo "This needs Debian or Ubuntu. Install the equals of these by hand: $*" >&2
	exit 1
fi
missing=
for package; do
	dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing="$missing $package"
done
[ -n "$missing" ] || exit 0
echo "Installing with apt-get:$missing" >&2
sudo=
[ "$(id -u)" = 0 ] || sudo=sudo
$sudo apt-get -qq update
# shellcheck disable=SC2086 # One word for each package.
$sudo env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=600 install --yes --no-install-recommends $missing >/dev/null
