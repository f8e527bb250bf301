#!/usr/bin/env bash
# Real logs against their twins, and files as people have them.
. "$SOURCE/tests/cli/harness.sh"

test_eventlogs_agree_with_their_hp_twins() {
    same "$(ask .totals "$ledger")" "$(hp_totals "$data/hc.hp")"
    for run in hc-8.8 hb hi low-byte-labels; do
        same "$(ask .totals "$data/$run.eventlog.zst")" "$(hp_totals "$data/$run.hp")"
        same "$(ask .totals "$data/$run.hp")" "$(hp_totals "$data/$run.hp")"
    done
}

test_json_describes_its_source() {
    same "$(ask '[.schema, .chart, .unit, .source.format, .source.state, .source.ghc, .source.breakdown]' "$ledger")" \
        '[1,"heap","bytes","eventlog","complete","9.10.3","cost-centre"]'
    same "$(ask '.bands[] | select(.label == "auditTrail.xs") | [.module, .location]' "$ledger")" \
        '["Main","../Ledger.hs:29:22-47"]'
    same "$(ask '[.markers[].label]' "$ledger")" '["load","index","serve","report"]'
}

test_clocks_agree_with_the_runtime() {
    near "$(ask .clock.removed_s "$ledger")" "$(elapsed "$data/hc.stats" PROF)" 0.05
    near "$(ask .clock.removed_s "$data/hc-9.0-N2.eventlog.zst")" "$(elapsed "$data/hc-9.0-N2.stats" PROF)" 0.05
    near "$(ask '.markers[-1].time_s' "$ledger" --clock mutator)" "$(elapsed "$data/hc.stats" MUT)" 0.05
    near "$(ask '.times_s[-1]' "$ledger" --clock wall)" "$(elapsed "$data/hc.stats" Total)" 0.05
    exits 0 hp2chart "$data/hc.hp" --clock wall
    holds err 'mutator clock is used'
}

test_clocks_of_threads_biographies_and_the_nonmoving_collector() {
    local mutator='.memory | .wall_s - .gc_s - .census_s'
    near "$(ask "$mutator" "$data/hc-9.0-N2.eventlog.zst" --chart memory)" "$(elapsed "$data/hc-9.0-N2.stats" MUT)" 0.01
    near "$(ask .clock.removed_s "$data/hb.eventlog.zst")" "$(elapsed "$data/hb.stats" PROF)" 0.05
    # The runtime counts this one as part of GC, so +RTS -s has no figure for it.
    near "$(ask .clock.removed_s "$data/hT-nonmoving.eventlog.zst")" 0.281 0.05
    near "$(ask "$mutator" "$data/hT-nonmoving.eventlog.zst" --chart memory)" "$(elapsed "$data/hT-nonmoving.stats" MUT)" 0.01
}

test_one_process_keeps_the_order_of_its_censuses() {
    refuses 0 'backwards.*--nonmoving-gc' "$data/hT-nonmoving.hp" -o out.json
    same "$(jq -c .totals out.json)" "$(hp_totals "$data/hT-nonmoving.hp")"
}

test_a_mark_moves_with_its_run() {
    printf 'JOB "p"\nBEGIN_SAMPLE 1\nA\t8\nEND_SAMPLE 1\nMARK 1.5\nBEGIN_SAMPLE 2\nA\t8\nEND_SAMPLE 2\n' >one.hp
    same "$(cat one.hp one.hp | ask '[.times_s, [.markers[].time_s]]' -)" '[[1,2,3,4],[1.5,3.5]]'
}

test_biography_and_eras_keep_their_order() {
    same "$(ask '[.bands[].key]' "$data/hb.eventlog.zst")" '["VOID","LAG","USE","INHERENT_USE","DRAG"]'
    same "$(ask '[.bands[].key][:4]' "$data/he.eventlog.zst")" '["11","10","9","8"]'
}

