#include "workspace/mutation/tdad-mutate.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-reason.h"
#include "base/tdad-text.h"
#include "project/tdad-feature-files.h"
#include "proof/mutation/tdad-added-lines.h"
#include "proof/mutation/tdad-ast-grep.h"
#include "proof/mutation/tdad-stored-strength.h"
#include "proof/tdad-blob-store.h"
#include "sandbox/tdad-sandbox-policy.h"
#include "store/tdad-store.h"
#include "workspace/mutation/tdad-mutation.h"
#include "workspace/tdad-env-databases.h"
#include <glib/gi18n.h>

/* For a measurement on request, where Auto-Pilot's are switched off. */
#define FALLBACK_SECONDS 60

typedef struct {
  const char *home;
  const TdadProject *project;
  const TdadNode *feature;
  gboolean is_job;
  TdadRunOptions options;
  GPtrArray *sources;
  gboolean finds_run_lines; /* the sources are the whole app */
} Request;

gboolean
tdad_mutate_is_on (const TdadProject *project)
{
  return project->config->mutation_seconds > 0;
}

/* A reason, or NULL. */
static char *
find_obstacle (const TdadProject *project)
{
  g_autofree char *ast_grep = tdad_ast_grep_find ();

  if (ast_grep == NULL)
    return tdad_reason_new (N_("ast-grep is missing; `tdad doctor --install` gets it"));
  if (tdad_project_find_app_address (project) == TDAD_ADDRESS_USERS)
    return tdad_reason_new (
        N_("the tests address a server that you start, which would not serve the mutants"));

  /* A mutant may delete what the real code would have kept, and the sandbox does not protect
   * servers or databases. */
  for (guint i = 0; i < project->config->servers->len; i++) {
    const TdadServerConfig *server = project->config->servers->pdata[i];

    if (server->command == NULL)
      return tdad_reason_new (N_("a mutant could harm the server “%s”, which TDAD does not start"),
                              server->name);
  }

  g_autofree char *database = tdad_env_databases_find_users (project);
  if (database != NULL)
    return tdad_reason_new (N_("a mutant could empty the database that %s names; give the tests "
                               "one of their own in worktree.env"),
                            database);
  return NULL;
}

static void
drop_empty_sources (GPtrArray *sources)
{
  for (guint i = sources->len; i-- > 0;) {
    const TdadSource *source = sources->pdata[i];

    if (source->statements->len == 0 && source->mutants->len == 0)
      g_ptr_array_remove_index (sources, i);
  }
}

static gboolean
try_mutants (const Request *self, TdadStrength *strength, GError **error)
{
  if (!tdad_sources_parse (self->sources, !self->finds_run_lines, error))
    return FALSE;
  drop_empty_sources (self->sources);
  if (self->sources->len == 0)
    return TRUE;

  guint seconds = self->project->config->mutation_seconds;
  g_autoptr (TdadMutantRunner) runner = tdad_mutant_runner_new (
      self->home, self->project, self->feature, self->is_job, &self->options, error);
  TdadMutationPlan plan = { runner,
                            self->sources,
                            seconds > 0 ? seconds : FALLBACK_SECONDS,
                            self->finds_run_lines,
                            self->options.cancel,
                            self->options.on_output,
                            self->options.output_data };

  if (runner == NULL
      || (self->finds_run_lines
          && (!tdad_mutation_keep_run_sources (&plan, error)
              || !tdad_sources_parse (self->sources, TRUE, error))))
    return FALSE;
  return self->sources->len == 0 || tdad_mutation_measure (&plan, strength, error);
}

