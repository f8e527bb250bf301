# For a Haskell project's .github/workflows. Put hp2chart's repository and a release's tag in `uses`.
name: Memory
on: [push, pull_request]
jobs:
  heap:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: mkdir heap && cabal run bench -- +RTS -hT -l -i0 -A8m -olheap/bench.eventlog
      - uses: actions/cache/restore@v4
        with: { path: history.jsonl, key: "heap-${{ github.run_id }}", restore-keys: heap- }
      - uses: OWNER/hp2chart/packaging/action@v1.1.0
        with: { logs: heap/*.eventlog, history: history.jsonl, clock: allocation, max-increase: 5% }
      - if: always() && github.event_name == 'push'
        uses: actions/cache/save@v4
        with: { path: history.jsonl, key: "heap-${{ github.run_id }}" }
      - if: always()
        uses: actions/upload-artifact@v4
        with: { name: heap-report, path: heap-report }
