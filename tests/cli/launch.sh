#!/usr/bin/env bash
# Starting a program: its options, what reaches it, and its faults. The program is a stand-in.
. "$SOURCE/tests/cli/harness.sh"

export STAND_IN_LOG=$ledger STAND_IN_HP=$data/hc.hp
unset GHCRTS

is_gone() { ! ps -o stat= -p "$1" | grep -qv Z || die "process $1 is still there"; }
flags() { exits 0 hp2chart --run -o out.json "$@" && sed -n 's/.*running: [^ ]* +RTS \(.*\) -ol.*/\1/p' err; }

test_a_run_is_charted_as_its_log_would_be() {
    exits 3 hp2chart --run --fail-on-leak -o run.json -- stand-in
    same "$(jq -c '[.totals, .gates[0].result]' run.json)" "$(ask '[.totals, "failed"]' "$ledger")"
    cmp stand-in.heap/stand-in.eventlog "$ledger"
    exits 0 hp2chart --run --keep 'my logs' -- stand-in
    holds stand-in.svg '<svg'
    command=$(sed -n 's/.*running: //p' err)
    rm 'my logs/stand-in.eventlog'
    eval "$command"
    cmp 'my logs/stand-in.eventlog' "$ledger"
}

test_the_options_suit_the_build() {
    same "$(flags -- stand-in)" '-hT -i0.03 -l-s-p'
    same "$(STAND_IN_WAY=rts_thr_p flags -- stand-in)" '-hc -L200 -i0.03 -l-s-p'
    same "$(STAND_IN_WAY=rts_p STAND_IN_GHC=9.0.2 flags --breakdown type -- stand-in)" '-hy -xt -i0.03 -l-s-p'
    same "$(flags --breakdown i --pace 4M -- stand-in)" '-hi -i0 -A4m -l-s-p'
    same "$(flags --time-limit 1h -- stand-in x)" '-hT -i1.8 -l-s-p'
    same "$(STAND_IN_WAY=rts_p flags --breakdown era -- stand-in)" '-he --automatic-era-increment -i0.03 -l-s-p'
    same "$(flags --chart threads -- stand-in)" '-l'
    GHCRTS=-i0.5 exits 0 hp2chart --run -- stand-in +RTS -hi -ls
    holds err '\+RTS -ol[^ ]* -po[^ ]* -RTS \+RTS -hi -ls$'
}

test_what_cannot_be_profiled_is_refused_with_the_way_out() {
    printf '#!/bin/sh\ntouch ran\n' >script
    chmod +x script
    refuses 1 'it is a script' --run -- ./script
    refuses 1 'not built by GHC' --run -- touch ran
    refuses 1 'cabal list-bin' --run -- cabal run x
    refuses 1 'stack exec -- which' --run -- stack exec x
    refuses 1 'no such program' --run -- ./absent
    refuses 1 'no such program' --diagnose -- ./cabal run x
    STAND_IN_WAY=closed refuses 1 'ghc-options: -rtsopts' --run --pace 1M -- stand-in
    refuses 1 '-hc needs a profiled build.*profiling: True' --run --breakdown c -- stand-in
    STAND_IN_GHC=9.0.2 refuses 1 '-hi needs GHC 9.2' --run --breakdown info-table -- stand-in
    STAND_IN_GHC=9.0.2 refuses 1 'ghc-options: -eventlog' --run --chart gc -- stand-in
    refuses 1 '-A64m clashes with what --pace sets' --run --pace auto -- stand-in +RTS -A64m
    GHCRTS=-hT refuses 1 '-hT clashes with what --diagnose sets' --diagnose --pace 1M -- stand-in
    refuses 1 '-olx clashes' --run -- stand-in +RTS -olx
    refuses 2 'no program' --run
    refuses 2 'give --run' --keep x "$ledger"
    refuses 2 'only gate on a diagnosis' --diagnose --max-peak 1G -- stand-in
    files script stand-in.heap/.diagnosis.kept
}

test_arguments_streams_and_signals_reach_it_unchanged() {
    # shellcheck disable=SC2016
    same "$(hp2chart -q --run -- stand-in echo '$(touch x); a' '' -o --run '*' | xargs -0)" \
        "$(printf '[%s]\n' '$(touch x); a' '' -o --run '*')"
    same "$(echo typed | hp2chart -q --run -- stand-in cat)" typed
    same "$(hp2chart -q --run -- stand-in signals)" 'blocked 0, ignored 0'
}

test_a_failure_is_named_and_still_charted() {
    exits 1 hp2chart --run -o out.json -- stand-in overflow
    holds err 'status 251, as after a heap overflow'
    same "$(jq -r .source.format out.json)" eventlog
    exits 1 hp2chart --run -o out.json -- stand-in crash
    holds err 'ended by signal 9'
    same "$(jq -c .totals out.json)" "$(hp_totals "$data/hc.hp")"
}

