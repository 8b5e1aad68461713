#include "landing/tdad-staging.h"

#include "base/tdad-log.h"
#include "base/tdad-reason.h"
#include "base/tdad-text.h"
#include "git/tdad-git.h"
#include "landing/tdad-candidate-commit.h"
#include "landing/tdad-merge-batch.h"
#include "landing/tdad-pace.h"
#include "landing/tdad-suspects.h"
#include <glib/gi18n.h>

#define MAX_ERRORS_IN_A_ROW 2

/* Locks are taken in this order: the turn, a clean checkout's, then the staging's own. */
struct TdadStaging {
  TdadRepository *repository;
  TdadCleanCheckout *clean;
  TdadCleanCheckout *spare; /* has a worktree only once something is staged during a full run */

  GMutex turn; /* to add, move or take out commits; a landing leaves the tip as it is */

  GMutex lock; /* of all below; never held while tests run */
  char *base;  /* where the user's branch was last seen */
  GPtrArray *staged;
  GPtrArray *decided;
  GHashTable *missing;     /* the keys of those that were taken out */
  GHashTable *involved;    /* key → the features whose tests last showed a fault of it */
  TdadMergeBatch *checked; /* the check of the last that was staged, or NULL */

  gboolean is_claimed;    /* a full run continues, or is about to */
  GCancellable *full_run; /* ends the one that continues; NULL between them */
  char *progress;
  TdadPace pace;
  gint64 ended_at;
  guint moves;  /* of the branch, in a row, during a full run that nothing else was waiting for */
  guint errors; /* of full runs, in a row */
};

#define HOLD(mutex)                                                                                \
  G_GNUC_UNUSED g_autoptr (GMutexLocker) G_PASTE (locker, __LINE__) = g_mutex_locker_new (mutex)

/* Returns a locked clean checkout, which the caller unlocks. The spare one is used while a full run
 * needs the first. */
static TdadCleanCheckout *
take_checkout (TdadStaging *self)
{
  g_mutex_lock (&self->lock);
  gboolean is_claimed = self->is_claimed;
  g_mutex_unlock (&self->lock);

  if (!is_claimed && g_mutex_trylock (&self->clean->lock))
    return self->clean;
  g_mutex_lock (&self->spare->lock);
  return self->spare;
}

/* Needs the lock. */
static const char *
get_tip (const TdadStaging *self)
{
  return self->staged->len > 0 ? ((TdadCandidate *)self->staged->pdata[self->staged->len - 1])->top
                               : self->base;
}

static gboolean
is_for_key (gconstpointer candidate, gconstpointer key)
{
  return g_str_equal (((const TdadCandidate *)candidate)->key, key);
}

static gboolean
contains_any (GHashTable *set, const char *const *keys)
{
  for (guint i = 0; keys[i] != NULL; i++)
    if (g_hash_table_contains (set, keys[i]))
      return TRUE;
  return FALSE;
}

gboolean
tdad_staging_misses_any (TdadStaging *self, const char *const *keys)
{
  HOLD (&self->lock);
  return contains_any (self->missing, keys);
}

void
tdad_staging_stop_missing (TdadStaging *self, const char *key)
{
  HOLD (&self->lock);
  g_hash_table_remove (self->missing, key);
}

gboolean
tdad_staging_has (TdadStaging *self, const char *key)
{
  HOLD (&self->lock);
  return g_ptr_array_find_with_equal_func (self->staged, key, is_for_key, NULL);
}

guint
tdad_staging_count (TdadStaging *self)
{
  HOLD (&self->lock);
  return self->staged->len;
}

GStrv
tdad_staging_list_beneath (const TdadRepository *repository, const char *commit)
{
  g_autofree char *log = tdad_git_run (repository->home, NULL, "log", "--no-show-signature",
                                       "--format=%(trailers:key=Tdad-Feature,valueonly)", commit,
                                       "--not", repository->branch, "--", NULL);

  return tdad_text_is_blank (log) ? g_new0 (char *, 1) : g_regex_split_simple ("\\n+", log, 0, 0);
}

/* Needs the lock. */
static GHashTable *
copy_missing (const TdadStaging *self)
{
  GHashTable *copy = tdad_text_set_new ();
  GHashTableIter iter;
  gpointer key = NULL;

  for (g_hash_table_iter_init (&iter, self->missing); g_hash_table_iter_next (&iter, &key, NULL);)
    g_hash_table_add (copy, g_strdup (key));
  return copy;
}

