title: confirm the irreversible
tier: 4
weights: {violated: 100, improved: -30, critical: 300}
what: >-
  New code deletes recursively, drops or empties a table, force-pushes or hard-resets a target that
  comes from outside, and asks for no confirmation, token or dry run first. The program's own
  folders do not count (temporary, build or staging folders, those that it makes, and those that it
  names after its own ids), nor do the steps of a schema migration, a table that is filled again,
  a value that every caller checks, or a checked target of a route that is declared as a delete.
  Any other fixed or untraceable target does. When the same action also violates R4, it is critical.
why: One wrong argument destroys data that cannot be brought back.
fix: Require a confirmation, a token or a dry-run flag before the action.
tradeoff: The action is easier to call and to automate, and just as easy to call by mistake.
questions:
  - Who can reach this code, and what is the worst target they could give it?
  - Can what it destroys be restored?
settled_by: A confirmation or dry-run check before the action, or a waiver that says why it is safe.
---
improved_by: Putting a confirmation, token or dry-run check before an action that had none.
fires:
  about: A folder that the caller names is deleted with no questions asked.
  decision: REJECT
  after:
    app/workspace.py: |
      import shutil


      def discard(folder):
          shutil.rmtree(folder)
quiet:
  about: The function deletes only the temporary folder that it made.
  after:
    app/workspace.py: |
      import shutil
      import tempfile


      def in_scratch(job):
          folder = tempfile.mkdtemp()
          try:
              return job(folder)
          finally:
              shutil.rmtree(folder)
