# With -Dfuzz=true these are libFuzzer programs. Otherwise they replay the seeds and past finds in cases/.
foreach target : ['json', 'csv', 'wkt', 'tmx', 'tmj', 'ldtk', 'dxf', 'svg', 'stl', 'obj', 'gltf', '3mf', 'options', 'geometry']
  fuzzer = executable(
    'fuzz-' + target,
    target == 'geometry' ? 'geometry.c' : ['reader.c', 'package.c'],
    get_option('fuzz') ? [] : 'replay.c',
    c_args: '-DFUZZ_TARGET="@0@"'.format(target),
    link_args: get_option('fuzz') ? '-fsanitize=fuzzer' : [],
    dependencies: core,
    build_by_default: false,
  )
  test('fuzz ' + target, find_program('sh'), args: ['-c', '"$0" "$1"/*', fuzzer, meson.current_source_dir() / 'cases' / target])
endforeach
