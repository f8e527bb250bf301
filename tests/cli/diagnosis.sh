#!/usr/bin/env bash
# The reasoning of a diagnosis, on real logs. tests/programs/diagnose does the same with GHC.
. "$SOURCE/tests/cli/harness.sh"

logs=$data/diagnosis
found() { ask '[.verdict, (.findings[0] | .kind, .made_by.name, .held_by.name)] | map(. // "-") | join(" ")' --chart diagnosis "$@"; }

test_each_kind_of_leak_gets_the_names_in_its_source() {
    same "$(found "$logs"/accesslog-*)" 'leak thunks note note'
    same "$(found "$logs"/timetable-*)" 'leak data following slots'
    same "$(found "$logs"/crawler-*)" 'leak pinned download visit'
    same "$(found "$logs"/chatroom-*)" 'leak threads accept -'
    same "$(found "$logs"/freight-*)" 'leak stack - -'
    same "$(found "$logs"/nightly-*)" 'none - - -'
    line=$(grep -n '^note agent Nothing' "$SOURCE/tests/programs/diagnosis/accesslog.hs" | cut -d: -f1)
    same "$(ask '.findings[0].made_by | .module + " " + .location' --chart diagnosis "$logs"/accesslog-* | cut -d, -f1)" "Main accesslog.hs:($line"
}

test_thunks_that_are_evaluated_at_last_are_not_taken_for_a_stack() {
    same "$(ask .leak_verdict "$logs/upload-hT.eventlog.zst")" steady
    same "$(found "$logs"/upload-*)" 'leak thunks - -'
}

test_a_name_needs_the_log_that_bears_it() {
    same "$(found "$logs"/accesslog-h[Tc].*)" 'leak thunks - -'
    same "$(ask '.not_measured[0]' --chart diagnosis "$logs"/accesslog-h[Tc].*)" 'Who holds it: add the log of a profiled run with +RTS -hr -l.'
    same "$(found "$logs"/timetable-hc.*)" 'leak - following -'
    ask '.not_measured[0]' --chart diagnosis "$logs/upload-hT.eventlog.zst" >said
    holds said 'snapshots would show this, and need no rebuild'
    same "$(found "$logs"/crawler-hc-buffers.*)" 'undecided - - -'
    exits 0 hp2chart --chart diagnosis "$logs"/upload-* "$logs"/freight-* >said
    holds err 'one log is of freight and another of upload'
}

test_a_log_names_the_bands_at_its_peak_and_can_be_cut_there() {
    hp2chart -q "$ledger" -o report.txt -o whole.json
    holds report.txt '^At the peak: 27.1 MiB at 0.42 s: lambda in buildIndex [0-9.]+%, '
    same "$(ask .totals "$ledger" --from peak)" "$(jq -c '.totals | .[index(max):]' whole.json)"
    same "$(ask .totals "$ledger" --to peak)" "$(jq -c '.totals | .[:index(max) + 1]' whole.json)"
}

test_every_format_makes_the_same_argument() {
    exits 3 hp2chart --chart diagnosis "$logs"/accesslog-* --fail-on-leak --annotate github -o d.md -o d.pdf -o d.csv -o d.html -o d.svg >said
    holds said '^::error file=accesslog.hs,line=[0-9]+,.*made and held by note'
    holds d.md '^- \*\*Made by:\*\* note \(accesslog.hs:'
    holds d.csv '^leak,thunks,[0-9]+,note,'
    holds d.html 'keeps making thunks'
    for page in 2:'closure type \(what grows\)' 3:'retainer \(who holds it\)' 4:'own code \(who makes it\)'; do
        pdftotext -f "${page%%:*}" -l "${page%%:*}" d.pdf words
        holds words "${page#*:}"
    done
    exits 0 hp2chart --chart diagnosis "$logs"/nightly-* --fail-on-leak >said
    holds said '^No leak was seen in this run: live data in GHC.s heap'
}

run_tests
