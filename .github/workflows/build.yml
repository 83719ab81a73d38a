# Tests every push on three systems. For a published release, it also attaches the two programs and the
# Python package.
name: build

on:
  push:
    branches: [main]
  pull_request:
  release:
    types: [published]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        # The oldest Linux that GitHub keeps, so that its binaries run on an older C library.
        os: [ubuntu-24.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: cargo test --locked
      - name: Build the archive
        if: github.event_name == 'release'
        run: |
          name="biotope-$(rustc --print host-tuple)"
          cargo build --locked --release
          mkdir "$name"
          ending=$([ "$RUNNER_OS" = Windows ] && echo .exe || true)
          cp -R "target/release/biotope$ending" "target/release/biotope-gui$ending" README.md LICENSE-* docs "$name"
          tar -czf "$name.tar.gz" "$name"
      - uses: actions/upload-artifact@v7
        if: github.event_name == 'release'
        with:
          name: ${{ matrix.os }}
          path: biotope-*.tar.gz
          if-no-files-found: error

  python:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: "3.10"
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: python -m pip install --requirement python/requirements-dev.txt
      - name: Build the sdist, and a wheel for C libraries as old as a cluster's
        if: runner.os == 'Linux'
        run: |
          python -m pip install ziglang
          maturin sdist --manifest-path python/Cargo.toml --out dist
          maturin build --locked --release --manifest-path python/Cargo.toml --out dist --zig --compatibility manylinux2014
      - name: Build the wheel
        if: runner.os != 'Linux'
        run: maturin build --locked --release --manifest-path python/Cargo.toml --out dist
      - run: python -m pip install dist/*.whl
      - run: python -m pytest python/tests
      - uses: actions/upload-artifact@v7
        if: github.event_name == 'release'
        with:
          name: python-${{ matrix.os }}
          path: dist/*
          if-no-files-found: error

  attach:
    if: github.event_name == 'release'
    needs: [test, python]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: gh release upload "$TAG" biotope-*.tar.gz pybiotope-* --repo "$GITHUB_REPOSITORY" --clobber
        env:
          GH_TOKEN: ${{ github.token }}
          TAG: ${{ github.event.release.tag_name }}
