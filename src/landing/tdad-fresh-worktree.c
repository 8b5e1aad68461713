#include "landing/tdad-fresh-worktree.h"

#include "base/tdad-error.h"
#include "base/tdad-path.h"
#include "base/tdad-text.h"
#include "git/tdad-git.h"
#include "landing/tdad-clean-checkout.h"
#include "runner/tdad-check-command.h"
#include "workspace/worktree/tdad-generators.h"
#include "workspace/worktree/tdad-imported-files.h"
#include "workspace/worktree/tdad-local-files.h"
#include "workspace/worktree/tdad-worktree-needs.h"
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <unistd.h>

#define MAX_FILES 2000
#define MAX_MEGABYTES 50

/* Tests could damage a database, or the services that a .env file names. So such files are copied
 * only if the user asks for that. */
#define DATABASE_OR_ENV                                                                            \
  "\\.(db|sqlite3?|duckdb|rdb)(-\\w+)?$|(^|/)(PG_VERSION|WiredTiger|ibdata1|\\.env[^/]*)$|\\.env$"

typedef struct {
  TdadCleanCheckout *clean;
  const TdadStatus *status;
  const TdadRunOptions *options;
  GPtrArray *notices;

  GPtrArray *optional; /* the checkout's ignored files that may be tried */
  GPtrArray *withheld; /* the others that no worktree has */
  char *build;         /* NULL if the project has none that works */

  /* What worktrees get at present */
  GPtrArray *files;
  gboolean builds;
  GPtrArray *skipped;
} Experiment;

/* What fails in one try. */
typedef struct {
  GHashTable *features; /* key → why it fails */
  GHashTable *failures; /* of the checks, each after its check's name */
  GPtrArray *results;   /* TdadCheckResult; NULL if the checks were not run */
} Outcome;

static void
clear_experiment (Experiment *self)
{
  g_ptr_array_unref (self->optional);
  g_ptr_array_unref (self->withheld);
  g_ptr_array_unref (self->files);
  g_ptr_array_unref (self->skipped);
  g_free (self->build);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Experiment, clear_experiment)

static void
free_outcome (Outcome *self)
{
  g_hash_table_unref (self->features);
  g_hash_table_unref (self->failures);
  g_clear_pointer (&self->results, g_ptr_array_unref);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Outcome, free_outcome)

static GPtrArray *
new_list (void)
{
  return g_ptr_array_new_null_terminated (1, g_free, TRUE);
}

static gboolean
save_needs (const Experiment *self, GError **error)
{
  const TdadWorktreeNeeds needs = { (GStrv)self->files->pdata, self->builds ? self->build : NULL,
                                    (GStrv)self->skipped->pdata };

  return tdad_worktree_needs_save (&needs, self->clean->repository->home, error);
}

static gboolean
project_has_own_generator (const Experiment *self)
{
  return self->status->project->config->worktree_generate != NULL;
}

/* Leaves out each generator that fails there, since no agent must be blamed for that. */
static gboolean
open_tip (Experiment *self, GError **error)
{
  const TdadSlot *slot = self->clean->slot;

  while (save_needs (self, error)) {
    g_autoptr (GError) cause = NULL;
    g_autoptr (TdadProject) project
        = tdad_clean_checkout_open_tip (self->clean, self->options->cancel, &cause);

    if (project != NULL)
      return tdad_runner_check (project, error);
    if (slot->failed_generator == NULL || project_has_own_generator (self)
        || g_cancellable_is_cancelled (self->options->cancel)) {
      g_propagate_error (error, g_steal_pointer (&cause));
      return FALSE;
    }
    g_ptr_array_add (self->notices,
                     g_strdup_printf (_("A command that generates code fails on your branch, so "
                                        "worktrees do without it: %s"),
                                      cause->message));
    if (self->builds && g_str_equal (slot->failed_generator, self->build)) {
      self->builds = FALSE;
      g_clear_pointer (&self->build, g_free);
    } else {
      g_ptr_array_add (self->skipped, g_strdup (slot->failed_generator));
    }
  }
  return FALSE;
}

static gboolean
is_small_and_harmless (const char *top, const char *path)
{
  g_autoptr (GPtrArray) files = tdad_local_files_expand (top, path, MAX_FILES);
  g_autoptr (GRegex) delicate = g_regex_new (DATABASE_OR_ENV, G_REGEX_RAW, 0, NULL);
  gint64 bytes = 0;

  for (guint i = 0; i < files->len; i++) {
    g_autofree char *file = g_build_filename (top, files->pdata[i], NULL);
    GStatBuf info;

    /* A link may lead to anything, and a socket cannot be copied. */
    if (g_regex_match (delicate, files->pdata[i], 0, NULL) || g_lstat (file, &info) != 0
        || !S_ISREG (info.st_mode) || g_access (file, R_OK) != 0)
      return FALSE;
    bytes += info.st_size;
  }
  return files->len < MAX_FILES && bytes < (gint64)MAX_MEGABYTES * 1024 * 1024
         && g_utf8_validate (path, -1, NULL);
}

