share = get_option('datadir')
install_data('completions/satcheck.bash', rename: 'satcheck', install_dir: share / 'bash-completion/completions')
install_data('completions/_satcheck', install_dir: share / 'zsh/site-functions')
install_data('completions/satcheck.fish', install_dir: share / 'fish/vendor_completions.d')
install_subdir('schemas', install_dir: share / 'satcheck')
install_data('hooks/satcheck-staged', install_dir: get_option('bindir'), install_mode: 'rwxr-xr-x')

# The examples of the README and the manual run in a copy of this folder's parent.
install_subdir(
  '.',
  install_dir: share / 'satcheck/examples/data',
  strip_directory: true,
  exclude_directories: ['completions', 'debian', 'hooks', 'schemas'],
  exclude_files: 'meson.build',
)
