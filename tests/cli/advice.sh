#!/usr/bin/env bash
# Verdicts, remarks and advice on real logs, whose programs are in tests/programs/advice.
. "$SOURCE/tests/cli/harness.sh"

log() { echo "$data/advice/$1.eventlog.zst"; }
next_runs() { ask '[.next_runs[].rts | join(" ")] | join(", ")' "$@"; }
say() { hp2chart -q "$@" -o - --format txt >out; }

test_the_next_run_suits_the_band_and_the_compiler() {
    same "$(next_runs "$(log ticker-hT)")" '-hc -xt'
    same "$(next_runs "$(log ticker-hr)")" '-hc -xt'
    same "$(next_runs "$(log ingest-before)")" -hc
    same "$(next_runs "$data/hT.eventlog.zst")" '-hi, -hc'
    same "$(next_runs "$data/hb.eventlog.zst")" '-hc -hbvoid'
    same "$(next_runs "$(log ingest-hc)")" '-hr -hCparseRequest'
    same "$(next_runs "$(log caf-hc)")" '-hr -hcnumbers'
}

test_a_log_that_answers_the_question_says_so() {
    for name in ticker-hc-xt caf-hr caf-hc-hrSYSTEM ingest-hr; do
        same "$name: $(next_runs "$(log $name)")" "$name: "
        say "$(log $name)"
        holds out 'another run would show nothing more|no heap profile says which'
    done
    say "$(log caf-hr)"
    holds out "SYSTEM .*top-level constant or a thread's stack"
    say "$(log caf-hc)"
    lacks out thunk
}

test_a_finding_names_the_users_own_line() {
    same "$(ask '.findings[0] | [.label, .own_caller, .place]' "$(log ingest-hc)")" '["unsafeDecodeASCII","parseRequest","Ingest.hs:20"]'
    exits 3 hp2chart "$(log ingest-hc)" --fail-on-leak --annotate github >out
    holds out '^::error file=Ingest.hs,line=20,'
    same "$(ask '.findings[0] | [.label, .place]' "$(log ingest-hr)")" '["record","Ingest.hs:29"]'
    same "$(ask '.findings[0].own_caller' "$(log ingest-hc)" --own 'Aeson.Parser.Internal')" jstring
}

test_bands_are_charged_to_own_code_and_found_by_its_file() {
    same "$(ask '[.bands[0, 1].key]' "$(log ingest-hc)" --group-by own)" '["Main.parseRequest","Main.record"]'
    same "$(ask .totals "$(log ingest-hc)" --group-by own)" "$(ask .totals "$(log ingest-hc)")"
    same "$(ask '.bands[0].label' "$(log ingest-hc)" --include Ingest.hs)" unsafeDecodeASCII
    same "$(ask '[.bands[].label]' "$(log ingest-after)" --group-by own)" '["(no own code)","Account"]'
}

test_remarks_say_what_the_censuses_do_not() {
    for case in climb:heap-size-grows pinned:fragmented foreign: ticker-hT: ingest-before: caf-hc:; do
        same "${case%:*}:$(ask '[.remarks[].code] | join(" ")' "$(log "${case%:*}")")" "$case"
    done
    hp2chart "$(log climb)" -o stored.json
    say stored.json
    holds out 'heap size climbs by 30[45] MiB while live data stays within 7.6 MiB'
    words "$(log foreign)" --chart all
    holds words malloc
    lacks words 'No sign|held by the process'
}

test_a_comparison_leads_with_what_changed() {
    say "$(log ingest-after)" --baseline "$(log ingest-before)"
    holds out '^Verdict: The peak fell by 95.6% .* growing in both runs'
    say "$data/hi-fixed.eventlog.zst" --baseline "$data/hi.eventlog.zst"
    holds out '^Verdict: The mean fell by 26.1% · shrunk most: Main: \(:\), site 4 '
    say "$ledger" --baseline "$fixed" --baseline "$data/hc-again.eventlog.zst" --max-increase 50%
    lacks out '^Verdict:.*(now growing|grown most)'
}

test_bands_match_where_ghc_moved_their_modules() {
    same "$(ask '[.comparison.changes[] | select(.label == "(,)" or .label == "PlainPtr") | .status]' \
        "$data/hT.eventlog.zst" --baseline "$data/hT-9.6.eventlog.zst")" '["kept","kept"]'
    printf 'BEGIN_SAMPLE 1\nghc-prim:GHC.Types.I#\t16\nEND_SAMPLE 1\n' >old.hp
    printf 'BEGIN_SAMPLE 1\nghc-internal:GHC.Internal.Types.I#\t16\nEND_SAMPLE 1\n' >new.hp
    same "$(ask '.comparison.changes | map([.key, .status])' new.hp --baseline old.hp)" '[["GHC.Internal.Types.I#","kept"]]'
}

test_messages_name_the_true_cause() {
    refuses 1 'holds no census' "$data/faults/one-line.hp"
    echo '{"program": "p", "cost_centres": [], "profile": {}}' | gzip | refuses 1 'time profile.*speedscope' -
    printf 'hdrbhetbetb\0\0\0\0\0\0\6Thread\0\12ete\0hetehdredatb' | refuses 1 'another runtime' -
    hp2chart -q "$data/no-census.eventlog.zst" --chart memory --overview - >out
    holds out '1 passed'
}

test_stored_json_keeps_its_notes() {
    hp2chart "$ledger" --exclude 'baseline|verdict' -o stored.json
    same "$(ask .notes stored.json)" '["Filter: without bands matching /baseline|verdict/"]'
    same "$(ask .notes stored.json --bands 3)" "$(ask .notes stored.json)"
}

test_stored_json_keeps_its_window_and_drops_the_notes_of_a_comparison() {
    hp2chart -q "$ledger" --last 0.7s -o last.json
    jq 'del(.windowed, .note_codes)' last.json >older.json
    for file in last.json older.json; do
        same "$(ask .windowed $file)" true
    done
    hp2chart -q "$ledger" --baseline last.json -o compared.json
    same "$(jq -c .note_codes compared.json)" '["baseline-selection"]'
    jq 'del(.windowed, .note_codes)' compared.json >older.json
    for file in compared.json older.json; do
        same "$(ask '[.windowed, .notes]' $file)" '[false,[]]'
    done
}

run_tests
