#!/usr/bin/env bash
# Logs that mislead a simple reader, and the advice that goes with them.
. "$SOURCE/tests/cli/harness.sh"

faults=$data/faults

# profile JOB BAND...: a .hp file of one census, in which each band has 8 bytes
profile() {
    printf 'JOB "%s"\nBEGIN_SAMPLE 1\n' "$1"
    printf '%s\t8\n' "${@:2}"
    echo 'END_SAMPLE 1'
}

test_a_retainer_set_is_one_band_under_all_its_ids() {
    local sum
    sum=$(grep -aE $'^[(][0-9]+[)]rankAccounts\t' "$data/hr.hp" | awk -F'\t' '{ sum += $2 } END { print sum }')
    for log in "$data"/hr.{hp,eventlog.zst}; do
        same "$(ask '[(.bands + .folded)[] | select(.label == "rankAccounts").values | add]' "$log")" "[$sum]"
    done
    profile 'p +RTS -hr -L12' '(9)first,sec' '(10)first,se' '(11)first' >cut.hp
    same "$(ask '[.bands[] | [.label, .peak]]' cut.hp)" '[["first, se…",16],["first",8]]'
}

test_operators_keep_their_slashes() {
    same "$(ask '[.bands[].label] | sort' "$faults/slash-operators.hp")" '["//","/=","</","</>"]'
    profile 'p +RTS -hc' '(1)f.\/main' '(2)g/</>/main' '(3)<>/>>=/main' '(4)h///' '(5)</>.go/ma...' >more.hp
    same "$(ask '[.bands[] | "\(.label) \(.detail)"] | sort | join("|")' more.hp)" \
        '</>.go ‹ ma…|<> ‹ >>= ‹ main|f.\ ‹ main|g ‹ </> ‹ main|h ‹ //'
}

test_cut_names_are_said_and_never_merged() {
    refuses 0 'GHC truncated names.*-L200' "$faults/cut-names.hp" --group-by cost-centre -o out.json
    same "$(jq -c '[.bands[].peak]' out.json)" '[7000,4000]'
}

test_empty_censuses_point_to_the_filter() {
    refuses 1 'every census is empty.*-hcnothing may be too tight' "$faults/all-empty.hp"
}

test_coarse_times_give_no_rate() {
    refuses 3 'growing: acc \(times too coarse' "$faults/coarse-times.hp" --fail-on-leak -o out.json
    lacks out.json growth_per_s
    sed 's/SAMPLE 0.0./SAMPLE 0.00/' "$faults/coarse-times.hp" >one-time.hp
    refuses 0 'all its censuses carry the same time' one-time.hp -o out.json
    same "$(jq -c '[.clock.name, .times_s[-1]]' out.json)" '["census",60]'
}

test_declared_units_are_shown() {
    hp2chart "$faults/other-units.hp" --format json,txt,csv
    words "$faults/other-units.hp"
    same "$(jq -c '[.unit, .clock.unit]' other-units.json)" '["objects","collections"]'
    holds other-units.csv '^time_collections,'
    for text in words other-units.txt; do
        holds $text 'Peak 7,000 objects at 2 collections'
        lacks $text 'KiB|\(s\)'
    done
    refuses 1 'counts bytes but the baseline counts objects' "$data/hc.hp" --baseline other-units.json
}

test_ghc_10_ids_and_filters() {
    profile 'p +RTS -hi -hTTHUNK -hi0x100000002' 0x100000002 0x0 >ten.hp
    same "$(ask '[.source.breakdown, .notes, [.bands[].label]]' ten.hp)" \
        '["info-table",["Filter in the runtime: -hTTHUNK -hi0x100000002"],["0x100000002","no info-table entry"]]'
}

test_advice_fits_the_run() {
    refuses 1 '\.hp file' "$faults/killed-9.0.2.eventlog"
    lacks err flush-interval
    zstd -dc "$data/killed.eventlog.zst" | perl -0777 -pe 's/rts_thr/rts_xyz/' >unthreaded
    refuses 1 '\.hp file' unthreaded
    lacks err flush-interval
    refuses 1 '-l-au turned those events off.*-l-aug' "$data/no-gc-events.eventlog.zst" --chart memory
    refuses 1 "the eventlog that this run's" "$data/hc.hp" --chart memory
}

test_every_finding_has_a_rate_a_place_and_a_command() {
    refuses 3 'auditTrail.xs \(\+3.4 MiB/s, \.\./Ledger.hs:29\).*run \./ledger \+RTS -hr -hcauditTrail.xs -i0.02 -l -RTS …$' \
        "$ledger" --fail-on-leak
    same "$(ask '.findings[0] | [.trend, .place]' "$ledger")" '["growing","../Ledger.hs:29"]'
    refuses 3 'MiB/s.*only an eventlog records, run .* -hi' "$data/hi.hp" --fail-on-leak
    hp2chart "$data/leaks/phase.hp.gz" --fail-on-leak -o out.txt
    holds out.txt 'rose and fell again, so it was held for only a part of the run'
}

test_a_file_cut_anywhere_early_is_cut_short() {
    for bytes in $(seq 1 7 190); do
        head -c "$bytes" "$data/hc.hp" | refuses 1 'cut short' -
    done
}

test_an_error_does_not_wait_for_a_pipe() {
    mkfifo pipe
    exec 3<>pipe
    echo 'not a log' >&3
    exits 1 within 60 hp2chart pipe
    { printf 'JOB "p"\nBEGIN_SAMPLE 1\n' && seq -f $'b%.0f\t8' 1000 && printf 'A\t99999999999999999999\n'; } >&3
    exits 1 within 60 hp2chart pipe
    holds err limit
}

test_junk_before_a_baseline_is_bad_json() {
    { echo 'Up to date' && cat "$data/stored/baseline-1.json"; } >junk.json
    refuses 1 'junk.json: it is not valid JSON at line 1' "$data/hc-8.8.hp" --baseline junk.json
}

test_an_option_without_effect_is_said_and_not_reported() {
    refuses 0 '--include has no effect on the memory chart' "$ledger" --chart memory --include zzz -o out.json
    same "$(jq -c '[.selection, .notes]' out.json)" '["",[]]'
    refuses 0 '--style has no effect on the stacks chart' "$ledger" --chart stacks --style lines
    refuses 0 '--bands has no effect on the sparks chart' "$examples/sparks.eventlog.zst" --chart sparks --bands 2
    refuses 0 '--overlay has no effect on the ticky chart' "$examples/ledger-ticky.eventlog.zst" --chart ticky --overlay live
    refuses 0 '--y-max has no effect with --style percent' "$ledger" --style percent --y-max 1M
    refuses 0 '--format png is ignored.*-o decides' "$ledger" --format png -o y.svg
}

test_headings_are_unique_and_markdown_stays_text() {
    profile p total time_s www.example.com :smile: me@example.com >names.hp
    hp2chart names.hp --format csv,md
    same "$(head -1 names.csv | tr , '\n' | sort | uniq -d)" ''
    holds names.csv '^time_s,total,'
    cmark-gfm -e table -e autolink names.md >names.html
    lacks names.html '<a |:smile:'
    sed 's/<[^>]*>//g' names.html >shown
    for label in www.example.com :smile: me@example.com; do holds shown "^$label$"; done
}

run_tests
