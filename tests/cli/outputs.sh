#!/usr/bin/env bash
# Formats, looks and the safety of writing.
. "$SOURCE/tests/cli/harness.sh"

hex() { od -An -v -tx1 "$1" | tr -d ' \n'; }

test_every_format_is_the_same_each_time_and_everywhere() {
    allow_postscript_leak
    local all=svg,pdf,png,eps,ps,json,csv,md,txt
    hp2chart "$ledger" --format $all --out-dir one
    sleep 1 # so that a timestamp would show
    mkdir locales
    locale -a | grep -x de_DE.UTF-8 >/dev/null || localedef -i de_DE -f UTF-8 locales/de_DE.UTF-8
    local abroad=(env TZ=JST-9 LOCPATH="$PWD/locales" LC_ALL=de_DE.UTF-8)
    same "$("${abroad[@]}" locale decimal_point) $("${abroad[@]}" date +%z)" ', +0900'
    "${abroad[@]}" hp2chart "$ledger" --format $all --out-dir deep/two
    diff -r one deep/two
    same "$(find one -type f | wc -l)" 9
    holds one/ledger.eps '^%!PS-Adobe-3.0 EPSF'
}

test_the_default_is_an_svg_named_after_the_input() {
    hp2chart "$fixed"
    files ledger-fixed.svg
}

