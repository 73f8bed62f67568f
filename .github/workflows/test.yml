name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  verify:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      - name: Install the programs that tests run, and allow the sandbox
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install --yes --no-install-recommends asciinema bats bubblewrap busybox expect \
            fish lsof parallel python3-pytest python3-pytest-xdist shellcheck sqlite3 tmux vim zsh
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - name: Install the programs that tests run
        if: runner.os == 'macOS'
        run: brew install bats-core fish shellcheck tmux
      # With CI set, a test fails if its program is absent, and neither runner has them all.
      - run: env -u CI mvn --batch-mode --no-transfer-progress verify
      - run: bin/ccontrol doctor
        if: ${{ !cancelled() }}
