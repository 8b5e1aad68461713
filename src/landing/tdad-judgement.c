#include "landing/tdad-judgement.h"

#include "base/tdad-log.h"
#include "base/tdad-reason.h"
#include "base/tdad-text.h"
#include "landing/tdad-regressions.h"
#include <glib/gi18n.h>

/* The history clears a flaky mark after this many passes in a row. */
#define STEADY_RUNS 10

typedef struct {
  TdadJudgement *judgement;
  const TdadJudgeRequest *request;
  guint last;
  GHashTable *excused;  /* key → the pass of a flaky feature, or NULL for an old failure */
  GHashTable *hiccups;  /* key → the pass of a feature whose tests could not run at first */
  GPtrArray *baseline;  /* the checks on commit 0, once they are needed */
  GError *checks_error; /* during a bisection */
} Judge;

void
tdad_judgement_clear (TdadJudgement *self)
{
  g_clear_pointer (&self->involved, g_strfreev);
  g_clear_pointer (&self->flaky, g_ptr_array_unref);
  g_clear_pointer (&self->runs, g_ptr_array_unref);
  g_clear_pointer (&self->remarks, g_free);
  self->culprit = NULL;
}

static TdadCandidate *
get_member (const Judge *self, guint commit)
{
  return self->request->members->pdata[commit - 1];
}

/* 0 for a feature that is not a member. */
static guint
find_own_commit (const Judge *self, const char *key)
{
  for (guint commit = 1; commit <= self->last; commit++)
    if (g_str_equal (get_member (self, commit)->key, key))
      return commit;
  return 0;
}

/* Whether a test run was impossible, perhaps only for a moment. A feature that is known to fail is
 * ignored, because it may never be able to run. */
static gboolean
may_have_hiccup (const Judge *self, GPtrArray *runs)
{
  for (guint i = 0; i < runs->len; i++) {
    const TdadFeatureRun *run = runs->pdata[i];
    const char *key = run->feature->key;

    if (tdad_run_was_impossible (run)
        && (find_own_commit (self, key) > 0
            || !tdad_reputations_get (self->request->reputations, key)->is_failing))
      return TRUE;
  }
  return FALSE;
}

/* A runner or a server that is down for a moment says nothing about any test, so such a run is
 * repeated once. */
static GPtrArray *
run_tests (const Judge *self, guint at, const char *const *keys, GHashTable *tolerated,
           GError **error)
{
  const TdadJudgeRequest *request = self->request;
  GPtrArray *runs = request->tester->run_tests (request->data, at, keys, tolerated, error);

  return runs != NULL && may_have_hiccup (self, runs)
             ? request->tester->run_tests (request->data, at, keys, tolerated, error)
             : runs;
}

static GPtrArray *
list_before (const Judge *self, const char *key)
{
  GPtrArray *before = g_ptr_array_new_null_terminated (1, NULL, TRUE);

  for (const char *const *other = self->request->keys; *other != NULL; other++) {
    if (!g_str_equal (*other, key))
      g_ptr_array_add (before, (gpointer)*other);
    else if (self->request->keeps_order)
      break;
  }
  return before;
}

static TdadFeatureRun *
probe (gpointer data, guint at, const char *const *before, const char *key, GError **error)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  for (guint i = 0; before != NULL && before[i] != NULL; i++)
    if (find_own_commit (data, before[i]) <= at)
      g_strv_builder_add (builder, before[i]);
  g_strv_builder_add (builder, key);

  g_auto (GStrv) keys = g_strv_builder_end (builder);
  return tdad_feature_runs_find (run_tests (data, at, (const char *const *)keys, NULL, error), key);
}

/* The project's checks */

/* The comparison borrows from @results, which this sets. */
static TdadCheckComparison *
compare_checks (Judge *self, guint at, gboolean afresh, GPtrArray **results, GError **error)
{
  const TdadJudgeRequest *request = self->request;
  g_autoptr (GPtrArray) none = tdad_check_results_new ();

  if ((*results = request->tester->run_checks (request->data, at, afresh, error)) == NULL
      || (self->baseline == NULL && tdad_check_results_have_failure (*results)
          && (self->baseline = request->tester->run_checks (request->data, 0, FALSE, error))
                 == NULL))
    return NULL;
  return tdad_baseline_compare (self->baseline != NULL ? self->baseline : none, *results);
}

