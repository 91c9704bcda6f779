name: puzzles
on: [push, pull_request]
permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7

      - name: Install puzzle
        env:
          PUZZLE_RELEASE: ${{ vars.PUZZLE_RELEASE }}
        run: |
          if [ -z "$PUZZLE_RELEASE" ]; then
            echo "::error::Set the repository variable PUZZLE_RELEASE to the address of a release's files"
            exit 1
          fi
          mkdir "$RUNNER_TEMP/puzzle" && cd "$RUNNER_TEMP/puzzle"
          curl -fsSL -O "$PUZZLE_RELEASE/puzzle-linux-x86_64.tar.gz" -O "$PUZZLE_RELEASE/SHA256SUMS"
          sha256sum --check --ignore-missing SHA256SUMS
          tar -xzf puzzle-linux-x86_64.tar.gz
          pwd >> "$GITHUB_PATH"

      - run: puzzle fmt --check
      - run: puzzle test --deny-warnings --junit reports/junit.xml --html reports/report.html

      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: reports
          path: reports
