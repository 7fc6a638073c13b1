libraries = [
  dependency('libcjson', version: '>=1.7.13'),
  dependency('threads'),
  cc.find_library('m', required: false),
]
features = []
foreach option, package : {'zlib': 'zlib', 'zstd': 'libzstd', 'expat': 'expat', 'minizip': 'minizip'}
  library = dependency(package, required: get_option(option))
  if library.found()
    features += option
    libraries += declare_dependency(dependencies: library, compile_args: '-DHAVE_' + option.to_upper())
  endif
endforeach

tables = custom_target(
  output: 'number_tables.c',
  command: executable('make_number_tables', 'base/make_number_tables.c', native: true),
  capture: true,
)

sources = []
foreach folder : ['base', 'base/os', 'geom', 'shape', 'policy', 'read', 'collide', 'report', 'engine', 'cli']
  subdir(folder)
endforeach

# Everything but main(), so that the tests can link with it.
core = declare_dependency(
  link_with: static_library('satcheck', sources, tables, dependencies: libraries, build_by_default: false),
  include_directories: '.',
  dependencies: libraries,
)
main = files('main.c')
