#!/usr/bin/env bash
# With no option given, no secret is published, and no file or process of the user's is lost.
. "$SOURCE/tests/cli/harness.sh"

export STAND_IN_LOG=$ledger STAND_IN_HP=$data/hc.hp
unset GHCRTS

# A leak, in a program that was given a password.
secret_log() {
    echo 'JOB "shop --password=hunter2 +RTS -hc -i0.1 -RTS --user hunter2"'
    for time in $(seq 20); do printf 'BEGIN_SAMPLE %s\n(1)cache/main\t%s00000\nEND_SAMPLE %s\n' "$time"{,,}; done
}

test_arguments_in_a_log_reach_no_output() {
    secret_log >p.hp
    mkdir out
    exits 3 hp2chart p.hp --fail-on-leak --svg-text --out-dir out --format svg,pdf,html,json,txt,md,csv \
        --overview out/o.md --overview out/o.xml --overview out/o.json --overview out/o.html \
        --history out/h.jsonl --label one --annotate github >out/annotations
    mv err out
    hp2chart -q p.hp --chart diagnosis -o out/d.json -o out/d.html >out/d.txt
    { pdftotext out/p.pdf - && pdfinfo out/p.pdf; } >out/pdf.txt
    same "$(grep -rl hunter2 out || true)" ''
    same "$(jq -r .source.command out/p.json)" 'shop … +RTS -hc -i0.1 -RTS …'
    holds out/pdf.txt 'shop … \+RTS'
    hp2chart p.hp --show-arguments -o whole.json
    holds whole.json 'password=hunter2'
    hp2chart whole.json -o again.txt -o again.json
    lacks again.json hunter2
    lacks again.txt hunter2
}

test_arguments_of_a_run_are_not_announced() {
    exits 0 hp2chart --run --pace auto -o run.json -- stand-in echo hunter2 >said
    holds said hunter2
    lacks err hunter2
    exits 0 hp2chart --diagnose -- stand-in echo hunter2 >said
    lacks err hunter2
    lacks said hunter2
    exits 2 hp2chart --run stand-in --password=hunter2
    lacks err hunter2
}

test_two_runs_at_once_get_their_own_logs() {
    STAND_IN_LOG=$fixed hp2chart -q --run -o first.json -- stand-in wait &
    awaits test -s ready
    exits 0 hp2chart --run -o second.json -- stand-in
    kill -TERM $! && wait $!
    same "$(jq -c .totals first.json)" "$(ask .totals "$fixed")"
    same "$(jq -c .totals second.json)" "$(ask .totals "$ledger")"
    holds err 'another run is using stand-in.heap'
    cmp stand-in.heap/stand-in.eventlog "$fixed"
}

test_logs_that_we_did_not_write_are_never_deleted() {
    echo mine >stand-in.eventlog
    for _ in 1 2 3 4; do hp2chart -q --run --keep . -- stand-in; done
    same "$(grep -rlx mine . | wc -l)" 1
    [ "$(find . -name '*.eventlog' | wc -l)" -le 3 ]
}

test_an_output_replaces_no_profile_and_no_input_of_the_program() {
    cp "$data/hc.hp" profile.txt
    refuses 1 'profile.txt.*heap profile' "$ledger" -o profile.txt
    cmp profile.txt "$data/hc.hp"
    echo '{"orders": 1}' >orders.json
    refuses 1 'orders.json' --run -o orders.json -- stand-in echo orders.json
    refuses 1 'orders.json' --run -o orders.json -- stand-in echo --input=orders.json
    # shellcheck disable=SC2094
    refuses 1 'orders.json' --run -o orders.json -- stand-in cat <orders.json
    same "$(cat orders.json)" '{"orders": 1}'
}

test_a_bad_output_is_found_before_the_run() {
    for option in -o --overview '--label one --history'; do
        # shellcheck disable=SC2086
        refuses 1 'absent/out.json' --run $option absent/out.json -- stand-in echo ran >said
        lacks said ran
    done
}

test_our_standard_output_is_ours_alone() {
    hp2chart --run -o - --format json -- stand-in echo noise >out.json 2>err
    same "$(jq -r .chart out.json)" heap
    holds err '^\[noise\]'
}

test_the_output_of_a_hidden_run_is_bounded() {
    seq 500000 >input
    hp2chart -q --diagnose -- stand-in cat <input >said
    [ "$(wc -c <stand-in.heap/hT.stdout)" -lt 1100000 ]
    same "$(sed -n '1p; $p' stand-in.heap/hT.stdout | xargs)" '1 500000'
}

run_tests
