- id: satcheck
  name: satcheck
  description: Refuses a commit in which shapes collide. satcheck must be on the PATH.
  entry: data/hooks/satcheck-staged
  language: script
  # pre-commit lists no deleted file, and cannot know which levels use a changed one.
  always_run: true
  pass_filenames: false
  # A warning may say that something was not checked, so it is shown on a pass too.
  verbose: true
