title: source not read
tier: 0
what: >-
  Changed source could not be read: it has a syntax error, is over a size limit, or is missing from
  the clone. Or a rule ran out of its work budget on it, or it is in a language that is not read
  and the config has `not_judged: review`.
why: The gate does not pass what it has not judged.
fix: Mend the file. If it is not hand-written source, give it a role or exclude it in the config.
tradeoff: The change goes ahead with a part that no rule has looked at.
questions:
  - If it could not be parsed, does it compile, and is it hand-written source at all?
  - If a rule ran out of its budget, is the code that it names safe?
settled_by: A file that parses, a role or exclusion for it, or a person's reading of it.
---
fires:
  about: A bracket is never closed.
  decision: REVIEW
  after:
    app/names.py: &broken |
      def tidy(name:
          return name.strip()
quiet:
  about: The broken file is a template, and the config says so.
  before:
    .tiergate.yaml: |
      exclude: [skeleton/]
  after:
    skeleton/names.py: *broken
