# Gates pull requests with paired runs, and records each push to main on a branch of its own.
# To use it in another project, copy this file and comment.yml, and edit `env`.
name: Benchmarks

on:
  pull_request:
  push:
    branches: [main]

# A newer push cancels a pull request's run, but never another commit's recording.
concurrency:
  group: benchmarks-${{ github.event.pull_request.number || github.sha }}
  cancel-in-progress: true

permissions: {}

env:
  SET_UP: ./run build # Installs what is needed, and makes BENCH and TRACK.
  BENCH: build/bench
  TRACK: build/hops-track
  RUN_SHARD: build/bench --tier=standard --shard="$SHARD/$SHARDS" --benchmark_out="$OUT"
  GATE_BUILD: "" # Makes BENCH in a fresh checkout; if empty, hops' own CMake build.
  GATE_FILTER: . # The benchmarks that are compared in pairs.
  # Seconds of measuring. Without a budget, compare goes on until every row is bounded. With the
  # builds, it must fit in the `timeout-minutes` of the steps that compare.
  GATE_BUDGET: "900"
  # A second comparison, of the project's own memory counters; may be empty. What a MemoryManager
  # reports is judged in the first.
  GATE_MEMORY: --counter index_bytes --counter peak_bytes --threshold 5
  RACE: build/bench --tier=smoke --benchmark_filter=/race/ # Prints a summary; may be empty.
  RESULTS_BRANCH: benchmark-results

