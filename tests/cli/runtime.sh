#!/usr/bin/env bash
# What the runtime really did, where a census or a pause alone would mislead. The logs are real, and
# the expected figures are those of +RTS -s or of the programs themselves.
. "$SOURCE/tests/cli/harness.sh"

log() { echo "$data/advice/$1.eventlog.zst"; }
say() { hp2chart -q "$@" -o - --format txt >out; }
pinned=$(log small-pinned)
mib=$((1024 * 1024))

test_live_data_that_a_census_misses_is_drawn_and_judged() {
    exits 3 hp2chart "$pinned" --max-peak 30M -o p.json
    near "$(jq '.gates[0].value' p.json)" "57.1 * $mib" 0.002
    near "$(jq '.totals | max' p.json)" "14.0 * $mib" 0.002
    same "$(jq -c '[.judged_by, .overlays[].key, .remarks[].code]' p.json)" '["live","live","census-misses-heap"]'
    exits 0 hp2chart "$pinned" --max-peak 58M -o p.svg
    for input in "$pinned" p.json; do
        words "$input"
        holds words 'Peak live data 57.1 MiB'
        lacks words fragment
        exits 3 hp2chart "$input" --from 0.5 --max-peak 30M -o window.svg
    done
    same "$(ask '[.judged_by, .overlays]' "$ledger")" '["census",[]]'
    same "$(ask .judged_by "$pinned" --include ARR_WORDS)" census
}

test_a_leak_that_only_the_live_bytes_show_fails_the_gate() {
    exits 3 hp2chart "$(log ticker-hr)" --fail-on-leak -o out.json
    holds err 'live data as a whole .* the census does not count'
}

# The baseline is the same run, as 1.2 stored it: with only the peak of its live bytes.
test_two_runs_are_compared_by_the_same_figure() {
    hp2chart "$pinned" -o new.json --history new.jsonl --label a --name p
    jq 'del(.live, .judged_by) | .remarks = [] | .overlays = []' new.json >old.json
    jq -c 'del(.live, .judged_by)' new.jsonl >old.jsonl
    for baseline in new.json old.json new.jsonl old.jsonl; do
        exits 0 hp2chart "$pinned" --name p --baseline $baseline --max-increase 2% -o c.json
        same "$(jq -c '.comparison | [.judged_by, .peak_change_percent]' c.json)" '["live",0]'
    done
    jq '.live.values |= map(. * 0.8 | floor)' new.json >smaller.json
    exits 3 hp2chart "$pinned" --baseline smaller.json --max-increase 10% -o c.json
    near "$(jq .comparison.peak_change_percent c.json)" 25 0.001
}

test_a_census_larger_than_the_heap_is_no_evidence() {
    for gate in '--max-peak 300M' '--max-peak 9G' --fail-on-leak; do
        # shellcheck disable=SC2086
        exits 1 hp2chart "$(log nonmoving)" $gate -o n.json
        holds err 'not measured: .*cannot be trusted.*--copying-gc'
    done
    same "$(jq -c '[.leak_verdict, .remarks[].code, .findings]' n.json)" '["undecided","census-exceeds-heap",[]]'
    exits 1 hp2chart n.json --to 0.03 --max-peak 300M -o again.svg
    words "$(log nonmoving)"
    holds words 'Not to be trusted'
    same "$(ask .remarks "$data/hT-nonmoving.eventlog.zst")" '[]'
    same "$(ask '.at_peak | [.flag, (.advice | test("nonmoving"))]' "$data/hT.eventlog.zst" --chart memory)" '["-c",false]'
}

test_the_wait_for_a_collection_is_a_pause() {
    near "$(ask .waits_s.max "$(log sync-wait)" --chart gc)" 1.017 0.005
    near "$(ask .waits_s.max "$(log sync-wait-9.10.3)" --chart gc)" 0.517 0.005
    hp2chart "$(log sync-wait)" --chart gc -o gc.json
    same "$(jq -c '[.bands[0].key, .remarks[].code]' gc.json)" '["wait","gc-waits"]'
    for input in "$(log sync-wait)" gc.json; do
        words "$input" --chart gc
        holds words 'longest wait to start 1.0[12] s'
        holds words -fno-omit-yields
    done
}

test_idle_collections_are_named_with_their_flags() {
    for chart in gc memory; do
        same "$(ask '.remarks[] | [.code, .collections]' "$(log idle)" --chart $chart)" '["idle-gc",10]'
        words "$(log idle)" --chart $chart
        holds words -Iw60
        holds words -I0
    done
    same "$(ask .remarks "$data/no-census.eventlog.zst" --chart gc)" '[]'
}