/* Changing the row */

static void
hold_back (TdadCandidate *candidate)
{
  tdad_candidate_decide (
      candidate, TDAD_GATE_HELD,
      tdad_reason_new (
          N_("the staged work that it was built on has changed, so it will be tested again")));
}

/* If the candidate was built on a feature that was @missing during its test, that may be the only
 * cause of its failure. Its own agent could not fix that, so it is held back instead. */
static void
excuse_if_undermined (TdadStaging *self, TdadCandidate *candidate, GHashTable *missing)
{
  if (candidate->end != TDAD_GATE_OUTDATED && candidate->end != TDAD_GATE_FAILED)
    return;

  g_auto (GStrv) beneath = tdad_staging_list_beneath (self->repository, candidate->base);
  if (contains_any (missing, (const char *const *)beneath))
    hold_back (candidate);
}

/* Takes @row, and makes it the staged commits on top of @base. Candidates that are decided leave
 * the row. So do the features that depend on them, and commits that now conflict. The caller has
 * the turn. */
static void
rebuild (TdadStaging *self, const char *base, GPtrArray *row)
{
  TdadCleanCheckout *checkout = take_checkout (self);
  g_autoptr (GHashTable) leaving = g_hash_table_new (g_str_hash, g_str_equal);
  gboolean has_moved = !g_str_equal (base, self->base);
  const char *parent = base;

  for (guint i = 0; i < row->len; i++) {
    TdadCandidate *candidate = row->pdata[i];

    for (char **key = candidate->needed; *key != NULL; key++)
      if (g_hash_table_contains (leaving, *key))
        hold_back (candidate);
    if (candidate->end == TDAD_GATE_WAITING && has_moved
        && !tdad_candidate_move_commit (candidate, checkout, parent))
      hold_back (candidate);
    if (candidate->end == TDAD_GATE_WAITING) {
      parent = candidate->top;
    } else {
      g_debug ("%s leaves the staged commits, with end %d", candidate->key, candidate->end);
      g_hash_table_add (leaving, candidate->key);
      has_moved = TRUE;
    }
  }
  g_mutex_unlock (&checkout->lock);

  HOLD (&self->lock);
  g_autofree char *old_base = self->base;
  self->base = g_strdup (base);
  g_ptr_array_set_size (self->staged, 0);
  while (row->len > 0) {
    TdadCandidate *candidate = g_ptr_array_steal_index (row, 0);
    gboolean stays = candidate->end == TDAD_GATE_WAITING;

    g_ptr_array_add (stays ? self->staged : self->decided, candidate);
    if (!stays)
      g_hash_table_add (self->missing, g_strdup (candidate->key));
  }
  g_ptr_array_unref (row);
}

/* Needs the lock. */
static GPtrArray *
copy_row (const TdadStaging *self)
{
  GPtrArray *row = tdad_candidates_new ();

  for (guint i = 0; i < self->staged->len; i++)
    g_ptr_array_add (row, tdad_candidate_copy (self->staged->pdata[i]));
  return row;
}

/* NULL without an error if the user's branch has moved away beneath the staged commits. */
static char *
dup_tip_if_current (TdadStaging *self, char **branch_tip, GError **error)
{
  HOLD (&self->lock);

  if ((*branch_tip = tdad_repository_dup_tip (self->repository, error)) == NULL)
    return NULL;
  if (self->staged->len == 0) {
    g_free (self->base);
    self->base = g_strdup (*branch_tip);
  }
  if (g_str_equal (*branch_tip, self->base))
    return g_strdup (get_tip (self));
  /* The full run is cancelled, because what it tests can no longer land. */
  g_cancellable_cancel (self->full_run);
  return NULL;
}

/* Moves the staged commits onto the branch's tip, and returns the topmost commit. The caller has
 * the turn. */
static char *
follow_branch (TdadStaging *self, GError **error)
{
  g_autofree char *branch_tip = NULL;
  char *tip = dup_tip_if_current (self, &branch_tip, error);

  if (tip != NULL || branch_tip == NULL)
    return tip;
  g_mutex_lock (&self->lock);
  GPtrArray *row = copy_row (self);
  g_mutex_unlock (&self->lock);
  rebuild (self, branch_tip, row);

  HOLD (&self->lock);
  return g_strdup (get_tip (self));
}

