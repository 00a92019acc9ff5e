name: tiergate
description: Judge a pull request, push or merge queue entry PASS, REVIEW or REJECT. Needs no token.
branding:
  icon: shield
  color: green

inputs:
  fail-on:
    description: The verdict that fails the step, one of reject, review and never.
    default: reject
  profile:
    description: default or strict. Without it, the config decides.
  config:
    description: A config file to use in place of .tiergate.yaml.
  base:
    description: Judge from this ref to HEAD, in place of the range that the event gives.
  coverage-before:
    description: A coverage report of the base.
  coverage-after:
    description: A coverage report of the head.
  bench-before:
    description: A benchmark report of the base.
  bench-after:
    description: A benchmark report of the head.
  working-directory:
    description: Where the repository is checked out.
    default: .
  python-version:
    description: The Python that runs tiergate. Later steps do not see it.
    default: "3.13"

outputs:
  decision:
    description: PASS, REVIEW or REJECT. Empty when nothing was judged.
    value: ${{ steps.judge.outputs.decision }}
  reason-codes:
    description: The codes behind the decision, with spaces between.
    value: ${{ steps.judge.outputs.reason-codes }}
  reports:
    description: A folder that holds report.json, report.md, report.sarif and report.html.
    value: ${{ steps.judge.outputs.reports }}

# Values reach the scripts through `env` alone, so none can be read as shell code. Python runs
# with -I, so it imports nothing from the repository that is being judged.
runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v5
      with:
        python-version: ${{ inputs.python-version }}
        update-environment: false

    - id: install
      name: Install tiergate
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        "$PYTHON" -I -m venv "$RUNNER_TEMP/tiergate-venv"
        scripts="$RUNNER_TEMP/tiergate-venv/bin"
        [ -d "$scripts" ] || scripts="$RUNNER_TEMP/tiergate-venv/Scripts"
        "$scripts/python" -I -m pip install --quiet --disable-pip-version-check "$GITHUB_ACTION_PATH"
        echo "python=$scripts/python" >> "$GITHUB_OUTPUT"

    - id: restore
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/tiergate-home
        key: tiergate-${{ runner.os }}-${{ github.sha }}
        restore-keys: tiergate-${{ runner.os }}-

    - id: judge
      name: Judge the change
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        PYTHON: ${{ steps.install.outputs.python }}
        TIERGATE_HOME: ${{ runner.temp }}/tiergate-home
        FAIL_ON: ${{ inputs.fail-on }}
        PROFILE: ${{ inputs.profile }}
        CONFIG: ${{ inputs.config }}
        BASE: ${{ inputs.base }}
        COVERAGE_BEFORE: ${{ inputs.coverage-before }}
        COVERAGE_AFTER: ${{ inputs.coverage-after }}
        BENCH_BEFORE: ${{ inputs.bench-before }}
        BENCH_AFTER: ${{ inputs.bench-after }}
      run: |
        reports=$(mktemp -d "$RUNNER_TEMP/tiergate-reports.XXXXXX")
        flags=(
          --format=github
          "--report=json=$reports/report.json"
          "--report=markdown=$reports/report.md"
          "--report=sarif=$reports/report.sarif"
          "--report=html=$reports/report.html"
        )
        pass_on() { [ -z "$2" ] || flags+=("$1=$2"); }
        [ -n "$BASE" ] || flags+=(--ci)
        pass_on --base "$BASE"
        pass_on --fail-on "$FAIL_ON"
        pass_on --profile "$PROFILE"
        pass_on --config "$CONFIG"
        pass_on --coverage-before "$COVERAGE_BEFORE"
        pass_on --coverage-after "$COVERAGE_AFTER"
        pass_on --bench-before "$BENCH_BEFORE"
        pass_on --bench-after "$BENCH_AFTER"

        status=0
        "$PYTHON" -I -m tiergate check "${flags[@]}" || status=$?
        if [ -s "$reports/report.json" ]; then
          echo "reports=$reports" >> "$GITHUB_OUTPUT"
          "$PYTHON" -I - "$reports/report.json" >> "$GITHUB_OUTPUT" <<'PYTHON'
        import json, sys
        with open(sys.argv[1], encoding="utf-8") as file:
            report = json.load(file)
        print("decision=" + (report["decision"] or ""))
        print("reason-codes=" + " ".join(report["reason_codes"]))
        PYTHON
          cat "$reports/report.md" >> "$GITHUB_STEP_SUMMARY"
        fi
        exit "$status"

    # A step of its own, because the usual cache action saves nothing after a REJECT.
    - if: ${{ !cancelled() && steps.judge.outputs.decision != '' && steps.restore.outputs.cache-hit != 'true' }}
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/tiergate-home
        key: ${{ steps.restore.outputs.cache-primary-key }}