test_data_that_is_never_copied_needs_no_room_for_it() {
    for kind in large pinned compact; do
        same "$(ask '.at_peak | [.flag, .parts.copy < .live / 8]' "$(log churn-$kind)")" '["-F",true]'
    done
}

test_system_is_called_threads_only_if_it_grows_by_them() {
    say "$(log ticker-hc-xt)"
    holds out 'stacks of threads that do not end'
    {
        echo 'JOB "region +RTS -hc -xt"'
        for i in $(seq 20); do
            printf 'BEGIN_SAMPLE %d\n(2)SYSTEM\t%d\n(9)refresh/main\t%d\nEND_SAMPLE %d\n' "$i" $((i * 1048576)) $((i * 80000)) "$i"
        done
    } >region.hp
    say region.hp
    holds out 'growing: SYSTEM .*does not show what that is.*--diagnose'
    lacks out 'threads that do not end'
}

test_an_advised_command_puts_its_flags_first() {
    sed '1s/.*/JOB "prog -- a +RTS -hc -A2m -AL9m -i0.02"/' "$data/hc.hp" >dashes.hp
    ask '.next_runs[0].command' dashes.hp --show-arguments >out
    holds out '^\./prog \+RTS -hr -hc[^ ]* -i0.02 -A2m -AL9m -l -RTS -- a$'
}

test_renaming_leaves_the_advised_filter_alone() {
    same "$(ask '.next_runs[0].rts[1]' "$ledger" --rename 'auditTrail.xs=the trail')" -hcauditTrail.xs
    ask '.next_runs[0].rts[1]' "$ledger" --rename '^(auditTrail.xs|rankAccounts)$=both' >out
    holds out '^-hc(auditTrail.xs,rankAccounts|rankAccounts,auditTrail.xs)$'
}

test_a_snapshot_is_advised_in_place_of_a_rebuild() {
    say "$data/hT.eventlog.zst"
    holds out 'with no rebuild, run hp2chart --diagnose -- \./ledger'
    lacks out 'build with'
    say "$data/hi.eventlog.zst"
    holds out 'Main: \(:\), site 4 .*GHC recorded no line for it, but a snapshot shows who holds it'
    same "$(ask .snapshot_command "$ledger")" null
}

test_the_clock_of_an_idle_program_may_step_back_a_little() {
    exits 0 hp2chart "$data/faults/idle-jitter.hp" -o j.json
    same "$(cat err)" ''
    same "$(jq -c '[.source.state, .clock.name, .times_s == (.times_s | sort)]' j.json)" '["complete","mutator",true]'
    same "$(jq -c .totals j.json)" "$(hp_totals "$data/faults/idle-jitter.hp")"
}

test_a_family_of_bands_is_compared_under_its_own_name() {
    hp2chart "$data/hi-fixed.eventlog.zst" --baseline "$data/hi.eventlog.zst" -o c.json -o c.txt
    same "$(jq '[.comparison.changes[] | select(.mean > .peak or .baseline_mean > .baseline_peak)] | length' c.json)" 0
    holds c.txt 'Main: \(:\), site 4 and [0-9]+ like it +−3.5 MiB'
}

test_a_slide_says_which_charts_it_has_no_room_for() {
    for n in 1 2 3 4 5 6 7; do cp "$data/hc.hp" run$n.hp; done
    exits 0 hp2chart run?.hp --overview all.svg --preset slide
    holds err 'all.svg: the picture has no room for 3 of its charts'
}

test_a_window_inside_one_pause_is_never_more_than_all_pause() {
    same "$(ask '.share' "$ledger" --chart gc --from 0.44 --to 0.45 | awk '{ print ($1 > 0.8 && $1 <= 1) }')" 1
}

test_resident_sizes_beside_a_hp_file_without_censuses_go_by_the_wall_clock() {
    printf 'JOB "idle"\nBEGIN_SAMPLE 0\nEND_SAMPLE 0\n' >idle.hp
    printf 'hp2chart-resident 1\npid 1\nstarted 1\n1 1000 0 0\n2 2000 0 0\n6 9000 0 0\n' >idle.resident
    same "$(ask '[.clock.name, .times_s, .totals] | tostring' idle.hp --chart memory)" '["wall",[1,2,6],[1000,2000,9000]]'
}

run_tests
