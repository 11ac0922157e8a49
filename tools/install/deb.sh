#!/usr/bin/env bash
# deb.sh TREE VERSION FOLDER: makes a Debian package in FOLDER from a tree installed under /usr.
set -euo pipefail

tree=$(realpath "$1") version=$2 folder=$3
strip --strip-unneeded "$tree"/usr/libexec/sempipe/* "$tree"/usr/lib/libsempipe.so.0
gzip -9n "$tree"/usr/share/man/man1/*
cp "$tree"/usr/share/doc/sempipe/{LICENSE,copyright}

# dpkg-shlibdeps runs only in what looks like a source package.
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/debian" "$tree/DEBIAN"
touch "$work/debian/control"
libraries=$(cd "$work" && dpkg-shlibdeps -O "$tree"/usr/libexec/sempipe/* "$tree"/usr/lib/libsempipe.so.0)

cat >"$tree/DEBIAN/control" <<END
Package: sempipe
Version: $version
Architecture: $(dpkg --print-architecture)
Maintainer: ${MAINTAINER:-The sempipe project}
Section: science
Priority: optional
Installed-Size: $(du -sk "$tree/usr" | cut -f 1)
Depends: ${libraries#*=}, make (>= 4.3), curl, ca-certificates, jq, gnuplot-nox | gnuplot-x11 | gnuplot-qt
Description: Unix filters that train neural semantic parsers
 A question goes in, and a logical form or SQL comes out. The tools are made
 for domains with a few hundred examples and no GPU.
END
echo 'activate-noawait ldconfig' >"$tree/DEBIAN/triggers"
dpkg-deb --root-owner-group --build "$tree" "$folder"
