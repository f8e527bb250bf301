#!/usr/bin/env bash
# Following a log while it is written.
. "$SOURCE/tests/cli/harness.sh"

# awaits COMMAND...: until it succeeds, for at most 20 s
awaits() {
    for _ in $(seq 1000); do
        "$@" 2>/dev/null && return
        sleep 0.02
    done
    die "never: $*"
}

# census TIME BYTES
census() { printf 'BEGIN_SAMPLE %s\nA\t%s\nEND_SAMPLE %s\n' "$1" "$2" "$1"; }
shows() { [ "$(jq -c .totals "$1")" = "$2" ]; }

# in_pieces SEED FILE: copies it to standard output, in pieces of seeded sizes
in_pieces() {
    RANDOM=$1
    local left size
    left=$(wc -c <"$2")
    for (( ; left > 0; left -= size)); do
        size=$((RANDOM % 3 == 0 ? RANDOM % 9 + 1 : RANDOM * 4 + 1))
        dd bs=$size count=1 2>/dev/null
        sleep 0.005
    done <"$2"
}

test_outputs_are_those_of_a_plain_run_however_the_bytes_come() {
    local seed=0 log window
    zstd -dq "$data/timer-race.eventlog.zst" -o damaged.eventlog
    for log in "$ledger" "$data/hc.hp" "$data/hi.eventlog.zst" damaged.eventlog; do
        for window in --bands=15 --last=0.5s; do
            seed=$((seed + 1))
            rm -f log
            hp2chart -q --follow --every 1ms log $window -o live.json -o live.svg -o live.html &
            in_pieces $seed "$log" >log
            wait $!
            hp2chart -q log $window -o plain.json -o plain.svg -o plain.html
            for format in json svg html; do cmp live.$format plain.$format; done
            in_pieces $seed "$log" | hp2chart -q --follow --every 1ms - $window -o live.csv
            hp2chart -q log $window -o - --format csv | cmp - live.csv
        done
    done
}

test_it_waits_for_the_file_and_for_half_a_census_and_starts_again() {
    hp2chart --follow --every 10ms p.hp -o p.json -o p.html 2>err &
    awaits grep -q 'waiting for it' err
    { census 1 10 && printf 'BEGIN_SAMPLE 2\nA\t2'; } >p.hp
    awaits shows p.json '[10]'
    awaits grep -q 'http-equiv="refresh"' p.html
    printf '0\nEND_SAMPLE 2\n' >>p.hp
    awaits shows p.json '[10,20]'
    { census 1 7 && census 2 8 && census 3 9; } >p.hp
    awaits shows p.json '[7,8,9]'
    census 1 5 >new.hp && mv new.hp p.hp
    awaits shows p.json '[5]'
    kill -TERM $! && wait $!
    same "$(grep -c 'started again' err)" 2
    lacks p.html 'http-equiv="refresh"'
    files p.hp p.html p.json
}

test_a_block_of_an_eventlog_is_shown_before_the_next_comes() {
    all_but 2 "$ledger" >p.eventlog
    hp2chart --follow --every 10ms p.eventlog -o p.json &
    awaits shows p.json "$(ask .totals "$ledger")"
    tail -c 2 "$ledger" >>p.eventlog
    wait $!
}

# feed FACTOR: censuses that grow by so much each, for as long as anyone reads them
feed() {
    for i in $(seq 150); do
        census "$i" $((1000000 + $1 * i)) || return 0
        sleep 0.01
    done
}

test_gates_end_a_soak_test() {
    feed 50000 | exits 3 hp2chart --follow --every 10ms - --fail-on-leak -o leak.json || [ "${PIPESTATUS[1]}" = 0 ]
    holds err 'fail-on-leak failed'
    same "$(jq '.totals | length < 150' leak.json)" true
    feed 50000 | exits 3 hp2chart --follow --every 10ms - --max-peak 2M -o peak.json || [ "${PIPESTATUS[1]}" = 0 ]
    same "$(jq '.totals | length < 150' peak.json)" true
    feed 0 | exits 0 hp2chart --follow --every 10ms - --fail-on-leak --max-peak 2M -o fine.json
}

test_the_last_stretch_is_that_of_a_window_on_every_clock() {
    for clock in program wall mutator; do
        local start
        start=$(ask '.times_s[-1] - 0.7' "$ledger" --clock $clock)
        same "$(ask '[.times_s, .totals, .markers]' "$ledger" --clock $clock --last 0.7s)" \
            "$(ask '[.times_s, .totals, .markers]' "$ledger" --clock $clock --from "$start")"
    done
    same "$(ask '.allocated[-1]' "$ledger" --clock allocation --last 0.7s)" "$(ask '.allocated[-1]' "$ledger" --clock allocation)"
    refuses 2 'cannot be combined with --from or --to' "$ledger" --last 1m --from 1
}

test_censuses_that_were_let_go_change_nothing() {
    generate censuses 30000 >long.eventlog
    hp2chart -q --follow long.eventlog --last 2s -o live.json
    hp2chart -q long.eventlog --last 2s -o plain.json
    cmp live.json plain.json
    same "$(jq '.totals | length' live.json)" 2001
}

test_a_stream_without_its_start_says_which_names_are_missing() {
    generate stacks 3 | perl -0777 -pe 's/\x00\xa1(\x00{6})/\x00\x13$1/g' >late.eventlog
    exits 0 hp2chart --follow - -o late.json <late.eventlog
    holds err 'the names of [0-9]+ cost centres are missing'
}

run_tests
