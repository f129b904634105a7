# Runs hops' own tests and linters. Other projects need only benchmarks.yml and comment.yml.
name: Tests

on:
  pull_request:
  push:
    branches: [main]

concurrency:
  group: tests-${{ github.event.pull_request.number || github.sha }}
  cancel-in-progress: true

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    # The linters' versions are Debian 12's, and Ubuntu has no Chromium that the tests can use.
    container:
      image: debian:12
      options: --init # Reaps the processes that the tests kill.
    timeout-minutes: 60
    steps:
      - name: Install git
        # Without git, checkout would download an archive, and the checks need a repository.
        run: |
          apt-get update -qq
          apt-get install -y -qq ca-certificates git
          git config --system --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
          persist-credentials: false
      - run: .ci/run
