# Copy this to .github/workflows/tdad.yml. docs/ci.md in TDAD says what to set up.
name: TDAD

on:
  push:
  pull_request:
  schedule:
    - cron: '17 3 * * *'
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  verify:
    if: github.event_name == 'push' || github.event_name == 'pull_request'
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3]
    steps:
      - &check-out
        uses: actions/checkout@v5
        with:
          fetch-depth: 0 # a regression is named with its last good commit
          persist-credentials: false # agents and tests get no token

      - &install-tdad
        name: Install TDAD
        env:
          REPOSITORY: ${{ vars.TDAD_REPOSITORY }}
          REF: ${{ vars.TDAD_REF }}
        run: |
          sudo apt-get update
          sudo apt-get install --yes meson gettext libglib2.0-dev libjson-glib-dev libsqlite3-dev \
            libsoup-3.0-dev libsecret-1-dev bubblewrap passt
          # Ubuntu forbids the user namespaces that the sandbox needs.
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
          git clone "${REPOSITORY:?set the variable TDAD_REPOSITORY}" "$RUNNER_TEMP/tdad"
          cd "$RUNNER_TEMP/tdad"
          git checkout "${REF:?set the variable TDAD_REF}"
          meson setup _build -Ddesktop=false -Dtests=false
          sudo meson install -C _build

      - &install-packages
        name: Install the project's packages
        run: |
          npm ci
          npx playwright install --with-deps chromium

      - name: Verify
        env:
          SHARD: ${{ matrix.shard }}
          SHARDS: ${{ strategy.job-total }}
        run: |
          tdad verify --shard "$SHARD/$SHARDS" --junit "$RUNNER_TEMP/junit/tdad-$SHARD.xml" |
            sed 's/^/    /' | tee --append "$GITHUB_STEP_SUMMARY"

      - name: Name the regressions
        if: failure()
        run: tdad report --markdown >> "$GITHUB_STEP_SUMMARY"

      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: junit-${{ matrix.shard }}
          path: ${{ runner.temp }}/junit

  nightly:
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-24.04
    timeout-minutes: 180
    concurrency: tdad-nightly
    permissions:
      contents: write
      issues: write
      pull-requests: write
    steps:
      - *check-out
      - *install-tdad
      - *install-packages

      - name: Install the agent
        run: npm install --global @anthropic-ai/claude-code

      # Only the history: the rest of .tdad/state belongs to one checkout.
      - uses: actions/cache@v4
        with:
          path: .tdad/state/history.db
          key: tdad-history-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: tdad-history-

      - name: Count the pull requests that still wait
        id: waiting
        env: &github
          GH_TOKEN: ${{ secrets.TDAD_GITHUB_TOKEN || github.token }}
        run: |
          git config user.name 'github-actions[bot]'
          git config user.email '41898282+github-actions[bot]@users.noreply.github.com'
          gh auth setup-git
          # Not those from forks, where anyone may give a branch such a name.
          branches=$(gh pr list --limit 1000 --json headRefName,isCrossRepository \
            --jq '.[] | select(.isCrossRepository | not) | .headRefName')
          for kind in fixes refactor; do
            echo "$kind=$(grep --count "^tdad/$kind/" <<< "$branches")" >> "$GITHUB_OUTPUT"
          done

      - name: Mend regressions
        id: mend
        if: steps.waiting.outputs.fixes == '0'
        env: &agent
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
        run: |
          git switch --create "tdad/fixes/$GITHUB_RUN_ID-$GITHUB_RUN_ATTEMPT"
          status=0
          tdad autopilot --regressions --budget 10 2>&1 | tee "$RUNNER_TEMP/mended" || status=$?
          echo "status=$status" >> "$GITHUB_OUTPUT"
          {
            tdad report --markdown
            printf '\n### Auto-Pilot\n\n'
            # GitHub refuses a longer body than 65,536 characters.
            tail --lines 15 "$RUNNER_TEMP/mended" | sed 's/^/    /'
            printf '\n[The run](%s)\n' "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/actions/runs/$GITHUB_RUN_ID"
          } | tee --append "$GITHUB_STEP_SUMMARY" > "$RUNNER_TEMP/report.md"

      - name: Open a pull request for the fixes
        if: steps.waiting.outputs.fixes == '0'
        env: *github
        run: |
          branch=$(git branch --show-current)
          git switch "$GITHUB_REF_NAME"
          if [ -n "$(git rev-list --grep='^Tdad-Job: ' "HEAD..$branch")" ]; then
            git push --no-verify origin "$branch"
            gh pr create --base "$GITHUB_REF_NAME" --head "$branch" --title 'fix: mend regressions' \
              --body-file "$RUNNER_TEMP/report.md"
          fi

      - name: Open an issue for what is left
        if: steps.waiting.outputs.fixes == '0' && steps.mend.outputs.status != '0'
        env: *github
        run: |
          gh label create tdad --force --description 'From the nightly TDAD run'
          issue=$(gh issue list --label tdad --json number --jq '.[0].number // empty')
          if [ -n "$issue" ]; then
            gh issue comment "$issue" --body-file "$RUNNER_TEMP/report.md"
          else
            gh issue create --label tdad --title 'TDAD could not mend every regression' \
              --body-file "$RUNNER_TEMP/report.md"
          fi

      # 1 means only that some feature is not green.
      - name: Propose refactors
        if: steps.waiting.outputs.refactor == '0'
        env: *agent
        run: tdad refactor --stop-after 3 --budget 5 || [ $? = 1 ]

      # The reason is the agent's own text, so it is indented to show as code.
      - name: Open a pull request for each proposal
        if: ${{ !cancelled() }}
        env: *github
        run: |
          for branch in $(tdad refactor --branches); do
            git push --no-verify origin "$branch"
            git log -1 --format='%w(0,4,4)%b' "$branch" > "$RUNNER_TEMP/reason.md"
            gh pr create --base "$GITHUB_REF_NAME" --head "$branch" \
              --title "$(git log -1 --format=%s "$branch")" --body-file "$RUNNER_TEMP/reason.md"
          done
