#!/usr/bin/env bash
# The script of the GitHub action, with the runner's variables set to local files.
. "$SOURCE/tests/cli/harness.sh"

action=$SOURCE/packaging/action/run

set_up_runner() {
    local release=server/owner/hp2chart/releases/download/v1
    mkdir -p "$release" 'my logs' tools
    for machine in x86_64 aarch64; do
        printf '#!/bin/sh\necho %s >ran\nexec hp2chart "$@"\n' $machine >"$release/hp2chart-linux-$machine"
    done
    # The runner is a Linux one, whatever this system is.
    # shellcheck disable=SC2016
    printf '#!/bin/sh\n[ "$1" = -s ] && echo Linux || echo "${MACHINE:-x86_64}"\n' >tools/uname
    command -v sha256sum >/dev/null || printf '#!/bin/sh\nexec shasum -a 256 "$@"\n' >tools/sha256sum
    chmod +x tools/*
    PATH=$PWD/tools:$PATH
    (cd "$release" && sha256sum hp2chart* >SHA256SUMS)
    export GITHUB_ACTIONS=true GITHUB_SERVER_URL=file://$PWD/server ACTION_REPOSITORY=owner/hp2chart ACTION_REF=v1 \
        GITHUB_STEP_SUMMARY=summary GITHUB_OUTPUT=output INPUT_LOGS='my logs/*.zst'
    cp "$data/paced.eventlog.zst" 'my logs/sort.eventlog.zst'
}

test_it_records_a_history_and_fails_with_a_report() {
    set_up_runner
    export INPUT_HISTORY=new/h.jsonl INPUT_CLOCK=allocation INPUT_MAX_INCREASE=5%
    GITHUB_SHA=one exits 1 "$action" >annotations
    holds summary 'first build'
    GITHUB_SHA=one INPUT_ACCEPT=true exits 0 "$action"
    cp -f "$data/paced-larger.eventlog.zst" 'my logs/sort.eventlog.zst'
    INPUT_RECORD=false exits 3 "$action" >annotations
    holds annotations '^::error title=Memory of sort'
    holds summary 'sort .*FAILED'
    holds output '^report=heap-report$'
    ls heap-report/{overview.{xml,html},history.svg,runs/sort.{svg,html}} >/dev/null
    INPUT_RECORD=false INPUT_ACCEPT=true exits 0 "$action"
    same "$(jq -r .label new/h.jsonl | uniq)" one
    INPUT_HISTORY=lost.jsonl INPUT_RECORD=false exits 1 "$action" >annotations
}

test_it_gets_the_binary_of_the_runners_architecture() {
    set_up_runner
    for machine in x86_64 aarch64; do
        MACHINE=$machine exits 0 "$action" >/dev/null
        same "$(cat ran)" $machine
    done
    MACHINE=riscv64 exits 1 "$action"
    holds err 'on riscv64, build it'
}

test_a_wrong_checksum_stops_it() {
    set_up_runner
    INPUT_SHA256=0000 exits 1 "$action"
    holds err 'checksum .* is wrong'
    [ ! -e heap-report ]
}

test_inputs_are_never_run() {
    set_up_runner
    # shellcheck disable=SC2016
    local text='$(touch made); `touch made`'
    INPUT_HISTORY=h.jsonl INPUT_LABEL=$text exits 0 "$action"
    same "$(jq -r .label h.jsonl)" "$text"
    INPUT_LOGS=$text exits 1 "$action" >/dev/null
    [ ! -e made ]
    lacks "$SOURCE/packaging/action/action.yml" 'run:.*\$\{\{'
}

run_tests