/* Waits for the turn only if it must, since another feature's check may have it for minutes. */
static char *
dup_tip (gpointer data, const char *key, GError **error)
{
  TdadStaging *self = data;
  g_autofree char *branch_tip = NULL;
  char *tip = dup_tip_if_current (self, &branch_tip, error);

  if (tip != NULL || branch_tip == NULL)
    return tip;

  HOLD (&self->turn);
  return follow_branch (self, error);
}

/* Staging a feature */

/* Needs the lock. */
static void
remember_fault (TdadStaging *self, const TdadJudgement *judgement)
{
  if (judgement->culprit != NULL && judgement->involved != NULL)
    g_hash_table_insert (self->involved, g_strdup (judgement->culprit->key),
                         g_strdupv (judgement->involved));
}

static GStrv
list_suspects (TdadStaging *self, const TdadCandidate *candidate, const char *parent)
{
  g_auto (GStrv) likely
      = tdad_suspects_find (self->repository, parent, candidate->top, candidate->key);
  g_autoptr (GStrvBuilder) all = g_strv_builder_new ();
  HOLD (&self->lock);

  g_strv_builder_addv (all, (const char **)likely);
  if (g_hash_table_contains (self->involved, candidate->key))
    g_strv_builder_addv (all, g_hash_table_lookup (self->involved, candidate->key));
  return g_strv_builder_end (all);
}

/* Leaves the candidate waiting if it passes. */
static TdadMergeBatch *
check (TdadStaging *self, TdadCandidate *candidate, const char *tip, const TdadRunOptions *options,
       GError **error)
{
  TdadCleanCheckout *checkout = take_checkout (self);
  g_autoptr (TdadMergeBatch) batch = tdad_merge_batch_new (checkout, tip, options);

  /* The full run uses the gate's database, so this test uses the job's database, which is free
   * now. */
  if (checkout == self->spare)
    tdad_slot_set_number (checkout->slot, candidate->slot);

  gboolean has_checked = tdad_merge_batch_commit (batch, candidate, error);
  if (has_checked && candidate->end == TDAD_GATE_WAITING) {
    g_auto (GStrv) suspects = list_suspects (self, candidate, tip);

    has_checked = tdad_merge_batch_test_some (batch, (const char *const *)suspects, error);
  }
  g_mutex_unlock (&checkout->lock);
  return has_checked ? g_steal_pointer (&batch) : NULL;
}

void
tdad_staging_offer (TdadStaging *self, TdadCandidate *candidate, const TdadRunOptions *options)
{
  HOLD (&self->turn);
  g_autoptr (GError) error = NULL;
  g_autofree char *tip
      = !g_cancellable_set_error_if_cancelled (options->cancel, &error)
                && tdad_repository_commit_plan (self->repository, options->cancel, &error)
            ? follow_branch (self, &error)
            : NULL;

  g_mutex_lock (&self->lock);
  g_autoptr (GHashTable) missing = copy_missing (self);
  g_mutex_unlock (&self->lock);

  if (tip != NULL && contains_any (missing, (const char *const *)candidate->needed)) {
    hold_back (candidate);
    return;
  }

  g_autoptr (TdadMergeBatch) batch
      = tip != NULL ? check (self, candidate, tip, options, &error) : NULL;
  if (batch == NULL) {
    tdad_candidate_decide_by_error (candidate, TDAD_GATE_COULD_NOT_RUN, error);
    return;
  }
  excuse_if_undermined (self, candidate, missing);

  HOLD (&self->lock);
  remember_fault (self, tdad_merge_batch_get_judgement (batch));
  if (candidate->end != TDAD_GATE_WAITING)
    return;
  tdad_candidate_decide (candidate, candidate->is_only_tried ? TDAD_GATE_PASSED : TDAD_GATE_STAGED,
                         NULL);
  if (candidate->is_only_tried)
    return;

  /* With nothing staged, the base has followed the branch meanwhile. */
  if (self->staged->len == 0) {
    g_free (self->base);
    self->base = g_steal_pointer (&tip);
  }

  TdadCandidate *staged = tdad_candidate_copy (candidate);
  staged->must_repeat = FALSE;
  g_ptr_array_add (self->staged, staged);
  g_hash_table_remove (self->missing, candidate->key);
  g_clear_pointer (&self->checked, tdad_merge_batch_free);
  self->checked = g_steal_pointer (&batch);
}

