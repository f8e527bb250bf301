#!/usr/bin/env bash
# The shape of the source: which part may include which.
. "$SOURCE/tests/cli/harness.sh"

in_code() { find . -name '*.[ch]' -exec grep "$@" {} +; }

# A line "MODULE INCLUDED" for each include of the project's own. A module is a .c with its .h.
includes() {
    (cd "$SOURCE/src" && in_code '^#include "' | sed 's|^\./\(.*\)\.[ch]:#include "\(.*\)\.h".*|\1 \2|')
}

test_includes_point_one_way() {
    local layer allowed
    includes >all
    while read -r layer allowed; do
        sed -n "s|^$layer/.* ||p" all >used
        [ -s used ] || die "$layer includes nothing"
        same "$layer: $(grep -vE "^($layer|$allowed)/" used || true)" "$layer: "
    done <<'LAYERS'
base base
input base
process base
heap base|profile
profile base
formats base|input|profile
analysis base|profile
analysis/leak analysis/leak
analysis/query base|profile|analysis/leak
analysis/bands base|profile|analysis/(leak|query)
analysis/advice base|profile|analysis/(leak|query)
analysis/compare base|profile|analysis/(leak|query)
analysis/stored base|profile|analysis/(leak|query|compare)
analysis/history base|profile|analysis/(leak|query|compare|stored)
analysis/words base|profile|analysis/(leak|query|compare|advice)
analysis/diagnosis base|profile|analysis/(leak|query|bands|advice|words)
analysis/gates base|profile|analysis/(leak|query|compare|history|words)
chart base|profile|analysis
chart/scene base
chart/model base|profile|analysis|chart/scene
chart/plot base|chart/(scene|model)
chart/legend base|profile|chart/(scene|model|plot)
kinds base|profile|analysis|chart
output base|profile|analysis|chart|kinds
run base|input|process|heap|profile|formats|analysis|chart|kinds|output
cli base|analysis|kinds|output|run
manual cli
LAYERS
    same "$(grep -E '^run/(inputs/.* run/(files|passes)|files/.* run/passes)/' all || true)" ''
    same "$(cd "$SOURCE/src" && echo */)" 'analysis/ base/ chart/ cli/ completions/ formats/ heap/ input/ kinds/ manual/ output/ process/ profile/ run/'
}

test_no_module_or_subfolder_includes_itself_by_way_of_others() {
    includes | tsort >order 2>cycles || true
    same "$(cat cycles)" ''
    holds order '^base/text$'
    includes | sed -n 's|^\([a-z]*/[a-z]*\)/[a-z_]* \([a-z]*/[a-z]*\)/[a-z_]*$|\1 \2|p' | tsort >order 2>cycles || true
    same "$(cat cycles)" ''
    holds order '^analysis/query$'
}

test_only_output_draws_and_only_cli_prints_or_exits() {
    cd "$SOURCE/src"
    same "$(in_code -lE '#include <(cairo|pango)' | cut -d/ -f2 | sort -u)" output
    same "$(in_code -lE '[^[:alnum:]_]((stderr|stdout)[,)]|_?exit\()' | cut -d/ -f2 | sort -u | xargs)" 'cli manual'
}

# A kind's folder and its descriptor are named only in the list, and by a pipeline of its own.
test_no_code_asks_which_kind_it_has() {
    cd "$SOURCE/src"
    for folder in kinds/*/; do
        local name
        name=$(basename "$folder" | tr '[:lower:]' '[:upper:]')
        same "$(in_code -lE "${name}_CHART|#include \"$folder" | grep -vE "^./($folder|run/${folder#kinds/})")" ./kinds/list.c
    done
    same "$(in_code -E 'CHART_KINDS(\[[0-9]| \+)|[!=]= [A-Z_]+_KIND\b' || true)" ''
}

# macOS has BSD's tools, and bash 3.2.
test_scripts_need_no_gnu_tools() {
    local gnu='sed -i|stat -c|date [^|]*%N|readlink -f|head -[cn] -|grep -[a-zA-Z]*P|wc -L|xargs -r|truncate -|timeout [-0-9]'
    gnu+='|nproc|/proc/|mapfile|declare -A|^#!/bin/bash'
    cd "$SOURCE"
    find tests examples packaging/action src/completions -name node_modules -prune -o -type f ! -name structure.sh \
        -exec grep -lE '^#!|^# shellcheck|^complete ' {} + >"$OLDPWD/scripts"
    holds "$OLDPWD/scripts" harness.sh
    same "$(xargs grep -nE "$gnu" <"$OLDPWD/scripts" || true)" ''
}

run_tests