/* The user's build output is never tried, since it would not follow an agent's change. */
static gboolean
sort_ignored_files (Experiment *self, GError **error)
{
  const TdadRepository *repository = self->clean->repository;
  g_autoptr (GPtrArray) copied = tdad_local_files_list_copied (
      repository->top, repository->prefix, self->status->project->config, error);
  g_autoptr (GPtrArray) ignored
      = copied != NULL ? tdad_local_files_list_ignored (repository->top, error) : NULL;

  for (guint i = 0; ignored != NULL && i < ignored->len; i++) {
    const char *path = ignored->pdata[i];
    g_autoptr (GPtrArray) files = tdad_local_files_expand (repository->top, path, MAX_FILES);
    gboolean is_missing = FALSE;

    for (guint j = 0; j < files->len && !is_missing; j++)
      is_missing = !tdad_local_files_contain (copied, files->pdata[j]);
    if (is_missing)
      g_ptr_array_add (!tdad_local_files_is_build_output (path)
                               && is_small_and_harmless (repository->top, path)
                           ? self->optional
                           : self->withheld,
                       g_strdup (path));
  }
  return ignored != NULL;
}

static char *
find_build (const TdadRepository *repository, const TdadProject *project)
{
  char *line = tdad_generators_find_build (repository->top, repository->prefix);
  g_autoptr (GPtrArray) checks = tdad_checks_list (project);

  for (guint i = 0; line == NULL && i < checks->len; i++) {
    const TdadCheck *check = checks->pdata[i];
    g_autofree char *from_root = tdad_check_dup_line (check);

    if (check->kind == TDAD_CHECK_BUILD)
      line = tdad_generators_dup_line (repository->prefix, from_root);
  }
  return line;
}

/* Whether the code imports build output. This reads the imports, because a project may have no test
 * that could fail before its first feature. */
static gboolean
uses_build_output (const Experiment *self)
{
  const char *top = self->clean->repository->top;
  g_autoptr (GPtrArray) built = g_ptr_array_new ();

  for (guint i = 0; i < self->withheld->len; i++)
    if (tdad_local_files_is_build_output (self->withheld->pdata[i]))
      g_ptr_array_add (built, self->withheld->pdata[i]);

  g_autoptr (GPtrArray) imported = tdad_imported_files_select (top, built, NULL);
  return (imported != NULL && imported->len > 0) || tdad_generators_has_built_sibling (top);
}

static gboolean
run_features (const Experiment *self, GHashTable *keys, Outcome *outcome, GError **error)
{
  if (g_hash_table_size (keys) == 0)
    return TRUE;

  g_autoptr (GPtrArray) list = tdad_text_set_list (keys);
  g_autoptr (TdadProject) project = NULL;
  g_autoptr (GPtrArray) runs = tdad_clean_checkout_try_tip (
      self->clean, (const char *const *)list->pdata, self->options, &project, error);

  for (guint i = 0; runs != NULL && i < runs->len; i++) {
    const TdadFeatureRun *run = runs->pdata[i];

    if (run->verdict->state == TDAD_STATE_RED || run->verdict->state == TDAD_STATE_ERROR)
      g_hash_table_insert (outcome->features, g_strdup (run->feature->key),
                           g_strdup (run->verdict->reason));
  }
  return runs != NULL;
}

static gboolean
run_checks (const Experiment *self, Outcome *outcome, GError **error)
{
  outcome->results = tdad_clean_checkout_check_tip (self->clean, self->options, error);
  for (guint i = 0; outcome->results != NULL && i < outcome->results->len; i++) {
    const TdadCheckResult *result = outcome->results->pdata[i];

    for (guint j = 0; j < result->failures->len; j++)
      g_hash_table_add (outcome->failures,
                        g_strconcat (result->name, "\n", result->failures->pdata[j], NULL));
  }
  return outcome->results != NULL;
}

/* Each try starts from a fresh check-out, which has what @self says at present. */
static Outcome *
try_out (const Experiment *self, GHashTable *keys, gboolean with_checks, GError **error)
{
  g_autoptr (Outcome) outcome = g_new0 (Outcome, 1);

  outcome->features = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  outcome->failures = tdad_text_set_new ();
  return save_needs (self, error) && run_features (self, keys, outcome, error)
                 && (!with_checks || run_checks (self, outcome, error))
                 && !g_cancellable_set_error_if_cancelled (self->options->cancel, error)
             ? g_steal_pointer (&outcome)
             : NULL;
}

