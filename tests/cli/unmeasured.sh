#!/usr/bin/env bash
# A gate that did not measure what it was asked to is an error in every output, and never a baseline.
. "$SOURCE/tests/cli/harness.sh"

export STAND_IN_LOG=$data/paced.eventlog.zst STAND_IN_HP=$data/hc.hp
unset GHCRTS

# level FILE BYTES: a whole profile of a heap that stays at that size
level() {
    mkdir -p "$(dirname "$1")"
    {
        printf 'JOB "p"\nBEGIN_SAMPLE 0.000000\nEND_SAMPLE 0.000000\n'
        for time in $(seq 12); do printf 'BEGIN_SAMPLE %s\nA\t%s\nEND_SAMPLE %s\n' "$time" "$2" "$time"; done
        printf 'BEGIN_SAMPLE 13\nEND_SAMPLE 13\n'
    } >"$1"
}

# is_error CAUSE ARGUMENT...: the status, the message, both overviews and the annotations all say so
is_error() {
    exits 1 hp2chart --overview o.json --overview o.xml --annotate github "${@:2}" >annotations
    holds err "$1"
    same "$(jq -r '.runs[0].verdict' o.json)" error
    holds o.xml '<error '
    holds annotations '^::error '
}

test_a_baseline_with_nothing_in_it_is_named() {
    level a.hp 100
    mkdir empty
    : >blank.jsonl
    is_error 'lost.jsonl does not exist.*--accept' a.hp --max-increase 5% --baseline lost.jsonl
    is_error 'blank.jsonl is empty' a.hp --max-increase 5% --baseline blank.jsonl
    is_error 'empty is a directory with no logs' a.hp --max-increase 5% --baseline empty
    hp2chart -q a.hp --history h.jsonl --label mine
    is_error "no build earlier than the one with this --label" a.hp --max-increase 5% --history h.jsonl --label mine
}

test_a_first_build_is_accepted_and_a_later_benchmark_is_new() {
    level a.hp 100 && level b.hp 100
    is_error 'first build, give --accept' a.hp --max-increase 5% --history h.jsonl --label one
    is_error 'first build, give --accept' a.hp --max-increase 5% --history h.jsonl --label two
    exits 0 hp2chart a.hp --max-increase 5% --history h.jsonl --label three --accept
    exits 0 hp2chart a.hp b.hp --max-increase 5% --history h.jsonl --label four --overview o.json
    same "$(jq -c '[.runs[].verdict]' o.json)" '["new","passed"]'
}

test_a_run_with_other_settings_does_not_become_the_level() {
    level a.hp 100
    hp2chart -q a.hp --history h.jsonl --label one
    hp2chart -q a.hp -o a.json
    level a.hp 200
    for label in two three; do
        is_error 'has no window or filter and this run has --from' a.hp --from 2 --max-increase 5% --history h.jsonl --label $label
    done
    is_error 'this run has --from' a.hp --from 2 --max-increase 5% --baseline a.json
    exits 3 hp2chart a.hp --max-increase 5% --history h.jsonl --label four
}

test_a_run_is_not_its_own_baseline() {
    level heap/a.hp 100
    ln -s heap link
    for baseline in heap/a.hp heap link link/a.hp; do
        is_error 'own baseline|itself' heap/a.hp --max-increase 5% --baseline $baseline
    done
}

test_the_kept_folder_as_a_baseline_is_never_the_new_log() {
    hp2chart -q --run --pace 8M -- stand-in
    local status=0
    STAND_IN_LOG=$data/paced-larger.eventlog.zst hp2chart --run --baseline stand-in.heap --max-increase 5% -- stand-in 2>err || status=$?
    [ "$status" != 0 ] || die "a fifth more passed: $(cat err)"
    lacks err 'passed'
}

test_a_program_that_fails_or_is_cut_short_is_no_baseline() {
    local gate=(--run --pace 8M --max-increase 5% --history h.jsonl)
    hp2chart -q "${gate[@]}" --label one --accept -- stand-in
    is_error 'the program failed' "${gate[@]}" --label two -- stand-in overflow
    is_error 'stopped by --time-limit' "${gate[@]}" --label three --time-limit 200ms -- stand-in wait
    rm ready
    hp2chart "${gate[@]}" --label four -- stand-in wait 2>said &
    awaits test -s ready
    kill -TERM $!
    exits 1 wait $!
    holds said 'the program was interrupted'
    same "$(jq -r .verdict h.jsonl | xargs)" 'new error error error'
    exits 0 hp2chart "${gate[@]}" --label five -o five.json -- stand-in
    same "$(jq -c '[.comparison.baseline.runs, .source.stopped]' five.json)" '[1,false]'
}