/* The full run */

gboolean
tdad_staging_claim_full_run (TdadStaging *self, gboolean is_idle)
{
  HOLD (&self->lock);

  if (self->is_claimed)
    return FALSE;
  self->pace.n_staged = self->staged->len;
  self->pace.is_idle = is_idle;
  self->pace.rest = g_get_monotonic_time () - self->ended_at;
  return self->is_claimed = tdad_pace_is_due (&self->pace);
}

static void
on_progress (char *doing, gpointer data)
{
  TdadStaging *self = data;
  HOLD (&self->lock);

  g_free (self->progress);
  self->progress = doing;
}

char *
tdad_staging_dup_progress (TdadStaging *self)
{
  HOLD (&self->lock);

  if (self->is_claimed && self->progress == NULL)
    return tdad_reason_new (N_("getting ready"));
  return g_strdup (self->progress);
}

typedef struct {
  GPtrArray *row;      /* copies of those that were staged when it began */
  GHashTable *missing; /* those that were out then */
  char *base;
  TdadMergeBatch *checked;
  TdadRunOptions options;
  gboolean has_landed;
} FullRun;

/* The branch and the base move under one lock. Otherwise a job would take the landing for a commit
 * of the user's. */
static gboolean
move_branch (TdadStaging *self, const FullRun *run, TdadMergeBatch *batch)
{
  HOLD (&self->lock);

  if (g_cancellable_is_cancelled (run->options.cancel) || !tdad_merge_batch_move_branch (batch))
    return FALSE;
  g_free (self->base);
  self->base = g_strdup (((TdadCandidate *)run->row->pdata[run->row->len - 1])->top);
  g_ptr_array_remove_range (self->staged, 0, run->row->len);
  return TRUE;
}

static gboolean
test_and_land (TdadStaging *self, FullRun *run, GError **error)
{
  HOLD (&self->clean->lock);
  g_autoptr (TdadMergeBatch) batch = tdad_merge_batch_new (self->clean, run->base, &run->options);

  tdad_merge_batch_report_to (batch, on_progress, self);
  for (guint i = 0; i < run->row->len; i++)
    tdad_merge_batch_add (batch, run->row->pdata[i]);
  if (!tdad_merge_batch_test_all (batch, run->checked, error))
    return FALSE;

  const TdadJudgement *judgement = tdad_merge_batch_get_judgement (batch);
  run->has_landed = judgement->culprit == NULL && move_branch (self, run, batch);

  g_mutex_lock (&self->lock);
  remember_fault (self, judgement);
  self->pace.n_landed
      = tdad_merge_batch_count_features (batch) - (run->has_landed ? 0 : run->row->len);
  g_mutex_unlock (&self->lock);
  return !run->has_landed || tdad_merge_batch_record (batch, error);
}

/* Takes @note. */
static void
decide_all (GPtrArray *row, TdadGateEnd end, char *note)
{
  for (guint i = 0; i < row->len; i++)
    tdad_candidate_decide (row->pdata[i], end, g_strdup (note));
  g_free (note);
}

static gboolean
has_decided_any (GPtrArray *row)
{
  for (guint i = 0; i < row->len; i++)
    if (((TdadCandidate *)row->pdata[i])->end != TDAD_GATE_WAITING)
      return TRUE;
  return FALSE;
}

/* Gives up after repeated errors, or if someone keeps committing, so that the run cannot continue
 * for ever. */
static void
count_setback (TdadStaging *self, GPtrArray *row, const GError *error)
{
  gboolean is_fault = error != NULL && !g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);

  if (is_fault && ++self->errors >= MAX_ERRORS_IN_A_ROW)
    decide_all (row, TDAD_GATE_COULD_NOT_RUN, g_strdup (error->message));
  else if (!is_fault && self->pace.is_idle && ++self->moves >= TDAD_MAX_TIP_MOVES)
    decide_all (row, TDAD_GATE_REFUSED,
                tdad_reason_new (N_("the branch kept moving while it was being tested")));
}