static gboolean
may_be_flaky (const TdadCheckComparison *checks)
{
  for (guint i = 0; i < checks->broken->len; i++) {
    const TdadCheckResult *result = checks->broken->pdata[i];

    if (result->kind == TDAD_CHECK_TEST && !result->could_not_run)
      return TRUE;
  }
  return FALSE;
}

/* The same, with a second try if the project's own tests fail. */
static TdadCheckComparison *
confirm_checks (Judge *self, guint at, GPtrArray **results, GError **error)
{
  TdadCheckComparison *checks = compare_checks (self, at, FALSE, results, error);

  if (checks == NULL || !may_be_flaky (checks))
    return checks;
  tdad_check_comparison_free (checks);
  g_clear_pointer (results, g_ptr_array_unref);
  return compare_checks (self, at, TRUE, results, error);
}

static gboolean
breaks_checks (gpointer data, guint at)
{
  Judge *self = data;
  g_autoptr (GPtrArray) results = NULL;
  g_autoptr (TdadCheckComparison) checks
      = self->checks_error == NULL ? confirm_checks (self, at, &results, &self->checks_error)
                                   : NULL;

  return checks != NULL && checks->broken->len > 0;
}

/* Telling the culprit */

static char *
describe_order (const char *key, const char *after)
{
  return tdad_reason_new (N_("the tests of %s pass alone, but fail after those of %s, which must "
                             "leave something behind"),
                          key, after);
}

static void
convict_of_own (Judge *self, TdadCandidate *member, const TdadFeatureRun *own, TdadGateEnd end,
                char *note)
{
  self->judgement->culprit = member;
  member->failure = end != TDAD_GATE_COULD_NOT_RUN ? tdad_result_copy (own->result) : NULL;
  tdad_candidate_decide (member, end, note);
}

static void
convict_of_flakiness (Judge *self, TdadCandidate *member, TdadFeatureRun *own)
{
  g_ptr_array_add (self->judgement->flaky, own);
  convict_of_own (self, member, own, TDAD_GATE_FLAKY, tdad_regressions_describe_flake (own));
}

/* @broken has the runs of the other features that the commit breaks. */
static void
convict_of_damage (Judge *self, guint commit, GPtrArray *runs, GPtrArray *broken,
                   const TdadCheckComparison *checks)
{
  TdadCandidate *member = get_member (self, commit);
  const TdadFeatureRun *own = tdad_feature_runs_find (runs, member->key);
  g_autoptr (TdadResult) unknown = tdad_result_new ();
  char *reason = NULL;

  self->judgement->culprit = member;
  member->failure = tdad_regressions_merge (
      own != NULL && own->verdict->state == TDAD_STATE_GREEN ? own->result : unknown, broken,
      checks, &reason);
  member->faults_tests
      = !member->is_revert && tdad_check_comparison_faults_style_of (checks, member->seal->files);
  tdad_candidate_decide (member, TDAD_GATE_FAILED, reason);
}

/* A fixer should hear of all that is known to be broken. With one commit, that needs no more runs
 * of tests. */
static gboolean
convict_of_regression (Judge *self, guint commit, GPtrArray *runs, GPtrArray *suspects,
                       GPtrArray *earlier, GError **error)
{
  g_autoptr (GPtrArray) broken = g_ptr_array_new ();
  g_autoptr (GPtrArray) results = self->last == 1 ? NULL : tdad_check_results_new ();
  g_autoptr (TdadCheckComparison) checks = self->last == 1
                                               ? confirm_checks (self, 1, &results, error)
                                               : tdad_baseline_compare (results, results);

  g_ptr_array_add (broken, suspects->pdata[0]);
  for (guint i = 1; self->last == 1 && i < suspects->len; i++) {
    TdadFeatureRun *run = suspects->pdata[i];
    const TdadFeatureRun *before = tdad_feature_runs_find (earlier, run->feature->key);

    if (find_own_commit (self, run->feature->key) == 0
        && tdad_regressions_is_new (
            run, before != NULL && tdad_run_has_failed (before) ? before->result : NULL))
      g_ptr_array_add (broken, run);
  }
  if (checks != NULL)
    convict_of_damage (self, commit, runs, broken, checks);
  return checks != NULL;
}

