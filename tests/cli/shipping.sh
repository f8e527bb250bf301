#!/bin/bash
# The manual, the completions, the recipes and an installation.
. "$SOURCE/tests/cli/harness.sh"

test_the_manual_and_the_completions_are_those_of_the_option_table() {
    [ -n "$GENERATED" ]
    for file in $GENERATED; do
        write-manual "$SOURCE/$file" | diff - "$SOURCE/$file" || die "$file is stale; run make docs"
        for option in $(hp2chart --help-all | grep -oP '^  (-., )?--\K[a-z-]+'); do
            holds "$SOURCE/$file" "(-|-l )${option//-/\\\\?-}"
        done
    done
}

test_the_short_help_fits_a_screen() {
    hp2chart --help >help
    [ "$(wc -l <help)" -le 24 ]
    [ "$(wc -L <help)" -le 80 ]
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

test_the_commands_of_the_ci_page_work() {
    mkdir heap
    zstd -dq "$data/paced.eventlog.zst" -o heap/sort.eventlog
    sed -e :join -e '/\\$/ { N; s/\\\n//; b join' -e '}' "$SOURCE/docs/ci.md" | sed -n 's/^    hp2chart /hp2chart /p' >commands
    holds commands max-increase
    COMMIT=one bash -e commands
    COMMIT=two bash -e commands
    holds overview.md '1 passed'
    zstd -dqf "$data/paced-larger.eventlog.zst" -o heap/sort.eventlog
    COMMIT=three exits 3 bash -e commands
    holds overview.md 'FAILED'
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
    same "$(cat err)" ''
    for log in foreign.hp "$ledger"; do
        HOME=/nonexistent FONTCONFIG_FILE=/nonexistent exits 0 moved/bin/hp2chart "$log" -o bare.png
        same "$(cat err)" ''
    done
    hp2chart "$ledger" -o usual.png
    cmp bare.png usual.png
}

test_includes_point_one_way() {
    local layer allowed
    while read -r layer allowed; do
        same "$(grep -rhoP '#include "\K[a-z]+(?=/)' "$SOURCE/src/$layer" | sort -u | grep -vxE "$layer|$allowed" || true)" ''
    done <<'LAYERS'
base base
input base
profile base
formats base|input|profile
analysis base|profile
chart base|profile|analysis
kinds base|profile|analysis|chart
output base|analysis|chart|kinds
run base|input|profile|formats|analysis|chart|kinds|output
cli base|analysis|kinds|output|run
manual cli
LAYERS
    same "$(cd "$SOURCE/src" && echo */)" 'analysis/ base/ chart/ cli/ completions/ formats/ input/ kinds/ manual/ output/ profile/ run/'
    same "$(grep -rlE '#include <(cairo|pango)' "$SOURCE/src" | grep -v /output/ || true)" ''
    same "$(grep -rlE '\<(stderr|stdout)[,)]|\<_?exit\(' "$SOURCE/src" | grep -vE '/src/(cli|manual)/' || true)" ''
}

# A kind's folder, and its descriptor, are named nowhere else but in the list.
test_no_code_asks_which_kind_it_has() {
    cd "$SOURCE/src"
    for folder in kinds/*/; do
        local name
        name=$(basename "$folder")
        same "$(grep -rlE "${name^^}_CHART|#include \"$folder" . | grep -v "^./$folder")" ./kinds/list.c
    done
}

run_tests
