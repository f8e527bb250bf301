# For a Haskell project's .gitlab-ci.yml. Copy packaging/action/run to ci/hp2chart, and set the
# variable HP2CHART_RELEASE to where a release's files are.
heap:
  variables:
    INPUT_RELEASE_URL: $HP2CHART_RELEASE
    INPUT_LOGS: heap/*.eventlog
    INPUT_HISTORY: history.jsonl
    INPUT_CLOCK: allocation
    INPUT_MAX_INCREASE: 5%
  cache: { key: heap, paths: [history.jsonl], when: always }
  script:
    - mkdir heap && cabal run bench -- +RTS -hT -l -i0 -A8m -olheap/bench.eventlog
    - '[ "$CI_COMMIT_BRANCH" = "$CI_DEFAULT_BRANCH" ] || export INPUT_RECORD=false'
    - ci/hp2chart
  artifacts:
    when: always
    paths: [heap-report]
    reports: { junit: heap-report/overview.xml }