test_being_stopped_is_no_failure() {
    exits 0 hp2chart --run --time-limit 300ms -o limit.json -- stand-in wait
    holds err 'stopped at the time limit'
    same "$(jq -r .source.state limit.json)" complete
    for signal in INT TERM; do
        rm ready
        hp2chart -q --run -o $signal.json -- stand-in wait &
        awaits test -s ready
        kill -$signal $! && kill -$signal $!
        wait $!
        same "$(jq -r .source.state $signal.json)" complete
    done
}

test_an_interrupt_while_measuring_starts_no_further_run() {
    hp2chart --run --pace 1M --max-resident 1G --time-limit 20s -o out.json -- stand-in wait 2>said &
    awaits test -s ready
    kill -INT $!
    exits 1 wait $!
    holds said "measuring its resident size"
    lacks said "running:"
}

test_a_program_that_ignores_the_interrupt_is_killed() {
    exits 0 hp2chart --run --time-limit 300ms -- stand-in persist
    is_gone "$(cat ready)"
}

test_a_background_process_is_named_and_left_running() {
    exits 0 hp2chart --run -- stand-in daemon >id
    kill "$(cat id)"
    holds err 'left background processes, which are still running: stand-in'
}

test_files_that_were_there_are_not_lost() {
    echo mine >stand-in.hp
    for way in rts_v rts_l; do
        STAND_IN_GHC=9.0.2 STAND_IN_WAY=$way hp2chart -q --run -o $way.json -- stand-in
        same "$(cat stand-in.hp)" mine
    done
    same "$(jq -r .source.format rts_v.json rts_l.json | xargs)" 'hp eventlog'
    cmp stand-in.heap/previous/stand-in.hp "$data/hc.hp"
    same "$(echo stand-in.hp*)" stand-in.hp
    hp2chart -q --run --keep . -- stand-in
    same "$(cat previous/stand-in.hp)" mine
}

test_a_pace_is_measured_once_and_then_taken_from_the_history() {
    same "$(flags --pace auto -- stand-in +RTS -s)" '-hT -i0 -A4m -l-s-p'
    holds err 'measuring its allocation.* -RTS \+RTS$'
    export STAND_IN_LOG=$data/paced.eventlog.zst
    hp2chart -q --run --pace 8M --history h.jsonl --label one -- stand-in
    same "$(flags --history h.jsonl --label two -- stand-in)" '-hT -i0 -A8m -l-s-p'
    lacks err measuring
}

test_a_run_with_few_timed_censuses_is_told_to_be_paced() {
    STAND_IN_LOG=$data/hc-8.8.eventlog.zst exits 0 hp2chart --run -- stand-in
    holds err 'only [0-9] censuses.*--pace auto'
    exits 0 hp2chart --run -- stand-in
    lacks err 'pace auto'
}

test_a_run_is_followed_while_it_lasts() {
    sed '$d' "$data/hc.hp" | sed '$d' >open.hp
    export STAND_IN_HP=$PWD/open.hp
    hp2chart -q --run --follow --every 50ms -o live.json -- stand-in wait &
    awaits test -s ready
    awaits jq -e ".totals == $(hp_totals "$data/hc.hp")" live.json >/dev/null
    kill -TERM $!
    wait $!
    is_gone "$(cat ready)"
    exits 3 within 20 hp2chart --run --follow --max-peak 1K -o live.json -- stand-in wait
    is_gone "$(cat ready)"
}

test_each_run_of_a_diagnosis_gets_the_same_input() {
    echo typed >input
    hp2chart -q --diagnose -- stand-in cat <input >said
    same "$(cat stand-in.heap/{run,measure,hT}.stdout | xargs)" 'typed typed typed'
    lacks said typed
    rm -r stand-in.heap
    echo typed | hp2chart --diagnose -- stand-in cat >said 2>err || true
    holds err 'because it ended before its heap was read; so the program will be run under the profiler'
    same "$(cat stand-in.heap/{run,measure,hT}.stdout | xargs)" 'typed typed typed'
}

test_a_program_that_fails_or_logs_nothing_is_undecided() {
    exits 1 hp2chart --diagnose -o d.json -o d.html -o d.pdf -- stand-in overflow >said
    holds said 'Undecided: the program exited with status 251.*run.stderr'
    same "$(jq -c '[.verdict, .findings]' d.json)" '["undecided",[]]'
    export STAND_IN_LOG=$data/no-census.eventlog.zst
    exits 0 hp2chart --diagnose -- stand-in >said
    holds said 'too soon to judge'
    exits 1 hp2chart --diagnose --fail-on-leak -- stand-in >said
}

run_tests
