#!/usr/bin/env bash
# slurm.sh BUILD: starts a Slurm of its own on loopback, and runs a pipeline through it.
set -euo pipefail

.ci/install-packages slurm-wlm munge
build=$(realpath "$1") work=$(mktemp -d)
chmod 755 "$work"
daemons=()
trap 'kill "${daemons[@]}"; wait; rm -rf "$work"' EXIT
export SLURM_CONF=$work/slurm.conf

cat >"$SLURM_CONF" <<END
ClusterName=test
SlurmctldHost=$(hostname -s)(127.0.0.1)
SlurmctldPort=16817
SlurmdPort=16818
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=root
AuthInfo=socket=$work/munge.socket
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
JobCompType=jobcomp/filetxt
JobCompLoc=$work/jobs
NodeName=node NodeHostname=$(hostname -s) NodeAddr=127.0.0.1 CPUs=4
PartitionName=all Nodes=node Default=YES
END

# await COMMAND...
await() {
    for _ in {1..300}; do
        "$@" && return
        sleep 0.2
    done
    tail "$work"/*.log
    echo "slurm: gave up waiting for: $*" >&2
    exit 1
}

is_idle() {
    [[ $(sinfo -h -o %t 2>/dev/null) == idle ]]
}

is_running() {
    [[ $(squeue -h -t running -n "$1") && -f $1.part ]]
}

has_left() {
    [[ -z $(squeue -h -n "$1") ]]
}

demo() {
    env -u MAKEFLAGS -u MAKELEVEL make -j200 -f pipelines/demo.mk BUILD="$build" \
        "TRAIN_FLAGS=--hidden 16 --embedding 16 --epochs 3" "$@"
}

mungekey --create --keyfile "$work/munge.key"
munged --foreground --force --key-file "$work/munge.key" --socket "$work/munge.socket" \
    --pid-file "$work/munge.pid" --seed-file "$work/munge.seed" &>"$work/munge.log" &
daemons+=($!)
await test -S "$work/munge.socket"
slurmctld -D &>"$work/slurmctld.log" &
daemons+=($!)
slurmd -D -N node &>"$work/slurmd.log" &
daemons+=($!)
await is_idle

# While the gate is there, the steps that read data wait, so that one can be cancelled.
stage="DATA_STAGE=while [ -d $work/gate ]; do sleep 0.1; done; cat"
demo RESULTS="$work/local" "$stage" >/dev/null
mkdir "$work/gate"
demo RESULTS="$work/cluster" RUNNER=slurm "$stage" >/dev/null &
first=$!
victim=$work/cluster/demo/source.model
await is_running "$victim"
scancel --name "$victim"
await has_left "$victim"
rmdir "$work/gate"
if wait "$first" || [[ -e $victim ]]; then
    echo "slurm: a cancelled job passed for a finished one" >&2
    exit 1
fi

demo RESULTS="$work/cluster" RUNNER=slurm "$stage" >/dev/null
diff -r --exclude '.*' "$work/local/demo" "$work/cluster/demo"
grep "Name=$victim " "$work/jobs" | grep -o 'JobState=[A-Z]*' | diff - <(printf 'JobState=%s\n' CANCELLED COMPLETED)
echo "slurm: $(wc -l <"$work/jobs") jobs gave the bytes of a local run, and the cancelled one was redone"
