cmocka = dependency('cmocka', required: get_option('tests'))
python = find_program('/usr/bin/python3', 'python3', required: get_option('tests'))
if not cmocka.found() or not python.found()
  subdir_done()
endif

units = {'base': [], 'number': [], 'simd': [], 'geom': [], 'mesh': [], 'sniff': [], 'narrow2d': [], 'depth': [], 'narrow3d': [], 'broad_phase': [], 'contain': [], 'solids': []}
geos = dependency('geos', version: '>=3.10', required: get_option('tests'))
if geos.found()
  units += {'geos': [geos], 'lattice': [geos], 'ring_repair': [geos]}
endif
foreach name, more : units
  unit = executable(
    'test-' + name, 'unit/test_@0@.c'.format(name), 'unit/support.c',
    dependencies: [core, cmocka, more],
    build_by_default: false,
  )
  test(name, unit, timeout: 300)
endforeach

test('lint', python, args: ['-B', files('lint/test_structure.py')])

# The tests run a program that has assertions. A release has none, so it gets a twin, and runs some tests itself.
if assertions
  checked = satcheck
else
  checked = executable('satcheck', main, dependencies: core, build_by_default: false)
  test('release reference cases', python, args: ['-B', files('cases/judge.py'), satcheck], timeout: 300)
endif
test('reference cases', python, args: ['-B', files('cases/judge.py'), checked], timeout: 300)

# Each name runs cli/test_NAME*.py. Keep them sorted, one to a line.
cli_tests = [
  '3mf',
  'account',
  'choosing',
  'compat',
  'csv',
  'dialects',
  'dxf',
  'encodings',
  'exact_boundary',
  'fast_paths',
  'faults',
  'foreign',
  'gate',
  'geojson',
  'gltf',
  'hooks',
  'html',
  'json',
  'ldtk',
  'limits',
  'manual',
  'meshes',
  'modes',
  'obj',
  'outputs',
  'repair',
  'reports',
  'results',
  'rules',
  'sheets',
  'solid_modes',
  'solids',
  'stl',
  'svg',
  'synonyms',
  'systems',
  'threads',
  'tiled',
  'units',
  'wkt',
]
release_tests = ['compat', 'fast_paths', 'threads']

cli_env = {'SATCHECK_FEATURES': ' '.join(features)}
cli_needs = [satcheck]
if get_option('b_sanitize') != 'none'
  cli_env += {'SATCHECK_SANITIZED': '1'}
elif cc.has_function('__libc_malloc') and not get_option('b_coverage') # gcov does not survive a failed malloc
  fail_calls = shared_module(
    'fail-calls', 'fail_calls.c',
    dependencies: cc.find_library('dl', required: false),
    build_by_default: false,
  )
  cli_env += {'SATCHECK_FAIL_CALLS': fail_calls.full_path()}
  cli_needs += fail_calls
endif
foreach name : cli_tests
  programs = {name: checked}
  if not assertions and name in release_tests
    programs += {'release ' + name: satcheck}
  endif
  foreach title, program : programs
    test(
      title, python,
      args: ['-B', '-m', 'unittest', 'discover', '-p', 'test_@0@*.py'.format(name)],
      workdir: meson.current_source_dir() / 'cli',
      env: cli_env + {'SATCHECK': program.full_path()},
      depends: cli_needs + [program],
      timeout: 600,
    )
  endforeach
endforeach

subdir('fuzz')
