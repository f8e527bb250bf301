#!/usr/bin/env bash
# An author's words and presets, grids, SVG for the web, and the report.
. "$SOURCE/tests/cli/harness.sh"

test_bands_of_one_name_merge() {
    local parts
    parts=$(ask '[.bands[] | select(.label | test("^(load|parse)Entr")) | .values] | transpose | map(add)' "$ledger")
    same "$(ask '.bands[] | select(.label == "input") | .values' "$ledger" --rename '^(load|parse)Entr=input')" "$parts"
    words "$ledger" --rename 'others=the rest' --rename 'auditTrail=a=b'
    holds words 'the rest' && holds words 'a=b'
}

test_bad_values_are_named_and_idle_rules_warn() {
    refuses 2 "--rename: 'x' is not allowed" "$ledger" --rename x
    refuses 2 "--color: 'blurple'" "$ledger" --color x=blurple
    refuses 2 "--font-size: '0'" "$ledger" --font-size 0
    refuses 1 "--note 'nowhere' is neither" "$ledger" --note nowhere=x
    refuses 0 "--rename 'absent' matches no band" "$ledger" --rename absent=x
    refuses 0 "--color 'absent' matches no band" "$ledger" --color absent=red
    refuses 0 "--font 'No Such Face'" "$ledger" --font 'No Such Face'
    refuses 0 "--note at '99' is outside" "$ledger" --note 99=late
}

test_every_word_can_be_replaced_or_removed() {
    words "$ledger" --subtitle Second --footer Last --x-label Along --y-label Upward --note '1.5=halfway' --note serve=requests --units decimal
    for word in Second Last Along Upward halfway requests '28.4 MB'; do holds words "$word"; done
    lacks words 'MiB|GHC|program time|serve'
    words "$ledger" --subtitle '' --footer '' --x-label ''
    lacks words ' mean |GHC|program time'
    holds words 'lambda in buildIndex'
    hp2chart "$ledger" --color 'auditTrail=#123456' -o c.svg
    holds c.svg '#123456'
}

test_a_logarithmic_axis_has_equal_ratios() {
    words "$data/hT.eventlog.zst" --log --units decimal --legend none
    for tick in '100 kB' '1 MB' '10 MB'; do holds words "^ *$tick"; done
}

test_the_paper_preset_is_a_column_wide_and_can_be_overridden() {
    hp2chart "$ledger" --preset paper -o p.pdf
    near "$(pdfinfo p.pdf | awk '/^Page size/ { print $3 }')" 240.9 0.002
    pdffonts p.pdf >fonts
    lacks fonts 'Type 3| no +(yes|no) +(yes|no) '
    pdftotext p.pdf words
    lacks words 'ledger|census|…'
    words "$ledger" --title Mine --preset paper
    holds words Mine
}

test_a_grid_has_one_legend_and_the_runs_names() {
    refuses 2 '--grid' "$ledger" "$fixed" -o both.png
    words "$ledger" "$fixed" --grid --name before --name after
    holds words before && holds words after
    same "$(grep -c parseEntry words)" 1
    words "$ledger" --baseline "$fixed" --name leaky --name repaired
    holds words repaired && lacks words 'This run'
}

test_a_band_keeps_its_colour_in_a_comparison() {
    hp2chart "$ledger" -o own.svg
    hp2chart "$ledger" --baseline "$fixed" -o both.svg
    local colour='string((//*[starts-with(@data-band, "Main.auditTrail.xs")]/*[@d])[1]/@fill)'
    [ -n "$(xmllint --xpath "$colour" own.svg)" ]
    same "$(xmllint --xpath "$colour" both.svg)" "$(xmllint --xpath "$colour" own.svg)"
}

test_svg_has_text_tooltips_and_can_follow_the_reader() {
    hp2chart "$ledger" --theme auto -o a.svg -o a.png
    holds a.svg '>auditTrail.xs</text>'
    holds a.svg '<title>auditTrail.xs · peak 8.2 MiB · .*Ledger.hs:29'
    holds a.svg 'prefers-color-scheme: dark'
    lacks a.svg '<script'
    hp2chart "$ledger" -o light.png
    cmp a.png light.png
    hp2chart "$ledger" --svg-text -o t.svg
    lacks t.svg '<use'
    xmllint --noout a.svg t.svg
}

test_the_report_opens_with_its_verdict_and_ends_with_a_glossary() {
    hp2chart "$ledger" --chart all -o r.pdf
    pdftotext -l 1 r.pdf words
    holds words 'Memory keeps growing in auditTrail.xs, at .*Ledger.hs:29'
    holds words 'What to do next' && holds words 'page 1 of' && holds words 'Two peaks'
    pdftotext r.pdf words
    holds words Glossary
}

