# Builds the installers for all three systems, and attaches them to the release of a tag such as v0.1.0.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

jobs:
  package:
    strategy:
      matrix:
        # Linux builds for Windows too. The oldest Ubuntu gives programs that run on the newer ones.
        runner: [ubuntu-22.04, macos-15, macos-15-intel]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - run: make package
      - run: bin/harmonium --version && bin/harmonium-cli run projects/devoicing.harmonium
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          path: |
            dist/*.deb
            dist/*.tar.gz
            dist/*.zip

  publish:
    if: startsWith(github.ref, 'refs/tags/')
    needs: package
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" ./* --repo "$GITHUB_REPOSITORY" --notes "CHANGELOG.md says what is new."
        env:
          GH_TOKEN: ${{ github.token }}
