/* Judging an assembled trial, and moving the branch to it. */

#include "landing/tdad-gate-private.h"

#include "base/tdad-text.h"
#include "git/tdad-git.h"
#include "landing/tdad-baseline.h"
#include "landing/tdad-regressions.h"
#include "proof/tdad-run-notes.h"
#include "proof/tdad-seal-book.h"
#include <glib/gi18n.h>

char *
tdad_trial_find_broken_seal (const TdadTrial *trial, GError **error)
{
  g_autoptr (GPtrArray) landing
      = tdad_git_list_difference (trial->project->root, trial->tip, trial->head, error);

  for (guint i = 0; landing != NULL && i < trial->runs->len; i++) {
    const TdadFeatureRun *run = trial->runs->pdata[i];
    g_autoptr (GPtrArray) broken
        = run->seal != NULL ? tdad_seal_list_broken (run->seal, trial->project, run->feature)
                            : g_ptr_array_new ();

    for (guint j = 0; j < broken->len; j++)
      if (i < trial->members->len
          || g_ptr_array_find_with_equal_func (landing, broken->pdata[j], g_str_equal, NULL))
        return g_strdup_printf (_("on the branch's tip, %s differs from the seal of %s; does git "
                                  "ignore or filter it?"),
                                (char *)broken->pdata[j], run->feature->key);
  }
  return NULL;
}

/* The other features that fail now, and did not on the bare tip. Borrows their runs. */
static GPtrArray *
find_regressions (const TdadTrial *trial, GError **error)
{
  g_autoptr (GPtrArray) failing = g_ptr_array_new ();
  g_autoptr (GPtrArray) keys = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  g_autoptr (TdadProject) at_tip = NULL;

  for (guint i = trial->members->len; i < trial->runs->len; i++) {
    if (tdad_run_has_failed (trial->runs->pdata[i])) {
      g_ptr_array_add (failing, trial->runs->pdata[i]);
      g_ptr_array_add (keys, ((TdadFeatureRun *)trial->runs->pdata[i])->feature->key);
    }
  }
  if (failing->len == 0)
    return g_steal_pointer (&failing);

  g_autoptr (GPtrArray) bare = tdad_gate_run_at (
      trial->gate, trial->tip, (const char *const *)keys->pdata, trial->options, &at_tip, error);
  if (bare == NULL || g_cancellable_set_error_if_cancelled (trial->options->cancel, error))
    return NULL;
  tdad_feature_runs_count (trial->gate->repository->home, bare);
  for (guint i = 0; i < bare->len; i++) {
    const TdadFeatureRun *earlier = bare->pdata[i];

    for (guint j = failing->len; j-- > 0;) {
      const TdadFeatureRun *run = failing->pdata[j];
      if (g_str_equal (run->feature->key, earlier->feature->key) && tdad_run_has_failed (earlier)
          && !tdad_regressions_is_new (run, earlier->result))
        g_ptr_array_remove_index (failing, j);
    }
  }
  return g_steal_pointer (&failing);
}

static char *
describe_landing (const TdadTrial *trial, guint index, const TdadCheckComparison *checks)
{
  GString *note = g_string_new (((TdadFeatureRun *)trial->runs->pdata[index])->verdict->reason);
  g_autoptr (GPtrArray) failing = g_ptr_array_new ();

  for (guint i = trial->members->len; i < trial->runs->len; i++)
    if (tdad_run_has_failed (trial->runs->pdata[i]))
      g_ptr_array_add (failing, ((TdadFeatureRun *)trial->runs->pdata[i])->feature->key);
  if (failing->len > 0) {
    g_autofree char *list = tdad_text_list (failing);
    g_string_append (note, "; ");
    g_string_append_printf (note, _("failing without it too: %s"), list);
  }
  tdad_check_comparison_append_remarks (checks, note);
  return g_string_free (note, FALSE);
}

static gboolean
enter_seals (const TdadTrial *trial, GError **error)
{
  TdadSlot *slot = trial->gate->slot;

  if (!tdad_slot_tidy (slot, trial->head, NULL, error))
    return FALSE;
  for (guint i = 0; i < trial->members->len; i++) {
    const TdadCandidate *member = trial->members->pdata[i];
    if (!tdad_seal_book_enter (slot->repository->home, slot->root, member->key, member->seal,
                               error))
      return FALSE;
  }
  return TRUE;
}

