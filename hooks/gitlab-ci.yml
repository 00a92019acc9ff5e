# Copy this into your repository and `include:` it from .gitlab-ci.yml. Set the variable
# TIERGATE_SOURCE to what pip should install: git+<url of the tiergate repo>@<commit>
tiergate:
  image: python:3.13
  variables:
    GIT_DEPTH: "0"
    TIERGATE_HOME: $CI_PROJECT_DIR/.tiergate-cache
  rules:
    # With TIERGATE_FAIL_ON set to review, this label is how a person accepts a REVIEW.
    - if: $CI_MERGE_REQUEST_LABELS =~ /(^|,)tiergate-reviewed(,|$)/
      variables:
        TIERGATE_FAIL_ON: reject
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_PIPELINE_SOURCE == "push" && $CI_COMMIT_BRANCH && $CI_OPEN_MERGE_REQUESTS == null
  cache:
    key: tiergate
    paths: [.tiergate-cache]
    when: always
  before_script:
    - pip install --quiet "${TIERGATE_SOURCE:?set it to the git URL of tiergate}"
  script:
    - >-
      tiergate check --ci --fail-on "${TIERGATE_FAIL_ON:-reject}"
      --report gitlab=tiergate-code-quality.json
      --report junit=tiergate-junit.xml
      --report html=tiergate.html
  artifacts:
    when: always
    paths: [tiergate.html]
    reports:
      codequality: tiergate-code-quality.json
      junit: tiergate-junit.xml