test_pipes_and_compression_change_nothing() {
    local expected
    expected=$(ask 'del(.source.file)' "$ledger")
    { head -c 70000 "$ledger" | gzip && tail -c +70001 "$ledger" | gzip; } >two.gz
    { head -c 70000 "$ledger" | zstd -q && tail -c +70001 "$ledger" | zstd -q; } >two.zst
    same "$(ask 'del(.source.file)' two.gz)" "$expected"
    same "$(ask 'del(.source.file)' - <two.zst)" "$expected"
    same "$(gzip -dc two.gz | ask 'del(.source.file)' -)" "$expected"
}

test_a_cut_file_is_drawn_with_a_warning() {
    gzip -c "$data/hc.hp" >whole.gz
    head -c 1200 whole.gz >cut.hp.gz
    exits 0 hp2chart cut.hp.gz
    holds err 'compressed data is cut short'
    same "$(ask .source.state cut.hp.gz)" unfinished
    words cut.hp.gz
    holds words 'Unfinished log'
    exits 0 hp2chart cut.hp.gz --quiet
    same "$(cat err)" ''
    refuses 1 'unfinished.*--strict' cut.hp.gz --strict
}

test_strict_quotes_the_warning_that_it_forbids() {
    { cat "$data/hc-8.8.hp" && head -n 9 "$data/hc-8.8.hp"; } >joined.hp
    refuses 1 'unfinished, which --strict forbids: it is cut short at line' joined.hp --strict
}

test_the_timer_race_loses_little_and_invents_nothing() {
    exits 0 hp2chart "$data/timer-race.eventlog.zst" -o race.json
    holds err 'offset 115453.*-p'
    same "$(jq -c --argjson twin "$(hp_totals "$data/timer-race.hp")" \
        '[.source.state, (.totals | length >= 40), .totals - $twin]' race.json)" '["damaged",true,[]]'
}

test_restarted_and_joined_streams() {
    same "$(ask '[(.totals | length), .source.state]' "$data/restarted.eventlog.zst")" '[16,"complete"]'
    same "$(ask '[(.totals | length), .source.state]' "$data/two-streams.eventlog.zst")" '[22,"complete"]'
}

test_false_times_are_never_drawn() {
    exits 0 hp2chart "$data/forked.hp" -o forked.json
    holds err 'backwards.*forkProcess'
    same "$(jq '.times_s == (.times_s | sort)' forked.json)" true
    exits 0 hp2chart "$data/biography-filter.eventlog.zst" -o filter.json
    holds err 'meaningless.*\.hp'
    same "$(jq -c '[.clock.name, .times_s]' filter.json)" '["census",[1,2,3,4,5]]'
}

test_bad_input_names_its_cause_and_harms_nothing() {
    echo old >out.svg
    : >empty
    echo hello >foreign
    printf '\377\376J\0O\0B\0' >wide
    printf 'JOB "p"\nBEGIN_SAMPLE 0.0\nEND_SAMPLE 0.0\nBEGIN_SAMPLE 0.1\nEND_SAMPLE 0.1\n' >short
    refuses 1 'missing: cannot open' missing -o out.svg
    refuses 1 'empty' empty -o out.svg
    refuses 1 'neither' foreign -o out.svg
    tr '\n' '\r' <short | refuses 1 'carriage return' - -o out.svg
    refuses 1 'UTF-16' wide -o out.svg
    refuses 1 'directory' . -o out.svg
    refuses 1 'no census.*-i' short -o out.svg
    refuses 1 '\.hp file.*--eventlog-flush-interval' "$data/killed.eventlog.zst" -o out.svg
    same "$(cat out.svg)" old
    files empty foreign out.svg short wide
}

test_too_many_bands_are_refused() {
    { echo 'BEGIN_SAMPLE 1' && seq -f $'b%.0f\t8' 500001; } >many.hp
    refuses 1 'limit of 500,000 bands' many.hp
}

test_a_long_run_keeps_its_spike_in_a_small_picture() {
    generate censuses 30000 >long
    hp2chart long -o long.json -o long.svg
    same "$(jq -c '[(.totals | length), .bands[0].values[10000], .peak.value == .totals[10000]]' long.json)" '[30000,1500000,true]'
    hp2chart long -o print.svg --theme print
    same "$(find . -name '*.svg' -size +488k)" ''
}

run_tests
