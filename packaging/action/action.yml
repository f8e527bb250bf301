name: hp2chart
description: Judges the heap profiles of Haskell benchmarks, and charts them. For Linux runners, x86-64 or Arm
inputs:
  logs:
    description: The eventlogs or .hp files, one pattern on each line
    required: true
  baseline:
    description: Logs, JSON or directories to compare with, one on each line. The default is the history
    default: ""
  history:
    description: A .jsonl file to compare with and add to
    default: ""
  record:
    description: Whether to add this build to the history
    default: "${{ github.event_name != 'pull_request' }}"
  label:
    description: This build's name in the history. The default is the commit
    default: ""
  clock:
    description: allocation, for runs with +RTS -i0
    default: ""
  max-increase:
    description: As 5%
    default: ""
  gate-on:
    description: Any of peak, mean and allocation, with commas
    default: ""
  require-baseline:
    description: true to fail even for a benchmark that is new to the baseline
    default: "false"
  accept:
    description: true to take this build as the new level, as the first build must. One that is not recorded merely passes
    default: "false"
  strict:
    description: true to fail when a benchmark of the baseline has vanished
    default: "false"
  max-peak:
    description: As 200M
    default: ""
  fail-on-leak:
    description: true or false
    default: "false"
  out-dir:
    description: Where the charts and pages are left
    default: "heap-report"
  release-url:
    description: Where a release's files are. The default is the action's own release
    default: ""
  sha256:
    description: The checksum of the binary for this runner's architecture. The default is the one in the release
    default: ""
  binary:
    description: An hp2chart to use in place of a download
    default: ""
outputs:
  report:
    description: The directory to upload
    value: ${{ steps.judge.outputs.report }}
runs:
  using: composite
  steps:
    - id: judge
      shell: bash
      run: '"$GITHUB_ACTION_PATH/run"'
      env:
        ACTION_REPOSITORY: ${{ github.action_repository }}
        ACTION_REF: ${{ github.action_ref }}
        INPUT_LOGS: ${{ inputs.logs }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_HISTORY: ${{ inputs.history }}
        INPUT_RECORD: ${{ inputs.record }}
        INPUT_LABEL: ${{ inputs.label }}
        INPUT_CLOCK: ${{ inputs.clock }}
        INPUT_MAX_INCREASE: ${{ inputs.max-increase }}
        INPUT_GATE_ON: ${{ inputs.gate-on }}
        INPUT_REQUIRE_BASELINE: ${{ inputs.require-baseline }}
        INPUT_ACCEPT: ${{ inputs.accept }}
        INPUT_STRICT: ${{ inputs.strict }}
        INPUT_MAX_PEAK: ${{ inputs.max-peak }}
        INPUT_FAIL_ON_LEAK: ${{ inputs.fail-on-leak }}
        INPUT_OUT_DIR: ${{ inputs.out-dir }}
        INPUT_RELEASE_URL: ${{ inputs.release-url }}
        INPUT_SHA256: ${{ inputs.sha256 }}
        INPUT_BINARY: ${{ inputs.binary }}
