#include "autopilot/tdad-gate.h"

#include "autopilot/tdad-regressions.h"
#include "base/tdad-error.h"
#include "base/tdad-text.h"
#include "git/tdad-git.h"
#include "git/tdad-worktree.h"
#include "ops/tdad-check-history.h"
#include "ops/tdad-test-turn.h"
#include "proof/tdad-seal-book.h"
#include "proof/tdad-sides.h"
#include <glib/gi18n.h>

/* Someone who keeps committing would otherwise keep the gate busy for ever. */
#define MAX_TIP_MOVES 5

struct TdadGate {
  TdadIsolation *isolation;
  GAsyncQueue *waiting; /* TdadCandidate */
  GMutex lock;          /* of the slot, and of the ends of the candidates that were waiting */
  TdadSlot *slot;
  char *last_landed;
};

/* One try at landing some candidates together. */
typedef struct {
  TdadGate *gate;
  const TdadRunOptions *options;
  GPtrArray *members; /* those that are on the tip so far; the first runs are theirs */
  char *tip;
  char *head;
  TdadProject *project;
  GPtrArray *runs;
} Trial;

static void
clear_trial (Trial *self)
{
  g_ptr_array_unref (self->members);
  g_ptr_array_unref (self->runs);
  g_free (self->tip);
  g_free (self->head);
  g_clear_pointer (&self->project, tdad_project_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Trial, clear_trial)

void
tdad_candidate_clear (TdadCandidate *self)
{
  g_clear_pointer (&self->note, g_free);
  g_clear_pointer (&self->commit, g_free);
  g_clear_pointer (&self->failure, tdad_result_free);
}

static void
decide (TdadCandidate *candidate, TdadGateEnd end, const char *note)
{
  candidate->end = end;
  candidate->note = g_strdup (note);
}

static void
decide_by_error (TdadCandidate *candidate, TdadGateEnd end, const GError *error)
{
  decide (candidate,
          g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED) ? TDAD_GATE_STOPPED : end,
          error->message);
}

/* The user's settings say what is copied; the commit's own say what is installed and run. */
static TdadProject *
open_commit (TdadGate *self, const char *commit, GCancellable *cancel, GError **error)
{
  g_autoptr (GPtrArray) problems = tdad_problems_new ();
  g_autoptr (TdadConfig) config = tdad_config_load (self->isolation->home, problems);

  if (!tdad_slot_check_out (self->slot, config, commit, NULL, error))
    return NULL;

  g_autoptr (TdadProject) project = tdad_project_load (self->slot->root);
  if (!tdad_slot_install (self->slot, project->config, cancel, error))
    return NULL;
  /* An install may have rewritten a lockfile, and it is the commit that is tested. */
  g_autofree char *restored
      = tdad_git_run (self->slot->worktree, error, "reset", "--quiet", "--hard", NULL);
  return restored != NULL ? g_steal_pointer (&project) : NULL;
}

static gboolean
check (TdadGate *self, const TdadProject *project, GPtrArray *runs, const TdadRunOptions *options,
       GError **error)
{
  g_auto (GStrv) variables = tdad_slot_dup_variables (TDAD_GATE_SLOT, project->config);
  TdadRunOptions in_slot = *options;
  G_GNUC_UNUSED g_autoptr (TdadLock) turn
      = tdad_test_turn_take (self->isolation->home, options->cancel);

  in_slot.variables = (const char *const *)variables;
  return tdad_check_run (self->isolation->home, project, runs, &in_slot, error);
}

static GPtrArray *
run_at (TdadGate *self, const char *commit, const char *const *keys, const TdadRunOptions *options,
        TdadProject **project, GError **error)
{
  g_autoptr (GPtrArray) runs = tdad_check_new_list ();

  if ((*project = open_commit (self, commit, options->cancel, error)) == NULL)
    return NULL;
  for (guint i = 0; keys[i] != NULL; i++) {
    const TdadNode *feature = tdad_graph_get_feature ((*project)->graph, keys[i]);
    if (feature != NULL
        && tdad_check_add_sealed (runs, self->isolation->home, *project, feature, error) == NULL)
      return NULL;
  }
  return check (self, *project, runs, options, error) ? g_steal_pointer (&runs) : NULL;
}