/* Takes @strength, which may have marks already. */
static TdadStrength *
measure (const Request *self, TdadStrength *strength, GError **error)
{
  g_autoptr (TdadStrength) measured = strength;
  g_autoptr (GError) cause = NULL;

  measured->mutation = TDAD_MUTATION_MEASURED;
  measured->tests = tdad_strength_hash_tests (self->project, self->feature);

  gboolean is_done = try_mutants (self, measured, &cause);
  if (g_cancellable_set_error_if_cancelled (self->options.cancel, error))
    return NULL;
  if (!is_done)
    return tdad_strength_new_unmeasured (tdad_reason_new ("%s", cause->message));
  if (g_hash_table_size (measured->marks) == 0)
    return tdad_strength_new_unmeasured (
        tdad_reason_new (N_("it has no JavaScript, TypeScript, Python, Go or Rust to mutate")));
  return g_steal_pointer (&measured);
}

static GBytes *
read_source (const TdadProject *project, const char *path)
{
  g_autofree char *above = tdad_path_climb (project->root, &path);

  return tdad_file_read (above, path, NULL);
}

static gboolean
has_survivor (const TdadStrength *strength, const char *path, guint line)
{
  for (guint i = 0; i < strength->survivors->len; i++) {
    const TdadSurvivor *survivor = strength->survivors->pdata[i];

    if (survivor->line == line && g_str_equal (survivor->file, path))
      return TRUE;
  }
  return FALSE;
}

/* Returns the lines whose results it has taken over. */
static GArray *
keep_results (const TdadStrength *earlier, const char *path, GBytes *content,
              TdadStrength *strength)
{
  const GArray *marks = earlier != NULL ? g_hash_table_lookup (earlier->marks, path) : NULL;
  g_autoptr (TdadLineIndex) index = tdad_line_index_new (content);
  GArray *kept = tdad_lines_new ();

  for (guint i = 0, shift = 0; marks != NULL && i < marks->len; i++) {
    const TdadLineMark *old = &g_array_index (marks, TdadLineMark, i);
    guint line = tdad_line_index_find (index, old, (int)shift);

    if (line == 0 || old->n_caught == 0 || has_survivor (earlier, path, old->line)
        || tdad_lines_touch (kept, line, line))
      continue;

    TdadLineMark mark = tdad_line_index_mark (index, line);
    mark.n_caught = old->n_caught;
    mark.n_untried = old->n_untried;
    g_array_append_val (tdad_strength_ensure_marks (strength, path), mark);
    tdad_lines_add (kept, line, line);
    shift = line - old->line;
  }
  return kept;
}

static TdadStrength *
measure_job (TdadWorkspace *workspace, const TdadStrength *earlier, const TdadRunOptions *options,
             GError **error)
{
  g_autoptr (GPtrArray) paths
      = tdad_change_set_list (workspace->record->files, tdad_path_is_mutable);
  g_autoptr (GPtrArray) sources = tdad_sources_new ();
  g_auto (GStrv) variables = tdad_workspace_dup_variables (workspace);
  TdadStrength *strength = tdad_strength_new ();

  for (guint i = 0; i < paths->len; i++) {
    const char *path = paths->pdata[i];
    g_autoptr (GBytes) before = tdad_blob_store_read (
        workspace->home, tdad_change_set_get (workspace->record->files, path)->before);
    g_autoptr (GBytes) after = read_source (workspace->project, path);
    g_autoptr (GArray) added
        = after != NULL ? tdad_added_lines_compare (before, after, NULL) : NULL;
    g_autoptr (GArray) kept = added != NULL ? keep_results (earlier, path, after, strength) : NULL;

    if (added != NULL)
      tdad_sources_add (sources, path, after, tdad_lines_subtract (added, kept));
  }
  return measure (
      &(Request){ workspace->home,
                  workspace->project,
                  workspace->feature,
                  TRUE,
                  { .cancel = options->cancel, .variables = (const char *const *)variables },
                  .sources = sources },
      strength, error);
}

