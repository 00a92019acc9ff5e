version: 1
exclude:
  - golden_set/  # bad code on purpose