jobs:
  gate:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-24.04
    # More than its steps' limits together. A step that times out fails, and the comment says so,
    # whereas a job that times out is cancelled.
    timeout-minutes: 100
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0 # Any of the pull request's commits may have a Perf-Accept trailer.
          persist-credentials: false
      - name: Set up
        timeout-minutes: 20
        run: bash -ec "$SET_UP"
      - name: Compare with the target branch
        timeout-minutes: 60
        run: |
          status=0
          compare() {
            local result=0
            "$TRACK" compare HEAD^1 HEAD --markdown "$RUNNER_TEMP/$1.md" "${@:2}" \
              --filter="$GATE_FILTER" --budget "$GATE_BUDGET" \
              --binary "$BENCH" ${GATE_BUILD:+--build "$GATE_BUILD"} || result=$?
            # A regression (1) goes before an error (2), and that before undecided (3).
            if ((result && (!status || result < status))); then status=$result; fi
          }
          compare 1-time
          read -ra memory <<<"$GATE_MEMORY"
          if [ -n "$GATE_MEMORY" ]; then compare 2-memory "${memory[@]}"; fi
          if ((status == 3)); then
            echo "::error::Undecided: nothing is proved worse, but a loss is not ruled out." \
              "The summary names the rows. Run the job again, or raise GATE_BUDGET."
          fi
          exit "$status"
      - name: Race
        timeout-minutes: 10
        if: ${{ !cancelled() && env.RACE != '' }}
        run: |
          bash -ec "$RACE" >"$RUNNER_TEMP/race.txt"
          # Indented, so that Markdown shows it as it is.
          { printf '### Race\n\n'; sed -n '/^Summary/,$s/^/    /p' "$RUNNER_TEMP/race.txt"; } \
            >"$RUNNER_TEMP/3-race.md"
      - name: Write the summary and the comment
        if: ${{ !cancelled() }}
        run: |
          cd "$RUNNER_TEMP"
          [ -f 1-time.md ] || printf '### Benchmarks: did not finish\n\n' >1-time.md
          [ -f 2-memory.md ] || [ -z "$GATE_MEMORY" ] ||
            printf '### Memory: did not finish\n\n' >2-memory.md
          cat [1-3]-*.md >>"$GITHUB_STEP_SUMMARY"
          # Only the summary lists the passes, which could fill a comment.
          sed '/^<details>/,/^<\/details>/d' [1-3]-*.md >comment.md
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: comment
          path: ${{ runner.temp }}/comment.md
          overwrite: true

  pair:
    if: github.event_name == 'push'
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
          persist-credentials: false
      - name: Set up
        timeout-minutes: 20
        run: bash -ec "$SET_UP"
      - name: Compare with the commit before the push
        timeout-minutes: 60
        env:
          BEFORE: ${{ github.event.before }}
        run: |
          git merge-base --is-ancestor "$BEFORE" HEAD || BEFORE=HEAD^1 # After a forced push.
          status=0
          # A threshold of 0 makes each ratio more precise, so that a drift shows sooner.
          "$TRACK" compare "$BEFORE" HEAD --json --no-explain --threshold 0 --budget "$GATE_BUDGET" \
            --filter="$GATE_FILTER" --binary "$BENCH" ${GATE_BUILD:+--build "$GATE_BUILD"} \
            >"$RUNNER_TEMP/pair.json" || status=$?
          # Regressed (1) and undecided (3) comparisons are recorded too. If nothing could be
          # compared, the other jobs still record the run.
          if [[ $status != [013] ]] ||
            ! "$TRACK" record "$RUNNER_TEMP/pair.json" --results "$RUNNER_TEMP/new"; then
            echo "::warning::No paired comparison was recorded."
          fi
      - uses: actions/upload-artifact@v6
        with:
          name: new-comparisons
          path: ${{ runner.temp }}/new
          overwrite: true

  measure:
    if: github.event_name == 'push'
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    permissions:
      contents: read
    strategy:
      matrix:
        shard: [1, 2, 3]
    env:
      SHARD: ${{ matrix.shard }}
      SHARDS: ${{ strategy.job-total }}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - name: Set up
        run: bash -ec "$SET_UP"
      - name: Run one shard
        run: |
          mkdir -p "$RUNNER_TEMP/shards"
          OUT="$RUNNER_TEMP/shards/$SHARD.json" bash -ec "$RUN_SHARD"
          if [ "$SHARD" = 1 ]; then cp "$TRACK" "$RUNNER_TEMP/shards/hops-track"; fi
      - uses: actions/upload-artifact@v6
        with:
          name: shard-${{ matrix.shard }}
          path: ${{ runner.temp }}/shards
          overwrite: true

  record:
    needs: measure
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v7
        with:
          pattern: shard-*
          merge-multiple: true
          path: ${{ runner.temp }}/shards
      - name: Merge and record
        run: |
          track() { python3 "$RUNNER_TEMP/shards/hops-track" "$@"; }
          track merge "$RUNNER_TEMP"/shards/*.json --out "$RUNNER_TEMP/run.json"
          track record "$RUNNER_TEMP/run.json" --results "$RUNNER_TEMP/new"
      - uses: actions/upload-artifact@v6
        with:
          name: new-runs
          path: ${{ runner.temp }}/new
          overwrite: true

  # The only job that may push, and it runs none of the project's code.
  publish:
    needs: [pair, record]
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v6
      - uses: actions/download-artifact@v7
        with:
          pattern: new-*
          merge-multiple: true
          path: ${{ runner.temp }}/new
      - name: Push the new results
        # They are new files that cannot conflict, so a lost race only means trying again.
        run: |
          git config user.name 'github-actions[bot]'
          git config user.email '41898282+github-actions[bot]@users.noreply.github.com'
          for attempt in 1 2 3 4 5 6 7 8 9 10; do
            if git fetch --depth=1 origin "refs/heads/$RESULTS_BRANCH"; then
              git switch --quiet --discard-changes --detach FETCH_HEAD
            else
              git switch --quiet --orphan "first-results-$attempt"
            fi
            cp -R "$RUNNER_TEMP/new/." .
            git add --all --force
            git diff --cached --quiet && exit 0
            git commit --quiet -m "Record the benchmarks of ${GITHUB_SHA:0:10}"
            git push origin "HEAD:refs/heads/$RESULTS_BRANCH" && exit 0
            sleep $((RANDOM % (attempt * 2)))
          done
          echo "Could not push. The results are kept in the artifacts 'new-*'." >&2
          exit 1

  report:
    needs: publish
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: read
    concurrency: report # So that pages are written, and published, in order.
    outputs:
      # An artifact's name can be used only once in a run, and this one cannot be overwritten.
      artifact: github-pages-${{ github.run_attempt }}
    steps:
      - uses: actions/checkout@v6
        with:
          # The branch as it is now. By default, checkout would move it back to this run's commit,
          # and the report of an older push that ends last would lack the newer ones.
          ref: ${{ github.ref }}
          fetch-depth: 0 # Every branch: the results, and the ancestry that orders them.
          persist-credentials: false
      - uses: actions/download-artifact@v7
        with:
          name: shard-1
          path: ${{ runner.temp }}/shards
      - name: Write the report
        run: |
          mkdir -p results # What was recorded on main continues on the branch.
          git archive "origin/$RESULTS_BRANCH" | tar -x -C results
          python3 "$RUNNER_TEMP/shards/hops-track" report --results results \
            --branch "origin/$GITHUB_REF_NAME" \
            --html "$RUNNER_TEMP/site/index.html" --markdown - >>"$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-pages-artifact@v4
        with:
          name: github-pages-${{ github.run_attempt }}
          path: ${{ runner.temp }}/site

  # Needs Settings > Pages > Source: GitHub Actions. Without this job, the report stays an artifact.
  pages:
    needs: report
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: read
      id-token: write
      pages: write
    concurrency: pages
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
        with:
          artifact_name: ${{ needs.report.outputs.artifact }}
