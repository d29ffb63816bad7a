# A tag vX.Y.Z builds each archive on its own platform, runs it there, and drafts a release. Run by hand, it stops
# before the draft.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { platform: linux-x64, runner: ubuntu-24.04 }
          - { platform: linux-arm64, runner: ubuntu-24.04-arm }
          - { platform: darwin-arm64, runner: macos-15 }
          - { platform: darwin-x64, runner: macos-15-intel }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - name: Check that the tag is the package's version
        if: github.ref_type == 'tag'
        run: test "$GITHUB_REF_NAME" = "v$(node -p 'require("./package.json").version')"
      - name: Build the archive, signing the binary on macOS
        run: npm run release -- ${{ matrix.platform }}
      - name: Install it as a user would
        run: KERF_INSTALL_DIR="$RUNNER_TEMP/bin" sh dist/release/install.sh
      - name: Verify the installed binary's signature
        if: runner.os == 'macOS'
        run: codesign --verify --strict --verbose "$RUNNER_TEMP/bin/kerf"
      - name: Smoke-test the installed binary
        run: sh scripts/release/smoke.sh "$RUNNER_TEMP/bin/kerf"
      - name: Smoke-test it through the parser's API too
        run: KERF_PARSER_API=1 sh scripts/release/smoke.sh "$RUNNER_TEMP/bin/kerf"
      - name: Run the test suite on the installed binary
        run: KERF_BINARY="$RUNNER_TEMP/bin/kerf" npm test
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: dist/release/kerf-*.tar.gz*
          if-no-files-found: error

  draft:
    needs: build
    if: github.ref_type == 'tag'
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: write
    env:
      KERF_RELEASE_URL: ${{ github.server_url }}/${{ github.repository }}/releases/download/${{ github.ref_name }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: actions/download-artifact@v4
        with:
          path: dist/release
          merge-multiple: true
      - name: Write the checksum list, the installer and the formula
        run: npm run release -- --index-only
      - name: Check them
        working-directory: dist/release
        run: |
          sha256sum --check ./*.sha256 SHA256SUMS
          ruby -c kerf.rb
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes dist/release/*