static gboolean
try_again (const Experiment *self, const Outcome *earlier, Outcome **outcome, GError **error)
{
  *outcome = try_out (self, earlier->features, g_hash_table_size (earlier->failures) > 0, error);
  return *outcome != NULL;
}

static gboolean
is_in (gpointer key, gpointer value, gpointer set)
{
  return g_hash_table_contains (set, key);
}

static gboolean
is_empty (const Outcome *outcome)
{
  return g_hash_table_size (outcome->features) + g_hash_table_size (outcome->failures) == 0;
}

/* Sets @passes to whether nothing of @cured fails. A build may fail for want of a file too. */
static gboolean
try_cure (const Experiment *self, const Outcome *cured, gboolean *passes, GError **error)
{
  g_autoptr (Outcome) outcome = NULL;
  g_autoptr (GError) cause = NULL;

  *passes = try_again (self, cured, &outcome, &cause) && g_hash_table_size (outcome->features) == 0
            && g_hash_table_find (outcome->failures, is_in, cured->failures) == NULL;
  if (outcome != NULL
      || (self->clean->slot->failed_generator != NULL
          && !g_cancellable_is_cancelled (self->options->cancel)))
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&cause));
  return FALSE;
}

/* Drops the files from @start to @end that are not needed, by halves. */
static gboolean
narrow_files (Experiment *self, const Outcome *cured, guint start, guint end, GError **error)
{
  gboolean passes = FALSE;

  for (guint i = start; i < end; i++) {
    guint index = 0;

    if (g_ptr_array_find_with_equal_func (self->files, self->optional->pdata[i], g_str_equal,
                                          &index))
      g_ptr_array_remove_index (self->files, index);
  }
  if (start == end || !try_cure (self, cured, &passes, error) || passes)
    return start == end || passes;
  for (guint i = start; i < end; i++)
    g_ptr_array_add (self->files, g_strdup (self->optional->pdata[i]));

  guint middle = (start + end) / 2;
  return end - start == 1
         || (narrow_files (self, cured, start, middle, error)
             && narrow_files (self, cured, middle, end, error));
}

/* The files are dropped first, so that running the build is preferred to copying what the build
 * makes. */
static gboolean
narrow (Experiment *self, const Outcome *cured, gboolean built_before, GError **error)
{
  gboolean passes = FALSE;

  if (!narrow_files (self, cured, 0, self->optional->len, error))
    return FALSE;
  if (self->builds == built_before)
    return TRUE;
  self->builds = FALSE;
  if (!try_cure (self, cured, &passes, error))
    return FALSE;
  self->builds = !passes;
  return TRUE;
}

static gboolean
keep_baseline (const Experiment *self, GPtrArray *results, GError **error)
{
  g_autofree char *tip = tdad_repository_dup_tip (self->clean->repository, error);

  if (tip != NULL)
    tdad_clean_checkout_keep_checks (self->clean, tip, results);
  return tip != NULL;
}

/* Looks for what cures the failures of @plain. Leaves in @remaining the features that still fail.
 */
static gboolean
find_cure (Experiment *self, Outcome *plain, GHashTable *remaining, GError **error)
{
  gboolean built_before = self->builds;
  g_autoptr (Outcome) full = NULL;

  for (guint i = 0; i < self->optional->len; i++)
    g_ptr_array_add (self->files, g_strdup (self->optional->pdata[i]));
  self->builds = self->build != NULL;
  if (!open_tip (self, error) || !try_again (self, plain, &full, error))
    return FALSE;

  Outcome *cured = plain;
  g_hash_table_foreach_remove (cured->features, is_in, full->features);
  g_hash_table_foreach_remove (cured->failures, is_in, full->failures);
  g_hash_table_foreach_remove (remaining, is_in, cured->features);
  if (is_empty (cured)) {
    g_ptr_array_set_size (self->files, 0);
    self->builds &= built_before;
    return save_needs (self, error) && keep_baseline (self, plain->results, error);
  }

  /* The baseline of the checks must come from a worktree like those that will be compared to it. */
  g_autoptr (GHashTable) none = tdad_text_set_new ();
  g_autoptr (Outcome) last
      = narrow (self, cured, built_before, error) ? try_out (self, none, TRUE, error) : NULL;
  return last != NULL;
}

/* The plan does not count, since worktrees get it whether or not it is committed. */
static gboolean
has_uncommitted_edits (const Experiment *self)
{
  g_autofree char *plan = g_build_filename (self->clean->repository->prefix, TDAD_FOLDER, NULL);
  g_autoptr (GPtrArray) changed = tdad_git_list_changed (self->clean->repository->top, NULL);

  for (guint i = 0; changed != NULL && i < changed->len; i++)
    if (!tdad_path_is_within (changed->pdata[i], plan)
        && !tdad_local_files_contain (self->clean->slot->copied, changed->pdata[i]))
      return TRUE;
  return FALSE;
}

