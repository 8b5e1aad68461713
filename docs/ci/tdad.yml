# Copy this to .github/workflows/tdad.yml. TDAD's docs/ci.md explains it.
name: TDAD

on:
  push:
  pull_request:
  schedule:
    - cron: '17 3 * * *'
  workflow_dispatch:

# Fill in both. `build-aux/package --cli` makes the package. They are not repository variables,
# because a pull request from a fork does not get those.
env:
  TDAD_PACKAGE_URL: ''
  TDAD_PACKAGE_SHA256: ''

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
        uses: actions/checkout@v7
        with:
          fetch-depth: 0 # the report needs history to name a regression's last good commit
          persist-credentials: false # agents and tests get no token

      - &install-tdad
        name: Install TDAD
        run: |
          package=$RUNNER_TEMP/tdad.deb
          curl --fail --silent --show-error --location --retry 3 --output "$package" \
            "${TDAD_PACKAGE_URL:?set it at the top of this workflow}"
          sha256sum --check <<< "${TDAD_PACKAGE_SHA256:?set it at the top of this workflow}  $package"
          sudo apt-get update
          sudo apt-get install --yes --no-install-recommends "$package"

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
        uses: actions/upload-artifact@v7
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

      # Ubuntu's AppArmor denies user namespaces to ordinary programs, and the sandbox needs them.
      # The second command fails the job if the sandbox still cannot start.
      - name: Allow the sandbox
        run: |
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
          bwrap --unshare-all --ro-bind / / --proc /proc true

      # Only the history is cached, because the rest of .tdad/state belongs to one checkout.
      - uses: actions/cache@v6
        with:
          path: .tdad/state/history.db
          key: tdad-history-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: tdad-history-

      - name: Count the pull requests that are still open
        id: waiting
        env: &github
          GH_TOKEN: ${{ secrets.TDAD_GITHUB_TOKEN || github.token }}
        run: |
          git config user.name 'github-actions[bot]'
          git config user.email '41898282+github-actions[bot]@users.noreply.github.com'
          gh auth setup-git
          # Forks are left out, because anyone can give a branch such a name there.
          branches=$(gh pr list --limit 1000 --json headRefName,isCrossRepository \
            --jq '.[] | select(.isCrossRepository | not) | .headRefName')
          for kind in fixes refactor; do
            echo "$kind=$(grep --count "^tdad/$kind/" <<< "$branches")" >> "$GITHUB_OUTPUT"
          done

      - name: Fix regressions
        id: fix
        if: steps.waiting.outputs.fixes == '0'
        env: &agent
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
        run: |
          git switch --create "tdad/fixes/$GITHUB_RUN_ID-$GITHUB_RUN_ATTEMPT"
          status=0
          tdad autopilot --regressions --budget 10 2>&1 | tee "$RUNNER_TEMP/autopilot.log" || status=$?
          echo "status=$status" >> "$GITHUB_OUTPUT"
          {
            tdad report --markdown
            printf '\n### Auto-Pilot\n\n'
            # Only the end, because GitHub refuses a body of more than 65,536 characters.
            tail --lines 15 "$RUNNER_TEMP/autopilot.log" | sed 's/^/    /'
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
            gh pr create --base "$GITHUB_REF_NAME" --head "$branch" \
              --title 'fix: make regressed features green again' --body-file "$RUNNER_TEMP/report.md"
          fi

      - name: Open an issue for what is left
        if: steps.waiting.outputs.fixes == '0' && steps.fix.outputs.status != '0'
        env: *github
        run: |
          gh label create tdad --force --description 'From the nightly TDAD run'
          issue=$(gh issue list --label tdad --json number --jq '.[0].number // empty')
          if [ -n "$issue" ]; then
            gh issue comment "$issue" --body-file "$RUNNER_TEMP/report.md"
          else
            gh issue create --label tdad --title 'TDAD could not fix every regression' \
              --body-file "$RUNNER_TEMP/report.md"
          fi

      # Exit code 1 means only that some feature is not green.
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
