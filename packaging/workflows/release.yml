# For the .github/workflows of hp2chart's own repository.
name: Release
on:
  push:
    tags: ["v*"]
permissions:
  contents: write
jobs:
  release:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y git gh
      - uses: actions/checkout@v7
      - run: ./bootstrap release
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --notes '' build/release/*
        env:
          GH_TOKEN: ${{ github.token }}
