# shellcheck shell=bash
_satcheck() {
    local current=${COMP_WORDS[COMP_CWORD]} words=
    case ${COMP_WORDS[COMP_CWORD - 1]} in
    -f | --format) words='jsonl text csv sarif junit github svg' ;;
    --from) words='json csv geojson wkt tiled ldtk dxf' ;;
    --anchor) words='center corner' ;;
    --angle-unit) words='deg rad' ;;
    --decimal) words='point comma' ;;
    *) [[ $current != -* ]] || words='-a --all -p --pairs --against --merge --layer --exclude-layer --allow-touch -t
        --tolerance --exact -c --clearance --within --boundary --margin --rules
        --baseline --expect-shapes --allow-empty -f --format -o --output --report
        --brief --detail --explain --summary --dump -q --quiet --exit-zero --strict
        --from --columns --anchor --angle-unit --decimal --solid --hole-layer
        --curve-tolerance --join-tolerance -j --threads -h --help -V --version' ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}
complete -o default -F _satcheck satcheck
