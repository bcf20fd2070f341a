# Builds the desktop bundles. This workflow has never run: the Windows and macOS bundles are untested.
name: Bundles

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  bundle:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: windows-latest, bundle: dist/Arbormark }
          - { os: macos-latest, bundle: dist/Arbormark.app }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version-file: .python-version
      - run: python -m pip install --constraint packaging/constraints.txt ".[bundle]"
      - run: python packaging/bundle/build.py
      - run: python packaging/try_out.py --offline ${{ matrix.bundle }}
      - uses: actions/upload-artifact@v4
        with:
          name: arbormark-${{ matrix.os }}
          path: dist/arbormark-*
