#!/usr/bin/env bash
# What a long life among other processes does to a run, and the edges of what it accepts.
. "$SOURCE/tests/cli/harness.sh"

shows() { [ "$(jq -c .totals "$1")" = "$2" ]; }
census() { printf 'BEGIN_SAMPLE %s\nA\t%s\nEND_SAMPLE %s\n' "$1" "$2" "$1"; }
header() { echo 'JOB "server"'; }

test_a_signal_that_comes_twice_still_ends_with_the_history_and_the_gate() {
    for time in $(seq 20); do census "$time" "${time}00000"; done >p.hp
    for try in 1 2 3 4 5; do
        hp2chart -q --follow p.hp --every 1h --fail-on-leak --history h.jsonl --label $try -o $try.json 2>said &
        awaits test -s $try.json
        kill -TERM $! && sleep 0.00$try && { kill -TERM $! 2>/dev/null || true; }
        exits 3 wait $!
    done
    same "$(wc -l <h.jsonl)" 5
}

# The log's inode is handed to the output by renaming, which a file system may also do by chance.
test_an_output_may_take_the_inode_that_an_input_had() {
    { header && census 1 10; } >p.hp
    hp2chart --follow --every 10ms p.hp -o p.json 2>err &
    awaits shows p.json '[10]'
    mv p.hp p.json && : >p.json
    { header && census 1 7; } >p.hp
    awaits shows p.json '[7]'
    kill -TERM $! && wait $!
    lacks err 'an input'
}

test_a_rotated_log_is_read_on() {
    exec 3>p.hp
    { header && census 1 10; } >&3
    hp2chart --follow --every 10ms p.hp -o p.json 2>err &
    awaits shows p.json '[10]'
    : >p.hp # as logrotate's copytruncate does
    sleep 0.2 && census 2 20 >&3
    awaits shows p.json '[10,20]'
    mv p.hp p.hp.1 && : >p.hp # the writer still has the old file
    sleep 0.2 && census 3 30 >&3
    awaits shows p.json '[10,20,30]'
    census 4 40 >p.hp # and now it has opened the new one
    awaits shows p.json '[10,20,30,40]'
    kill -TERM $! && wait $!
    lacks err 'started again'
}

test_the_run_before_a_restart_is_judged_and_recorded() {
    { header && for time in $(seq 20); do census "$time" "${time}00000"; done; } >p.hp
    hp2chart --follow --every 10ms p.hp --fail-on-leak --history h.jsonl --label soak -o p.json 2>said &
    awaits test -s p.json
    { header && for time in $(seq 12); do census "$time" 5; done; } >new.hp && mv new.hp p.hp
    awaits shows p.json '[5,5,5,5,5,5,5,5,5,5,5,5]'
    kill -TERM $!
    exits 3 wait $!
    holds said 'fail-on-leak failed'
    same "$(jq -r .peak h.jsonl | xargs)" '2000000 5'
}

test_a_colours_file_of_many_bands_is_kept_whole() {
    seq 20000 | awk '{ printf "#%06x band%d\r\n", $1, $1 }' >colours
    census 1 10 | sed 's/^A/band20000/' >p.hp
    hp2chart -q p.hp --colors colours -o p.svg
    holds p.svg '#004e20'
    same "$(wc -l <colours)" 20000
}

test_an_option_that_does_nothing_says_so() {
    hp2chart "$ledger" -o stored.json
    while read -r option words; do
        # shellcheck disable=SC2086
        exits 0 hp2chart $option $words
        holds err "^hp2chart: .*$option.* has no effect"
    done <<CASES
--overlay heap stored.json
--overlay heap stored.json --bands 3
--gate-on peak $ledger
--legend bottom $ledger --chart stacks
--legend bottom $examples/shop-history.jsonl --chart history
--legend bottom $examples/shop-history.jsonl
--flat $ledger -o x.json
--flat $ledger --chart stacks
--scale 3 $ledger
--svg-text $ledger -o x.pdf
CASES
    exits 0 hp2chart "$ledger" --chart stacks --flat --scale 1 --legend none -o x.json -o x.png
    same "$(cat err)" ''
}

test_no_label_reaches_a_ci_runner_as_a_command() {
    for time in $(seq 12); do
        printf 'BEGIN_SAMPLE %s\n::error::one\t%s00000\n##[error]two\t%s00000\n##vso[task.x]\t9000\nEND_SAMPLE %s\n' "$time"{,,,}
    done >p.hp
    for format in txt md csv json svg; do
        hp2chart p.hp --fail-on-leak -o - --format $format >out 2>&1 || [ $? = 3 ]
        holds out 'error.*two'
        lacks out '^[[:space:]]*::|##(vso)?\['
    done
    same "$(ask '.bands[0].label' p.hp --include two)" '##[error]two'
    hp2chart p.hp --format txt -o /dev/fd/1 >named 2>err
    holds named '##\\\[error\]two'
}

test_the_limits_are_where_the_manual_puts_them() {
    census 1 10 >p.hp
    for _ in $(seq 36); do inputs+=(p.hp); done
    exits 0 hp2chart -q --grid "${inputs[@]}"
    refuses 2 'at most 36' --grid "${inputs[@]}" p.hp
    labels() { perl -e 'print "BEGIN_SAMPLE 1\n"; printf "%05d%s\t8\n", $_, "x" x ($ARGV[1] - 5) for 1 .. $ARGV[0]; print "END_SAMPLE 1\n"' "$@"; }
    same "$(labels 1 65536 | ask .peak.value -)" 8
    labels 1 65537 >long.hp
    refuses 1 'limit of 65,536 bytes in a band.s name' long.hp
    labels 4600 65536 | exits 0 hp2chart -q - --max-peak 1M --overview names.txt
    labels 8193 65536 >names.hp
    refuses 1 'limit of 536,870,912 bytes of names' names.hp
}

run_tests
