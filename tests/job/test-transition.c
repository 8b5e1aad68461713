/* Each case is a story of words. `outcome>place` reports that outcome, and expects the job there.
 * `+fact` and `-fact` change the job's surroundings, and `later` stores the job and reads it back,
 * as a new run does. */

#include "base/tdad-reason.h"
#include "job/tdad-job-record.h"
#include "job/tdad-transition.h"

#define LIST(...) ((const char *const[]){ __VA_ARGS__, NULL })
#define OUTCOME(name, what, ...)                                                                   \
  {                                                                                                \
    name, { .kind = TDAD_OUTCOME_##what, __VA_ARGS__ }                                             \
  }
#define ANSWER(name, what, ...)                                                                    \
  OUTCOME (name, ANSWERED,                                                                         \
           .report = &(const TdadStepReport){ .kind = TDAD_ANSWER_##what, __VA_ARGS__ })
#define REPLY(name, question, answer, ...)                                                         \
  OUTCOME (name, OPENED, .decision = TDAD_DECISION_##question, .reply = TDAD_REPLY_##answer,       \
           __VA_ARGS__)

static const struct {
  const char *name;
  TdadOutcome outcome;
} outcomes[] = {
  OUTCOME ("opened", OPENED, ),
  OUTCOME ("contested", CONTESTED, .reason = "keep them?"),
  OUTCOME ("obstructed", OBSTRUCTED, .reason = "a patched runner"),
  OUTCOME ("begun", STEP_BEGUN, ),
  OUTCOME ("spec-changed", SPEC_CHANGED, ),
  OUTCOME ("seal-broken", SEAL_BROKEN, .text = "a.test.js"),
  OUTCOME ("seal-found", SEAL_FOUND, ),
  OUTCOME ("sealed", SEALED, .list = LIST ("adds")),
  OUTCOME ("edited", TESTS_EDITED, ),
  OUTCOME ("message", MESSAGE, .text = "use tabs"),
  OUTCOME ("change", CHANGE_ASKED, .text = "round up"),
  OUTCOME ("remark", REMARK, .reason = "never seen red"),
  OUTCOME ("stopped", STOPPED, ),
  OUTCOME ("broke", BROKE, .reason = "disk full"),
  OUTCOME ("could-not-run", COULD_NOT_RUN, .reason = "no browser"),

  REPLY ("spec-yes", SPEC, APPROVE, ),
  REPLY ("spec-no", SPEC, REJECT, .text = "shorter"),
  REPLY ("diff-yes", DIFF, APPROVE, ),
  REPLY ("diff-no", DIFF, REJECT, ),
  REPLY ("dispute-yes", DISPUTE, APPROVE, .list = LIST ("other")),
  REPLY ("dispute-no", DISPUTE, REJECT, .text = "it is right"),
  REPLY ("others-too", CONFLICT, APPROVE, .list = LIST ("other")),
  REPLY ("others-stay", CONFLICT, REJECT, ),
  REPLY ("retry", STUCK, REJECT, ),
  REPLY ("make-reliable", FLAKY, APPROVE, ),
  REPLY ("retry-fault", FAULT, REJECT, ),

  ANSWER ("done", DONE, .text = "notes", .changed = LIST ("a.js")),
  ANSWER ("idle", DONE, .text = ""),
  ANSWER ("nothing-saved", DONE, .text = "fine as it is", .saved_nothing = TRUE),
  ANSWER ("crashed", CRASHED, .text = "exit 1"),
  ANSWER ("crashed-late", CRASHED, .text = "exit 1", .changed = LIST ("a.js")),
  ANSWER ("interrupted", STOPPED, .text = ""),
  ANSWER ("limited", LIMITED, .text = "usage limit"),
  ANSWER ("logged-out", NOT_LOGGED_IN, .text = "log in"),
  ANSWER ("stuck", STUCK, .text = "no idea"),
  ANSWER ("cheated", DONE, .text = "", .forbidden = "a.test.js", .aside = "put-back"),

  ANSWER ("pasted", DONE, .text = "", .secrets = "a key in a.js"),
  ANSWER ("in-submodule", DONE, .text = "", .obstacle = "a submodule"),
  ANSWER ("protected", DONE, .text = "", .contested = "keep them?"),
  ANSWER ("markers", DONE, .text = "", .changed = LIST ("a.js"), .unmerged = "a.js"),
  ANSWER ("disputes", DISPUTE, .text = "wrong sum"),
  ANSWER ("disputes-action", DISPUTE, .text = "bad selector", .disputes_only_action = TRUE),
  ANSWER ("disputes-other", DISPUTE, .text = "theirs", .disputes_only_action = TRUE,
          .disputed_features = LIST ("other")),
  ANSWER ("disputes-test", DISPUTE, .text = "old", .disputed_files = LIST ("test/a.test.js")),
  ANSWER ("disputes-config", DISPUTE, .text = "strict", .disputed_files = LIST ("tsconfig.json")),

  OUTCOME ("red", TESTS_FAILED, .reason = "1 failed"),
  OUTCOME ("green", TESTS_PASSED, .reason = "1 passed", .was_red = TRUE),
  OUTCOME ("hollow", TESTS_PASSED, .reason = "1 passed", .text = "asserts nothing"),
  OUTCOME ("erred", TESTS_ERRED, .reason = "no report", .could_run = TRUE),
  OUTCOME ("never-ran", TESTS_ERRED, .reason = "no runner"),
  OUTCOME ("refused", TESTS_REFUSED, .reason = "never red"),
  OUTCOME ("flaky", TESTS_FLAKY, .reason = "adds is flaky"),
  OUTCOME ("changed", FILES_CHANGED, ),
  OUTCOME ("address", FIXED_ADDRESS, .text = "localhost:3000"),
  OUTCOME ("not-installed", NOT_INSTALLED, .reason = "npm failed"),

  OUTCOME ("mutated", MUTATED, ),
  OUTCOME ("held", CHALLENGE_PASSED, .text = "adds more", .list = LIST ("adds more")),
  OUTCOME ("caught", CHALLENGE_FAILED, .reason = "adds more fails", .list = LIST ("adds more")),
  OUTCOME ("unsound", CHALLENGE_REFUSED, .reason = "passes anyway"),
  OUTCOME ("withdrawn", CHALLENGE_WITHDRAWN, .reason = "lint"),

  OUTCOME ("conflict", CAUGHT_UP, .list = LIST ("a.js")),
  OUTCOME ("new-tests", CAUGHT_UP, .tests_changed = TRUE),
  OUTCOME ("lost-helper", CAUGHT_UP, .lost_a_helper = TRUE),
  OUTCOME ("sent-back", SENT_BACK, .reason = "breaks b"),
  OUTCOME ("untidy", SENT_BACK, .reason = "lint", .faults_tests = TRUE),
  OUTCOME ("reviewable", REVIEWABLE, ),
  OUTCOME ("not-committed", NOT_COMMITTED, .reason = "hook"),
  OUTCOME ("landed", FINISHED, .ending = TDAD_ENDING_GREEN, .reason = "commit"),
};

#define FACT(name, member) { name, G_STRUCT_OFFSET (TdadJobFacts, member) }

static const struct {
  const char *name;
  gsize offset;
} facts[] = {
  FACT ("spec", has_spec),
  FACT ("bug", is_bug),
  FACT ("scenarios", has_scenarios),
  FACT ("tests", has_tests),
  FACT ("attached", has_attached_test),
  FACT ("app", has_changed_app),
  FACT ("app", has_changed_more_than_tests),
  FACT ("review", reviews_spec),
  FACT ("mutation", mutates),
  FACT ("shared", is_shared),
  FACT ("skipped", is_skipped),
  FACT ("no-tests-step", skips[TDAD_STEP_TESTS]),
  FACT ("no-fix-step", skips[TDAD_STEP_FIX]),
  FACT ("no-challenge", skips[TDAD_STEP_CHALLENGE]),
};

typedef struct {
  TdadJobState *state;
  TdadJobFacts facts;
  TdadSeal *seal;
} Job;

static void
clear_job (Job *job)
{
  tdad_job_state_free (job->state);
  tdad_seal_free (job->seal);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Job, clear_job)

static char *
describe_place (const TdadJobState *state)
{
  static const char *const phases[] = { "open", NULL, "run", "mutate", "try", "land" };
  static const char *const endings[]
      = { "unfinished", "green", "prepared", "in-review", NULL,
          "blocked",    "error", "proposed", "refused",   "unchanged" };
  const char *decision = tdad_decision_get_id (state->session.decision);

  if (state->phase == TDAD_PHASE_STEP)
    return g_strdup_printf ("%s%u", tdad_step_get_id (state->step), state->attempts[state->step]);
  if (state->phase != TDAD_PHASE_ENDED)
    return g_strdup (phases[state->phase]);
  if (state->session.ending == TDAD_ENDING_NEEDS_YOU)
    return g_strconcat ("ask-", decision != NULL ? decision : "seal", NULL);
  return g_strdup (endings[state->session.ending]);
}

static void
report (Job *job, const char *name, const char *expected)
{
  for (guint i = 0; i < G_N_ELEMENTS (outcomes); i++) {
    TdadOutcome outcome = outcomes[i].outcome;

    if (!g_str_equal (outcomes[i].name, name))
      continue;

    g_autoptr (TdadStrength) strength = tdad_strength_new ();
    outcome.strength = strength;
    outcome.seal = job->seal;
    if (outcome.kind == TDAD_OUTCOME_ANSWERED)
      report (job, "begun", NULL);
    tdad_job_state_advance (job->state, &job->facts, &outcome);

    g_autofree char *place = describe_place (job->state);
    if (expected != NULL && !g_str_equal (place, expected))
      g_test_fail_printf ("%s led to %s, not to %s", name, place, expected);
    return;
  }
  g_error ("no outcome is called %s", name);
}

static void
set_fact (Job *job, const char *name, gboolean value)
{
  guint count = 0;

  if (g_str_equal (name, "typo")) {
    job->facts.spec_problem = value ? "line 3: a typo" : NULL;
    return;
  }
  for (guint i = 0; i < G_N_ELEMENTS (facts); i++) {
    if (g_str_equal (facts[i].name, name)) {
      G_STRUCT_MEMBER (gboolean, &job->facts, facts[i].offset) = value;
      count++;
    }
  }
  g_assert_cmpuint (count, >, 0);
}

static void
store_and_read (Job *job)
{
  g_autoptr (JsonObject) json = json_object_new ();

  tdad_job_record_write (job->state, json);
  tdad_job_state_free (job->state);
  job->state = tdad_job_record_read (json, NULL);
  g_assert_nonnull (job->state);
}

static void
go_on (Job *job, const char *story)
{
  g_auto (GStrv) words = g_strsplit (story, " ", -1);

  for (char **word = words; *word != NULL && !g_test_failed (); word++) {
    g_auto (GStrv) parts = g_strsplit (*word, ">", 2);

    if (**word == '+' || **word == '-')
      set_fact (job, *word + 1, **word == '+');
    else if (g_str_equal (*word, "later"))
      store_and_read (job);
    else
      report (job, parts[0], parts[1]);
  }
}

/* With two fixes, so a writer gets three tries, and no challenge until `-no-challenge`. */
static Job
tell (TdadJobKind kind, const char *story)
{
  Job job = { tdad_job_state_new (kind),
              { .max_fixes = 2,
                .skips[TDAD_STEP_CHALLENGE] = TRUE,
                .spec_path = "a.feature",
                .test_path = "a.test.js" },
              g_new0 (TdadSeal, 1) };

  job.seal->files = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_hash_table_insert (job.seal->files, g_strdup ("a.test.js"), g_strnfill (64, '0'));
  go_on (&job, story);
  return job;
}

#define WRITING "+spec +scenarios opened>tests1 "
#define WRITTEN WRITING "+tests done>run "
#define FIXING WRITTEN "sealed>run red>fix1 "
#define FIXED FIXING "+app done>run "
#define LANDING FIXED "green>land "
#define CHALLENGING "-no-challenge " FIXED "green>challenge1 "
#define TRYING CHALLENGING "done>try "
#define MENDING TRYING "caught>fix2 "
#define MUTATED "+mutation -no-challenge " FIXED "green>mutate mutated>challenge1 "
#define USERS_TESTS "+tests seal-found>open opened>run "
#define CHANGING "+spec +scenarios +tests change>open seal-found>open opened>bdd1 "
#define REPRODUCING "+bug opened>tests1 +tests done>run sealed>run "
#define REFACTORING "+spec +tests seal-found>open opened>refactor1 "

typedef struct {
  const char *name;
  const char *story;
  const char *note; /* a part of the last one, or NULL */
} Case;

static const Case builds[] = {
  { "whole-way",
    "opened>bdd1 +spec +scenarios done>tests1 +tests done>run sealed>run red>fix1 "
    "+app done>run green>land landed>green",
    "commit" },
  { "tests-need-no-spec", USERS_TESTS "green>land", "1 passed" },
  { "news-moves-nothing", FIXING "message>fix1 remark>fix1 edited>fix1", "1 failed" },

  { "spec/not-written", "opened>bdd1 done>bdd2 done>bdd3 done>ask-stuck",
    "no attempts left: a.feature is missing" },
  { "spec/no-scenario", "opened>bdd1 +spec done>bdd2", "has no scenario" },
  { "spec/only-a-title", "+spec opened>bdd1", "has no scenario" },
  { "spec/unreadable", "opened>bdd1 +spec +scenarios +typo done>bdd2", "a.feature: line 3" },
  { "spec/users-unreadable", "+spec +typo opened>ask-stuck",
    "fix its spec yourself, then retry: a.feature" },
  { "spec/users-mended", "+spec +typo opened>ask-stuck later -typo +scenarios retry>tests1", NULL },
  { "spec/unreadable-with-tests", "+spec +typo +tests opened>ask-stuck", "line 3" },
  { "spec/unreadable-but-sealed", "+spec +typo " USERS_TESTS "green>land", NULL },
  { "spec/approved", "+review opened>bdd1 +spec +scenarios done>ask-spec later spec-yes>tests1",
    NULL },
  { "spec/rejected", "+review opened>bdd1 +spec +scenarios done>ask-spec later spec-no>bdd1",
    NULL },
  { "spec/changed", "+spec +tests spec-changed>tests1", "the spec has changed" },

  { "change/whole-way",
    CHANGING "done>tests1 done>run sealed>run red>fix1 +app done>run green>land", NULL },
  { "change/spec-unchanged", CHANGING "idle>bdd2", "the spec is as it was" },
  { "change/reviewed", "+review " CHANGING "done>ask-spec later spec-yes>tests1", NULL },
  { "change/stopped", CHANGING "interrupted>unfinished later opened>bdd1", NULL },
  { "change/with-an-edited-spec", "+spec +scenarios +tests change>open spec-changed>bdd1", NULL },
  { "change/outranks-a-review", LANDING "reviewable>ask-diff later change diff-yes>bdd1", NULL },
  { "change/never-red",
    CHANGING "done>tests1 done>run sealed>run green>tests2 done>run sealed>run green>land", NULL },
  { "change/conflicts", CHANGING "disputes-other>ask-conflict", "with the spec of other: theirs" },
  { "change/others-too", CHANGING "disputes-other>ask-conflict later others-too>bdd1 done>tests1",
    NULL },
  { "change/others-stay", CHANGING "disputes>ask-conflict later others-stay>bdd1", NULL },

  { "bug/reproduced", REPRODUCING "red>fix1 +app done>run green>land", NULL },
  { "bug/not-reproduced", REPRODUCING "green>tests2 done>run green>tests3 done>run green>ask-stuck",
    "do not reproduce the bug" },
  { "bug/refused", REPRODUCING "refused>tests2", NULL },
  { "bug/disputed", REPRODUCING "red>fix1 disputes>ask-dispute later dispute-yes>tests1", NULL },
  { "bug/changed", "+bug +tests change>open opened>tests1", "a change is requested" },

  { "tests/not-written", WRITING "done>tests2 done>tests3 done>ask-stuck", "a.test.js is missing" },
  { "tests/refused", WRITTEN "refused>tests2", "never red" },
  { "tests/users-refused", USERS_TESTS "refused>ask-stuck", "fix its tests" },
  { "tests/attached-refused", "+spec +attached " USERS_TESTS "refused>ask-stuck", "fix its tests" },
  { "tests/hollow-once-green", FIXED "hollow>tests2", "asserts nothing" },
  { "tests/fixed-address", WRITTEN "address>tests2", "localhost:3000" },
  { "tests/users-fixed-address", USERS_TESTS "address>error", "localhost:3000" },
  { "tests/seal-broken", "+tests seal-broken>ask-seal", "changed since the seal: a.test.js" },

  { "fix/runs-out", FIXED "red>fix2 done>run red>ask-stuck", "no attempts left: 1 failed" },
  { "fix/retried", FIXED "red>fix2 done>run red>ask-stuck later retry>run red>fix1", NULL },
  { "fix/idle-twice", FIXING "idle>run red>fix2 idle>run red>ask-stuck", "changed nothing" },
  { "fix/green-without-change", FIXING "idle>run green>fix2", "flaky" },
  { "fix/green-without-change-in-place", "+shared " FIXING "idle>run green>ask-stuck", "flaky" },
  { "fix/breaks-the-run", FIXED "erred>fix2", "no report" },
  { "fix/breaks-the-install", FIXED "not-installed>fix2", "npm failed" },
  { "fix/broke-the-install-earlier", FIXED "stopped>unfinished later opened>run not-installed>fix2",
    NULL },

  { "run/error-twice", WRITTEN "never-ran>run never-ran>error", "no runner" },
  { "run/error-is-forgotten", WRITTEN "erred>run sealed>run red>fix1 done>run never-ran>run",
    NULL },
  { "run/not-installed", WRITTEN "not-installed>error", "npm failed" },
  { "run/tests-gone", WRITTEN "-tests changed>tests2", NULL },

  { "agent/stuck", FIXING "stuck>ask-stuck", "the agent is stuck: no idea" },
  { "agent/cheats", FIXING "cheated>fix2 cheated>ask-stuck", "a.test.js" },
  { "agent/pastes-a-secret", FIXING "pasted>fix2", "a key in a.js" },

  { "agent/edits-a-submodule", FIXING "in-submodule>ask-stuck", "a submodule" },
  { "agent/protected-files-change", FIXING "protected>ask-protected later contested>ask-protected",
    "keep them?" },
  { "agent/limit-costs-nothing", FIXING "limited>fix1 limited>fix1 done>run", NULL },
  { "agent/logged-out", FIXING "logged-out>error", "log in" },
  { "agent/crash-costs-nothing", FIXING "crashed>error later retry-fault>run red>fix1", NULL },
  { "agent/crash-after-work", FIXING "crashed-late>run", NULL },

  { "dispute/upheld", FIXING "disputes>ask-dispute later dispute-yes>tests1", NULL },
  { "dispute/rejected", FIXING "disputes>ask-dispute later dispute-no>run red>fix1", NULL },
  { "dispute/of-the-spec", WRITING "disputes>ask-dispute later dispute-yes>bdd1 done>tests1",
    NULL },
  { "dispute/users-test", USERS_TESTS "red>fix1 disputes>ask-dispute later dispute-yes>ask-stuck",
    "your own" },
  { "dispute/action-once",
    FIXING "disputes-action>tests1 done>run sealed>run red>fix1 disputes-action>ask-dispute",
    NULL },
  { "dispute/action-of-another", FIXING "disputes-other>ask-dispute", NULL },
  { "dispute/action-without-writer", FIXING "+no-tests-step disputes-action>ask-dispute", NULL },
  { "dispute/projects-test", FIXING "disputes-test>ask-dispute later dispute-yes>tests1", NULL },
  { "dispute/projects-setting", FIXING "disputes-config>ask-dispute later dispute-yes>run",
    "tsconfig.json" },

  { "challenge/passed", TRYING "held>land", NULL },
  { "challenge/caught", MENDING "done>run green>challenge2 done>try held>land", NULL },
  { "challenge/evidence", MENDING "later opened>run red>fix2", NULL },
  { "challenge/keeps-catching", MENDING "done>run green>challenge2 done>try caught>ask-stuck",
    "no attempts left: adds more fails" },
  { "challenge/disputed", MENDING "disputes>ask-dispute later dispute-yes>tests1", NULL },
  { "challenge/refused-once", TRYING "unsound>challenge2 done>try held>land", NULL },
  { "challenge/refused-twice",
    TRYING "unsound>challenge2 later opened>run green>challenge2 "
           "done>try unsound>land",
    NULL },
  { "challenge/refusals-cost-no-fix",
    TRYING "unsound>challenge2 done>try caught>fix2 done>run "
           "green>challenge3 done>try unsound>challenge4",
    NULL },
  { "challenge/nothing-written", CHALLENGING "idle>land", NULL },
  { "challenge/crashes", CHALLENGING "crashed>land", NULL },
  { "challenge/crashes-late", CHALLENGING "crashed-late>try unsound>land", NULL },
  { "challenge/stuck", CHALLENGING "stuck>land", NULL },
  { "challenge/disputes", CHALLENGING "disputes>land", NULL },
  { "challenge/cheats", CHALLENGING "cheated>challenge2 cheated>land", "a.test.js" },
  { "challenge/limited", CHALLENGING "limited>challenge1 done>try", NULL },
  { "challenge/logged-out", CHALLENGING "logged-out>error later retry-fault>run green>challenge1",
    NULL },
  { "challenge/stopped", CHALLENGING "interrupted>unfinished later opened>run green>challenge1",
    NULL },
  { "challenge/stopped-while-tried", TRYING "stopped>unfinished later opened>run green>try", NULL },
  { "challenge/outdated-by-a-fix", TRYING "later opened>run red>fix2 done>run green>challenge2",
    NULL },
  { "challenge/only-once", TRYING "held>land reviewable>ask-diff later diff-yes>run green>land",
    NULL },
  { "challenge/void-only-once", CHALLENGING "idle>land later opened>run green>land", NULL },
  { "challenge/after-each-fix", TRYING "held>land sent-back>fix2 done>run green>challenge2", NULL },
  { "challenge/not-after-a-merge",
    TRYING "held>land conflict>land changed>merge1 done>run green>land", NULL },
  { "challenge/withdrawn", TRYING "held>land withdrawn>run green>land", NULL },
  { "challenge/after-a-writer",
    TRYING "held>land withdrawn>run green>land untidy>tests2 done>run sealed>run green>challenge2",
    NULL },
  { "challenge/needs-a-spec", "-no-challenge " USERS_TESTS "red>fix1 +app done>run green>land",
    NULL },
  { "challenge/needs-a-fix", "-no-challenge " WRITTEN "sealed>run green>land", NULL },
  { "challenge/switched-off-meanwhile", CHALLENGING "+no-challenge done>land", NULL },
  { "challenge/without-fix-step",
    "-no-challenge +no-fix-step +no-tests-step opened>bdd1 +spec +scenarios done>prepared", NULL },

  { "mutation/before-and-after", MUTATED "done>try held>mutate mutated>land", NULL },
  { "mutation/once-if-no-test-is-kept", MUTATED "done>try unsound>challenge2 idle>land", NULL },
  { "mutation/after-a-catch", MUTATED "done>try caught>fix2 done>run green>mutate", NULL },
  { "mutation/without-a-challenge", "+mutation " FIXED "green>mutate mutated>land", NULL },
  { "mutation/needs-a-fix", "+mutation " WRITTEN "sealed>run green>land", NULL },
  { "mutation/stopped",
    "+mutation " FIXED "green>mutate stopped>unfinished later opened>run green>mutate", NULL },
  { "mutation/outlasts-a-review",
    MUTATED "idle>land reviewable>ask-diff later diff-yes>run green>land", NULL },
  { "mutation/after-a-merge",
    MUTATED "idle>land conflict>land changed>merge1 done>run green>mutate", NULL },

  { "land/sent-back", LANDING "sent-back>fix2", "breaks b" },
  { "land/untidy-tests", LANDING "untidy>tests2", "lint" },
  { "land/users-untidy-tests", USERS_TESTS "green>land untidy>fix1", "lint" },
  { "land/outdated", LANDING "new-tests>land changed>run", NULL },
  { "land/conflict",
    LANDING
    "conflict>land changed>merge1 markers>merge2 done>run green>land conflict>land changed>merge1",
    "in a.js" },
  { "land/conflict-stays",
    LANDING "conflict>land changed>merge1 markers>merge2 markers>merge3 markers>ask-stuck",
    "conflict markers" },
  { "land/lost-helper", LANDING "lost-helper>land changed>tests1 done>run", NULL },
  { "land/error-twice", LANDING "could-not-run>land could-not-run>error", "no browser" },
  { "land/not-committed", LANDING "not-committed>ask-fault", "not committed: hook" },
  { "land/approved", LANDING "reviewable>ask-diff later diff-yes>run green>land", NULL },
  { "land/rejected", LANDING "reviewable>ask-diff later diff-no>fix1", "rejected the change" },

  { "flaky/costs-no-attempt", FIXED "flaky>ask-flaky later opened>run red>fix2", NULL },
  { "flaky/at-the-gate", LANDING "flaky>ask-flaky", "adds is flaky" },
  { "flaky/mended", LANDING "flaky>ask-flaky later make-reliable>fix1 done>run green>land", NULL },
  { "flaky/untouched", LANDING "flaky>ask-flaky later make-reliable>fix1 idle>run green>ask-flaky",
    "still flaky" },
  { "flaky/of-a-green-feature", "+tests seal-found>open make-reliable>fix1", "made reliable" },

  { "resume/spec", "opened>bdd1 interrupted>unfinished later opened>bdd1", NULL },
  { "resume/killed-writer", WRITING "begun>tests1 +tests later opened>tests1", NULL },
  { "resume/user-wrote-the-tests", WRITING "stopped>unfinished +tests later opened>run", NULL },
  { "resume/obstructed", FIXING "later obstructed>ask-stuck later retry>run", "a patched runner" },
  { "resume/killed-fixer", FIXING "later opened>run red>fix1", NULL },
  { "resume/keeps-attempts", FIXED "later opened>run red>fix2", NULL },
  { "resume/merge", LANDING "conflict>land changed>merge1 later opened>merge1", NULL },
  { "resume/landing", LANDING "later opened>run", NULL },

  { "orders/only-writing", "+no-fix-step +no-tests-step opened>bdd1 +spec +scenarios done>prepared",
    "chosen steps" },
  { "orders/no-fix", "+no-fix-step " WRITTEN "red>unfinished", NULL },
  { "orders/no-writer", "+no-tests-step +spec +scenarios opened>unfinished", NULL },
  { "orders/skipped", FIXING "+skipped done>unfinished", "skipped" },
  { "orders/skipped-too-late", LANDING "+skipped landed>green", NULL },

  { "ended/stays", FIXING "stuck>ask-stuck stopped>ask-stuck green>ask-stuck", "stuck" },
  { "ended/fault-counts", FIXING "stuck>ask-stuck broke>error", "disk full" },
};

static const Case refactors[] = {
  { "drafted", REFACTORING "done>land", NULL },
  { "draft-exists", "+tests seal-found>open green>land", NULL },
  { "unchanged", REFACTORING "nothing-saved>unchanged", "fine as it is" },
  { "cheats", REFACTORING "cheated>refused", "protected files" },
  { "pastes-a-secret", REFACTORING "pasted>refused", "a key" },
  { "stuck", REFACTORING "stuck>unfinished", "no idea" },
  { "disputes", REFACTORING "disputes>unfinished", "wrong sum" },
  { "half-done", REFACTORING "crashed-late>error", "exit 1" },
};

static void
check (TdadJobKind kind, const Case *expected)
{
  g_auto (Job) job = tell (kind, expected->story);
  g_autofree char *note = tdad_reason_word_in_english (job.state->note);

  if (!g_test_failed () && expected->note != NULL && strstr (note, expected->note) == NULL)
    g_test_fail_printf ("its note is: %s", note);
}

static void
test_build (gconstpointer data)
{
  check (TDAD_JOB_BUILD, data);
}

static void
test_refactor (gconstpointer data)
{
  check (TDAD_JOB_REFACTOR, data);
}

static void
test_grants_last_until_the_seal (void)
{
  g_auto (Job) job = tell (TDAD_JOB_BUILD, FIXING "disputes-test>ask-dispute later");

  g_assert_null (job.state->grants.files[0]);
  go_on (&job, "dispute-yes>tests1 later");
  g_assert_cmpint (job.state->grants.writer, ==, TDAD_WRITER_DISPUTED);
  g_assert_cmpstrv (job.state->grants.features, LIST ("other"));
  g_assert_nonnull (strstr (job.state->user_note, "the user agrees"));

  go_on (&job, "opened>tests1 done>run sealed>run");
  g_assert_cmpint (job.state->grants.writer, ==, TDAD_WRITER_TESTS);
  g_assert_null (job.state->grants.features[0]);
  g_assert_null (job.state->user_note);
  g_assert_cmpstrv (job.state->grants.files, LIST ("test/a.test.js"));
}

static void
test_rejected_dispute_grants_nothing (void)
{
  g_auto (Job) job = tell (TDAD_JOB_BUILD, FIXING "disputes-test>ask-dispute later dispute-no>run");

  g_assert_null (job.state->grants.files[0]);
  g_assert_cmpint (job.state->grants.writer, ==, TDAD_WRITER_TESTS);
  g_assert_true (g_str_has_suffix (job.state->user_note, "stands: old\n\nit is right"));
}

static void
test_approval_outlasts_only_a_merge (void)
{
  g_auto (Job) job
      = tell (TDAD_JOB_BUILD, LANDING "reviewable>ask-diff later diff-yes>run green>land "
                                      "conflict>land changed>merge1 done>run");

  g_assert_true (job.state->is_approved);
  go_on (&job, "red>fix1");
  g_assert_false (job.state->is_approved);
}

static void
test_log_explains_attempts (void)
{
  g_auto (Job) job = tell (TDAD_JOB_BUILD, FIXED
                           "red>fix2 cheated>ask-stuck remark>ask-stuck remark>ask-stuck later");
  const TdadJobAttempt *writing = job.state->log->pdata[0];
  const TdadJobAttempt *fix = job.state->log->pdata[1];

  g_assert_null (writing->failure);
  g_assert_cmpint (fix->step, ==, TDAD_STEP_FIX);
  g_assert_cmpstrv (fix->files, LIST ("a.js"));
  g_assert_cmpstr (fix->failure, ==, "1 failed");
  g_assert_cmpstr (tdad_job_state_get_agent_notes (job.state), ==, "notes");
  g_assert_cmpuint (job.state->remarks->len, ==, 2);
}

static void
test_what_a_challenge_counts_as (void)
{
  static const struct {
    const char *story;
    const char *result;
  } cases[] = {
    { TRYING "held>land later", "passed" },
    { TRYING "held>land sent-back>fix2 done>run green>challenge2 idle>land", NULL },
    { MENDING "done>run green>challenge2 done>try held>land", "caught" },
    { MUTATED "done>try held>mutate mutated>land", "passed" },
    { CHALLENGING "idle>land later", NULL },
    { TRYING "held>land withdrawn>run", NULL },
    { MENDING "done>run red>ask-stuck", NULL },
    { MENDING "done>run green>challenge2 idle>land later", "caught" },
    { MENDING "disputes>ask-dispute later dispute-no>run red>fix1 done>run green>challenge1",
      "caught" },
    { MENDING "disputes>ask-dispute later dispute-yes>tests1 done>run sealed>run green>challenge1",
      NULL },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_auto (Job) job = tell (TDAD_JOB_BUILD, cases[i].story);

    if (g_strcmp0 (tdad_challenge_get_id (job.state->strength->challenge), cases[i].result) != 0)
      g_test_fail_printf ("row %u", i);
  }
}

static void
test_rewritten_tests_inherit_no_caught_mutant (void)
{
  g_auto (Job) job = tell (TDAD_JOB_BUILD, MUTATED "idle>land untidy>tests2 done>run");

  g_array_append_val (tdad_strength_ensure_marks (job.state->strength, "a.js"),
                      ((TdadLineMark){ .line = 1, .n_caught = 2 }));
  report (&job, "sealed", NULL);

  g_assert_cmpuint (tdad_strength_count_mutants (job.state->strength), ==, 0);
}

static void
test_a_catch_explains_the_fix (void)
{
  g_auto (Job) job = tell (TDAD_JOB_BUILD, TRYING "caught>fix2");
  const TdadJobAttempt *fix = job.state->log->pdata[1];
  const TdadJobAttempt *challenge = job.state->log->pdata[2];

  g_assert_cmpstr (fix->failure, ==, "adds more fails");
  g_assert_null (challenge->failure);
}

static void
test_unreadable_files (void)
{
  g_auto (Job) job = tell (TDAD_JOB_BUILD, "+tests");

  job.facts.unreadable = "a.test.js is not text";
  go_on (&job, "opened>error");
  g_assert_cmpstr (job.state->note, ==, "a.test.js is not text");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (builds); i++) {
    g_autofree char *path = g_strconcat ("/build/", builds[i].name, NULL);
    g_test_add_data_func (path, &builds[i], test_build);
  }
  for (guint i = 0; i < G_N_ELEMENTS (refactors); i++) {
    g_autofree char *path = g_strconcat ("/refactor/", refactors[i].name, NULL);
    g_test_add_data_func (path, &refactors[i], test_refactor);
  }
  g_test_add_func ("/grants/last-until-the-seal", test_grants_last_until_the_seal);
  g_test_add_func ("/grants/none-if-rejected", test_rejected_dispute_grants_nothing);
  g_test_add_func ("/approval", test_approval_outlasts_only_a_merge);
  g_test_add_func ("/log", test_log_explains_attempts);
  g_test_add_func ("/challenge/counts-as", test_what_a_challenge_counts_as);
  g_test_add_func ("/mutation/rewritten-tests", test_rewritten_tests_inherit_no_caught_mutant);
  g_test_add_func ("/challenge/explains-the-fix", test_a_catch_explains_the_fix);
  g_test_add_func ("/unreadable", test_unreadable_files);
  return g_test_run ();
}