/* Others may have been staged since the full run began, and all may have been moved. */
static void
take_out_decided (TdadStaging *self, FullRun *run)
{
  HOLD (&self->turn);
  GPtrArray *judged = run->row;

  g_mutex_lock (&self->lock);
  GPtrArray *row = copy_row (self);
  g_mutex_unlock (&self->lock);

  for (guint i = judged->len, place = 0; i-- > 0;) {
    TdadCandidate *candidate = judged->pdata[i];

    if (candidate->end != TDAD_GATE_WAITING
        && g_ptr_array_find_with_equal_func (row, candidate->key, is_for_key, &place)
        && g_str_equal (((TdadCandidate *)row->pdata[place])->head, candidate->head)) {
      excuse_if_undermined (self, candidate, run->missing);
      tdad_candidate_free (row->pdata[place]);
      row->pdata[place] = g_ptr_array_steal_index (judged, i);
    }
  }
  if (row->len > 0)
    rebuild (self, self->base, row);
  else
    g_ptr_array_unref (row);
}

static void
pass_stop_on (GCancellable *stop, gpointer full_run)
{
  g_cancellable_cancel (full_run);
}

/* Takes the turn, so that a full run never starts on commits that are being moved. */
static gboolean
begin_full_run (TdadStaging *self, FullRun *run, GError **error)
{
  HOLD (&self->turn);
  g_autofree char *tip = follow_branch (self, error);
  HOLD (&self->lock);

  run->row = copy_row (self);
  run->missing = copy_missing (self);
  run->base = g_strdup (self->base);
  run->checked = g_steal_pointer (&self->checked);
  self->full_run = run->options.cancel;
  return tip != NULL;
}

void
tdad_staging_do_full_run (TdadStaging *self, const TdadRunOptions *options)
{
  g_autoptr (GCancellable) cancel = g_cancellable_new ();
  gulong stop_id = g_cancellable_connect (options->cancel, G_CALLBACK (pass_stop_on), cancel, NULL);
  FullRun run = { .options = *options };
  g_autoptr (GError) error = NULL;

  run.options.cancel = cancel;
  gboolean has_begun = begin_full_run (self, &run, &error);
  gint64 began_at = g_get_monotonic_time ();

  if (has_begun && run.row->len > 0 && !test_and_land (self, &run, &error) && run.has_landed)
    decide_all (run.row, TDAD_GATE_COULD_NOT_RUN, g_strdup (error->message));
  if (!has_decided_any (run.row) && !g_cancellable_is_cancelled (options->cancel))
    count_setback (self, run.row, error);
  if (has_decided_any (run.row))
    self->errors = self->moves = 0;
  if (has_decided_any (run.row) && !run.has_landed)
    take_out_decided (self, &run);
  g_cancellable_disconnect (options->cancel, stop_id);
  g_clear_pointer (&run.checked, tdad_merge_batch_free);
  g_hash_table_unref (run.missing);
  g_free (run.base);

  HOLD (&self->lock);
  if (run.has_landed)
    g_ptr_array_extend_and_steal (self->decided, run.row);
  else
    g_ptr_array_unref (run.row);
  self->ended_at = g_get_monotonic_time ();
  self->pace.duration = self->ended_at - began_at;
  self->full_run = NULL;
  self->is_claimed = FALSE;
  g_clear_pointer (&self->progress, g_free);
}

GPtrArray *
tdad_staging_take_decided (TdadStaging *self)
{
  HOLD (&self->lock);
  GPtrArray *decided = self->decided;

  self->decided = tdad_candidates_new ();
  return decided;
}

TdadStaging *
tdad_staging_new (TdadCleanCheckout *clean)
{
  TdadStaging *self = g_new0 (TdadStaging, 1);

  self->repository = clean->repository;
  self->clean = clean;
  self->spare = tdad_clean_checkout_new_spare (clean);
  g_mutex_init (&self->turn);
  g_mutex_init (&self->lock);
  self->staged = tdad_candidates_new ();
  self->decided = tdad_candidates_new ();
  self->missing = tdad_text_set_new ();
  self->involved
      = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_strfreev);
  self->repository->dup_start = dup_tip;
  self->repository->start_data = self;
  return self;
}

void
tdad_staging_free (TdadStaging *self)
{
  self->repository->dup_start = NULL;
  tdad_clean_checkout_free (self->spare);
  g_mutex_clear (&self->turn);
  g_mutex_clear (&self->lock);
  g_free (self->base);
  g_ptr_array_unref (self->staged);
  g_ptr_array_unref (self->decided);
  g_hash_table_unref (self->missing);
  g_hash_table_unref (self->involved);
  g_clear_pointer (&self->checked, tdad_merge_batch_free);
  g_free (self);
}
