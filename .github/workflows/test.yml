name: Test and build wheels

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    env:
      # Each release of clippy has new lints, which would fail a commit that has not changed.
      RUSTUP_TOOLCHAIN: "1.95.0"
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - run: tests/run
      - run: tests/lint
      - run: tests/packages

  wheels:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: cargo test --locked --package papan --all-features
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --locked --out dist
          manylinux: auto
      - name: Test the wheel
        run: |
          python -m pip install pytest dist/*.whl
          python -m pytest tests/python/test_{batch,game,golden,seeded_games}.py
      - uses: actions/upload-artifact@v7
        with:
          name: wheel-${{ matrix.os }}
          path: dist
