# Sourced by each script here, which defines test_* functions and ends with run_tests. Every test
# runs in its own empty directory, and fails if any command does. That includes one within $(…), so
# two commands that both fail never pass for having the same output.
# shellcheck shell=bash disable=SC2034
SOURCE=$(cd "$SOURCE" && pwd)
PATH=$BUILD:$BUILD/tests/bench:$PATH
data=$SOURCE/tests/data
examples=$SOURCE/examples
ledger=$examples/ledger.eventlog
fixed=$examples/ledger-fixed.eventlog.zst
unset SOURCE_DATE_EPOCH

die() {
    echo "$*" >&2
    : >"$directory.failed"
    exit 1
}

# BSD's wc pads its count, and macOS has no timeout.
wc() { command wc "$@" | sed 's/^ *//'; }
within() { perl -e 'alarm shift; exec @ARGV' "$@"; }

# awaits COMMAND...: until it succeeds
awaits() { for _ in $(seq 1000); do "$@" 2>/dev/null && return; sleep 0.02; done; die "never: $*"; }

# all_but BYTES FILE: without so many at its end
all_but() { head -c $(($(wc -c <"$2") - $1)) "$2"; }

same() { [ "$1" = "$2" ] || die "got '$1', expected '$2'"; }
holds() { grep -qE -- "$2" "$1" || die "no /$2/ in $1: $(head -c 2000 "$1")"; }
lacks() { [ -f "$1" ] || die "there is no $1"; ! grep -qE -- "$2" "$1" || die "/$2/ is in $1"; }
differ() { [ -f "$1" ] && [ -f "$2" ] && ! cmp -s "$1" "$2" || die "$1 and $2 are the same, or missing"; }
files() { same "$(find . -type f ! -name err | LC_ALL=C sort | sed 's|^\./||' | xargs)" "$*"; }

# near VALUE EXPECTED FRACTION
near() { [ -n "$1" ] && [ -n "$2" ] && awk "BEGIN { exit !(($1 - $2) ^ 2 <= ($3 * $2) ^ 2) }" || die "$1 is not within $3 of $2"; }

# exits STATUS COMMAND...: standard error is left in ./err
exits() {
    local expected=$1 status=0
    shift
    "$@" 2>err || status=$?
    [ "$status" = "$expected" ] || die "status $status, expected $expected, from $*: $(cat err)"
}

# refuses STATUS PATTERN ARGUMENT...: with one line that matches
refuses() {
    exits "$1" hp2chart "${@:3}"
    same "$(wc -l <err)" 1
    holds err "^hp2chart: .*$2"
}

# ask FILTER ARGUMENT...: jq's answer about the JSON
ask() { hp2chart -q "${@:2}" -o - --format json | jq -cr "$1"; }

# The words of a chart, left in ./words.
words() { hp2chart -q "$@" -o - --format pdf | pdftotext -layout - words; }

# The totals of a .hp file, by plain addition.
hp_totals() {
    LC_ALL=C awk -F'\t' '/^BEGIN_SAMPLE/ { sum = 0 } NF > 1 { sum += $NF }
        /^END_SAMPLE/ && sum { printf "%s%d", n++ ? "," : "[", sum } END { print "]" }' "$1"
}

# Cairo 1.16 leaks a table for each font that it embeds in PostScript.
allow_postscript_leak() { export ASAN_OPTIONS=detect_leaks=0; }

# elapsed STATS_FILE NAME
elapsed() { sed -n "s/^ *$2 .*( *\([0-9.]*\)s elapsed.*/\1/p" "$1"; }

run_tests() {
    local name directory failed=0
    for name in $(compgen -A function test_); do
        directory=$(mktemp -d)
        (
            set -eE -o pipefail
            trap 'echo "line $LINENO failed" >&2; : >"$directory.failed"' ERR
            trap 'kill -9 $(jobs -p) 2>/dev/null || true' EXIT
            cd "$directory"
            "$name"
        )
        # shellcheck disable=SC2181 # inside `if`, set -e would be switched off
        if [ $? = 0 ] && [ ! -e "$directory.failed" ]; then echo "ok $name"; else echo "not ok $name" && failed=1; fi
        rm -rf "$directory" "$directory.failed"
    done
    exit $failed
}
