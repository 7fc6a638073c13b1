project('satcheck', 'c',
  version: '1.0.0',
  meson_version: '>=1.0.0',
  default_options: ['c_std=c11', 'buildtype=release', 'warning_level=2', 'b_lto=true'],
)

cc = meson.get_compiler('c')

# Without contraction, every machine rounds each product and sum alike, which the exact signs rely on.
add_project_arguments(
  '-D_GNU_SOURCE', '-D_FILE_OFFSET_BITS=64', '-DSATCHECK_VERSION="@0@"'.format(meson.project_version()),
  '-ffp-contract=off', '-fno-math-errno',
  cc.get_supported_arguments(
    '-Wshadow', '-Wformat=2', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wvla',
    '-Wno-unused-parameter', '-Wno-missing-field-initializers',
  ),
  language: 'c',
)
# On x86, gcc would clear and copy small structs with string instructions, which are slow to start.
small_copies = cc.get_supported_arguments(
  '-mmemset-strategy=vector_loop:512:noalign,libcall:-1:noalign',
  '-mmemcpy-strategy=vector_loop:512:noalign,libcall:-1:noalign',
)
add_project_arguments(small_copies, language: 'c')
if get_option('b_sanitize') != 'none'
  add_project_arguments('-DSATCHECK_SANITIZED', language: 'c')
endif

subdir('src')
satcheck = executable('satcheck', main, dependencies: core, install: true)