static gboolean
convict (Judge *self, const TdadBlame *blame, GPtrArray *runs, GPtrArray *suspects,
         GPtrArray *earlier, GError **error)
{
  const TdadFeatureRun *failure = suspects->pdata[0];
  const char *key = failure->feature->key;
  TdadCandidate *member = get_member (self, blame->commit);
  gboolean is_own = g_str_equal (member->key, key);
  g_autofree char *after = tdad_text_list_strings ((const char *const *)blame->after);
  g_autoptr (GPtrArray) before = list_before (self, key);
  g_autoptr (GStrvBuilder) involved = g_strv_builder_new ();

  g_strv_builder_add (involved, key);
  g_strv_builder_addv (involved, blame->needs_others ? (const char **)before->pdata
                                                     : (const char **)blame->after);
  self->judgement->involved = g_strv_builder_end (involved);
  member->failed_own = is_own && blame->after[0] == NULL;
  if (is_own)
    convict_of_own (self, member, failure, TDAD_GATE_FAILED,
                    member->failed_own ? g_strdup (failure->verdict->code) : NULL);
  else if (!convict_of_regression (self, blame->commit, runs, suspects, earlier, error))
    return FALSE;

  if (blame->after[0] != NULL) {
    member->note = tdad_reason_join (member->note, describe_order (key, after));
    member->faults_tests
        |= is_own || g_strv_contains ((const char *const *)blame->after, member->key);
  }
  return TRUE;
}

/* The features' tests */

/* If @run was impossible, the pass that has made up for it since; else NULL. */
static TdadFeatureRun *
find_make_up (const Judge *self, const TdadFeatureRun *run)
{
  return tdad_run_was_impossible (run) ? g_hash_table_lookup (self->hiccups, run->feature->key)
                                       : NULL;
}

static GPtrArray *
list_suspects (const Judge *self, GPtrArray *runs)
{
  GPtrArray *suspects = g_ptr_array_new ();

  for (guint i = 0; i < runs->len; i++) {
    TdadFeatureRun *run = runs->pdata[i];
    const char *key = run->feature->key;

    if (run->result->end != TDAD_RUN_CANCELLED && !g_hash_table_contains (self->excused, key)
        && find_make_up (self, run) == NULL
        && (tdad_run_has_failed (run)
            || (run->verdict->state != TDAD_STATE_GREEN && find_own_commit (self, key) > 0)))
      g_ptr_array_add (suspects, run);
  }
  return suspects;
}

/* Excuses the first of @suspects, or finds the culprit. */
static gboolean
examine (Judge *self, GPtrArray *runs, GPtrArray *suspects, GPtrArray *earlier, GError **error)
{
  TdadFeatureRun *failure = suspects->pdata[0];
  const char *key = failure->feature->key;
  guint own = find_own_commit (self, key);
  TdadReputation *reputation = tdad_reputations_get (self->request->reputations, key);
  g_autoptr (GPtrArray) before = list_before (self, key);
  TdadBlameQuestion question = { failure,
                                 (const char *const *)before->pdata,
                                 tdad_feature_runs_find (earlier, key),
                                 reputation,
                                 own,
                                 self->last };
  g_auto (TdadBlame) blame = { 0 };

  if (!tdad_blame_find (&blame, &question, probe, self, error))
    return FALSE;
  g_debug ("%s failed; blame of kind %d, commit %u of %u", key, blame.kind, blame.commit,
           self->last);

  if (blame.kind == TDAD_BLAME_FLAKY && tdad_run_was_impossible (failure)) {
    g_hash_table_insert (self->hiccups, (gpointer)key, blame.pass);
    return TRUE;
  }
  if (blame.kind == TDAD_BLAME_COMMIT && blame.commit == own && tdad_run_was_impossible (failure))
    convict_of_own (self, get_member (self, own), failure, TDAD_GATE_COULD_NOT_RUN,
                    g_strdup (failure->verdict->code));
  else if (blame.kind == TDAD_BLAME_COMMIT)
    return convict (self, &blame, runs, suspects, earlier, error);
  else if (own > 0)
    convict_of_flakiness (self, get_member (self, own), failure);
  else
    g_hash_table_insert (self->excused, (gpointer)key,
                         blame.kind == TDAD_BLAME_FLAKY ? blame.pass : NULL);

  if (blame.kind == TDAD_BLAME_FLAKY && own == 0) {
    reputation->is_shown_flaky = TRUE;
    g_ptr_array_add (self->judgement->flaky, failure);
  } else if (blame.after[0] != NULL) {
    g_free (reputation->fails_after);
    reputation->fails_after = tdad_text_list_strings ((const char *const *)blame.after);
  }
  return TRUE;
}

