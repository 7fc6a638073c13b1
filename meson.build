project('satcheck', 'c',
  version: '1.1.0',
  meson_version: '>=1.0.0',
  default_options: ['c_std=c11', 'buildtype=release', 'warning_level=2'],
)

release_date = '2026-12-30'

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
# gcc would clear and copy small structs with string instructions, which are slow to start, and load as one vector
# what was just stored as two numbers, which stalls.
small_copies = cc.get_supported_arguments(
  '-fno-tree-slp-vectorize',
  '-mmemset-strategy=vector_loop:512:noalign,libcall:-1:noalign',
  '-mmemcpy-strategy=vector_loop:512:noalign,libcall:-1:noalign',
)
add_project_arguments(small_copies, language: 'c')
if host_machine.cpu_family() == 'x86' # the x87's extra bits would round twice
  add_project_arguments('-msse2', '-mfpmath=sse', language: 'c')
endif
if host_machine.system() == 'windows'
  # MinGW's own printf() and strtod() follow ISO C. gcc does not align the stack for AVX there (its bug 54412).
  add_project_arguments(
    '-D__USE_MINGW_ANSI_STDIO=1', cc.get_id() == 'gcc' ? '-Wa,-muse-unaligned-vector-move' : [],
    language: 'c',
  )
  add_project_link_arguments('-Wl,--stack,8388608', language: 'c') # as much as on Linux
endif
if get_option('b_sanitize') != 'none'
  add_project_arguments('-DSATCHECK_SANITIZED', language: 'c')
endif

if get_option('fuzz')
  add_project_arguments('-fsanitize=fuzzer-no-link', language: 'c')
  add_project_link_arguments('-fsanitize=fuzzer-no-link', language: 'c')
endif

subdir('src')

# A release has no assertions. Optimising it across files gains about a tenth; only gcc does that without a particular
# linker. The tests have a program of their own, which keeps the assertions.
assertions = get_option('buildtype') != 'release' or get_option('b_sanitize') != 'none'
if not assertions
  satcheck = executable(
    'satcheck', main, sources, tables,
    c_args: '-DNDEBUG',
    include_directories: 'src',
    dependencies: libraries,
    override_options: 'b_lto=@0@'.format(cc.get_id() == 'gcc'),
    install: true,
  )
else
  satcheck = executable('satcheck', main, dependencies: core, install: true)
endif

subdir('data')
subdir('man')
subdir('tests')
