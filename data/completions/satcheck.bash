# shellcheck shell=bash
_satcheck() {
    local current=${COMP_WORDS[COMP_CWORD]} words=
    case ${COMP_WORDS[COMP_CWORD - 1]} in
    --bounds) words='file frames' ;;
    --ignore-warning) words='doubled doubtful-reading empty-geometry hidden-layer left-out mixed-units
        nothing-checked open-linework open-mesh pattern-case repaired repeated-id
        skipped-file untested-shapes unused-field unused-option unused-rule' ;;
    -f | --format) words='jsonl text csv sarif junit github svg dxf html' ;;
    --from) words='json csv geojson wkt tiled ldtk dxf svg stl obj gltf 3mf' ;;
    --unit) words='mm cm m in ft' ;;
    --anchor) words='center corner' ;;
    --angle-unit) words='deg rad' ;;
    --quaternion) words='xyzw wxyz' ;;
    --parts) words='file object shell' ;;
    --up) words='z y' ;;
    --decimal) words='point comma' ;;
    --also) words='open-lines hatches' ;;
    *) [[ $current != -* ]] || words='-a --all -p --pairs --against --first --merge --include --scene --layer
        --exclude-layer --only --exclude --union --allow-touch -t --tolerance --exact -c
        --clearance --duplicates --within --boundary --bounds --margin --rules
        --baseline --expect-shapes --allow-empty --allow-blank --strict --ignore-warning -f --format
        -o --output --report --brief --detail --explain --summary --inspect --dump -q
        --quiet --exit-zero --from --encoding --unit --columns --anchor --angle-unit
        --quaternion --up --decimal --parts --solid --hole-layer --also --curve-tolerance
        --join-tolerance --bridge -j --threads -h --help -V --version' ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}
complete -o default -F _satcheck satcheck
