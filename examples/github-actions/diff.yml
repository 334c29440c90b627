# Grades a pull request's base and head at one instant, and shows what the change does to the scorecard.
name: Scorecard diff

on: pull_request

permissions:
  contents: read
  pull-requests: write

concurrency:
  group: nextbar-diff-${{ github.event.pull_request.number }}
  cancel-in-progress: true

jobs:
  diff:
    runs-on: ubuntu-latest
    steps:
      # This checks out the merge commit, whose first parent is the base.
      - uses: actions/checkout@v5
        with:
          fetch-depth: 2
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.14"
          cache: pip

      # Each side is graded by the nextbar that it pins, so that an upgrade shows in the diff too.
      - name: Grade the base
        run: |
          now=$(date -u +%Y-%m-%dT%H:%M:%SZ)
          echo "NOW=$now" >> "$GITHUB_ENV"
          git worktree add --detach "$RUNNER_TEMP/base" HEAD^1
          cd "$RUNNER_TEMP/base"
          python -m venv "$RUNNER_TEMP/venv"
          "$RUNNER_TEMP/venv/bin/pip" install -r requirements.txt
          # Exit code 1 is a finding named in fail_on. The base's findings are not this change's fault.
          "$RUNNER_TEMP/venv/bin/nextbar" grade --config nextbar.yml --now "$now" --out "$RUNNER_TEMP/old" \
            --publish-anyway || [ $? -eq 1 ]

      - name: Grade the head
        run: |
          pip install -r requirements.txt
          nextbar grade --config nextbar.yml --now "$NOW" --out "$RUNNER_TEMP/new" --publish-anyway

      - name: Compare
        if: ${{ !cancelled() }}
        shell: bash
        run: |
          nextbar diff "$RUNNER_TEMP/old" "$RUNNER_TEMP/new" --fail-on-rewrite \
            | tee "$RUNNER_TEMP/diff.md" >> "$GITHUB_STEP_SUMMARY"

      # A pull request from a fork cannot comment. It has the job summary.
      - name: Comment
        if: ${{ !cancelled() && github.event.pull_request.head.repo.full_name == github.repository }}
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          NUMBER: ${{ github.event.pull_request.number }}
          # Other workflows comment as the same bot, so a hidden first line tells which comment is ours.
          MARKER: <!-- nextbar-diff -->
        shell: bash
        run: |
          cd "$RUNNER_TEMP"
          [ -s diff.md ] || exit 0
          { printf '%s\n\n' "$MARKER"; cat diff.md; } > comment.md
          id=$(gh api --paginate "repos/$GH_REPO/issues/$NUMBER/comments" --jq \
            '.[] | select(.user.login == "github-actions[bot]" and (.body | startswith(env.MARKER))) | .id' | tail -n 1)
          if [ -n "$id" ]; then
            gh api --silent --method PATCH "repos/$GH_REPO/issues/comments/$id" --field body=@comment.md
          else
            gh api --silent --method POST "repos/$GH_REPO/issues/$NUMBER/comments" --field body=@comment.md
          fi
