#!/usr/bin/env bash
# The charts of memory, stacks, ticky counters and sparks, and the report.
. "$SOURCE/tests/cli/harness.sh"

# stated PHRASE: the number before it in the ledger's +RTS -s report
stated() { grep "$1" "$data/hc.stats" | awk '{ gsub(",", "", $1); print $1 }'; }

test_memory_agrees_with_the_runtime() {
    hp2chart "$ledger" --chart memory -o memory.json
    same "$(jq -c '[.bands[].key, .overlays[].key]' memory.json)" '["heap","blocks","live","profiled"]'
    same "$(jq .memory.allocated memory.json)" "$(stated 'allocated in the heap')"
    same "$(jq '.bands[2].peak' memory.json)" "$(stated 'maximum residency')"
    same "$(jq '.bands[0].peak / 1048576' memory.json)" "$(stated 'total memory')"
    near "$(jq .memory.gc_s memory.json)" "$(elapsed "$data/hc.stats" GC)" 0.03
}

test_a_log_without_censuses_gets_the_memory_chart() {
    refuses 0 'memory chart.*-hT' "$data/no-census.eventlog.zst" -o out.json
    same "$(jq -r .chart out.json)" memory
    refuses 1 '-hT' "$data/no-census.eventlog.zst" --chart heap
}

test_the_stack_tree_adds_up() {
    hp2chart "$ledger" --chart stacks -o tree.json
    same "$(jq .tree.inherited tree.json)" "$(hp_totals "$data/hc.hp" | jq max)"
    same "$(jq '[.tree | recurse(.children[]) | .inherited == .own + ([.children[].inherited] | add // 0)] | all' tree.json)" true
    same "$(ask '.tree.inherited == .peak.value' "$ledger" --chart stacks --from 1)" true
}

test_deep_and_wide_stacks() {
    generate stacks 3000 >deep
    hp2chart deep --chart stacks -o deep.csv
    holds deep.csv "^0,MAIN,.*,$((255 * 4000 + 3000 * 400))$"
    holds deep.csv '^255,step255,Main,app/Main.hs:255:1-9,false,4000,4000$'
    words deep --chart stacks
    holds words 'step1 \(CAF\)'
}

test_ticky_sums() {
    same "$(ask '[(.totals | add), ([.bands[].entries] | add)]' "$examples/ledger-ticky.eventlog.zst" --chart ticky)" \
        '[345135584,15180553]'
    words "$examples/ledger-ticky.eventlog.zst" --chart ticky
    holds words 'allocated +entries'
    hp2chart "$examples/ledger-ticky.eventlog.zst" --chart ticky -o table.txt
    holds table.txt 'allocated +entries +per entry +allocd +arity +kinds'
}

# sparks_as_stated LOG STATS
sparks_as_stated() {
    same "$(ask '(.bands | map({(.key): .values[-1]}) | add) as $last | [.totals[-1]] +
        [$last["converted", "overflowed", "dud", "gc", "fizzled"]] | join(" ")' "$1" --chart sparks)" \
        "$(grep SPARKS "$2" | grep -oE '[0-9]+' | xargs)"
}

test_sparks_agree_with_the_runtime() {
    sparks_as_stated "$examples/sparks.eventlog.zst" "$data/sparks.stats"
    sparks_as_stated "$data/sparks-sampled.eventlog.zst" "$data/sparks-sampled.stats"
    same "$(ask '[.capabilities[] | .run + .stolen] | add' "$examples/sparks.eventlog.zst" --chart sparks)" 3185
}

test_a_chart_without_data_names_the_flags() {
    refuses 1 '-ticky.*-lT' "$ledger" --chart ticky
    refuses 1 '-threaded.*-N -l' "$ledger" --chart sparks
    refuses 1 '-prof.*-hc -l' "$data/hc.hp" --chart stacks
    refuses 1 '\+RTS -l' "$data/hc.hp" --chart memory
    files
}

test_all_charts_as_files_or_as_one_report() {
    hp2chart "$ledger" --chart all --format svg,pdf
    files ledger.gc.svg ledger.heap.svg ledger.memory.svg ledger.pdf ledger.stacks.svg ledger.threads.svg
    pdftotext -layout ledger.pdf words
    holds words 'Leak check +growing: auditTrail.xs'
    holds words 'band +over time +peak +mean +change +growth +source'
    pdftohtml -xml -stdout -i ledger.pdf >outline
    holds outline '<item page="1">Facts and findings'
    holds outline '<item page="7">Table of bands'
}

test_deep_stacks_have_a_flat_form() {
    generate stacks 0 >deep.eventlog
    same "$(ask '[(.nodes | length), .nodes[0].inherited, .nodes[-1].parent, .tree]' deep.eventlog --chart stacks --flat)" '[256,1020000,254,null]'
}

test_a_million_sparks_are_all_counted() {
    generate sparks 1000000 >many.eventlog
    same "$(ask '[.totals[-1], .capabilities[0].created + .capabilities[1].created, (.totals | length < 300000)]' many.eventlog --chart sparks)" '[500000,500000,true]'
}

run_tests