test_a_server_that_its_limit_always_stops_is_gated() {
    local gate=(--run --pace 8M --time-limit 200ms --max-increase 5% --history h.jsonl)
    exits 0 hp2chart "${gate[@]}" --label one --accept -- stand-in wait
    exits 0 hp2chart "${gate[@]}" --label two -o two.json -- stand-in wait
    same "$(jq -c '[.gates[0].result, .source.stopped]' two.json)" '["passed",true]'
    STAND_IN_LOG=$data/paced-larger.eventlog.zst exits 3 hp2chart "${gate[@]}" --label three -- stand-in wait
}

test_a_part_of_a_log_passes_only_if_it_is_meant() {
    level whole.hp 100
    sed 33q whole.hp >cut.hp
    awk 'NR == 12 { print "\001\002 junk" } 1' whole.hp >damaged.hp
    is_error 'the log is unfinished' cut.hp --max-peak 1K
    tr . , <cut.hp >commas.hp
    is_error 'the log is unfinished' commas.hp --max-peak 1K
    is_error 'the log is damaged' damaged.hp --max-peak 1K
    is_error 'the log is unfinished' cut.hp --max-peak 1K --to 50
    exits 0 hp2chart cut.hp --max-peak 1K --to 8
    exits 0 hp2chart cut.hp --max-peak 1K --last 5
    exits 3 hp2chart cut.hp --max-peak 99
    holds err 'judged on partial data'
    is_error 'the log is unfinished' cut.hp --history h.jsonl --label one
}

test_cut_resident_sizes_pass_no_gate() {
    level p.hp 100
    { printf 'hp2chart-resident 1\npid 1\nstarted 1\n' && seq 13 | awk '{ print $1, 5000, 0, $1 }'; } >whole
    cp whole p.resident
    exits 0 hp2chart p.hp --max-resident 1M
    all_but 4 whole >p.resident
    is_error 'resident sizes is cut short' p.hp --max-resident 1M
}

test_a_build_that_is_recorded_without_a_gate_does_not_end_a_failure() {
    level a.hp 100 && hp2chart -q a.hp --history h.jsonl --label one
    level a.hp 200
    exits 3 hp2chart a.hp --max-increase 5% --history h.jsonl --label two
    exits 0 hp2chart a.hp --history h.jsonl --label three
    exits 3 hp2chart a.hp --max-increase 5% --history h.jsonl --label four
}

test_a_first_build_is_not_accepted_if_its_censuses_are_no_evidence() {
    exits 1 hp2chart "$data/advice/nonmoving.eventlog.zst" --max-increase 5% --history h.jsonl --label one --accept
    same "$(jq -r .verdict h.jsonl)" error
}

test_under_strict_a_vanished_benchmark_stays_red() {
    level a.hp 100 && level b.hp 100
    hp2chart -q a.hp b.hp --history h.jsonl --label one
    for label in two three; do
        exits 1 hp2chart a.hp --max-increase 5% --strict --history h.jsonl --label $label
        holds err '^hp2chart: b: missing'
    done
    exits 0 hp2chart a.hp --max-increase 5% --strict --history h.jsonl --label four --accept
    exits 0 hp2chart a.hp --max-increase 5% --strict --history h.jsonl --label five
}

test_a_rise_that_the_timer_could_explain_is_undecided() {
    censuses() {
        local time=0
        for size; do printf 'BEGIN_SAMPLE %s\nA\t%s\nEND_SAMPLE %s\n' $((++time)) "$size" $time; done
    }
    censuses 100 700 100 600 100 >before.hp
    censuses 100 900 100 600 100 >after.hp
    censuses 900 9000 900 8000 900 >tenfold.hp
    exits 0 hp2chart after.hp --baseline before.hp --max-increase 5%
    holds err 'undecided: .*too coarse'
    exits 3 hp2chart tenfold.hp --baseline before.hp --max-increase 5%
}

test_a_run_takes_its_pace_from_every_kind_of_baseline() {
    hp2chart -q --run --pace 8M --keep folder --history h.jsonl --label one -o run.json -- stand-in
    cp folder/stand-in.eventlog .
    for baseline in folder h.jsonl run.json stand-in.eventlog; do
        exits 0 hp2chart --run --baseline $baseline --max-increase 1% -- stand-in
        holds err 'running: stand-in \+RTS -hT -i0 -A8m '
        lacks err measuring
    done
}

run_tests
