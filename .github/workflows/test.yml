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
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: tests/run
      - run: tests/lint

  wheels:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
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
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.os }}
          path: dist
