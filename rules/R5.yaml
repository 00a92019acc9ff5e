title: own code over heavy dependencies
tier: 4
thresholds: {heavy_packages: 10}
weights: {violated: 20, improved: -20}
what: >-
  A new run-time dependency, or a new extra or feature of one, itself makes many packages be
  installed. Development dependencies, upgrades and what another part of the repository already
  depends on do not count.
why: Each package is code that you ship, must keep up to date and have not read.
fix: Choose a lighter package, write the small part that you need, or make it a dev dependency.
tradeoff: Less code of your own to maintain, against more code of others to trust and upgrade.
questions:
  - How much of the package is used?
  - Would the standard library or a dependency that you already have do?
settled_by: A lighter choice, or a person's agreement that the package is worth what it brings.
---
thresholds:
  heavy_packages: Newly installed packages, itself included, that make a dependency heavy.
improved_by: >-
  Replacing a dependency with your own code and dropping it from the manifest. A `Rationale:`
  comment that the code avoids a dependency only turns R7 in that file from REJECT into REVIEW.
fires:
  about: One new gem brings twelve more.
  decision: REVIEW
  before: &empty
    Gemfile: |
      gem "rack"
    Gemfile.lock: |
      GEM
        specs:
          rack (3.0.0)
  after:
    Gemfile: |
      gem "rack"
      gem "charts"
    Gemfile.lock: &heavy |
      GEM
        specs:
          charts (1.0.0)
            charts-part{1..12}
          charts-part{1..12} (1.0.0)
          rack (3.0.0)
quiet:
  about: The same gem is needed only in development.
  before: *empty
  after:
    Gemfile: |
      gem "rack"
      gem "charts", group: :development
    Gemfile.lock: *heavy
