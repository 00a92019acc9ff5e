title: allowlist and denylist
tier: 4
weights: {violated: 100, improved: -30}
what: >-
  A value from outside reaches a new irreversible action, or stands unquoted in a shell string, with
  no check first or with a denylist alone, in its function or in a caller. An allowlist, containment
  under a root folder or a call to a guard is a check; a test for emptiness is not. A maintenance
  script may hand its own arguments and environment to a shell.
why: Whoever controls the value controls what is run or destroyed, and a denylist always has gaps.
fix: >-
  Check the value against an allowlist or a root folder first. Give commands a list of arguments,
  not a shell string.
tradeoff: Any value is accepted, which is flexible and trusts every caller completely.
questions:
  - Can a user, a request or a model choose this value?
  - Which values are really needed?
settled_by: An allowlist, a containment check or quoting before the value is used.
---
improved_by: Putting an allowlist before an action that had none.
fires:
  about: A caller's text is pasted into a shell command.
  decision: REVIEW
  after:
    app/logs.py: |
      import subprocess


      def show_log(unit):
          subprocess.run(f"journalctl -u {unit}", shell=True)
quiet:
  about: Only known values get as far as the shell.
  after:
    app/logs.py: |
      import subprocess

      UNITS = {"web", "worker"}


      def show_log(unit):
          if unit not in UNITS:
              raise ValueError(unit)
          subprocess.run(f"journalctl -u {unit}", shell=True)
