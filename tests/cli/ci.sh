#!/usr/bin/env bash
# Batches, leaks, baselines and gates.
. "$SOURCE/tests/cli/harness.sh"

test_a_batch_is_the_same_on_any_number_of_threads() {
    local logs=("$ledger" "$fixed" "$data"/h[iTb].eventlog.zst "$data/hc.hp")
    hp2chart "${logs[@]}" --format svg,pdf,png --scale 1 -j1 --out-dir one
    hp2chart "${logs[@]}" --format svg,pdf,png --scale 1 --jobs 4 --out-dir four
    diff -r one four
}

test_a_batch_shares_colours_and_on_request_axes() {
    printf 'BEGIN_SAMPLE 1\nA\t9\nEND_SAMPLE 1\nBEGIN_SAMPLE 2\nA\t9\nEND_SAMPLE 2\n' >a.hp
    printf 'BEGIN_SAMPLE 1\nB\t900\nEND_SAMPLE 1\nBEGIN_SAMPLE 80\nB\t900\nEND_SAMPLE 80\n' >b.hp
    printf 'BEGIN_SAMPLE 1\nB\t900\nA\t90\nEND_SAMPLE 1\n' >both.hp
    hp2chart a.hp b.hp both.hp
    lacks b.svg '#3a6bd0'
    holds a.svg '#3a6bd0'
    hp2chart a.hp b.hp --uniform-scale both -o all.pdf
    pdfinfo all.pdf >info
    holds info 'Pages: +2'
    pdftotext -layout -l 1 all.pdf words
    holds words '800 B'
    holds words ' 80$'
}

test_one_bad_file_stops_no_other_and_names_never_clash() {
    mkdir a b
    cp "$ledger" a/prog.eventlog
    cp "$ledger" b/prog.eventlog
    cp "$data/hc.hp" a/prog.hp
    refuses 1 'missing' a/prog.eventlog missing b/prog.eventlog a/prog.hp --out-dir out
    cd out
    files a-prog.eventlog.svg a-prog.hp.svg b-prog.svg
    refuses 2 'only pdf' ../a/* -o one.svg
}

test_summaries_gather() {
    hp2chart "$ledger" "$fixed" -o - --format md >summary
    same "$(grep -c '^### ' summary)" 2
    holds summary '^\| auditTrail.xs \| 8.2 MiB \| 3.5 MiB \| \+8.2 MiB, freed \| \+3.4 MiB/s'
}

test_the_ledger_leaks_until_it_is_fixed() {
    for log in "$ledger" "$data"/hc-{again,9.6,9.0-N2}.eventlog.zst; do
        same "$(ask '[.bands[] | select(.growing).label] - ["rankAccounts"]' "$log")" '["auditTrail.xs"]'
    done
    refuses 3 'fail-on-leak failed: growing' "$data/hT.eventlog.zst" --fail-on-leak
    refuses 3 'fail-on-leak failed: growing' "$data/hi.eventlog.zst" --fail-on-leak
    hp2chart "$fixed" --fail-on-leak
}

test_other_programs_are_judged_by_their_shape() {
    for log in "$data"/leaks/*.hp.*; do
        case ${log##*/} in
        leak-*) exits 3 hp2chart "$log" --fail-on-leak -o out.txt ;;
        *) exits 0 hp2chart "$log" --fail-on-leak -o out.txt ;;
        esac
    done
}

test_a_leak_spread_over_many_bands_is_found_however_they_fold() {
    awk 'BEGIN { for (t = 1; t <= 30; t++) { print "BEGIN_SAMPLE", t
        for (b = 0; b < 200; b++) print "b" b "\t" 800 + 80 * t
        print "END_SAMPLE", t } }' >spread.hp
    refuses 3 'heap as a whole' spread.hp --fail-on-leak -o out.txt
    refuses 3 'heap as a whole' spread.hp --fail-on-leak --bands 0 --trace 0 -o out.txt
}

test_no_verdict_on_leaks_is_an_error() {
    refuses 1 'not measured.*too few censuses' "$data/hc-8.8.hp" --fail-on-leak
    refuses 1 'by era, bands rise even without a leak' "$data/he.eventlog.zst" --fail-on-leak
}

