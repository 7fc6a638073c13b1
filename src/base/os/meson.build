# Each of these has a portable fallback, which -Dos_extensions=false chooses.
os_features = configuration_data()
foreach symbol, header : {
  'M_ARENA_MAX': 'malloc.h',
  'MADV_HUGEPAGE': 'sys/mman.h',
  'MREMAP_FIXED': 'sys/mman.h',
  'memmem': 'string.h',
  'memrchr': 'string.h',
  'sched_getaffinity': 'sched.h',
}
  found = get_option('os_extensions') and cc.has_header_symbol(header, symbol, args: '-D_GNU_SOURCE')
  os_features.set10('HAVE_' + symbol.to_upper(), found)
endforeach
os_features.set10('HAVE_XLOCALE_H', cc.has_header('xlocale.h'))
configure_file(output: 'features.h', configuration: os_features)

sources += files('drafts.c', 'search.c')
if host_machine.system() == 'windows'
  sources += files('windows_files.c', 'windows_paths.c', 'windows_process.c', 'windows_streams.c', 'windows_text.c')
else
  sources += files('posix_files.c', 'posix_memory.c', 'posix_process.c', 'posix_text.c')
  libraries += dependency('iconv')
endif
