name: CI
on: [push, pull_request]
permissions:
  contents: read
jobs:
  check:
    strategy:
      fail-fast: false
      matrix:
        # Two jobs, because together they take over 40 minutes on two cores.
        script: [.ci/run, .ci/extra]
    runs-on: ubuntu-24.04
    # ThreadSanitizer has to turn address randomisation off, which the default filter of system calls forbids.
    container: { image: "debian:12", options: --security-opt seccomp=unconfined }
    timeout-minutes: 40
    steps:
      - run: apt-get update && apt-get install -y git
      - uses: actions/checkout@v7
      - run: apt-get install -y bzip2 curl
      - uses: mamba-org/setup-micromamba@v3
      - run: git config --global --add safe.directory "$PWD" && ${{ matrix.script }}
