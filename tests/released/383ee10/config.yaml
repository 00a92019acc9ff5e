version: 1
profile: default
rules:
  R1: true
  R2: true
  R3: true
  R4: true
  R5: {heavy_packages: 10}
  R6: {max_lines: 20}
  R7: {max_lines: 150, max_mixed_lines: 50, max_concerns: 3, max_growth: 20, borderline_growth: 10}
  R8: {state_depth: 2}
  R9: true
  R10: true
  HS1: {max_growth: 20, bare_thresholds: 3}
  HS2: true
  COST: {max_growth: 50}
evidence:
  E1: 5
  E2: 10
  E3: 5
  E4: 20
  E5: 1
  E6: 20
roles: {test: [qa/], generated: ['*_client.ts']}
exclude: [legacy/, '*.tmpl.py']
layers: [src/ui, [src/billing, src/search], src/core]
forbidden: [{from: src/core, to: src/plugins, reason: plugins are optional}]
history:
  decision: advice
  logging_only: true
  instruction_drift: true
  context_amnesia: true
  tests_passing_lie: true
  recent_commits: 100
  session_gap_minutes: 120
  bots: ['\[bot\]', '(^|[ <_-])bot([ @_-]|$)', '^(dependabot|renovate|greenkeeper|github[ -]actions?|pre-commit-ci)\b']
  logging_percent: 80.0
  logging_commits: 3
  logging_emergency_commits: 5
  logging_patterns: []
  logging_words: [log, debug, print statement, trace, console, temp, wip, investigate, diagnose]
  drift_exempt: []
  working_set_commits: 3
  drift_files: 5
  explosion_files: 10
  explosion_factor: 3.0
  refactor_words: [refactor, clean up, reorganize, reorganise, restructure, simplify]
  improvement_words: [improve, enhance, optimize, optimise, better, upgrade, modernize, modernise]
  style_words: [format, reformat, lint, style, prettier, indent, whitespace, spacing]
  amnesia_minutes: 60
  revert_words: [revert, undo, roll back, back out, restore previous]
  deleted_lines: 10
  restored_percent: 50.0
  repeated_fixes: 3
  fix_similarity: 0.7
  critical_incidents: 3
  emergency_findings: 3
  claim_minutes: 30
  claim_phrases: []
  tentative_words: [try, attempt, maybe, wip, experiment, testing, debug, investigate]
  test_command: null
  test_timeout_seconds: 120.0
  build_command: null
  build_timeout_seconds: 300.0
  trust_minutes: 30
  spiral_fixes: 3
  stop_words: []
  spiral_patterns: {VOLUME_CONFIG: [volume, mount, path, permission, readonly, pvc, storage], SECRETS_AUTH: [secret, auth, authentication, oauth, token, credential, password, key], API_MISMATCH: [api, version, field, spec, schema, crd, resource], SSL_TLS: [ssl, tls, cert, certificate, fips, handshake, https], IMAGE_REGISTRY: [image, pull, registry, docker, tag], GITOPS_DRIFT: [drift, sync, argocd, reconcile, out of sync]}
iterations:
  record: true
  circuit_breaker: 3
  max_iterations: 15
  idle_minutes: 120
  retention_days: 365
