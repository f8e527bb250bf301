#!/usr/bin/env bash
# The gate over a whole suite: paced runs, repeats, overviews and histories.
. "$SOURCE/tests/cli/harness.sh"

paced=$data/paced.eventlog.zst

# flat FILE BYTES [BAND]: a profile that always holds so much
flat() {
    mkdir -p "$(dirname "$1")"
    {
        printf 'JOB "p"\n'
        for time in 1 2 3; do printf 'BEGIN_SAMPLE %s\n%s\t%s\nEND_SAMPLE %s\n' $time "${3:-A}" "$2" $time; done
        printf 'BEGIN_SAMPLE 4\nEND_SAMPLE 4\n'
    } >"$1"
}

test_the_allocation_clock_ends_at_the_runtimes_own_total() {
    local total
    total=$(sed -n 's/ *\([0-9,]*\) bytes allocated in the heap/\1/p' "$data/paced.stats" | tr -d ,)
    near "$(ask '.allocated[-1]' "$paced" --clock allocation)" "$total" 0.001
    same "$(ask '.allocated | min >= 52428800 and max <= 104857600' "$paced" --clock allocation --from 50M --to 100M)" true
    refuses 1 'does not say how much was allocated' "$data/hc.hp" --clock allocation
}

test_paced_runs_repeat_and_a_fifth_more_is_caught() {
    exits 0 hp2chart "$data/paced-again.eventlog.zst" --clock allocation --baseline "$paced" --max-increase 0.1%
    exits 3 hp2chart "$data/paced-larger.eventlog.zst" --clock allocation --baseline "$paced" --max-increase 5% -o c.txt
    holds c.txt '^Verdict: Failed --max-increase: .*grown most: Bin'
    words "$data/paced-larger.eventlog.zst" --clock allocation --baseline "$paced"
    holds words 'grown most: Bin'
}

test_a_rise_must_pass_the_limit_and_the_noise() {
    local size quiet=() noisy=()
    for size in 998 999 1000 1001 1002; do flat "q$size.hp" "$size" && quiet+=(--baseline "q$size.hp"); done
    for size in 800 900 1000 1100 1200; do flat "n$size.hp" "$size" && noisy+=(--baseline "n$size.hp"); done
    flat run.hp 1150
    flat huge.hp 9000
    same "$(ask '.comparison.baseline | [.runs, .mean]' run.hp "${noisy[@]}")" '[5,1000]'
    exits 3 hp2chart run.hp "${quiet[@]}" --max-increase 10%
    exits 0 hp2chart run.hp "${noisy[@]}" --max-increase 10%
    holds err 'undecided: .*too noisy'
    exits 3 hp2chart huge.hp "${noisy[@]}" --max-increase 10%
}

test_the_gate_can_look_at_one_figure() {
    time=0
    for size in $(seq 80 | awk '{ print ($1 > 30 && $1 <= 50) ? 1500 : 500 }'); do
        printf 'BEGIN_SAMPLE %s\nA\t%s\nEND_SAMPLE %s\n' $((++time)) "$size" $time
    done >spiky.hp
    flat level.hp 1000
    exits 0 hp2chart spiky.hp --baseline level.hp --max-increase 5% --gate-on mean
    exits 3 hp2chart spiky.hp --baseline level.hp --max-increase 5% --gate-on peak
}