test_svg_fits_a_web_page() {
    hp2chart "$ledger" -o one.svg
    hp2chart "$fixed" -o two.svg
    rsvg-convert one.svg -o one.png
    holds one.svg 'viewBox="0 0 960 540".*role="img"'
    holds one.svg '<title[^>]*>ledger: heap by cost centre</title>'
    holds one.svg '<desc[^>]*>.*Peak 27.1 MiB'
    same "$(cat one.svg two.svg | grep -o ' id="[^"]*"' | sort | uniq -d)" ''
    same "$(comm -13 <(grep -o ' id="[^"]*' one.svg | cut -d'"' -f2 | sort -u) <(grep -oE '(href="|url\()#[^")]*' one.svg | cut -d'#' -f2 | sort -u))" ''
    [ "$(wc -c <one.svg)" -lt 150000 ]
}

# The two are written by different code, from one scene.
test_svg_looks_like_png() {
    for look in '' '--theme print' '--theme dark --style lines' '--chart stacks' '--chart memory'; do
        # shellcheck disable=SC2086
        hp2chart "$ledger" $look --scale 1 -o a.svg -o a.png
        rsvg-convert a.svg -o b.png
        awk "BEGIN { exit !($(difference a.png b.png) < 0.002) }" || die "$look: $(difference a.png b.png)"
    done
    hp2chart "$ledger" --scale 1 -o a.png
    awk "BEGIN { exit !($(difference a.png b.png) > 0.1) }"
}

test_pdf_has_its_size_title_fonts_and_date() {
    hp2chart "$ledger" --size 6x4in --title 'Größe <1>' -o a.pdf
    pdfinfo -isodates a.pdf >info
    holds info 'Page size: +432 x 288 pts'
    holds info 'Title: +Größe <1>'
    holds info 'CreationDate: +2026-12-25T17:18'
    same "$(pdffonts a.pdf | awk 'NR > 2 && $(NF - 4) != "yes"')" ''
    hp2chart "$data/hc.hp" --size 85mmx200pt -o b.pdf
    pdfinfo b.pdf >info
    holds info 'Page size: +240.94[0-9]* x 200 pts'
    lacks info CreationDate
    SOURCE_DATE_EPOCH=0 hp2chart "$ledger" -o c.pdf
    pdfinfo -isodates c.pdf >info
    holds info 'CreationDate: +1970-01-01'
}

test_png_has_its_size_resolution_and_alpha() {
    hp2chart "$ledger" --size 400x300 --scale 3 -o a.png
    hex a.png >bytes
    holds bytes "49484452$(printf %08x%08x 1200 900)0802"
    holds bytes "70485973$(printf %08x%08x 11339 11339)01" # 288 dpi
    hp2chart "$ledger" --size 400x300 --scale 1 --transparent -o b.png
    hex b.png >bytes
    holds bytes "49484452$(printf %08x%08x 400 300)0806"
}

test_the_chart_says_what_it_shows() {
    words "$ledger"
    for text in 'heap by cost centre' 'Peak 27.1 MiB at 0.42 s' 'auditTrail.xs.*growing' serve \
        'program time \(s\), 0.67 s of census time removed' 'GHC 9.10.3'; do
        holds words "$text"
    done
    words "$ledger" --title '' --legend none --x-max 1 --y-max 10M
    lacks words 'Peak|auditTrail'
    holds words 'Cut off after 1 s and above 10.0 MiB'
    words "$ledger" --style percent
    holds words '100%'
}

test_labels_stay_text() {
    printf 'JOB "<b>&"\nBEGIN_SAMPLE 1\n=SUM(A1)\t9\na|`b`<i>\t8\n\033[31mx,"y\t7\nG\366\t6\nEND_SAMPLE 1\n' >odd.hp
    hp2chart odd.hp --format svg,csv,md,txt,json
    rsvg-convert odd.svg -o odd.png
    same "$(head -1 odd.csv)" "time_s,total,'=SUM(A1),a|\`b\`<i>,\"\\x1b[31mx,\"\"y\",G�"
    same "$(tail -1 odd.csv)" 1,30,9,8,7,6
    grep -qF 'a\|\`b\`&lt;i&gt;' odd.md
    lacks odd.txt $'\033'
    same "$(jq -r '.bands[2].label' odd.json)" $'\033[31mx,"y'
    words odd.hp
    holds words 'a\|`b`<i>'
}

test_colours_are_kept_and_added_to() {
    printf '# mine\r\n#123456 Main.CAF\r\n#ABCDEF   A\r\n' >colours
    printf 'BEGIN_SAMPLE 1\nA\t9\nB\t5\nEND_SAMPLE 1\n' >one.hp
    printf 'BEGIN_SAMPLE 1\nC\t20\nB\t9\nEND_SAMPLE 1\n' >two.hp
    hp2chart one.hp --colors colours
    hp2chart two.hp --colors colours
    holds one.svg '#abcdef'
    holds colours '^# mine'
    holds two.svg "$(sed -n $'s/ B\r$//p' colours | grep .)"
    same "$(cut -c1-7 colours | sort -u | wc -l)" 5
    echo 'blue A' >>colours
    refuses 1 'colours: line 6' one.hp --colors colours
}

test_a_failed_write_harms_nothing() {
    echo old >old.svg
    (ulimit -f 8 && refuses 1 'old.svg: cannot write' "$ledger" -o old.svg)
    same "$(cat old.svg)" old
    refuses 1 'cannot write' "$ledger" -o nowhere/new.svg
    [ ! -c /dev/full ] || refuses 1 'No space' "$ledger" -o /dev/full
    files old.svg
    exits 1 hp2chart "$ledger" -o - | true
    holds err 'pipe was closed'
}

test_no_output_replaces_an_input() {
    cp "$data/hc.hp" log.txt
    ln -s log.txt link.svg
    refuses 1 'is an input' log.txt -o link.svg
    refuses 1 'is an input' "$data/hc.hp" --baseline log.txt -o log.txt
    cmp log.txt "$data/hc.hp"
}

test_no_file_has_two_roles() {
    refuses 1 's.txt: it is .*the colours file' "$ledger" --colors s.txt -o ./s.txt
    ln -s a.svg b.png
    refuses 1 'another output' "$ledger" -o a.svg -o b.png
    files
    refuses 1 'ledger.txt: it is .*the colours file' "$ledger" --colors ledger.txt --format txt
    holds ledger.txt '^#3a6bd0'
}

test_runs_that_share_a_colours_file_lose_nothing() {
    for run in $(seq 12); do
        printf 'BEGIN_SAMPLE 1\nband%s\t9\nEND_SAMPLE 1\n' "$run" | hp2chart - --colors colours -o "$run.json" &
    done
    wait
    same "$(grep 'band[0-9]' colours | cut -c1-7 | sort -u | wc -l)" 12
}

test_a_colours_file_may_have_bare_returns() {
    printf '# mine\r#123456 A\r' >colours
    printf 'BEGIN_SAMPLE 1\nA\t9\nB\t5\nEND_SAMPLE 1\n' | hp2chart - --colors colours
    holds stdin.svg '#123456'
    same "$(tr '\r' '\n' <colours | cut -c9- | xargs)" 'A B'
}

test_permissions_are_kept_and_respected() {
    local long
    long=$(printf 'n%.0s' $(seq 248)).csv
    echo old | tee shared.csv >locked.csv
    chmod 664 shared.csv
    chmod 444 locked.csv
    (umask 022 && hp2chart "$ledger" -o shared.csv -o "$long")
    same "$(find shared.csv -perm 664) $(find "$long" -perm 644)" "shared.csv $long"
    refuses 1 'write-protected' "$ledger" -o locked.csv
    same "$(cat locked.csv)" old
    refuses 1 'locked.csv/charts: cannot make the directory: Not a directory' "$ledger" --out-dir locked.csv/charts
}

test_streams_and_links_are_written_through() {
    hp2chart "$ledger" -o plain.svg
    hp2chart "$ledger" -o /dev/stdout | cmp - plain.svg
    mkfifo pipe
    hp2chart "$ledger" -o pipe &
    cmp pipe plain.svg
    wait $!
    ln -s target.svg link.svg
    hp2chart "$ledger" -o link.svg
    cmp target.svg plain.svg
}

test_a_terminal_gets_no_binary() {
    local typed=(-q screen hp2chart "$ledger" -o - --format png) # as BSD's script takes it
    ! script -V >/dev/null 2>&1 || typed=(-qec "hp2chart '$ledger' -o - --format png" screen)
    exits 1 script "${typed[@]}" >/dev/null </dev/null
    holds screen 'not sent to a terminal'
}

run_tests