test_the_peak_gate_gives_its_reason_and_still_writes() {
    refuses 3 '27.1 MiB.*limit of 20.0 MiB.*buildIndex' "$ledger" --max-peak 20M -o out.svg -o out.json
    files out.json out.svg
    same "$(jq -c '.gates[0] | [.result, .limit]' out.json)" '["failed",20971520]'
    local peak
    peak=$(hp_totals "$data/hc.hp" | jq max)
    hp2chart "$ledger" --max-peak "$peak"
    exits 3 hp2chart "$ledger" --max-peak $((peak - 1)) --chart memory
}

test_a_gate_blames_real_bands() {
    refuses 3 'largest there: lambda in buildIndex.*loadEntries.*parseEntry' "$ledger" --max-peak 1M --bands 2
    lacks err others
}

test_every_chart_of_a_report_shares_its_axes() {
    hp2chart "$ledger" "$data/hc-8.8.eventlog.zst" --chart all --uniform-scale memory --format pdf
    for log in ledger hc-8.8; do
        pdftotext -layout -f 3 -l 3 $log.pdf words
        holds words 'memory held and used'
        grep -v ' = ' words | grep -oE '^ *[0-9]+ MiB' | xargs >$log.ticks
    done
    holds ledger.ticks MiB
    cmp ledger.ticks hc-8.8.ticks
}

test_no_gate_passes_without_data() {
    refuses 1 'no heap census' "$data/no-census.eventlog.zst" --max-peak 1G
    head -c 20000 "$data/hc.hp" >cut.hp
    exits 1 hp2chart cut.hp --max-peak 1G
    holds err 'not measured: the log is unfinished'
}

test_a_baseline_is_a_log_or_its_json() {
    hp2chart "$ledger" --baseline "$data/hc-again.eventlog.zst" --max-increase 10%
    hp2chart "$fixed" -o fixed.json
    refuses 3 'mean \+43.2%.*limit of 10%.*auditTrail.xs' "$ledger" --baseline fixed.json --max-increase 10% -o out.md
    holds out.md 'auditTrail.xs \| \+3.3 MiB'
    same "$(ask '.comparison.changes | sort' "$ledger" --baseline fixed.json)" \
        "$(ask '.comparison.changes | sort' "$ledger" --baseline "$fixed")"
    exits 0 hp2chart "$ledger" --baseline fixed.json --from serve
    holds err 'baseline was written with no window'
    words "$ledger" --baseline fixed.json
    holds words 'Baseline' && holds words 'This run'
}

test_a_baseline_keeps_its_warnings() {
    hp2chart -q "$data/forked.hp" -o forked.json
    for baseline in "$data/forked.hp" forked.json; do
        cp "$data/forked.hp" a.hp
        head -n 40 a.hp >b.hp
        exits 0 hp2chart a.hp b.hp --baseline "$baseline" --format json
        same "$(grep -c "^hp2chart: $baseline: .*time runs backwards" err)" 1
        holds b.json '"[^"]*forked[^"]*: .*time runs backwards'
    done
}

test_bands_match_across_compilers_but_not_across_breakdowns() {
    same "$(ask '[.comparison.changes[] | select(.mean > 100000).status] | unique' \
        "$ledger" --baseline "$data/hc-9.6.eventlog.zst")" '["kept"]'
    refuses 1 '-hc.*-hT' "$ledger" --baseline "$data/hT.eventlog.zst"
    echo '{"schema": 1, "chart": "heap"}' >hollow.json
    refuses 1 'hollow.json.*times_s' "$ledger" --baseline hollow.json
}

# These were written by release 1.0, and every later one must open them.
test_stored_files_still_open() {
    cp "$data"/stored/* .
    same "$(ask '[.comparison.changes[].mean_change] | unique' "$data/hc-8.8.hp" --baseline baseline-1.json)" '[0]'
    hp2chart "$data/hc-8.8.hp" -p --colors colours-1.txt
    cmp colours-1.txt "$data/stored/colours-1.txt"
}

run_tests
