#!/usr/bin/env bash
# The manual, the completions, the recipes and an installation.
. "$SOURCE/tests/cli/harness.sh"

test_the_manual_and_the_completions_are_those_of_the_option_table() {
    [ -n "$GENERATED" ]
    for file in $GENERATED; do
        write-manual "$SOURCE/$file" | diff - "$SOURCE/$file" || die "$file is stale; run make docs"
        for option in $(hp2chart --help-all | sed -nE 's/^  (-., )?--([a-z-]+).*/\2/p'); do
            holds "$SOURCE/$file" "(-|-l )${option//-/\\\\?-}"
        done
    done
}

test_the_short_help_fits_a_screen() {
    hp2chart --help >help
    [ "$(wc -l <help)" -le 24 ]
    lacks help '.{81}'
}

test_completions_offer_the_values_that_are_allowed() {
    # shellcheck source=/dev/null
    . "$SOURCE/src/completions/hp2chart.bash"
    for option in chart clock group-by sort style theme legend uniform-scale format overlay; do
        exits 2 hp2chart "--$option" '?'
        local allowed
        allowed=$(sed 's/.*one of //; s/,//g' err)
        COMP_WORDS=(hp2chart "--$option" '') COMP_CWORD=2
        _hp2chart
        same "${COMPREPLY[*]}" "$allowed"
        holds "$SOURCE/src/completions/_hp2chart" "--$option=.*$allowed"
        holds "$SOURCE/src/completions/hp2chart.fish" "-l $option .*$allowed"
    done
}

# tests/programs/follow-manual runs the console blocks.
test_the_manual_has_no_command_outside_its_console_blocks() {
    cat "$SOURCE/README.md" "$SOURCE"/docs/*.md >pages
    awk '/^```/ { inside = !inside; if (inside && !/^```(console|text|cabal)$/) print; next } !inside' pages >prose
    lacks prose '^(    |```)|`(sudo )?hp2chart [^`]*[a-z0-9]`'
    sed -n '/^\.EX/,/^\.EE/ s/\\-/-/gp' "$SOURCE/docs/hp2chart.1" >examples
    holds examples '^hp2chart '
    while read -r command; do grep -qF -- "$command" pages || die "not in the manual: $command"; done <examples
}

test_every_link_of_the_manual_leads_somewhere() {
    local links=0
    for page in "$SOURCE"/{README.md,CHANGELOG.md,examples/README.md} "$SOURCE"/docs/*.md; do
        while IFS='#' read -r file anchor; do
            local target=${file:+${page%/*}/$file}
            [ -e "${target:=$page}" ] || die "$page: there is no $file"
            [ -z "$anchor" ] || sed -nE 's/^#+ //p' "$target" | tr 'A-Z ' 'a-z-' | tr -cd 'a-z0-9\n-' | grep -xF -- "$anchor" >/dev/null ||
                die "$page: $file has no heading $anchor"
            links=$((links + 1))
        done < <(grep -oE '\]\([^)]+\)' "$page" | sed 's/^..//; s/.$//' || true)
    done
    [ $links -gt 100 ]
}

test_an_installation_can_move_and_needs_no_fonts_or_home() {
    MAKEFLAGS='' make -s -C "$BUILD" install DESTDIR="$PWD/stage" prefix=/opt/x bindir=/opt/x/bin datarootdir=/opt/x/share >/dev/null
    mv stage/opt/x moved
    (cd moved && ls share/man/man1/hp2chart.1 share/bash-completion/completions/hp2chart \
        share/zsh/site-functions/_hp2chart share/fish/vendor_completions.d/hp2chart.fish >/dev/null)
    same "$(ls moved/bin)" hp2chart
    printf 'BEGIN_SAMPLE 1\n木\t9\nEND_SAMPLE 1\n' >foreign.hp
    echo "<fontconfig><dir>$SOURCE/fonts</dir><cachedir>/dev/null/none</cachedir></fontconfig>" >no-cache.conf
    FONTCONFIG_FILE=$PWD/no-cache.conf exits 0 moved/bin/hp2chart foreign.hp
    holds err "^hp2chart: foreign.svg: no installed font has every character of '木'"
    same "$(wc -l <err)" 1
    for log in foreign.hp "$ledger"; do
        HOME=/nonexistent FONTCONFIG_FILE=/nonexistent exits 0 moved/bin/hp2chart "$log" -o bare.png
        same "$(grep -vc 'no installed font' err || true)" 0
    done
    hp2chart "$ledger" -o usual.png
    cmp bare.png usual.png
}

test_the_gallery_is_that_of_this_program() {
    mkdir docs
    cp -R "$examples" examples
    examples/draw-gallery
    diff docs/gallery.md "$SOURCE/docs/gallery.md"
    same "$(ls examples/charts)" "$(ls "$examples/charts")"
    # The bytes of a PNG or a PDF depend on the libraries, so what they show is compared.
    diff -r -x '*.png' -x '*.pdf' examples/charts "$examples/charts" >/dev/null || die 'examples/charts is stale; run make gallery'
    same "$(pdftotext examples/charts/report.pdf -)" "$(pdftotext "$examples/charts/report.pdf" -)"
    awk "BEGIN { exit !($(difference examples/charts/slide.png "$examples/charts/slide.png") < 0.0005) }"
}

run_tests
