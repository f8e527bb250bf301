#!/usr/bin/env bash
# All of a process's memory: its resident size, the collector's pauses, and its threads.
. "$SOURCE/tests/cli/harness.sh"

foreign=$data/stored/foreign-1.eventlog

# stat_of STATS_FILE WORDS: the figure before them
stat_of() { sed -n "s/^ *\([0-9,]*\) $2.*/\1/p" "$1" | tr -d ,; }

test_collections_are_those_of_the_runtimes_own_summary() {
    local log generation counts
    for log in hT hT-nonmoving hc-9.0-N2 no-census; do
        hp2chart -q "$data/$log.eventlog.zst" --chart gc -o gc.json
        same "$(jq .allocated gc.json)" "$(stat_of "$data/$log.stats" 'bytes allocated')"
        same "$(jq .copied gc.json)" "$(stat_of "$data/$log.stats" 'bytes copied')"
        for generation in 0 1; do
            read -ra counts < <(grep -E "Gen +$generation .*colls" "$data/$log.stats")
            same "$(jq ".generations[$generation].collections" gc.json)" "${counts[2]}"
        done
    done
}

test_pauses_add_up_to_the_runtimes_total() {
    near "$(ask '[.generations[].pause_s.total] | add' "$data/no-census.eventlog.zst" --chart gc)" \
        "$(elapsed "$data/no-census.stats" GC)" 0.05
    # A build without -prof counts its censuses as collection.
    hp2chart "$data/hT.eventlog.zst" --chart gc -o gc.json
    near "$(jq '[.generations[] | .pause_s.total + .census_s] | add' gc.json)" "$(elapsed "$data/hT.stats" GC)" 0.05
    same "$(jq '.generations[1].census_s > 0.1' gc.json)" true
}

test_the_longest_of_very_many_pauses_is_kept() {
    generate collections 1000000 >many.eventlog
    hp2chart -q many.eventlog --chart gc -o gc.json -o gc.pdf
    same "$(jq -c '[.generations[].collections, .copied, .generations[0].pause_s.max]' gc.json)" '[990000,10000,1000000000,0.05]'
    near "$(jq '.generations[0].pause_s.p50' gc.json)" 0.00001 0.02
    same "$(jq '.times_s | length < 300000' gc.json)" true
    pdftotext gc.pdf words
    holds words '^50 ms'
}

test_threads_are_counted_by_label_and_a_rise_is_a_finding() {
    generate threads 2000 >t.eventlog
    same "$(ask '[.unit, .created, .finished, .totals[-1], [.findings[].label]]' t.eventlog --chart threads)" \
        '["threads",2000,1000,1000,["session #"]]'
    near "$(ask .created t.eventlog --chart threads --to 1.25)" 1000 0.01
    refuses 1 'RTS -l-au turned those events off' "$data/no-gc-events.eventlog.zst" --chart threads
}

test_the_parts_of_the_peak_add_up() {
    hp2chart "$data/hT.eventlog.zst" --chart memory -o m.json
    same "$(jq '.at_peak | [.heap, (.parts | add)] | unique[]' m.json)" $((72 * 1024 * 1024))
    near "$(jq .at_peak.live m.json)" $((23700000)) 0.01
    same "$(jq -c '.at_peak | [.parts.nursery, .parts.copy == .live, .flag]' m.json)" '[4194304,true,"-c"]'
}

test_stored_resident_sizes_show_memory_outside_the_heap_on_any_clock() {
    local clock highest
    highest=$(awk '/^[0-9]/ && $2 > most { most = $2 } END { print most }' "${foreign%.*}.resident")
    for clock in wall program mutator allocation; do
        same "$(ask '[.at_peak.resident, .remarks[].code]' "$foreign" --chart memory --clock $clock)" "[$highest,\"outside-heap\"]"
    done
    same "$(ask '.overlays[] | [.key, .peak]' "$foreign" --overlay resident)" "[\"resident\",$highest]"
    exits 3 hp2chart "$foreign" --max-resident 50M -o m.svg
    exits 0 hp2chart "$foreign" --max-peak 50M --max-resident 1G -o m.svg
}

test_the_heap_size_stands_in_for_a_resident_size() {
    exits 3 hp2chart "$data/hT.eventlog.zst" --max-resident 71M -o m.svg
    holds err 'heap size 72.0 MiB, over'
    exits 0 hp2chart "$data/hT.eventlog.zst" --max-resident 72M -o m.svg
}

test_resident_sizes_as_an_editor_saves_them_and_of_another_run() {
    gzip -c "$foreign" >p.eventlog.gz
    awk '/^[0-9]/ { gsub(/\./, ",") } { printf "%s\r\n", $0 }' "${foreign%.*}.resident" >p.resident
    same "$(ask .bands p.eventlog.gz --chart memory)" "$(ask .bands "$foreign" --chart memory)"
    cp "$ledger" q.eventlog
    cp p.resident q.resident
    exits 0 hp2chart q.eventlog --chart memory -o m.json
    holds err 'q.resident.*another run'
    same "$(jq .at_peak.resident m.json)" null
}

test_a_process_is_sampled_until_it_ends() {
    printf 'JOB "p"\nBEGIN_SAMPLE 0.1\nA\t8\nEND_SAMPLE 0.1\n' >p.hp
    if [ "$(uname)" != Linux ]; then
        refuses 1 'only on Linux' --follow --pid $$ p.hp
        return
    fi
    awk 'BEGIN { text = "x"; for (i = 0; i < 25; i++) text = text text; system("sleep 0.5") }' &
    hp2chart -q --follow --pid $! p.hp --chart memory -o m.json
    holds p.resident '^hp2chart-resident 1$'
    same "$(jq '.at_peak.resident > 32 * 1024 * 1024' m.json)" true
    refuses 1 'there is none' --follow --pid 2147483647 p.hp
    echo precious >p.resident
    refuses 1 'is not replaced' --follow --pid $$ p.hp
    same "$(cat p.resident)" precious
}

test_their_json_is_drawn_as_the_log_is() {
    local kind
    cp "$foreign" "${foreign%.*}.resident" .
    for kind in memory gc threads; do
        hp2chart -q foreign-1.eventlog --chart $kind -o $kind.json -o log.csv
        hp2chart -q $kind.json -o stored.csv -o again.json
        cmp log.csv stored.csv
        same "$(jq -c 'del(.source.file)' again.json)" "$(jq -c 'del(.source.file)' $kind.json)"
    done
}

run_tests
