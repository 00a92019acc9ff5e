# The project is judged by its own working copy. Install it first: pip install -e ".[dev]"
repos:
  - repo: local
    hooks:
      - id: tiergate
        name: tiergate
        entry: tiergate check
        language: system
        stages: [pre-commit, manual]
        always_run: true
        pass_filenames: false
        require_serial: true
        verbose: true
