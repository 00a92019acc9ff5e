name: tiergate
description: Judge a pull request, push or merge queue entry PASS, REVIEW or REJECT.
branding:
  icon: shield
  color: green

inputs:
  fail-on:
    description: >-
      The verdict that fails the step, one of reject, review and never. With review, the step
      passes once a person has accepted the REVIEW.
    default: reject
  profile:
    description: default or strict. Without it, the config decides.
  config:
    description: A config file to use in place of .tiergate.yaml.
  base:
    description: Judge from this ref to HEAD, in place of the range that the event gives.
  coverage:
    description: Coverage reports of the checkout, one a line. They show which changed lines are run.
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
  reviewers:
    description: The logins of those who may accept a REVIEW. Without it, anyone with write access.
  self-accept:
    description: With true, a change's own author may accept it by a comment. The report says so.
    default: "false"
  token:
    description: Reads the pull request's commits, reviews and comments, when a verdict fails.
    default: ${{ github.token }}

outputs:
  decision:
    description: PASS, REVIEW or REJECT. Empty when nothing was judged.
    value: ${{ steps.judge.outputs.decision }}
  reason-codes:
    description: The codes behind the decision, with spaces between.
    value: ${{ steps.judge.outputs.reason-codes }}
  accepted-by:
    description: The logins of those who accepted a REVIEW, with spaces between.
    value: ${{ steps.judge.outputs.accepted-by }}
  reports:
    description: A folder that holds report.json, report.md, report.sarif and report.html.
    value: ${{ steps.judge.outputs.reports }}

# Values reach the scripts through `env` alone, so none can be read as shell code. Python runs
# with -I, so it imports nothing from the repository that is being judged.
runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@ece7cb06caefa5fff74198d8649806c4678c61a1 # v6.3.0
      with:
        python-version: ${{ inputs.python-version }}
        update-environment: false

    - id: install
      name: Install tiergate
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        # setup-python sets this only along with the rest of the job's environment. Without it,
        # its Python finds no libpython on a runner whose tool cache is not in the usual place.
        export LD_LIBRARY_PATH="${PYTHON%/bin/*}/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
        "$PYTHON" -I -m venv "$RUNNER_TEMP/tiergate-venv"
        scripts="$RUNNER_TEMP/tiergate-venv/bin"
        [ -d "$scripts" ] || scripts="$RUNNER_TEMP/tiergate-venv/Scripts"
        "$scripts/python" -I -m pip install --quiet --disable-pip-version-check "$GITHUB_ACTION_PATH"
        launcher="$RUNNER_TEMP/tiergate-python"
        printf '#!/usr/bin/env bash\nLD_LIBRARY_PATH=%q exec %q "$@"\n' \
          "$LD_LIBRARY_PATH" "$scripts/python" > "$launcher"
        chmod +x "$launcher"
        echo "python=$launcher" >> "$GITHUB_OUTPUT"

    - id: restore
      uses: actions/cache/restore@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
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
        TIERGATE_TOKEN: ${{ inputs.token }}
        TIERGATE_REVIEWERS: ${{ inputs.reviewers }}
        TIERGATE_SELF_ACCEPT: ${{ inputs.self-accept }}
        FAIL_ON: ${{ inputs.fail-on }}
        PROFILE: ${{ inputs.profile }}
        CONFIG: ${{ inputs.config }}
        BASE: ${{ inputs.base }}
        COVERAGE: ${{ inputs.coverage }}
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
        while read -r report; do pass_on --coverage "$report"; done <<< "$COVERAGE"
        pass_on --coverage-before "$COVERAGE_BEFORE"
        pass_on --coverage-after "$COVERAGE_AFTER"
        pass_on --bench-before "$BENCH_BEFORE"
        pass_on --bench-after "$BENCH_AFTER"

        status=0
        "$PYTHON" -I -m tiergate_ci "${flags[@]}" || status=$?
        if [ -s "$reports/report.json" ]; then
          echo "reports=$reports" >> "$GITHUB_OUTPUT"
          cat "$reports/report.md" >> "$GITHUB_STEP_SUMMARY"
        fi
        exit "$status"

    # A step of its own, because the usual cache action saves nothing after a REJECT.
    - if: ${{ !cancelled() && steps.judge.outputs.decision != '' && steps.restore.outputs.cache-hit != 'true' }}
      uses: actions/cache/save@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ runner.temp }}/tiergate-home
        key: ${{ steps.restore.outputs.cache-primary-key }}
