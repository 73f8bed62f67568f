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
            fish fzf htop less lsof mandoc nano parallel python3-pytest python3-pytest-xdist shellcheck \
            sqlite3 tmux vim zsh
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - name: Install the programs that tests run
        if: runner.os == 'macOS'
        run: brew install bats-core fish fzf htop parallel shellcheck tmux
      - name: Install the client that tests the MCP server
        run: npm ci --prefix replay-cli/src/test/mcp-client --ignore-scripts --no-audit --no-fund
      # Chromium, Node and PostgreSQL are left to the runner's image. With CI set, a test would fail
      # instead of being skipped where its program is absent.
      - run: env -u CI mvn --batch-mode --no-transfer-progress verify
      - run: bin/ccontrol doctor
        if: ${{ !cancelled() }}