test_no_verdicts_leaves_no_word_of_leaks_or_gates() {
    verdict='[Gg]row|[Ll]eak|Failed|Passed|--max'
    words "$ledger" --preset slide
    holds words '\(growing\)'
    for options in '--preset slide' '--chart all --max-peak 1G' "--grid $fixed" "--baseline $fixed --max-increase 500"; do
        # shellcheck disable=SC2086
        words "$ledger" $options --no-verdicts
        sed '/Glossary/,$d' words >said
        holds said auditTrail
        lacks said "$verdict"
    done
    hp2chart "$ledger" --no-verdicts -o plain.svg
    lacks plain.svg growing
    refuses 2 'no-verdicts cannot be used with a diagnosis' "$ledger" --chart diagnosis --no-verdicts
}

test_totals_are_a_named_line_for_each_run_that_ends_with_it() {
    for time in 1 2 3 4; do printf 'BEGIN_SAMPLE %s\nA\t%s000\nB\t1000\nEND_SAMPLE %s\n' $time $time $time; done >long.hp
    head -n 8 long.hp >short.hp
    hp2chart -q long.hp short.hp --totals --name one --name two --color two=#123456 --svg-text
    holds totals.svg 'one peaks at 4.9 KiB, two peaks at 2.9 KiB'
    holds totals.svg '>two</text>'
    holds totals.svg 'stroke="#123456"'
    for preset in paper slide readme; do
        words "$ledger" "$fixed" --totals --chart memory --clock allocation --name before --name after --preset $preset
        holds words before && holds words after && holds words 'allocated so far'
    done
    refuses 2 'works only with --chart heap or memory' "$ledger" --totals --chart gc
}

test_postscript_is_all_vector_and_pdf_suits_pdflatex() {
    allow_postscript_leak
    hp2chart "$ledger" -o heap.eps -o heap.pdf
    hp2chart "$ledger" --chart memory --transparent -o memory.ps
    hp2chart "$examples/shop-history.jsonl" -o history.eps
    for file in heap.eps memory.ps history.eps; do lacks $file 'Fallback Image'; done
    head -c 8 heap.pdf >version
    holds version '^%PDF-1\.[45]'
}

test_a_band_is_shown_in_both_panels_of_a_comparison_or_in_neither() {
    printf 'BEGIN_SAMPLE %s\nA\t900\nB\t500\nC\t9\nD\t5\nEND_SAMPLE %s\n' 1 1 2 2 >before.hp
    printf 'BEGIN_SAMPLE %s\nA\t900\nB\t9\nC\t500\nD\t5\nEND_SAMPLE %s\n' 1 1 2 2 >after.hp
    hp2chart -q after.hp --baseline before.hp --bands 4 --legend none --svg-text -o both.svg
    for band in A B C; do same "$band $(grep -c "<title>$band " both.svg)" "$band 2"; done
}

test_a_preset_groups_a_heap_that_would_be_all_remainder_and_says_so() {
    for time in 1 2; do
        echo "BEGIN_SAMPLE $time"
        for band in $(seq 40); do printf 'pkg:Module%s.Con%s\t1000\n' $((band % 3)) "$band"; done
        echo "END_SAMPLE $time"
    done >wide.hp
    exits 0 hp2chart wide.hp --preset paper -o wide.pdf -o wide.json
    holds err 'grouped by module'
    pdftotext wide.pdf words
    holds words 'Grouped by module' && holds words Module2
    same "$(jq -r '.bands[0].label[:3]' wide.json)" Con
}

test_a_band_has_one_colour_in_every_preset() {
    for preset in '' slide readme; do
        hp2chart "$ledger" ${preset:+--preset $preset} --colors "colours$preset" -o any.svg
        grep -E '^#.{6} Main\.(auditTrail\.xs|rankAccounts|loadEntries)/' "colours$preset" | sort >"chosen$preset"
    done
    same "$(wc -l <chosen)" 3
    cmp chosen chosenslide && cmp chosen chosenreadme
}

test_names_and_changes_say_what_was_found() {
    words "$data/hi.eventlog.zst"
    holds words 'parseEntry: Entry'
    lacks words 0x
    words "$ledger" --chart all
    holds words 'auditTrail.xs .*\+8.2 MiB, freed'
    # From 1 MiB up to 10 MiB, and freed at the very end: a rise of 9 MiB.
    for time in $(seq 40); do
        printf 'BEGIN_SAMPLE %s\nA\t%s\nEND_SAMPLE %s\n' "$time" $((time > 37 ? 1 << 20 : (time + 3) << 18)) "$time"
    done >freed.hp
    hp2chart -q freed.hp -o freed.txt
    holds freed.txt '\+9.0 MiB, freed'
    for time in $(seq 20); do printf 'BEGIN_SAMPLE %s\nc:Data.Map.Bin\t%s0000\nc:Data.Set.Bin\t%s5000\nEND_SAMPLE %s\n' "$time"{,,,}; done >bins.hp
    hp2chart -q bins.hp -o bins.txt
    holds bins.txt 'growing: Bin of Data.(Map|Set) .*, Bin of Data.(Map|Set) '
}

run_tests
