#!/usr/bin/env bash
# shellcheck disable=SC2016 # for apt, and for the inner shell
# debian.sh FOLDER PACKAGE: in a fresh Debian root there, an ordinary user tries the package, and
# then the README's two commands on a clone of the last commit. So a missing dependency shows.
set -euo pipefail

.ci/install-packages debootstrap
root=$(realpath -m "$1") package=$2
suite=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
mirror=$(apt-get indextargets --format '$(REPO_URI)' "Release: $suite" | sed -n 1p)

inside() {
    unshare --mount bash -c 'mount -t proc proc "$0/proc" && mount --rbind /dev "$0/dev" && exec chroot "$0" "$@"' \
        "$root" env DEBIAN_FRONTEND=noninteractive "$@"
}

as_user() {
    inside su --login user --command "set -ex -o pipefail; $1"
}

rm -rf --one-file-system "$root"
debootstrap --variant=minbase "$suite" "$root" "$mirror" >/dev/null
cp /etc/apt/apt.conf.d/*prox* "$root/etc/apt/apt.conf.d" 2>/dev/null || true
cp -R /etc/apt/sources.list* "$root/etc/apt" # clang 22 comes with the security updates
cp /etc/hosts "$root/etc"
echo force-unsafe-io >"$root/etc/dpkg/dpkg.cfg.d/unsafe"
inside useradd --create-home --shell /bin/bash user

cp "$package" "$root/sempipe.deb"
inside apt-get -qq update
inside apt-get -qq install -y --no-install-recommends /sempipe.deb >/dev/null
as_user 'sempipe run demo "TRAIN_FLAGS=--epochs 3"
    echo "list the purple plants" | sempipe decode --text --model out/demo/transfer.model | grep -F "("
    sempipe report --format png --x method out/demo/scores.stream >plot.png'
inside apt-get -qq purge -y --autoremove sempipe >/dev/null

git clone --quiet --bare . "$root/sempipe.git"
inside chown -R user /sempipe.git
inside apt-get -qq install -y --no-install-recommends git make sudo clang-22 >/dev/null
echo 'user ALL=(ALL) NOPASSWD: ALL' >"$root/etc/sudoers.d/user"
as_user "git clone --quiet file:///sempipe.git; cd sempipe; export CC=clang-22
    $(sed -n 's/^    \(make setup.*\)/\1/p' README.md)
    make install PREFIX=~/.local; cd /tmp; ~/.local/bin/sempipe run demo 'TRAIN_FLAGS=--epochs 1'"
echo "debian: the package, the README's commands and an installation from a clone all work"
