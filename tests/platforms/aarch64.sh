#!/usr/bin/env bash
# aarch64.sh FOLDER: cross-builds there, against Debian's arm64 libraries unpacked beside it, and
# runs the unit tests and a stored model under qemu.
set -euo pipefail

.ci/install-packages clang-22 binutils-aarch64-linux-gnu qemu-user
build=$1 root=$(realpath -m "$1/root") state=$(realpath -m "$1/apt")
if [[ ! -d $root ]]; then
    mkdir -p "$state"/{lists,archives}/partial
    : >"$state/status"
    apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o APT::Sandbox::User="$(id -un)"
        -o Dir::State="$state" -o Dir::State::status="$state/status" -o Dir::Cache="$state" -o Debug::NoLocking=1)
    "${apt[@]}" update
    "${apt[@]}" install -y --download-only --no-install-recommends libc6-dev libgcc-12-dev libopenblas-dev libmsgpack-dev libpcre2-dev \
        libjansson-dev libcsv-dev libutf8proc-dev libxxhash-dev uthash-dev libstemmer-dev libsqlite3-dev libcmocka-dev
    for package in "$state"/archives/*.deb; do
        dpkg-deb -x "$package" "$root.part"
    done
    mv "$root.part" "$root"
fi

libraries=$root/usr/lib/aarch64-linux-gnu
search=$libraries:$libraries/openblas-pthread:$root/lib/aarch64-linux-gnu
emulator=(qemu-aarch64 -L "$root" -E "LD_LIBRARY_PATH=$search")
export PKG_CONFIG_SYSROOT_DIR=$root PKG_CONFIG_LIBDIR=$libraries/pkgconfig:$libraries/openblas-pthread/pkgconfig
make all unit BUILD="$build" CC="clang-22 --target=aarch64-linux-gnu --sysroot=$root" AR=aarch64-linux-gnu-ar WERROR=-Werror \
    LDFLAGS="-L$libraries -Wl,-rpath-link,$search" EMULATOR="${emulator[*]}"

run() {
    "${emulator[@]}" "$build/bin/$1" "${@:2}"
}
stored=tests/fixtures/version1/adapt
diff <(run dump --format tsv "$stored.stream") <(run decode --model "$stored.model" "$stored.stream" | run dump --format tsv)
echo "aarch64: the unit tests pass, and a stored model gives the same predictions"
