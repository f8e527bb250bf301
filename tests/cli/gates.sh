#!/usr/bin/env bash
# A gate over the builds of a small project: nothing compared, allocation, drift and acceptance.
. "$SOURCE/tests/cli/harness.sh"

gate=$data/gate
stats=$gate/c5/stats.eventlog.zst
wc6=$gate/c6/wc.eventlog.zst
wc7=$gate/c7/wc.eventlog.zst
plain=$data/no-census.eventlog.zst

# build LABEL LOG OPTION...
build() { hp2chart "$2" --name wc --clock allocation --max-increase 5% --history h.jsonl --label "$1" "${@:3}"; }
first_build() { build "$@" -q --accept; }

test_a_new_benchmark_is_not_compared_and_never_called_passed() {
    first_build a "$wc6"
    exits 0 hp2chart "$stats" --clock allocation --baseline h.jsonl --max-increase 5% --overview o.md --overview o.xml --overview o.json --annotate github >out
    holds o.md 'stats .*not compared'
    lacks o.md passed
    holds o.xml '<skipped message="not compared"'
    holds out '^::warning .*not compared'
    same "$(jq -c '.runs[] | select(.name == "stats") | [.verdict, .compared]' o.json)" '["new",false]'
    exits 1 hp2chart "$stats" --clock allocation --baseline h.jsonl --max-increase 5% --require-baseline
    exits 1 hp2chart "$stats" --require-baseline
}

test_allocation_is_gated_and_recorded() {
    for label in c4 c5 c6; do first_build $label "$wc6"; done
    exits 0 build c7 "$wc7" --gate-on peak
    exits 3 build c7 "$wc7" --gate-on peak,allocation --overview o.json
    holds err 'allocation \+5[0-9][0-9]%'
    near "$(jq '.runs[0].allocation' o.json)" 2197000000 0.001
    exits 3 build c7 "$wc7"
    holds err 'the mean moved with allocation'
    same "$(ask '.benchmarks[0].allocation.steps[0].label' h.jsonl)" c7
    words h.jsonl
    holds words 'wc: allocation'
}

test_a_history_without_allocation_says_so() {
    for figures in both,allocation allocation; do
        exits 1 hp2chart "$wc6" --clock allocation --baseline "$gate/h6.jsonl" --max-increase 5% --gate-on $figures
        holds err 'lacks a figure that --gate-on names'
    done
}

test_a_log_without_censuses_is_gated_on_allocation() {
    hp2chart -q "$plain" --name p --gate-on allocation --max-increase 1% --baseline h.jsonl --history h.jsonl --label one --accept
    exits 0 hp2chart "$plain" --name p --gate-on allocation --max-increase 1% --baseline h.jsonl --require-baseline --overview o.txt
    holds o.txt '1 passed'
    exits 3 hp2chart "$wc7" --name p --gate-on allocation --max-increase 1% --baseline h.jsonl
    exits 3 hp2chart "$wc7" --gate-on allocation --max-increase 1% --baseline "$plain"
    exits 1 hp2chart "$plain" --max-increase 1% --baseline "$wc7"
    hp2chart h.jsonl --format svg,csv,txt,json
    same "$(jq -c '.benchmarks[0].peaks' h.json)" '[null]'
}

test_memory_is_compared_by_the_runtimes_figures() {
    hp2chart "$wc7" --baseline "$wc6" --chart memory -o a.txt -o a.json
    holds a.txt 'Peak heap size .* peak live data .* allocation 338 MiB to 2.0 GiB'
    near "$(jq .comparison.runtime.allocation.before a.json)" 354000000 0.002
    hp2chart "$wc6" --chart memory -o before.json
    words "$wc7" --baseline before.json --chart memory
    holds words 'Baseline' && holds words 'allocation 338 MiB'
}

test_drift_is_not_noise_and_no_step() {
    exits 3 hp2chart "$wc7" --clock allocation --baseline "$gate/h6.jsonl" --max-increase 5%
    lacks err noisy
    same "$(ask '[.benchmarks[] | .name + ":" + ([.steps[].label] | join(","))] | sort | join(" ")' "$gate/history.jsonl")" 'sort: stats:c5 wc:c7'
}

test_a_rise_stays_red_until_it_is_repaired_or_accepted() {
    first_build a "$wc6"
    for label in b c; do exits 3 build $label "$wc7"; done
    holds err 'record a build with --accept'
    exits 0 build d "$wc6"
    exits 3 build e "$wc7" --until-accepted
    exits 0 build f "$wc7" --accept
    exits 0 build g "$wc7"
}

test_an_old_label_is_compared_with_what_came_before_it() {
    first_build a "$wc6"
    exits 3 build b "$wc7"
    build c "$wc7" --accept
    exits 3 build b "$wc7"
}

test_a_damaged_first_line_is_skipped() {
    exits 0 hp2chart "$gate/conflict-top.jsonl" -o a.json
    holds err 'line 1 is not a run'
    same "$(jq '.benchmarks[0].labels | length' a.json)" "$(grep -c '^{' "$gate/conflict-top.jsonl")"
}

test_a_change_of_settings_is_marked_and_is_no_step() {
    for label in a b c; do first_build $label "$wc6"; done
    for label in d e; do first_build $label "$wc7" --clock wall; done
    same "$(ask '.benchmarks[0] | [.steps, .changes]' h.jsonl)" '[[],[{"label":"d","setting":"--clock wall"}]]'
    tail -n 1 h.jsonl | jq -c '.label = "a-rather-long-release-name" | .ghc = "9.10.3" | .peak *= 2' >line
    cat line >>h.jsonl
    words h.jsonl
    holds words 'GHC 9.10.3 from a-rather-long-release-name'
}

test_a_history_is_never_made_too_large_to_read() {
    first_build a "$wc6"
    dd if=/dev/null of=h.jsonl bs=1 seek=1073741800 2>/dev/null
    exits 1 hp2chart "$wc6" --history h.jsonl --label b
    holds err 'limit of 1024 MiB'
    same "$(wc -c <h.jsonl)" 1073741800
}

test_annotations_give_paths_from_the_checkout() {
    mkdir -p packages/books
    touch packages/books/Ledger.hs
    GITHUB_WORKSPACE=$PWD exits 3 hp2chart "$ledger" --fail-on-leak --annotate github >out
    holds out '^::error file=packages/books/Ledger.hs,line=29,'
}

run_tests
