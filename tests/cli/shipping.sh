#!/bin/bash
# The manual, the completions, the recipes and an installation.
. "$SOURCE/tests/cli/harness.sh"

long_options() { sed 's/\\-/-/g' | grep -oE -- '--[a-z][a-z-]+' | sort -u; }

test_every_list_of_options_agrees_with_help() {
    hp2chart --help >help
    long_options <help >expected
    sed -n '/^.SH OPTIONS/,/^.SH EXIT/p' "$SOURCE/docs/hp2chart.1" | long_options | diff expected -
    long_options <"$SOURCE/docs/options.md" | diff expected -
    long_options <"$SOURCE/src/completions/hp2chart.bash" | diff expected -
    long_options <"$SOURCE/src/completions/_hp2chart" | diff expected -
    grep -oP -- ' -l \K[a-z-]+' "$SOURCE/src/completions/hp2chart.fish" | sed 's/^/--/' | sort | diff expected -
    for letter in $(grep -oP '^  -\K[a-zA-Z]' help); do
        holds "$SOURCE/docs/hp2chart.1" "^\.BI?R? \"?\\\\-$letter"
    done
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
    mkdir ci heap
    zstd -dq "$fixed" -o heap/spec.eventlog
    cp heap/spec.eventlog heap/other.eventlog
    sed -e :join -e '/\\$/ { N; s/\\\n//; b join' -e '}' "$SOURCE/docs/ci.md" |
        sed -n 's/^[ -]*\(run: \)\?\(hp2chart [^a-z].*\|hp2chart heap\/.*\)/\2/p' >commands
    [ "$(wc -l <commands)" -ge 4 ]
    GITHUB_STEP_SUMMARY=summary bash -e commands
    holds summary 'max-increase passed'
    cp -f "$ledger" heap/spec.eventlog
    grep GITHUB_STEP_SUMMARY commands >gate
    GITHUB_STEP_SUMMARY=summary exits 3 bash -e gate
    holds summary 'max-increase FAILED'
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
report base|profile|analysis
chart base|profile|analysis
render base|chart
LAYERS
    same "$(grep -rlE '#include <(cairo|pango)' "$SOURCE/src" | grep -v /render/ || true)" ''
}

run_tests
