#!/bin/sh
# Installs Harmonium from the folder of this script, which has bin and share.
#
#   ./install.sh [PREFIX]     the default is ~/.local, or /usr/local for root
#
# DESTDIR, if set, is put before every path that is written.
set -eu
here=$(dirname "$0")
if [ "$(id -u)" -eq 0 ]; then prefix=${1:-/usr/local}; else prefix=${1:-$HOME/.local}; fi
case $prefix in /*) ;; *) prefix=$PWD/$prefix ;; esac
to=${DESTDIR:-}$prefix

umask 022
mkdir -p "$to/bin" "$to/share"
install -m 755 "$here"/bin/* "$to/bin/"
cp -R "$here/share/." "$to/share/"
# The menu may not have the prefix on its search path.
entry=applications/org.harmonium.Harmonium.desktop
{
	grep -v '^Exec=' "$here/share/$entry"
	printf 'Exec="%s/bin/harmonium" %%F\n' "$prefix"
} >"$to/share/$entry"

if [ -z "${DESTDIR:-}" ]; then
	# A desktop that lacks these tools has no database to update.
	update-mime-database "$to/share/mime" 2>/dev/null || true
	update-desktop-database "$to/share/applications" 2>/dev/null || true
	echo "Harmonium is installed in $prefix."
fi