/* A formatter in a commit hook would otherwise break every seal that it touches. */
static gboolean
undo_hook_on_tests (Trial *trial, const char *tree_before, GError **error)
{
  TdadSlot *slot = trial->gate->slot;
  g_autoptr (GPtrArray) touched
      = tdad_git_list_difference (slot->worktree, tree_before, "HEAD", error);
  gboolean has_undone = FALSE;

  for (guint i = 0; touched != NULL && i < touched->len; i++) {
    const char *path = touched->pdata[i];

    if (!tdad_path_is_test_side (path))
      continue;
    if (!tdad_worktree_take_file (slot->worktree, tree_before, path, error))
      return FALSE;
    has_undone = TRUE;
  }

  g_autofree char *amended = has_undone ? tdad_git_run (slot->worktree, error, "commit", "--quiet",
                                                        "--amend", "--no-edit", NULL)
                                        : NULL;
  return touched != NULL && (!has_undone || amended != NULL);
}

static gboolean
commit_staged (Trial *trial, TdadCandidate *candidate, GError **error)
{
  const char *worktree = trial->gate->slot->worktree;
  g_autofree char *tree = tdad_git_run (worktree, error, "write-tree", NULL);

  if (tree == NULL
      || !tdad_worktree_commit (worktree, candidate->message, trial->options->cancel, error)
      || !undo_hook_on_tests (trial, tree, error))
    return FALSE;

  g_autofree char *head = tdad_git_resolve (worktree, "HEAD");
  g_free (candidate->commit);
  candidate->commit = g_strcmp0 (head, trial->head) != 0 ? g_strdup (head) : NULL;
  g_free (trial->head);
  trial->head = g_steal_pointer (&head);
  return TRUE;
}

/* Hooks that pass an empty commit object to the change itself, which a fixer can mend. */
static gboolean
take_refusal (Trial *trial, TdadCandidate *candidate, const GError *refusal, GError **error)
{
  TdadSlot *slot = trial->gate->slot;

  if (!tdad_slot_tidy (slot, trial->head, NULL, error))
    return FALSE;
  if (g_error_matches (refusal, G_IO_ERROR, G_IO_ERROR_CANCELLED)
      || !tdad_worktree_try_hooks (slot->worktree, candidate->message, trial->options->cancel)) {
    decide_by_error (candidate, TDAD_GATE_REFUSED, refusal);
    return TRUE;
  }
  candidate->end = TDAD_GATE_FAILED;
  candidate->note = g_strdup_printf (_("a commit hook refuses the change: %s"), refusal->message);
  candidate->failure = tdad_result_new ();
  tdad_result_set_end (candidate->failure, TDAD_RUN_APP_BROKEN,
                       _("the tests pass, but a commit hook refuses the change"),
                       refusal->message);
  return TRUE;
}

/* One that conflicts only with another member keeps waiting, for a try of its own. */
static gboolean
add_member (Trial *trial, TdadCandidate *candidate, GError **error)
{
  TdadSlot *slot = trial->gate->slot;
  g_autoptr (GPtrArray) conflicts
      = tdad_worktree_merge (slot->worktree, candidate->head, TRUE, error);
  g_autoptr (GError) refusal = NULL;

  if (conflicts == NULL)
    return FALSE;
  if (conflicts->len > 0 && trial->members->len == 0)
    decide (candidate, TDAD_GATE_OUTDATED, _("it conflicts with what has landed meanwhile"));
  else if (conflicts->len == 0 && commit_staged (trial, candidate, &refusal))
    g_ptr_array_add (trial->members, candidate);
  return (refusal == NULL || take_refusal (trial, candidate, refusal, error))
         && tdad_slot_tidy (slot, trial->head, NULL, error);
}

static gboolean
assemble (Trial *trial, GPtrArray *candidates, GError **error)
{
  TdadGate *gate = trial->gate;
  GCancellable *cancel = trial->options->cancel;

  if (!tdad_isolation_commit_plan (gate->isolation, cancel, error)
      || (trial->tip = tdad_isolation_dup_tip (gate->isolation, error)) == NULL)
    return FALSE;

  g_autoptr (TdadProject) at_tip = open_commit (gate, trial->tip, cancel, error);
  if (at_tip == NULL)
    return FALSE;
  trial->head = g_strdup (trial->tip);
  for (guint i = 0; i < candidates->len; i++)
    if (!add_member (trial, candidates->pdata[i], error))
      return FALSE;
  if (trial->members->len == 0)
    return TRUE;

  if ((trial->project = open_commit (gate, trial->head, cancel, error)) == NULL)
    return FALSE;
  for (guint i = 0; i < trial->members->len; i++) {
    const TdadCandidate *member = trial->members->pdata[i];
    const TdadNode *feature = tdad_project_find_feature (trial->project, member->key, error);

    if (feature == NULL)
      return FALSE;
    tdad_check_add (trial->runs, feature, tdad_seal_copy (member->seal));
  }
  return tdad_regressions_add_proven (trial->runs, gate->isolation->home, trial->project, error);
}