TdadStrength *
tdad_mutate_job (TdadWorkspace *workspace, const TdadStrength *earlier,
                 const TdadRunOptions *options, GError **error)
{
  char *obstacle = find_obstacle (workspace->project);
  TdadStrength *strength = obstacle != NULL ? tdad_strength_new_unmeasured (obstacle)
                                            : measure_job (workspace, earlier, options, error);

  if (strength != NULL && earlier != NULL)
    strength->challenge = earlier->challenge;
  return strength;
}

static gboolean
add_whole_app (const TdadProject *project, GPtrArray *sources, GError **error)
{
  g_autoptr (TdadSnapshot) snapshot = tdad_snapshot_take (project->root, NULL, error);
  g_autoptr (GPtrArray) paths = snapshot != NULL ? tdad_text_set_list (snapshot->versions) : NULL;

  for (guint i = 0; paths != NULL && i < paths->len; i++) {
    const char *path = paths->pdata[i];
    g_autoptr (GBytes) content
        = tdad_path_is_mutable (path)
                  && tdad_version_is_plain_file (tdad_snapshot_get (snapshot, path))
              ? read_source (project, path)
              : NULL;

    if (content != NULL)
      tdad_sources_add (sources, path, content, NULL);
  }
  return paths != NULL;
}

static TdadStrength *
measure_feature (TdadProject *project, const TdadNode *feature, const TdadRunOptions *options,
                 GError **error)
{
  g_autoptr (GPtrArray) sources = tdad_sources_new ();
  g_auto (GStrv) variables
      = tdad_env_databases_redirect (project->root, tdad_slot_dup_own_variables (project->config));
  Request request = { project->root, project, feature, FALSE, *options, .sources = sources };

  request.options.variables = (const char *const *)variables;
  tdad_added_lines_find_committed (project, feature, sources);
  request.finds_run_lines = sources->len == 0;
  if (!tdad_env_databases_check (project, error)
      || (request.finds_run_lines && !add_whole_app (project, sources, error)))
    return NULL;

  g_autoptr (GError) cause = NULL;
  g_autoptr (TdadSandboxPolicy) policy = tdad_sandbox_find_off_switch (project) == NULL
                                             ? tdad_sandbox_policy_new (project, &cause)
                                             : NULL;
  if (cause != NULL)
    return tdad_strength_new_unmeasured (tdad_reason_new ("%s", cause->message));

  G_GNUC_UNUSED g_autoptr (TdadConfinementScope) confined
      = tdad_confinement_enter (tdad_sandbox_policy_get_confinement (policy));
  return measure (&request, tdad_strength_new (), error);
}

TdadStrength *
tdad_mutate_feature (TdadProject *project, const TdadNode *feature, const TdadRunOptions *options,
                     GError **error)
{
  g_autoptr (TdadRecord) record = tdad_store_read_record (project->root, feature->key, error);

  if (record == NULL || !tdad_problems_check (project->problems, TDAD_CONFIG_FILE, error))
    return NULL;
  if (record->has_job) {
    tdad_fail_invalid (
        error, _("Auto-Pilot's work on “%s” has not landed; `tdad why` shows its strength"),
        feature->key);
    return NULL;
  }
  if (!tdad_feature_has_real (project, feature, TDAD_FILE_TEST)) {
    tdad_fail_invalid (error, _("“%s” has no tests yet"), feature->key);
    return NULL;
  }

  g_autoptr (TdadStrength) before = tdad_strength_load (project, feature);
  char *obstacle = find_obstacle (project);
  g_autoptr (TdadStrength) strength = obstacle != NULL
                                          ? tdad_strength_new_unmeasured (obstacle)
                                          : measure_feature (project, feature, options, error);
  if (strength == NULL)
    return NULL;
  strength->challenge = before->challenge;
  /* An earlier measurement that is still current is not replaced by a failed one. */
  if ((strength->mutation == TDAD_MUTATION_MEASURED || before->mutation != TDAD_MUTATION_MEASURED)
      && !tdad_strength_save (strength, project, feature, error))
    return NULL;
  return g_steal_pointer (&strength);
}