/* A stale feature may fail in the checkout as well. */
static gboolean
is_stale (gpointer key, gpointer value, gpointer data)
{
  const TdadStatus *status = data;

  return tdad_status_get (status, tdad_graph_get_feature (status->project->graph, key))->state
         != TDAD_STATE_GREEN;
}

static gboolean
judge_remaining (const Experiment *self, GHashTable *failing, GError **error)
{
  g_hash_table_foreach_remove (failing, is_stale, (gpointer)self->status);

  /* One flaky failure must not stop a run. */
  g_autoptr (Outcome) again = try_out (self, failing, FALSE, error);
  if (again == NULL || is_empty (again))
    return again != NULL;

  g_autoptr (GPtrArray) keys = tdad_text_set_list (again->features);
  const char *reason = g_hash_table_lookup (again->features, keys->pdata[0]);
  g_autofree char *features = tdad_text_list (keys);
  g_autofree char *withheld = tdad_text_list (self->withheld);
  if (self->withheld->len > 0 && !has_uncommitted_edits (self))
    return tdad_fail_cannot_run (
        error,
        _("these features are green in your checkout, but fail in a fresh worktree: %s (%s). TDAD "
          "does not copy databases, build output or large folders unasked, so a worktree lacks "
          "%s. Name what the tests need in .worktreeinclude or worktree.copy, make it in "
          "test.before, or use --in-place."),
        features, reason, withheld);
  g_ptr_array_add (self->notices,
                   g_strdup_printf (_("These features are green in your checkout, but fail in a "
                                      "fresh copy of your branch: %s (%s)."),
                                    features, reason));
  return TRUE;
}

static gboolean
compare_with_checkout (Experiment *self, GError **error)
{
  g_autoptr (GHashTable) keys = tdad_text_set_new ();

  for (guint i = 0; i < self->status->project->graph->nodes->len; i++) {
    const TdadNodeStatus *node = &self->status->nodes[i];

    if (node->node->kind == TDAD_NODE_FEATURE && node->has_tests && !node->has_job
        && !tdad_repository_is_built_by_hand (self->clean->repository, node->node->key)
        && (node->state == TDAD_STATE_GREEN || node->state == TDAD_STATE_STALE))
      g_hash_table_add (keys, g_strdup (node->node->key));
  }

  g_autoptr (Outcome) plain = try_out (self, keys, TRUE, error);
  if (plain == NULL)
    return FALSE;

  g_autoptr (GPtrArray) failing = tdad_text_set_list (plain->features);
  gboolean has_more = self->optional->len > 0 || (self->build != NULL && !self->builds);
  g_hash_table_remove_all (keys);
  for (guint i = 0; i < failing->len; i++)
    g_hash_table_add (keys, g_strdup (failing->pdata[i]));
  return (is_empty (plain) || !has_more || find_cure (self, plain, keys, error))
         && judge_remaining (self, keys, error);
}

static void
explain_needs (const Experiment *self)
{
  g_autofree char *files = tdad_text_list (self->files);

  if (self->builds)
    g_ptr_array_add (self->notices,
                     g_strdup_printf (_("Tests need the project's build output, so each worktree "
                                        "runs `%s` before its tests."),
                                      self->build));
  if (self->files->len > 0)
    g_ptr_array_add (
        self->notices,
        g_strdup_printf (_("Tests fail without these ignored files, so this run copies them into "
                           "each worktree: %s. Name them in .worktreeinclude or worktree.copy to "
                           "skip this search next time."),
                         files));
}

gboolean
tdad_fresh_worktree_prove (TdadCleanCheckout *clean, const TdadStatus *status,
                           const TdadRunOptions *options, GPtrArray *notices, GError **error)
{
  g_auto (Experiment) self = { .clean = clean,
                               .status = status,
                               .options = options,
                               .notices = notices,
                               .optional = new_list (),
                               .withheld = new_list (),
                               .files = new_list (),
                               .skipped = new_list () };

  if (!sort_ignored_files (&self, error))
    return FALSE;
  if (!project_has_own_generator (&self))
    self.build = find_build (clean->repository, status->project);
  self.builds = self.build != NULL && uses_build_output (&self);
  if (!open_tip (&self, error))
    return FALSE;

  /* Where a worktree lacks none of the checkout's files, there is nothing to compare. */
  g_autoptr (GError) cause = NULL;
  if (self.optional->len + self.withheld->len > 0 && !compare_with_checkout (&self, &cause)) {
    /* A stopped run ends with its summary, not with an error. */
    if (g_cancellable_is_cancelled (options->cancel))
      return TRUE;
    g_propagate_error (error, g_steal_pointer (&cause));
    return FALSE;
  }
  explain_needs (&self);
  return TRUE;
}
