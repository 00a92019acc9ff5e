# Each hook reads the change from git, so it takes no file names and runs once, even for a commit
# that only deletes. Without `verbose`, a REVIEW exits 0 and nobody would see it.
- id: tiergate
  name: tiergate
  description: Judge the staged change PASS, REVIEW or REJECT.
  entry: tiergate check
  language: python
  stages: [pre-commit, manual]
  always_run: true
  pass_filenames: false
  require_serial: true
  verbose: true
  minimum_pre_commit_version: "3.2.0"

- id: tiergate-push
  name: tiergate (push)
  description: Judge the commits that are being pushed.
  entry: tiergate check --pre-push
  language: python
  stages: [pre-push]
  always_run: true
  pass_filenames: false
  require_serial: true
  verbose: true
  minimum_pre_commit_version: "3.2.0"

- id: tiergate-history
  name: tiergate (history)
  description: Look for debugging loops, drift, amnesia and false claims in recent commits.
  entry: tiergate history --hook
  language: python
  stages: [pre-commit, manual]
  always_run: true
  pass_filenames: false
  require_serial: true
  verbose: true
  minimum_pre_commit_version: "3.2.0"