/* A member's own seal must hold, and it must not be what breaks another's. */
static char *
find_broken_seal (const Trial *trial, GError **error)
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
find_regressions (const Trial *trial, GError **error)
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

  g_autoptr (GPtrArray) bare = run_at (trial->gate, trial->tip, (const char *const *)keys->pdata,
                                       trial->options, &at_tip, error);
  if (bare == NULL || g_cancellable_set_error_if_cancelled (trial->options->cancel, error))
    return NULL;
  tdad_check_count (trial->gate->isolation->home, bare);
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
describe_landing (const Trial *trial, guint index)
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
  return g_string_free (note, FALSE);
}

static gboolean
enter_seals (const Trial *trial, GError **error)
{
  TdadSlot *slot = trial->gate->slot;

  if (!tdad_slot_tidy (slot, trial->head, NULL, error))
    return FALSE;
  for (guint i = 0; i < trial->members->len; i++) {
    const TdadCandidate *member = trial->members->pdata[i];
    if (!tdad_seal_book_enter (slot->isolation->home, slot->root, member->key, member->seal, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean
move_branch (const Trial *trial, GError **error)
{
  TdadIsolation *isolation = trial->gate->isolation;
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&isolation->lock);

  return tdad_git_advance_branch (isolation->home, isolation->branch, trial->tip, trial->head,
                                  error);
}

/* Leaves the members waiting if the tip has moved, or if it cannot tell which is at fault. */
static gboolean
land (const Trial *trial, GError **error)
{
  TdadIsolation *isolation = trial->gate->isolation;
  g_autoptr (GError) refusal = NULL;

  if (!move_branch (trial, &refusal)) {
    g_autofree char *tip = tdad_git_resolve (isolation->home, isolation->branch);
    if (trial->members->len == 1 && g_strcmp0 (tip, trial->tip) == 0)
      decide_by_error (trial->members->pdata[0], TDAD_GATE_REFUSED, refusal);
    return TRUE;
  }
  g_free (trial->gate->last_landed);
  trial->gate->last_landed = g_strdup (trial->head);
  if (!enter_seals (trial, error) || !tdad_check_record (isolation->home, trial->runs, error))
    return FALSE;
  for (guint i = 0; i < trial->members->len; i++) {
    g_autofree char *note = describe_landing (trial, i);
    decide (trial->members->pdata[i], TDAD_GATE_LANDED, note);
  }
  return TRUE;
}

static void
fail_alone (TdadCandidate *candidate, const TdadFeatureRun *own, GPtrArray *regressions)
{
  candidate->failed_own = regressions == NULL;
  if (own->verdict->state == TDAD_STATE_ERROR) {
    decide (candidate, TDAD_GATE_COULD_NOT_RUN, own->verdict->reason);
    return;
  }
  candidate->end = TDAD_GATE_FAILED;
  if (regressions != NULL) {
    candidate->failure = tdad_regressions_merge (own->result, regressions, &candidate->note);
    return;
  }
  candidate->failure = tdad_result_copy (own->result);
  candidate->note = g_strdup_printf (
      _("it passes in the agent's copy, but not in a clean checkout of the branch's tip, where "
        "ignored files and changes to installed packages are absent: %s"),
      own->verdict->reason);
}

static gboolean
judge (const Trial *trial, GError **error)
{
  TdadCandidate *alone = trial->members->len == 1 ? trial->members->pdata[0] : NULL;

  if (!check (trial->gate, trial->project, trial->runs, trial->options, error)
      || g_cancellable_set_error_if_cancelled (trial->options->cancel, error))
    return FALSE;
  for (guint i = 0; i < trial->members->len; i++) {
    if (((TdadFeatureRun *)trial->runs->pdata[i])->verdict->state != TDAD_STATE_GREEN) {
      if (alone != NULL)
        fail_alone (alone, trial->runs->pdata[0], NULL);
      return TRUE;
    }
  }

  g_autoptr (GPtrArray) regressions = find_regressions (trial, error);
  if (regressions != NULL && regressions->len > 0 && alone != NULL)
    fail_alone (alone, trial->runs->pdata[0], regressions);
  return regressions != NULL && (regressions->len > 0 || land (trial, error));
}

static void
try_together (TdadGate *self, GPtrArray *candidates, const TdadRunOptions *options)
{
  g_auto (Trial) trial = {
    .gate = self, .options = options, .members = g_ptr_array_new (), .runs = tdad_check_new_list ()
  };
  g_autoptr (GError) error = NULL;
  gboolean is_assembled = assemble (&trial, candidates, &error) && trial.project != NULL;
  g_autofree char *broken_seal = is_assembled ? find_broken_seal (&trial, &error) : NULL;

  if (broken_seal != NULL && trial.members->len == 1) {
    TdadCandidate *alone = trial.members->pdata[0];
    decide (alone, g_str_equal (alone->base, trial.tip) ? TDAD_GATE_REFUSED : TDAD_GATE_OUTDATED,
            broken_seal);
  } else if (is_assembled && error == NULL && broken_seal == NULL) {
    judge (&trial, &error);
  }
  if (error != NULL && candidates->len == 1
      && ((TdadCandidate *)candidates->pdata[0])->end == TDAD_GATE_WAITING)
    decide_by_error (candidates->pdata[0], TDAD_GATE_COULD_NOT_RUN, error);
}

static void
try_alone (TdadGate *self, TdadCandidate *candidate, const TdadRunOptions *options)
{
  g_autoptr (GPtrArray) alone = g_ptr_array_new ();

  g_ptr_array_add (alone, candidate);
  for (guint tries = 0; candidate->end == TDAD_GATE_WAITING; tries++) {
    if (g_cancellable_is_cancelled (options->cancel))
      decide (candidate, TDAD_GATE_STOPPED, _("stopped"));
    else if (tries == MAX_TIP_MOVES)
      decide (candidate, TDAD_GATE_REFUSED, _("the branch kept moving while it was being tested"));
    else
      try_together (self, alone, options);
  }
}

void
tdad_gate_land (TdadGate *self, TdadCandidate *candidate, const TdadRunOptions *options)
{
  g_async_queue_push (self->waiting, candidate);

  /* Whoever gets in first decides for all who are waiting by then. */
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  g_autoptr (GPtrArray) batch = g_ptr_array_new ();
  for (gpointer next; candidate->end == TDAD_GATE_WAITING
                      && (next = g_async_queue_try_pop (self->waiting)) != NULL;)
    g_ptr_array_add (batch, next);
  if (batch->len > 1)
    try_together (self, batch, options);
  for (guint i = 0; i < batch->len; i++)
    try_alone (self, batch->pdata[i], options);
}

TdadProject *
tdad_gate_open_tip (TdadGate *self, GCancellable *cancel, GError **error)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  g_autofree char *tip = tdad_isolation_dup_tip (self->isolation, error);

  return tip != NULL ? open_commit (self, tip, cancel, error) : NULL;
}

gboolean
tdad_gate_run_on_tip (TdadGate *self, const char *const *keys, const TdadRunOptions *options,
                      GError **error)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  g_autofree char *tip = tdad_isolation_dup_tip (self->isolation, error);
  g_autoptr (TdadProject) project = NULL;
  g_autoptr (GPtrArray) runs
      = tip != NULL ? run_at (self, tip, keys, options, &project, error) : NULL;

  return runs != NULL && tdad_check_record (self->isolation->home, runs, error);
}

gboolean
tdad_gate_run_proven (TdadGate *self, const TdadRunOptions *options, GError **error)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  g_autofree char *tip = tdad_isolation_dup_tip (self->isolation, error);

  if (tip == NULL || g_strcmp0 (tip, self->last_landed) == 0)
    return tip != NULL;

  g_autoptr (TdadProject) project = open_commit (self, tip, options->cancel, error);
  g_autoptr (GPtrArray) runs = tdad_check_new_list ();
  return project != NULL
         && tdad_regressions_add_proven (runs, self->isolation->home, project, error)
         && check (self, project, runs, options, error)
         && tdad_check_record (self->isolation->home, runs, error);
}

TdadGate *
tdad_gate_new (TdadIsolation *isolation)
{
  TdadGate *self = g_new0 (TdadGate, 1);

  self->isolation = isolation;
  self->waiting = g_async_queue_new ();
  self->slot = tdad_slot_new (isolation, TDAD_GATE_SLOT);
  g_mutex_init (&self->lock);
  return self;
}

void
tdad_gate_free (TdadGate *self)
{
  tdad_slot_remove (self->slot);
  tdad_slot_free (self->slot);
  g_free (self->last_landed);
  g_async_queue_unref (self->waiting);
  g_mutex_clear (&self->lock);
  g_free (self);
}
