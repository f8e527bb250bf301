# For a Haskell project's .gitlab-ci.yml. Copy packaging/action/run to ci/hp2chart, and set the
# variable HP2CHART_RELEASE to where a release's files are.
# For the first build, and to accept a rise, run a pipeline with INPUT_ACCEPT set to true.
heap:
  image: haskell:9.10.3
  resource_group: heap-history
  variables:
    # The package registry keeps it for good, and merge requests can read it. A cache does neither.
    HISTORY_URL: $CI_API_V4_URL/projects/$CI_PROJECT_ID/packages/generic/heap-history/1.0.0/history.jsonl
    INPUT_RELEASE_URL: $HP2CHART_RELEASE
    INPUT_LOGS: heap/*.eventlog
    INPUT_HISTORY: history.jsonl
    INPUT_CLOCK: allocation
    INPUT_MAX_INCREASE: 5%
    INPUT_GATE_ON: peak,mean,allocation
  script:
    - cabal update
    - cabal build bench --ghc-options=-rtsopts
    - mkdir heap && "$(cabal list-bin bench)" +RTS -hT -l -i0 -A8m -olheap/bench.eventlog
    - |
      code=$(curl -sSL -H "JOB-TOKEN: $CI_JOB_TOKEN" -o history.jsonl -w '%{http_code}' "$HISTORY_URL")
      if [ "$code" = 404 ]; then rm history.jsonl; else [ "$code" = 200 ]; fi
      if [ "$CI_COMMIT_BRANCH" = "$CI_DEFAULT_BRANCH" ]; then export INPUT_RECORD=true; else export INPUT_RECORD=false; fi
      status=0
      bash ci/hp2chart || status=$?
      if [ "$INPUT_RECORD" = true ] && [ "$status" != 1 ]; then
        curl -fsSL -H "JOB-TOKEN: $CI_JOB_TOKEN" --upload-file history.jsonl "$HISTORY_URL"
      fi
      exit "$status"
  artifacts:
    when: always
    paths: [heap-report]
    reports: { junit: heap-report/overview.xml }
