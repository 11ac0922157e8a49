#!/usr/bin/env bash
# manual.sh TOOL...: prints the page sempipe(1), which lists the tools.
set -euo pipefail

cat <<'END'
.TH SEMPIPE 1
.SH NAME
sempipe \- train and run neural semantic parsers
.SH SYNOPSIS
.B sempipe
.IR TOOL " [" OPTION ...]
.br
.B sempipe run
.IR PIPELINE " [" ARGUMENT ...]
.br
.B sempipe path
.SH DESCRIPTION
The tools are filters that pass streams of MessagePack records to one another.
.B sempipe path
prints their folder, for those who want the bare names on PATH.
.PP
.B sempipe run
runs a pipeline, or your own
.IR FILE .mk,
and writes under
.I out
in the present folder.
The arguments go to make, and
.B help
lists a pipeline's targets and variables.
Downloads are kept in
.IR ~/.cache/sempipe .
.PP
The manual is in
.I share/doc/sempipe
under the installation's prefix.
.SH TOOLS
END
for tool in "$@"; do
    "$tool" --help | sed -n '1s/^\([^:]*\): /.TP\n.BR sempipe-\1 (1)\n/p'
done
