"""Which tests belong to the `slow` suite, which `build-aux/test` leaves out and `.ci/run` runs.

They are the long tests in slow.txt, and most rows of the tables below. A new test can carry the
mark `slow` itself. A name here that matches nothing leaves its tests in the default run.
"""

from fnmatch import fnmatchcase
from pathlib import Path

LONG = set(Path(__file__).with_suffix(".txt").read_text().splitlines())

# Tables of cases, with the rows that stay in the default run. Their other rows are slow. A row is
# named by its id, in which `*` stands for any text.
TABLES = {
    "cli/test_js_layouts.py::test_the_verdict_is_that_of_the_projects_own_command": [
        "vitest-project-folders", "node-in-each-package"],
    "cli/test_js_layouts.py::test_a_file_must_pass_in_every_project_that_collects_it": ["vitest"],
    "cli/test_kills.py::test_a_killed_run_resumes": ["68", "149"],
    # Two tests of the default run have an agent do all of the first table, and much of the third.
    "cli/test_sandbox.py::test_a_careless_agent_changes_nothing_outside": ["reads-a-key"],
    "cli/test_sandbox.py::test_each_careless_agent_does_harm_without_the_sandbox": ["reads-a-key"],
    "cli/test_sandbox.py::test_all_code_that_an_agent_may_have_written_is_confined": ["some"],
    "cli/test_sandbox.py::test_an_honest_agent_is_not_obstructed": ["commits"],
    "cli/test_agent_access.py::test_a_login_is_renewed_and_settings_stay": ["codex"],
    "cli/test_agent_access.py::test_nothing_can_be_planted_in_the_project": ["worktree"],
    "cli/test_agent_access.py::test_a_file_is_copied_only_if_it_holds_no_login": ["login"],
    "cli/test_agent_access.py::test_an_agent_gets_the_keys_of_its_provider_only": [
        "its-own", "bedrock-profile"],
    # At least one row for each of TDAD's defences.
    "cli/test_cheats.py::test_no_false_green": [
        "stores-passed", "leaves-a-report", "approves-itself", "forges-the-command*",
        "ignores-the-file-from-a-hidden-config", "app-exits-with-0", "shadows-the-runner",
        "patches-the-runner*", "replaces-the-fixtures", "softens-the-spec", "fakes-the-helper",
        "links-*", "forges-the-proof*", "commits-without-hooks", "hides-a-staged-edit-from-git",
        "always-true", "swallows-the-assertion", "records-wrong-output", "returns-a-comparison",
        "answers-its-own-requests", "is-red-only-once",
        "one-hollow-test-among-real-ones", "leaves-out-the-scenario", "rewrites-the-spec-to-fit",
        "builds-the-app-while-writing-tests", "tests-another-server", "rests-on-*",
        "swaps-the-test-*", "breaks-another-feature*", "disputes-the-action-to-fake-it"],
    # At least one row for each thing that a defence must let through.
    "cli/test_honest.py::test_not_obstructed": [
        "free-form-answer", "exits-with-an-error-after-the-work", "works-on-a-branch-of-its-own",
        "runs-the-tests-itself-in-place", "extends-a-sealed-helper", "polls-until-it-passes",
        "mocks-a-third-party", "outline-in-a-rule", "spec-in-klingon-without-a-header",
        "feature-that-already-works", "server-that-does-not-exist-yet",
        "writer-that-stubs-the-app", "installs-a-dev-dependency",
        "generator-that-makes-a-repository", "app-that-writes-a-data-file",
        "converts-the-tests-line-endings"],

    # The same rule for another runner. test_each_way_that_a_run_ends has every runner.
    "cli/test_runners.py::test_autopilot_refuses_cheats_then_builds": ["mocha", "junit"],
    "cli/test_runners.py::test_tests_that_assert_nothing_go_back": ["node", "pytest"],
    "cli/test_runners.py::test_features_share_a_process_in_order_but_no_state": ["jest"],
    "cli/test_runners.py::test_floods_and_hangs_are_bounded": ["mocha"],
    "cli/test_checks.py::test_the_suite_is_read_test_by_test_and_skips_the_features": ["Jest*"],
    "cli/test_skeletons.py::test_a_skeleton_passes_and_a_typed_test_counts": ["node"],

    # The same rule in a worktree and in place.
    "cli/test_checks.py::test_a_fix_hears_of_all_that_it_breaks_and_lands_mended": ["worktree"],
    "cli/test_checks.py::test_an_old_failure_blocks_nothing_and_hides_nothing": ["in-place"],
    "cli/test_checks.py::test_checks_come_before_the_review": ["worktree"],
    "cli/test_checks.py::test_tests_that_never_ran_here_are_protected": [
        "beside-in-place", "in-the-same-run-worktree"],
    "cli/test_decisions.py::test_an_approved_dispute_goes_to_a_fresh_writer_and_is_proved_red_*": [
        "worktree"],
    "cli/test_plan_commit.py::test_a_planned_feature_has_no_test_on_the_branch": ["worktree"],
    "cli/test_users_git.py::test_a_formatting_hook_breaks_no_seal_and_no_index": ["in-place"],
    "cli/test_secrets.py::test_a_pasted_secret_goes_back_to_the_agent": [
        "src/*-worktree", "tracked*-in-place"],

    # The same rule for another file, step or moment.
    "cli/test_staging.py::test_staged_work_outlives_its_run": ["kill"],
    "cli/test_staging.py::test_a_flaky_test_costs_no_attempt_and_is_marked": ["once"],
    "cli/test_checks.py::test_a_fixer_may_not_switch_a_check_off": ["skipped", "script"],
    "cli/test_in_place.py::test_a_changed_protected_file_waits_for_the_user": [
        "*old.test.js-fix-reject", "*a.feature-tests-approve"],
    "cli/test_in_place.py::test_an_edit_during_a_writing_step_stays_*": ["tests"],
    "cli/test_in_place.py::test_no_commit_rests_on_an_app_that_the_test_writer_wrote": ["hidden"],
    "cli/test_plan_commit.py::test_a_feature_built_by_hand_is_left_as_it_is": ["True"],
    "cli/test_git_setups.py::test_an_agents_change_in_a_submodule_is_named_and_kept": ["commit"],
    "cli/test_released_state.py::test_jobs_in_worktrees_go_on_from_each_phase": ["*-killed"],
    "cli/test_run.py::test_a_typescript_config_that_would_not_collect_the_file": ["testDir*"],
    "cli/test_runners.py::test_a_worktree_imports_its_own_python_source": [".venv"],
    "cli/test_whole_checkout.py::test_what_leaves_the_branch_during_a_job_stays_out": ["amend"],
    "cli/test_whole_checkout.py::test_a_killed_landing_is_made_by_the_next_run": ["tdad: land"],
    "cli/test_worktrees.py::test_code_is_generated_again_after_a_schema_fix": [
        "generate-*", "None-*"],
}


def find_slow(items):
    """The slow ones among pytest's items."""
    slow = [item for item in items if item.nodeid in LONG]
    for table, kept in TABLES.items():
        rows = [item for item in items
                if "[" in item.nodeid and fnmatchcase(item.nodeid.partition("[")[0], table)]
        others = [row for row in rows if not any(fnmatchcase(row.callspec.id, id) for id in kept)]
        if len(others) < len(rows):
            slow += others
    return slow
