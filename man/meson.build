lowdown = find_program('lowdown', required: get_option('man'))
pages = [
  'satcheck.1',
  'satcheck-staged.1',
  'satcheck-drawings.5',
  'satcheck-formats.5',
  'satcheck-levels.5',
  'satcheck-meshes.5',
  'satcheck-output.5',
  'satcheck-records.5',
  'satcheck-svg.5',
  'satcheck-synonyms.5',
  'satcheck-tables.5',
  'satcheck-rules.5',
  'satcheck-geometry.7',
  'satcheck-html.7',
  'satcheck-solids.7',
  'satcheck-recipes.7',
  'satcheck-warnings.7',
]
foreach page : lowdown.found() ? pages : []
  custom_target(
    input: page + '.md',
    output: page,
    command: [
      find_program('sh'), '-c', '"$0" -s -Tman --out-no-smarty -M "source=$1" -M "date=$2" "$3" | awk -f "$4"',
      lowdown, 'satcheck ' + meson.project_version(), release_date, '@INPUT@', files('tidy.awk'),
    ],
    capture: true,
    install: true,
    install_dir: get_option('mandir') / 'man' + page.split('.')[1],
  )
endforeach
