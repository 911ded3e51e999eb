name: Release
on:
  push:
    tags: ["v*"]
  workflow_dispatch:
permissions:
  contents: read
jobs:
  deb:
    runs-on: ubuntu-24.04
    container: debian:12
    steps:
      - uses: actions/checkout@v7
      - run: scripts/package
      - uses: actions/upload-artifact@v7
        with: { name: deb, path: build/release/*.deb }
  wheel:
    runs-on: ubuntu-24.04
    strategy:
      matrix:
        # The wheel for 3.12 uses the stable ABI, and so serves every later Python.
        python: ["3.10", "3.11", "3.12"]
    container: python:${{ matrix.python }}-slim-bookworm
    steps:
      - uses: actions/checkout@v7
      # The tools need a newer Python than the oldest that the package serves.
      - run: PATH=/usr/bin:$PATH scripts/wheel /usr/local/bin/python
      - uses: actions/upload-artifact@v7
        with: { name: "wheel-${{ matrix.python }}", path: build/wheels/*.whl }
  try-wheel:
    needs: wheel
    runs-on: ubuntu-24.04
    strategy:
      matrix:
        python: ["3.10", "3.11", "3.13"]
    container: python:${{ matrix.python }}-slim-bookworm
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with: { path: wheels, pattern: wheel-*, merge-multiple: true }
      - run: pip install --no-index --find-links wheels dejaboard
      - run: dejaboard find 'Nd7 kb8 rc8' examples && python -c "import dejaboard; dejaboard.convert('Nf7', 'png')"
  publish:
    if: github.ref_type == 'tag'
    needs: [deb, try-wheel]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with: { path: files, merge-multiple: true }
      - run: gh release create "$GITHUB_REF_NAME" files/* --repo "$GITHUB_REPOSITORY" --draft --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
