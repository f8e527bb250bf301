#!/usr/bin/env bash
# The tree of holders as an input and a baseline, and what --pid refuses. Real processes are in tests/programs/holders.
. "$SOURCE/tests/cli/harness.sh"

tree=$data/stored/holders-1.json

test_stored_holders_open_whole() {
    hp2chart -q "$tree" -o again.json -o tree.txt -o tree.csv -o tree.svg -o tree.pdf -o tree.png -o tree.md
    same "$(jq -c '[.snapshot, .nodes]' again.json)" "$(jq -c '[.snapshot, .nodes]' "$tree")"
    holds tree.txt 'IORef → Metrics → Just'
    holds tree.txt 'TVar → Map of 1,000 Session'
    holds tree.txt 'thunks of observe.slowest \(Metrics.hs:15\)'
    holds tree.svg 'thunks of observe.slowest'
    same "$(($(wc -l <tree.csv) - 1))" "$(jq '.nodes | length' "$tree")"
}

test_a_baseline_leaves_what_grew() {
    jq '(.nodes[] | select(.label == "visit.visits") | .key) = "other"' "$tree" >before.json
    hp2chart -q "$tree" --baseline before.json -o grew.txt
    holds grew.txt '\+.*thunks of visit.visits'
    lacks grew.txt 'observe.slowest'
    hp2chart -q "$tree" --baseline "$tree" -o same.txt
    holds same.txt 'nothing grew'
}

test_holders_are_no_baseline_for_a_gate_or_a_log() {
    exits 1 hp2chart "$tree" --baseline "$tree" --max-increase 5% -o out.txt
    holds err 'cannot be the baseline for a gate'
    exits 1 hp2chart "$ledger" --baseline "$tree" --max-increase 5% -o out.txt
    exits 1 hp2chart "$tree" --baseline "$ledger" -o out.txt
    holds err 'one other snapshot'
}

test_a_tree_that_does_not_add_up_is_refused() {
    for edit in '.nodes[3].own += 8' '.nodes[3].depth = 50' 'del(.nodes[2].key)' '.nodes = []' '.snapshot.live += 8'; do
        jq "$edit" "$tree" >bad.json
        exits 1 hp2chart bad.json -o out.svg
        holds err 'missing or wrong'
    done
}

test_what_has_no_holders_says_why() {
    exits 1 hp2chart "$ledger" --chart holders -o out.svg
    holds err 'give --pid'
    exits 1 hp2chart --pid 2147483647
    holds err 'no such process|only on x86-64 Linux'
    exits 2 hp2chart --pid 1 "$ledger"
}
