# Copy this into your repository and `include:` it from .gitlab-ci.yml. Its settings are variables:
#   TIERGATE_SOURCE     what pip should install: git+<url of the tiergate repo>@<commit>
#   TIERGATE_FAIL_ON    `review` makes a REVIEW wait for a person; the default is `reject`
#   TIERGATE_REVIEWERS  the usernames of the people who may accept a REVIEW
#   TIERGATE_COVERAGE   a coverage report, from a job that you name under `needs`
tiergate:
  # Every project has this stage, and GitLab makes no pipeline for its jobs alone. So the job joins
  # the pipelines that you have, and cannot hide their failures behind a green one of its own.
  stage: .post
  needs: []
  image: python:3.13
  variables:
    GIT_DEPTH: "0"
    TIERGATE_HOME: $CI_PROJECT_DIR/.tiergate-cache
  rules:
    - if: $CI_MERGE_REQUEST_IID
    - if: $CI_COMMIT_BRANCH && $CI_PIPELINE_SOURCE == "push"
    # A pipeline that is started by hand can decide a merge too.
    - if: $CI_COMMIT_BRANCH && $CI_OPEN_MERGE_REQUESTS && $CI_COMMIT_BRANCH != $CI_DEFAULT_BRANCH
    - if: $CI_COMMIT_BRANCH && $CI_COMMIT_REF_PROTECTED != "true" && $CI_COMMIT_BRANCH != $CI_DEFAULT_BRANCH
  cache:
    key: tiergate
    paths: [.tiergate-cache]
    when: always
  before_script:
    - python -I -m pip install --quiet "${TIERGATE_SOURCE:?set it to the git URL of tiergate}"
  script:
    - >-
      python -I -m tiergate_ci --ci --fail-on "${TIERGATE_FAIL_ON:-reject}"
      ${TIERGATE_COVERAGE:+"--coverage=$TIERGATE_COVERAGE"}
      --report gitlab=tiergate-code-quality.json
      --report junit=tiergate-junit.xml
      --report html=tiergate.html
  after_script: []
  artifacts:
    when: always
    paths: [tiergate.html]
    reports:
      codequality: tiergate-code-quality.json
      junit: tiergate-junit.xml
