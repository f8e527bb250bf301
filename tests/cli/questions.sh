#!/usr/bin/env bash
# The options that choose what is shown.
. "$SOURCE/tests/cli/harness.sh"

test_windows_by_seconds_and_by_marker() {
    same "$(ask '[.times_s[0] >= 1, .times_s[-1] <= 2, .markers]' "$ledger" --from 1 --to 2000ms)" '[true,true,[]]'
    same "$(ask '.bands[0].label' "$ledger" --to serve)" loadEntries
    words "$ledger" --from serve --to report
    holds words 'Window from “serve”.*to “report”'
    refuses 1 "'load', 'index', 'serve', 'report'" "$ledger" --from nowhere
    refuses 1 'window holds no census' "$ledger" --from 100
}

test_filters_split_the_total() {
    local inside outside
    inside=$(ask '.totals | add' "$ledger" --include '^buildIndex$' --include auditTrail)
    outside=$(ask '.totals | add' "$ledger" --exclude '^buildIndex$' --exclude auditTrail)
    same $((inside + outside)) "$(hp_totals "$data/hc.hp" | jq add)"
    same "$(ask '[.bands[].label]' "$ledger" --include 'hs:29:22')" '["auditTrail.xs"]'
    words "$ledger" --exclude rank
    holds words 'Filter: without bands matching /rank/'
    refuses 1 'filter leaves no band' "$ledger" --include nothing-like-this
}

# grouped LOG FIELD KEY: the group exists, and the totals stay
grouped() {
    same "$(ask "[.totals, any(.bands[]; .key == \"$3\")]" "$1" --group-by "$2")" "[$(ask .totals "$1"),true]"
}

test_grouping_keeps_the_totals() {
    grouped "$ledger" cost-centre Main.amount
    grouped "$ledger" module Main
    grouped "$ledger" file ../Ledger.hs
    grouped "$data/hT.eventlog.zst" package containers
    grouped "$data/hT.eventlog.zst" module Data.Map.Internal
    grouped "$data/hi.eventlog.zst" type Entry
    grouped "$data/hi.eventlog.zst" closure-type CONSTR_2_0
    same "$(ask .bands "$ledger" --group-by stack)" "$(ask .bands "$ledger")"
    refuses 1 '-hy' "$ledger" --group-by type
}

test_bands_trace_and_order() {
    same "$(ask '[(.bands | length), .bands[-1].key]' "$ledger" --bands 3)" '[3,"OTHER"]'
    same "$(ask '[(.bands | length), .folded]' "$ledger" --bands 0 --trace 0)" \
        "[$(grep -a $'\t' "$data/hc.hp" | cut -f1 | sort -u | wc -l),[]]"
    same "$(ask '.bands[0].label' "$ledger" --sort growth)" auditTrail.xs
    same "$(ask '.bands[0].label' "$ledger" --sort name)" account
    same "$(ask '.bands[0].label' "$ledger" --sort name --reverse)" rankAccounts
}

test_what_rose_and_what_is_in_the_remainder() {
    printf 'BEGIN_SAMPLE %s\nbig\t9000\nrises\t%s\nfalls\t%s\nsmall\t70\nEND_SAMPLE %s\n' 1 10 500 1 2 10 300 2 3 50 200 3 >p.hp
    same "$(ask '[.bands[] | [.key, .change]]' p.hp --sort change)" '[["falls",-300],["rises",40],["OTHER",0]]'
    same "$(ask '[.bands[0].change, .folded[0].change]' p.hp --sort change --from 2 --bands 2)" '[-100,40]'
    same "$(ask '[[.bands[].key], .totals]' p.hp --skip 2)" '[["small","rises"],[80,80,120]]'
    same "$(ask .totals "$ledger" --bands 4 --skip 3)" "$(ask '.bands[-1].values' "$ledger" --bands 4)"
    words p.hp --skip 2
    holds words 'Skipped: the 2 first-ranked bands'
    refuses 1 '--skip 4 leaves no band' p.hp --skip 4
}

test_markers_and_messages() {
    same "$(ask '[.markers[].label]' "$ledger" --markers '^(load|serve)')" '["load","serve"]'
    same "$(ask '.markers | length' "$ledger" --messages request)" 44
    same "$(ask .markers "$ledger" --no-markers)" '[]'
    generate messages 50000 >chatty
    words chatty --messages .
    holds words '50,000 markers, not all drawn'
}

test_overlays() {
    same "$(ask '[.overlays[].key]' "$ledger" --overlay live,blocks,heap)" '["heap","blocks","live"]'
    exits 0 hp2chart "$data/hc.hp" --overlay live
    holds err 'no readings to draw'
}

test_wrong_usage_names_the_option_and_what_is_allowed() {
    refuses 2 'no input'
    refuses 2 'unknown option --nope' --nope "$ledger"
    refuses 2 '--bands needs a value' "$ledger" --bands
    refuses 2 '--theme.*light, dark, print' "$ledger" --theme pink
    refuses 2 'extension.*svg, pdf' "$ledger" -o chart.gif
    refuses 2 '--baseline' "$ledger" --max-increase 5
    refuses 2 'before' "$ledger" --from 2 --to 1
    refuses 2 'limit' "$ledger" --size 9000x9000 -o big.png
    for option in format chart clock group-by bands trace sort style overlay size scale legend \
        x-max y-max uniform-scale jobs max-peak max-increase include markers; do
        refuses 2 "--$option" "$ledger" "--$option" '('
    done
    files
}

test_help_and_version() {
    hp2chart --help >help
    holds help '^Usage: hp2chart'
    hp2chart --version >version
    holds version '^hp2chart [0-9]+\.[0-9]+'
}

run_tests