/* Leaves the members waiting if the tip has moved, or if it cannot tell which is at fault. */
static gboolean
land (const TdadTrial *trial, GPtrArray *check_results, const TdadCheckComparison *checks,
      GError **error)
{
  TdadRepository *repository = trial->gate->repository;
  g_autoptr (GError) refusal = NULL;

  if (!tdad_repository_land (repository, trial->tip, trial->head, &refusal)) {
    g_autofree char *tip = tdad_git_resolve (repository->home, repository->branch);
    if (trial->members->len == 1 && g_strcmp0 (tip, trial->tip) == 0)
      tdad_candidate_decide_by_error (trial->members->pdata[0], TDAD_GATE_REFUSED, refusal);
    return TRUE;
  }
  g_free (trial->gate->last_landed);
  trial->gate->last_landed = g_strdup (trial->head);
  tdad_gate_keep_check_results (trial->gate, trial->head, check_results);
  if (!enter_seals (trial, error)
      || !tdad_regressions_record (repository->home, trial->runs, error))
    return FALSE;
  for (guint i = 0; i < trial->members->len; i++) {
    g_autofree char *note = describe_landing (trial, i, checks);
    tdad_candidate_decide (trial->members->pdata[i], TDAD_GATE_LANDED, note);
  }
  return TRUE;
}

static void
fail_own_tests (TdadCandidate *candidate, const TdadFeatureRun *own)
{
  candidate->failed_own = TRUE;
  if (own->verdict->state == TDAD_STATE_ERROR) {
    tdad_candidate_decide (candidate, TDAD_GATE_COULD_NOT_RUN, own->verdict->reason);
    return;
  }
  candidate->end = TDAD_GATE_FAILED;

  candidate->failure = tdad_result_copy (own->result);
  if (candidate->is_refactor) {
    candidate->note
        = g_strdup_printf (_("it breaks %s: %s"), candidate->key, own->verdict->reason);
    return;
  }
  candidate->note = g_strdup_printf (
      _("it passes in the agent's copy, but not in a clean checkout of the branch's tip, where "
        "ignored files and changes to installed packages are absent: %s"),
      own->verdict->reason);
}

gboolean
tdad_trial_judge (const TdadTrial *trial, GError **error)
{
  TdadCandidate *alone = trial->members->len == 1 ? trial->members->pdata[0] : NULL;

  if (!tdad_slot_run_tests (trial->gate->slot, trial->project, trial->runs, trial->options, error)
      || g_cancellable_set_error_if_cancelled (trial->options->cancel, error))
    return FALSE;
  for (guint i = 0; i < trial->members->len; i++) {
    if (((TdadFeatureRun *)trial->runs->pdata[i])->verdict->state != TDAD_STATE_GREEN) {
      if (alone != NULL)
        fail_own_tests (alone, trial->runs->pdata[0]);
      return TRUE;
    }
  }

  g_autoptr (GPtrArray) results
      = tdad_gate_run_checks (trial->gate, trial->project, trial->head, trial->options, error);
  g_autoptr (GPtrArray) regressions = results != NULL ? find_regressions (trial, error) : NULL;
  g_autoptr (GPtrArray) baseline = NULL;

  if (regressions != NULL)
    baseline = tdad_check_results_have_failure (results)
                   ? tdad_gate_check_at (trial->gate, trial->tip, trial->options, error)
                   : tdad_check_results_new ();
  if (baseline == NULL)
    return FALSE;

  g_autoptr (TdadCheckComparison) checks = tdad_baseline_compare (baseline, results);
  gboolean breaks = regressions->len > 0 || checks->broken->len > 0;

  if (!breaks && (alone == NULL || !alone->is_only_tried))
    return land (trial, results, checks, error);
  if (!breaks) {
    tdad_candidate_decide (alone, TDAD_GATE_PASSED, NULL);
  } else if (alone != NULL) {
    alone->end = TDAD_GATE_FAILED;
    alone->failure = tdad_regressions_merge (((TdadFeatureRun *)trial->runs->pdata[0])->result,
                                             regressions, checks, &alone->note);
    alone->has_untidy_tests = tdad_check_comparison_faults_style_of (checks, alone->seal->files);
  }
  return TRUE;
}
