# Keeps one comment on a pull request up to date with the result of the workflow Benchmarks.
#
# A fork's run may not write, so this one posts for it. It always runs as it is on the default
# branch, checks nothing out, and uses the artifact only as the comment's text.
name: Benchmark comment

on:
  workflow_run:
    workflows: [Benchmarks]
    types: [completed]

permissions: {}

jobs:
  comment:
    # Also after a run that was cancelled or timed out, or an earlier "pass" would stay up.
    if: github.event.workflow_run.event == 'pull_request'
    runs-on: ubuntu-24.04
    timeout-minutes: 5
    concurrency: comment-${{ github.event.workflow_run.head_repository.id }}-${{ github.event.workflow_run.head_branch }}
    permissions:
      actions: read
      pull-requests: write
    steps:
      - uses: actions/download-artifact@v7
        continue-on-error: true # A run that broke off has none.
        with:
          name: comment
          path: ${{ runner.temp }}/untrusted
          run-id: ${{ github.event.workflow_run.id }}
          github-token: ${{ github.token }}
      - name: Post or update the comment
        shell: bash
        env:
          GH_TOKEN: ${{ github.token }}
          CONCLUSION: ${{ github.event.workflow_run.conclusion }}
          HEAD_OWNER: ${{ github.event.workflow_run.head_repository.owner.login }}
          HEAD_BRANCH: ${{ github.event.workflow_run.head_branch }}
          HEAD_SHA: ${{ github.event.workflow_run.head_sha }}
          RUN_URL: ${{ github.event.workflow_run.html_url }}
          MARKER: <!-- hops-track -->
        run: |
          api="repos/$GITHUB_REPOSITORY"
          text=$RUNNER_TEMP/untrusted/comment.md
          # If a re-run broke off, the artifact is that of an earlier attempt.
          if [[ ! -f $text || ($CONCLUSION != success && $CONCLUSION != failure) ]]; then
            text=$RUNNER_TEMP/unfinished.md
            echo "### Benchmarks: did not finish ($CONCLUSION), so nothing is proved" >"$text"
          fi
          # A comment holds 65,536 characters.
          head -c 60000 "$text" | jq --raw-input --slurp \
            '{body: "\(env.MARKER)\n[Measured](\(env.RUN_URL)) at \(env.HEAD_SHA).\n\n\(.)"}' \
            >"$RUNNER_TEMP/body.json"
          # The event names no pull request of a fork, and the artifact could name any.
          # A run that a newer push has overtaken finds none.
          pulls=$(gh api --method GET "$api/pulls" --raw-field "head=$HEAD_OWNER:$HEAD_BRANCH" |
            jq '.[] | select(.head.sha == env.HEAD_SHA) | .number')
          for pull in $pulls; do
            ours=$(gh api --paginate "$api/issues/$pull/comments" | jq --slurp 'first(.[][] |
              select(.user.login == "github-actions[bot]" and (.body | startswith(env.MARKER))) | .id)')
            if [ -n "$ours" ]; then
              gh api --method PATCH "$api/issues/comments/$ours" --input "$RUNNER_TEMP/body.json" --silent
            else
              gh api --method POST "$api/issues/$pull/comments" --input "$RUNNER_TEMP/body.json" --silent
            fi
          done
