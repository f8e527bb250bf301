# For a Haskell project's .github/workflows. Put hp2chart's repository and a release's tag in `uses`.
# The history lives on the branch heap-history, since GitHub evicts caches.
# For the first build, and to accept a rise, put [accept heap] in the commit's message and in the
# pull request's title.
name: Memory
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: write
concurrency: heap-${{ github.ref }}
jobs:
  heap:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - uses: haskell-actions/setup@v2
        with: { ghc-version: 9.10.3 }
      - run: |
          cabal update
          cabal build bench --ghc-options=-rtsopts
          mkdir heap
          "$(cabal list-bin bench)" +RTS -hT -l -i0 -A8m -olheap/bench.eventlog
      - name: Get the history
        run: |
          if git fetch origin heap-history:heap-history; then git show heap-history:history.jsonl >history.jsonl; fi
      - uses: OWNER/hp2chart/packaging/action@v2.0.0
        with:
          logs: heap/*.eventlog
          history: history.jsonl
          clock: allocation
          max-increase: 5%
          gate-on: peak,mean,allocation
          accept: ${{ contains(github.event.head_commit.message, '[accept heap]') || contains(github.event.pull_request.title, '[accept heap]') }}
      - name: Keep the history
        if: ${{ !cancelled() && github.event_name == 'push' && hashFiles('history.jsonl') != '' }}
        run: |
          tree=$(printf '100644 blob %s\thistory.jsonl\n' "$(git hash-object -w history.jsonl)" | git mktree)
          parent=$(git rev-parse -q --verify heap-history || true)
          commit=$(git -c user.name=CI -c user.email=ci@example.invalid commit-tree "$tree" ${parent:+-p "$parent"} -m "$GITHUB_SHA")
          git push origin "$commit:refs/heads/heap-history"
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with: { name: heap-report, path: heap-report }