test_an_overview_has_every_verdict_with_the_worst_first() {
    flat old/same.hp 100 && flat old/worse.hp 100 && flat old/gone.hp 100
    flat now/same.hp 100 && flat now/worse.hp 150 && flat now/fresh.hp 1
    echo nonsense >now/broken.hp
    exits 1 hp2chart now/*.hp --baseline old --max-increase 5% --overview o.json --overview o.xml --overview o.md --overview o.pdf
    same "$(jq -c '[.runs[] | [.name, .verdict]]' o.json)" \
        '[["worse","failed"],["broken","error"],["gone","missing"],["fresh","new"],["same","passed"]]'
    same "$(xmllint --xpath 'string(//testcase[failure]/@name)' o.xml)" worse
    holds o.md '^\| worse \| 150 B \| \+50% '
    lacks o.md '^same:'
    pdftotext o.pdf words
    holds words '1 of 4 benchmarks failed, and 1 could not be judged'
    [ ! -e same.svg ]
    refuses 2 'extension must be' now/same.hp --overview o.csv
}

test_names_stay_text_in_overviews_and_annotations() {
    flat old/x.hp 100 '<b>&]]>%0A::error'
    flat x.hp 200 '<b>&]]>%0A::error'
    exits 3 hp2chart x.hp --name $'a,b:<i>\n::stop' --baseline old --max-increase 5% --overview o.xml --overview o.md --annotate github >notes
    xmllint --noout o.xml
    cmark-gfm --unsafe o.md >o.html
    lacks o.html '<[bi]>'
    same "$(wc -l <notes)" 1
    holds notes '^::error title=Memory of a%2Cb%3A<i>.*%250A'
    exits 3 hp2chart "$ledger" --fail-on-leak --annotate github >notes
    holds notes '^::error file=Ledger.hs,line=29,'
}

test_an_overview_of_500_failures_fits_a_comment() {
    flat old.hp 100
    flat new.hp 200
    for i in $(seq 500); do ln -s new.hp "a-benchmark-with-a-long-name-$i.hp"; done
    exits 3 hp2chart a-*.hp --baseline old.hp --max-increase 5% --overview o.md
    [ "$(wc -c <o.md)" -lt 65536 ]
    same "$(grep -c '^| a-benchmark' o.md)" 500
}

test_a_history_takes_writers_at_once_repeats_and_a_torn_line() {
    flat a.hp 100
    for i in $(seq 12); do hp2chart a.hp --history h.jsonl --label "c$((i % 3))" & done
    wait
    same "$(jq -s length h.jsonl)" 12
    all_but 20 h.jsonl >torn && mv torn h.jsonl
    exits 0 hp2chart --chart history h.jsonl
    holds err 'line 12 is cut short'
    hp2chart a.hp --history h.jsonl --label last
    same "$(ask '.benchmarks[0] | [(.repeats | add), .labels[-1]]' --chart history h.jsonl)" '[12,"last"]'
    echo precious >notes.txt
    refuses 1 'not an uncompressed history' a.hp --history notes.txt --label x
    same "$(cat notes.txt)" precious
    refuses 2 'give --label' a.hp --history h.jsonl
    echo '{"history":2,"label":"x"}' >>h.jsonl
    refuses 1 'later version' --chart history h.jsonl
}

# Shop.hs says what happens at which build.
test_a_stored_history_shows_its_step_and_its_creep_and_nothing_else() {
    same "$(ask '[.benchmarks[] | [.name, (.labels | length), [.steps[] | .label, .band], .creep.from]]' --chart history "$data/stored/history-1.jsonl")" \
        '[["basket",30,[],"c11"],["catalogue",30,["c8","Bin"],null],["search",30,[],null]]'
    words "$data/stored/history-1.jsonl"
    holds words 'at c8 in Bin'
}

test_a_creep_of_one_percent_fails_once_it_passes_the_limit() {
    local size=100000
    flat a.hp $size
    hp2chart a.hp --history h.jsonl --label c0
    for build in $(seq 5); do
        size=$((size * 101 / 100))
        flat a.hp $size
        exits $((build < 5 ? 0 : 3)) hp2chart a.hp --history h.jsonl --label "c$build" --max-increase 5%
    done
    holds err 'crept \+5.1% since c0'
    # An accepted build starts the count anew.
    hp2chart a.hp --history h.jsonl --label c5 --max-increase 5% --accept 2>err
    flat a.hp $((size * 101 / 100))
    exits 0 hp2chart a.hp --history h.jsonl --label c6 --max-increase 5%
}

test_stored_json_is_drawn_again_and_can_be_asked_anew() {
    hp2chart "$ledger" --overlay live -o l.json
    local numbers='[.totals, .times_s, .mean, .markers, .overlays, .leak_verdict, [.bands[], .folded[] | .key, .peak, .values]]'
    same "$(ask "$numbers" l.json)" "$(jq -c "$numbers" l.json)"
    same "$(ask .totals l.json --from serve --bands 3)" "$(ask .totals "$ledger" --from serve)"
    hp2chart "$ledger" --bands 3 -o few.json
    refuses 1 'too much of it is merged .* to filter' few.json --include Ledger
    words "$data/stored/baseline-1.json"
    holds words 'heap by cost centre'
}

test_the_json_of_every_other_chart_is_drawn_again() {
    for pair in memory:ledger.eventlog stacks:ledger.eventlog ticky:ledger-ticky.eventlog.zst sparks:sparks.eventlog.zst; do
        hp2chart "$examples/${pair#*:}" --chart "${pair%:*}" -o stored.json -o first.txt -o first.csv
        hp2chart stored.json -o again.txt -o again.csv -o again.svg
        cmp first.csv again.csv
        diff <(grep -v ^Source first.txt) <(grep -v ^Source again.txt)
    done
}

run_tests
