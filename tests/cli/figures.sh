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

run_tests
