#!/usr/bin/env bash
# hp2ps's flags, and the program under that name.
. "$SOURCE/tests/cli/harness.sh"

allow_postscript_leak

link() {
    ln -s "$BUILD/hp2chart" hp2ps
    cp "$data/hc.hp" prog.hp
}

grey() { ! grep -E ' rg( |$)' "$1" | awk '$1 != $2 || $2 != $3' | grep -q .; }

test_the_usual_command_line() {
    cp "$data/hc.hp" prog.hp
    echo 'an executable' >prog
    hp2chart -c -e8in -d -m10 -t0 prog
    holds prog.eps '^%%BoundingBox: 0 0 576 384'
    same "$(ask .bands -d -m10 -t0 -y prog)" "$(ask .bands --sort stddev --bands 10 --trace 0 prog.hp)"
    refuses 2 '-e.*-e8in' -ewide prog
}

test_name_order_and_marks() {
    same "$(ask '.bands[0].label' -i "$ledger")" rankAccounts
    same "$(ask '.bands[0].label' -i+ "$ledger")" rankAccounts
    same "$(ask '.bands[0].label' -i- "$ledger")" account
    same "$(ask .markers -y "$ledger")" '[]'
}

test_headings_and_keys() {
    words "$ledger" -s
    holds words 'cost centre +Peak'
    words "$ledger" -b -s
    lacks words 'cost centre +Peak'
    words "$ledger" -m0
    lacks words auditTrail
    hp2chart -M "$ledger"
    pdftotext -l 1 ledger.pdf chart
    pdftotext -f 2 ledger.pdf key
    lacks chart auditTrail
    holds key auditTrail
}

test_under_the_old_name() {
    link
    mkdir runs
    mv prog.hp runs
    ./hp2ps -t0 runs/prog.hp
    files prog.aux prog.ps runs/prog.hp
    same "$(grep -c ^ORDER prog.aux)" 20
    holds prog.ps 'DocumentMedia: .* 612 792'
    grey prog.ps
    ./hp2ps -c -g runs/prog
    holds prog.ps 'DocumentMedia: .* 648 432'
    if grey prog.ps; then die '-c gave no colour'; fi
    ./hp2ps -e100mm runs/prog
    holds prog.ps EPSF
}

test_as_a_filter() {
    link
    ./hp2ps <prog.hp >out
    holds out '^%!PS'
    files out prog.hp
}

test_an_aux_file_gives_ranges_and_order() {
    printf 'BEGIN_SAMPLE 1.0\n(1)a\t900\n(2)b\t500\nEND_SAMPLE 1.0\nBEGIN_SAMPLE 2.0\n(1)a\t900\nEND_SAMPLE 2.0\n' >p.hp
    refuses 1 'p.aux: cannot open' -p p
    printf 'X_RANGE 50.00\nY_RANGE 8192.00\nORDER (1)a 1\nORDER (2)b 2\nSHADE (1)a 0.00\nSHADE (2)b 0.20\n' >p.aux
    same "$(ask '[.bands[].label]' -p p)" '["b","a"]'
    words -p p
    holds words '8 KiB'
    holds words ' 50$'
    cp p.aux before
    link
    ./hp2ps -p p
    cmp p.aux before
}

run_tests
