# bash completion for hp2chart
# Written by `make docs` from the option table.
# shellcheck shell=bash

_hp2chart() {
    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} choices prefix=
    # bash makes three words of an option, an equals sign and a value.
    if [[ $word == = ]]; then
        word=
    elif [[ $before == = ]]; then
        before=${COMP_WORDS[COMP_CWORD - 2]}
    fi
    case $before in
    --chart) choices='heap memory gc threads stacks ticky sparks holders history diagnosis all' ;;
    --format) choices='svg pdf png eps ps html json csv md txt' ;;
    --uniform-scale) choices='none time memory both' ;;
    --breakdown) choices='cost-centre module closure-description type retainer biography closure-type info-table era' ;;
    --clock) choices='program wall mutator allocation' ;;
    --group-by) choices='stack cost-centre module package file type closure-type own' ;;
    --sort) choices='size peak growth stddev name change' ;;
    --overlay) choices='live blocks heap resident' ;;
    --style) choices='area percent lines stream' ;;
    --theme) choices='light dark print auto' ;;
    --legend) choices='right bottom none direct' ;;
    --preset) choices='paper slide readme' ;;
    --units) choices='binary decimal' ;;
    --gate-on) choices='peak mean allocation both' ;;
    --annotate) choices='github' ;;
    *)
        [[ $word == -* ]] || return 0
        choices='--output --chart --format --out-dir --name --uniform-scale --flat
            --run --breakdown --pace --time-limit --keep --from --to
            --last --clock --include --exclude --only --hide --group-by
            --bands --trace --sort --reverse --skip --markers --messages
            --no-markers --overlay --style --size --scale --theme --transparent
            --pattern --title --legend --x-max --y-max --colors --preset
            --grid --totals --no-verdicts --rename --color --note --subtitle
            --footer --x-label --y-label --font --font-size --units --log
            --svg-text --pid --follow --every --diagnose --load --fail-on-leak
            --own --max-increase --history --label --accept --baseline --gate-on
            --max-peak --max-resident --require-baseline --strict --until-accepted --overview --annotate
            --show-arguments --jobs --quiet --help --help-all --version'
        ;;
    esac
    [[ $word == *,* ]] && prefix=${word%,*},
    IFS=$'\n' read -d '' -ra COMPREPLY \
        < <(compgen -P "$prefix" -W "$choices" -- "${word##*,}") || true
}
complete -o default -F _hp2chart hp2chart
