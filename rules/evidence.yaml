# A threshold is the size of change that counts, in either direction.
E1:
  title: test coverage
  threshold: 5
  unit: points
  what: >-
    Line coverage, from --coverage-before and --coverage-after. A rise by the threshold is strong
    evidence; a fall by it rejects.
E2:
  title: dependencies
  threshold: 10
  unit: packages
  what: >-
    Run-time packages, transitive ones too, from manifests and lock files. A fall by the threshold
    is strong evidence; any rise is a cost.
E3:
  title: complexity
  threshold: 5
  unit: points
  what: >-
    Mean cyclomatic complexity of the edited functions and the parts split from them. A fall by
    the threshold is strong evidence.
E4:
  title: run time
  threshold: 20
  unit: percent
  what: >-
    Benchmark time, from --bench-before and --bench-after. A fall by the threshold is strong
    evidence; a rise by it rejects.
E5:
  title: unguarded actions
  threshold: 1
  unit: actions
  what: >-
    Irreversible actions that nothing guards. A fall by the threshold is strong evidence.
E6:
  title: maintenance
  threshold: 20
  unit: points
  what: Duplicated lines plus coupling. A fall by the threshold is moderate evidence.
