#!/usr/bin/env bash
# avx512.sh BUILD: runs the kernels' tests, stored models and a short training on an emulated
# processor with AVX-512. qemu has none, so this boots Debian's Linux in Bochs.
set -euo pipefail

.ci/install-packages bochs bochs-term bochsbios vgabios isolinux syslinux-common xorriso busybox-static cpio jq
build=$(realpath "$1") work=$(realpath -m "$1/avx512") stored=$PWD/tests/fixtures/version1
mkdir -p "$work/disc"
cd "$work"
if [[ ! -f disc/linux ]]; then
    apt-get download "$(apt-cache depends linux-image-cloud-amd64 | awk '/Depends/ { print $2 }')"
    dpkg-deb --fsys-tarfile linux-image-*.deb | tar -xO --wildcards './boot/vmlinuz-*' >linux
    mv linux disc/
fi

rm -rf root serial
mkdir -p root/{bin,lib}
cp /bin/busybox "$build"/unit/kernels "$build"/bin/{decode,dump,pick,train} root/bin/
ldd root/bin/{kernels,decode,dump,pick,train} | awk '$2 == "=>" { print $3 }' | sort -u | xargs cp -L -t root/lib
cp -L --parents /lib64/ld-linux-x86-64.so.2 root
cp "$stored"/{adapt,kennardi}.* root/
cat >root/learn <<'END'
pick --kind example --set split=train adapt.stream >examples
for preset in adapt kennardi; do
    train --quiet --preset $preset --ensemble 1 --hidden 64 --embedding 48 --min-count 1 --dropout 0.25 --rate 0.003 \
        --batch 6 --epochs 10 --save model examples >trained
    decode --model model --split train --beam 1 --attention examples | dump --format jsonl
done
END
(cd root && PATH=$build/bin:$PATH sh -e learn) >native
cat >root/check <<'END'
set -eo pipefail
export SEMPIPE_KERNELS=avx512
export OPENBLAS_CORETYPE=Haswell # Bochs 2.7 refuses a valid gather in its kernels for AVX-512
kernels
for name in adapt kennardi; do
    dump --format tsv $name.stream >expected
    decode --model $name.model $name.stream | dump --format tsv | busybox cmp - expected
done
. /learn
echo passed
END
printf '%s\n' '#!/bin/busybox sh' 'busybox sh /check' 'busybox sleep 10' 'busybox poweroff -f' >root/init
chmod +x root/init
(cd root && find . | cpio --quiet -o -H newc) >disc/files

cp /usr/lib/ISOLINUX/isolinux.bin /usr/lib/syslinux/modules/bios/ldlinux.c32 disc/
# Bochs misstates the size of the compacted register state, and Linux would then turn AVX off.
echo 'default /linux initrd=/files console=ttyS0 quiet mitigations=off clearcpuid=xsavec,xsaves cryptomgr.notests' >disc/isolinux.cfg
xorriso -as mkisofs -quiet -o disc.iso -b isolinux.bin -no-emul-boot -boot-load-size 4 -boot-info-table disc 2>/dev/null
cat >bochsrc <<'END'
cpu: model=corei7_skylake_x, ips=100000000
memory: guest=1024, host=1024
ata0-master: type=cdrom, path=disc.iso, status=inserted
boot: cdrom
com1: enabled=1, mode=file, dev=serial
display_library: term
sound: driver=dummy
log: log
END
echo continue >commands
TERM=dumb timeout 1800 bochs -q -f bochsrc -rc commands </dev/null >screen 2>&1 || true # it fails at power-off too
grep -v '^{' serial
grep -q ^passed serial
weights='[.[] | .attention.weights // [] | flatten[]]'
jq -ne --argjson ours "$(grep '^{' serial | jq -cs "$weights")" --argjson theirs "$(jq -cs "$weights" native)" \
    '[$ours, $theirs] | transpose | map(.[0] - .[1] | fabs) | length > 0 and max < 0.01'
echo "AVX-512: the kernels' tests pass, stored models give the same predictions, and training agrees with this processor's"
