# Grades on a schedule, shows the scorecard in the job summary, and keeps the report and the marts.
name: Grade predictions

on:
  schedule:
    - cron: "30 22 * * *" # After New York's close, in summer and in winter.
  workflow_dispatch:

permissions:
  contents: read

jobs:
  grade:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.14"
          cache: pip
      - name: Install
        run: pip install -r requirements.txt

      # A finding named in fail_on fails this step, and the next two still show why.
      - name: Grade
        run: nextbar grade --config nextbar.yml --out "$RUNNER_TEMP/graded" --publish-anyway

      - name: Show the scorecard
        if: ${{ !cancelled() }}
        run: |
          if [ -f "$RUNNER_TEMP/graded/summary.md" ]; then
            cat "$RUNNER_TEMP/graded/summary.md" >> "$GITHUB_STEP_SUMMARY"
          fi
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: nextbar-output
          path: ${{ runner.temp }}/graded
          if-no-files-found: ignore
