#!/bin/sh
# Runs a tool or a pipeline of the installation that this file is part of.
set -eu

self=$(readlink -f "$0")
prefix=${self%/*/*}
tools=$prefix/libexec/sempipe
pipelines=$prefix/share/sempipe/pipelines

list_pipelines() {
    for file in "$pipelines"/*.mk; do
        [ "$file" = "$pipelines/common.mk" ] || basename "$file" .mk
    done
}

usage() {
    cat <<END
Usage: sempipe TOOL [OPTION...]            run a tool; each has --help
       sempipe run PIPELINE [ARGUMENT...]  run a pipeline, or your own FILE.mk, in this folder;
                                           the arguments go to make, and \`help\` lists them
       sempipe path                        print the tools' folder, to put on PATH

Tools:
END
    for tool in "$tools"/*; do
        "$tool" --help | sed -n '1s/^/  /p'
    done
    printf '\nPipelines:\n'
    list_pipelines | xargs | fold -s -w 78 | sed 's/^/  /'
}

refuse() {
    printf "sempipe: %s\nTry 'sempipe --help'.\n" "$1" >&2
    exit 2
}

[ $# -gt 0 ] || refuse "name a tool"
name=$1
shift
case $name in
-h | --help | help) usage ;;
--version) "$tools/ingest" --version | sed 's/^ingest (sempipe)/sempipe/' ;;
path) printf '%s\n' "$tools" ;;
run)
    case ${1:-} in
    -h | --help | help) exec "$0" --help ;;
    '' | -*) refuse "name a pipeline first: $(list_pipelines | xargs)" ;;
    *.mk) file=$1 ;;
    *) file=$pipelines/$1.mk ;;
    esac
    [ -f "$file" ] || refuse "there is no pipeline '$1'"
    shift
    exec make -I "$pipelines" -f "$file" "$@"
    ;;
*/* | .* | '') refuse "there is no tool '$name'" ;;
*)
    [ -x "$tools/$name" ] || refuse "there is no tool '$name'"
    exec "$tools/$name" "$@"
    ;;
esac