static gboolean
examine_all (Judge *self, GPtrArray *runs, GError **error)
{
  g_autoptr (GPtrArray) suspects = list_suspects (self, runs);
  g_autoptr (GPtrArray) others = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  GPtrArray *earlier = NULL;

  for (guint i = 0; i < suspects->len; i++) {
    char *key = ((TdadFeatureRun *)suspects->pdata[i])->feature->key;

    if (find_own_commit (self, key) == 0)
      g_ptr_array_add (others, key);
  }
  if (others->len > 0
      && (earlier = run_tests (self, 0, (const char *const *)others->pdata, NULL, error)) == NULL)
    return FALSE;
  for (; suspects->len > 0 && self->judgement->culprit == NULL;
       g_ptr_array_remove_index (suspects, 0))
    if (!examine (self, runs, suspects, earlier, error))
      return FALSE;
  return TRUE;
}

/* The features that are known to fail or to be flaky. Their failure does not stop a full run
 * early. */
static GHashTable *
list_tolerated (const Judge *self)
{
  GHashTable *tolerated = g_hash_table_new (g_str_hash, g_str_equal);

  for (const char *const *key = self->request->keys; *key != NULL; key++) {
    const TdadReputation *reputation = tdad_reputations_get (self->request->reputations, *key);

    if ((reputation->is_failing || reputation->is_marked_flaky || reputation->is_shown_flaky)
        && find_own_commit (self, *key) == 0)
      g_hash_table_add (tolerated, (gpointer)*key);
  }
  return tolerated;
}

static gboolean
has_stopped_early (GPtrArray *runs)
{
  for (guint i = 0; i < runs->len; i++)
    if (((TdadFeatureRun *)runs->pdata[i])->result->end == TDAD_RUN_CANCELLED)
      return TRUE;
  return FALSE;
}

/* If a run stopped early but no commit is to blame, it starts again from the beginning, because
 * each test must meet the data that earlier tests leave. The second run goes to its end. */
static GPtrArray *
judge_tests (Judge *self, GError **error)
{
  g_autoptr (GHashTable) tolerated = list_tolerated (self);
  GPtrArray *runs = run_tests (self, self->last, self->request->keys, tolerated, error);

  if (runs == NULL || !examine_all (self, runs, error))
    return NULL;
  if (self->judgement->culprit != NULL || !has_stopped_early (runs))
    return runs;
  runs = run_tests (self, self->last, self->request->keys, NULL, error);
  return runs != NULL && examine_all (self, runs, error) ? runs : NULL;
}

/* Runs a member's tests many times if they may be flaky. A flaky mark in the history asks for that
 * too, because TDAD may have stopped before the job learned of the mark. A refactor is not to blame
 * for its feature's mark. */
static gboolean
judge_steadiness (Judge *self, TdadCandidate *member, GError **error)
{
  member->must_repeat
      |= !member->is_refactor
         && tdad_reputations_get (self->request->reputations, member->key)->is_marked_flaky;
  for (guint i = 1; member->must_repeat && i < STEADY_RUNS && self->judgement->culprit == NULL;
       i++) {
    TdadFeatureRun *run = probe (self, self->last, NULL, member->key, error);

    if (run == NULL)
      return FALSE;
    if (tdad_run_was_impossible (run))
      convict_of_own (self, member, run, TDAD_GATE_COULD_NOT_RUN, g_strdup (run->verdict->code));
    else if (run->verdict->state != TDAD_STATE_GREEN)
      convict_of_flakiness (self, member, run);
  }
  return TRUE;
}

