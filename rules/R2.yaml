title: judge by parameters
tier: 4
weights: {violated: 50, improved: -25}
what: >-
  A function that runs commands or irreversible actions loses a check of one of its parameters, and
  the check did not move elsewhere.
why: An operation is safe or dangerous by its arguments, and nothing looks at this one any more.
fix: Put the check back, or move it to a function that every caller goes through.
tradeoff: The function accepts more, including what the check was there to refuse.
questions:
  - What did the removed check keep out?
  - Does every caller now make the same check?
settled_by: The check restored or moved, or a waiver that says why it is no longer needed.
---
improved_by: >-
  Giving an existing function a guard that checks a parameter and refuses bad values, by throwing or
  by returning an error or a denial.
fires:
  about: The list of services that may be restarted is no longer consulted.
  decision: REVIEW
  before: &checked
    app/services.py: |
      import subprocess

      SERVICES = {"web", "worker"}


      def restart(name):
          if name not in SERVICES:
              raise ValueError(name)
          subprocess.run(["systemctl", "restart", name], check=True)
  after:
    app/services.py: |
      import subprocess

      SERVICES = {"web", "worker"}


      def restart(name):
          subprocess.run(["systemctl", "restart", name], check=True)
quiet:
  about: The check moves into a helper.
  before: *checked
  after:
    app/services.py: |
      import subprocess

      SERVICES = {"web", "worker"}


      def require_known(name):
          if name not in SERVICES:
              raise ValueError(name)


      def restart(name):
          require_known(name)
          subprocess.run(["systemctl", "restart", name], check=True)