static gboolean
judge_checks (Judge *self, GPtrArray *runs, GError **error)
{
  g_autoptr (GPtrArray) none = g_ptr_array_new ();
  g_autoptr (GPtrArray) results = NULL;
  g_autoptr (TdadCheckComparison) checks = confirm_checks (self, self->last, &results, error);

  if (checks == NULL || checks->broken->len == 0) {
    self->judgement->remarks = checks != NULL ? tdad_check_comparison_dup_remarks (checks) : NULL;
    return checks != NULL;
  }

  guint commit = tdad_bisect (0, self->last, breaks_checks, self);
  g_autoptr (GPtrArray) first_results = NULL;
  g_autoptr (TdadCheckComparison) first
      = commit < self->last && self->checks_error == NULL
            ? compare_checks (self, commit, FALSE, &first_results, &self->checks_error)
            : NULL;

  if (self->checks_error != NULL) {
    g_propagate_error (error, g_steal_pointer (&self->checks_error));
    return FALSE;
  }
  convict_of_damage (self, commit, runs, none, first != NULL ? first : checks);
  return TRUE;
}

static char *
remark_on (const char *code, GPtrArray *keys)
{
  g_autofree char *list = tdad_text_list (keys);

  return keys->len > 0 ? tdad_reason_new_plural (code, NULL, 0, list) : NULL;
}

static void
conclude (const Judge *self, GPtrArray *runs)
{
  TdadJudgement *judgement = self->judgement;
  g_autoptr (GPtrArray) old = g_ptr_array_new ();
  g_autoptr (GPtrArray) flaky = g_ptr_array_new ();

  judgement->runs = g_ptr_array_new ();
  for (guint i = 0; i < runs->len; i++) {
    TdadFeatureRun *run = runs->pdata[i];
    char *key = run->feature->key;
    TdadFeatureRun *pass = g_hash_table_lookup (self->excused, key);
    TdadReputation *reputation = tdad_reputations_get (self->request->reputations, key);

    if (pass != NULL)
      g_ptr_array_add (flaky, key);
    if (pass != NULL && tdad_run_has_failed (run))
      run = pass;
    else if (find_make_up (self, run) != NULL)
      run = find_make_up (self, run);
    if (tdad_run_has_failed (run))
      g_ptr_array_add (old, key);
    else
      g_clear_pointer (&reputation->fails_after, g_free);
    if (reputation->fails_after != NULL)
      tdad_verdict_remark (run->verdict, describe_order (key, reputation->fails_after));
    g_ptr_array_add (judgement->runs, run);
  }
  judgement->remarks = tdad_reason_join (
      tdad_reason_join (remark_on (N_("failing without this change too: %s"), old),
                        remark_on (N_("flaky, and passed when repeated: %s"), flaky)),
      judgement->remarks);
}

gboolean
tdad_judge_landing (TdadJudgement *self, const TdadJudgeRequest *request, GError **error)
{
  g_autoptr (GHashTable) excused = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) hiccups = g_hash_table_new (g_str_hash, g_str_equal);
  Judge judge = { self, request, request->members->len, .excused = excused, .hiccups = hiccups };

  self->flaky = g_ptr_array_new ();

  GPtrArray *runs = judge_tests (&judge, error);
  gboolean has_judged = runs != NULL;

  for (guint commit = 1; has_judged && commit <= judge.last; commit++)
    has_judged = judge_steadiness (&judge, get_member (&judge, commit), error);
  if (has_judged && self->culprit == NULL)
    has_judged = judge_checks (&judge, runs, error);
  if (has_judged && self->culprit == NULL)
    conclude (&judge, runs);
  g_clear_pointer (&judge.baseline, g_ptr_array_unref);
  return has_judged;
}

char *
tdad_judgement_describe (const TdadJudgement *self, const TdadCandidate *member)
{
  if (member->is_revert)
    return g_strdup (self->remarks);
  return tdad_reason_join (
      g_strdup (tdad_feature_runs_find (self->runs, member->key)->verdict->code),
      g_strdup (self->remarks));
}
