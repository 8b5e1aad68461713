#include "workspace/mutation/tdad-mutant-runner.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-log.h"
#include "git/tdad-git.h"
#include "process/tdad-host.h"
#include "project/tdad-config-runner.h"
#include "proof/tdad-test-turn.h"
#include "proof/tdad-verdict.h"
#include "runner/tdad-install.h"
#include "workspace/mutation/tdad-scratch.h"
#include "workspace/worktree/tdad-generators.h"
#include "workspace/worktree/tdad-worktree-needs.h"

#define PROBES_FOLDER TDAD_STATE_FOLDER "/probes"

/* A run may take this much longer than the control, before it counts as an endless loop. */
#define SLOWDOWN 2
#define SPARE_RUN_SECONDS 5
#define SPARE_TEST_MS 3000

struct TdadMutantRunner {
  char *turns_home; /* NULL if it takes no turns */
  TdadScratch *scratch;
  TdadProject *project; /* in the copy. Nobody shares it, so its timeout can be changed */
  GPtrArray *features;  /* just the one */
  GStrv variables;
  GCancellable *cancel;
  GPtrArray *sources;

  GPtrArray *build; /* shell lines, from the top */
  gboolean needs_build;
  gboolean is_building;

  guint own_timeout_seconds;
  TdadResult *control; /* these three once it has passed */
  guint timeout_seconds;
  guint test_timeout_ms;
};

static void
find_build (TdadMutantRunner *self, const char *home, const TdadProject *project)
{
  g_autoptr (TdadWorktreeNeeds) needs = tdad_worktree_needs_load (home);
  g_autofree char *git_top
      = tdad_git_is_repository (project->root) ? tdad_git_dup_top (project->root, NULL) : NULL;
  const char *top = git_top != NULL ? git_top : project->root;
  const char *prefix = project->root + strlen (top) + !g_str_equal (top, project->root);
  const char *own = project->config->worktree_generate;

  self->build = own == NULL && git_top != NULL ? tdad_generators_list (top, NULL) : NULL;
  if (self->build == NULL)
    self->build = g_ptr_array_new_with_free_func (g_free);
  for (guint i = self->build->len; i-- > 0;)
    if (g_strv_contains ((const char *const *)needs->skipped, self->build->pdata[i]))
      g_ptr_array_remove_index (self->build, i);

  char *last = own != NULL            ? tdad_generators_dup_line (prefix, own)
               : needs->build != NULL ? g_strdup (needs->build)
                                      : tdad_generators_find_build (top, prefix);
  if (last != NULL)
    g_ptr_array_add (self->build, last);
  self->needs_build = own != NULL ? !g_str_equal (own, "true") : needs->build != NULL;
  self->is_building = self->needs_build;
}

static GStrv
dup_variables (const TdadScratch *scratch, const char *const *given)
{
  g_autofree char *target = g_build_filename (tdad_scratch_get_top (scratch), "target", NULL);
  /* Python takes a cached module for current while its source has the same size and second. */
  GStrv variables
      = g_environ_setenv (g_strdupv ((GStrv)given), "PYTHONDONTWRITEBYTECODE", "1", TRUE);

  /* With the user's own target folder, the last mutant would stay among the user's programs. */
  return tdad_host_getenv ("CARGO_TARGET_DIR") != NULL
             ? g_environ_setenv (variables, "CARGO_TARGET_DIR", target, TRUE)
             : variables;
}

TdadMutantRunner *
tdad_mutant_runner_new (const char *home, const TdadProject *project, const TdadNode *feature,
                        gboolean takes_turns, const TdadRunOptions *options, GError **error)
{
  g_autoptr (TdadScratch) scratch = tdad_scratch_new (home, project, options->cancel, error);
  g_autoptr (TdadProject) copy
      = scratch != NULL ? tdad_project_load (tdad_scratch_get_root (scratch)) : NULL;
  TdadNode *copied = copy != NULL ? tdad_project_find_feature (copy, feature->key, error) : NULL;

  if (copied == NULL || !tdad_file_make_folder (copy->root, PROBES_FOLDER, error))
    return NULL;

  TdadMutantRunner *self = g_new0 (TdadMutantRunner, 1);
  self->turns_home = takes_turns ? g_strdup (home) : NULL;
  self->variables = dup_variables (scratch, options->variables);
  self->scratch = g_steal_pointer (&scratch);
  self->project = g_steal_pointer (&copy);
  self->features = g_ptr_array_new ();
  g_ptr_array_add (self->features, copied);
  self->cancel = options->cancel;
  self->own_timeout_seconds = self->project->config->test_timeout_seconds;
  find_build (self, home, project);
  return self;
}

void
tdad_mutant_runner_free (TdadMutantRunner *self)
{
  g_free (self->turns_home);
  g_ptr_array_unref (self->features);
  tdad_project_unref (self->project);
  tdad_scratch_free (self->scratch);
  g_strfreev (self->variables);
  g_clear_pointer (&self->sources, g_ptr_array_unref);
  g_ptr_array_unref (self->build);
  g_clear_pointer (&self->control, tdad_result_free);
  g_free (self);
}

void
tdad_mutant_runner_set_sources (TdadMutantRunner *self, GPtrArray *sources)
{
  g_clear_pointer (&self->sources, g_ptr_array_unref);
  self->sources = g_ptr_array_ref (sources);
}

gboolean
tdad_mutant_runner_set_building (TdadMutantRunner *self, gboolean is_building)
{
  if (self->needs_build || self->build->len == 0 || is_building == self->is_building)
    return FALSE;
  self->is_building = is_building;
  return TRUE;
}

static gboolean
put_in_place (TdadMutantRunner *self, const TdadVariant *variant, GError **error)
{
  TdadRunOptions options
      = { .cancel = self->cancel, .variables = (const char *const *)self->variables };

  tdad_scratch_tidy (self->scratch);
  for (guint i = 0; i < self->sources->len; i++) {
    const TdadSource *source = self->sources->pdata[i];
    g_autoptr (GBytes) content = tdad_variant_apply (variant, source->path, source->content);

    if (!tdad_scratch_write (self->scratch, source->path, content, error))
      return FALSE;
  }
  for (guint i = 0; self->is_building && i < self->build->len; i++)
    if (!tdad_install_run (tdad_scratch_get_top (self->scratch), self->build->pdata[i], &options,
                           error))
      return FALSE;
  return TRUE;
}

void
tdad_mutant_runner_restore (TdadMutantRunner *self)
{
  for (guint i = 0; i < self->sources->len; i++) {
    const TdadSource *source = self->sources->pdata[i];

    tdad_scratch_write (self->scratch, source->path, source->content, NULL);
  }
}

static TdadLock *
take_turn (const TdadMutantRunner *self)
{
  return self->turns_home != NULL ? tdad_test_turn_take (self->turns_home, self->cancel) : NULL;
}

/* NULL if the variant does not build. */
static TdadResult *
run_tests (TdadMutantRunner *self, const TdadVariant *variant, TdadRunOptions options,
           guint timeout_seconds, double *seconds, GError **error)
{
  G_GNUC_UNUSED g_autoptr (TdadLock) turn = take_turn (self);

  if (!put_in_place (self, variant, error))
    return NULL;
  options.cancel = self->cancel;
  self->project->config->test_timeout_seconds = timeout_seconds;

  g_autoptr (GTimer) timer = g_timer_new ();
  g_autoptr (GPtrArray) results = tdad_runner_run (self->project, self->features, &options);
  self->project->config->test_timeout_seconds = self->own_timeout_seconds;
  *seconds = g_timer_elapsed (timer, NULL);
  return g_ptr_array_steal_index (results, 0);
}

gboolean
tdad_mutant_runner_run_control (TdadMutantRunner *self, GError **error)
{
  g_autoptr (GPtrArray) unedited = tdad_variant_new ();
  gboolean has_browser = tdad_config_get_runner (self->project->config)->is_end_to_end;
  g_auto (GStrv) variables = g_strdupv (self->variables);

  /* No probe works in a browser, so only its coverage tells what runs there. */
  if (!has_browser)
    variables = g_environ_setenv (variables, TDAD_CAPTURE_VARIABLE, "off", TRUE);

  TdadRunOptions options
      = { .variables = (const char *const *)variables, .lists_executed = has_browser };
  double seconds;
  g_autoptr (TdadResult) result
      = run_tests (self, unedited, options, self->own_timeout_seconds, &seconds, error);

  if (result == NULL)
    return FALSE;

  g_autoptr (TdadVerdict) verdict = tdad_verdict_judge (result);
  if (verdict->state != TDAD_STATE_GREEN)
    return tdad_fail_cannot_run (error, "%s", verdict->reason);

  guint slowest_ms = 0;
  for (guint i = 0; i < result->tests->len; i++)
    slowest_ms = MAX (slowest_ms, ((TdadTestResult *)result->tests->pdata[i])->duration_ms);
  self->test_timeout_ms = SLOWDOWN * slowest_ms + SPARE_TEST_MS;
  self->timeout_seconds = (guint)(SLOWDOWN * seconds) + 1 + SPARE_RUN_SECONDS;
  g_clear_pointer (&self->control, tdad_result_free);
  self->control = g_steal_pointer (&result);
  return TRUE;
}

TdadVariantOutcome
tdad_mutant_runner_run (TdadMutantRunner *self, const TdadVariant *variant)
{
  g_autofree char *limit = g_strdup_printf ("%u", self->test_timeout_ms);
  g_auto (GStrv) variables = g_strdupv (self->variables);

  variables = g_environ_setenv (variables, TDAD_CAPTURE_VARIABLE, "off", TRUE);
  variables = g_environ_setenv (variables, TDAD_BAIL_VARIABLE, limit, TRUE);

  TdadRunOptions options = { .variables = (const char *const *)variables };
  double seconds;
  g_autoptr (TdadResult) result
      = run_tests (self, variant, options, self->timeout_seconds, &seconds, NULL);

  if (g_cancellable_is_cancelled (self->cancel))
    return TDAD_VARIANT_UNTRIED;
  if (result == NULL)
    return TDAD_VARIANT_BROKEN;
  g_debug ("a variant ran for %.2f s: %s", seconds,
           result->problem != NULL ? result->problem : "complete");
  return tdad_variant_judge (result, self->control, seconds >= self->timeout_seconds);
}

gboolean
tdad_mutant_runner_can_batch (const TdadMutantRunner *self)
{
  return !self->is_building && tdad_variant_batch_is_possible (self->project);
}

TdadBatchEnd
tdad_mutant_runner_run_batch (TdadMutantRunner *self, GPtrArray *variants,
                              TdadVariantFunc on_variant, gpointer data)
{
  G_GNUC_UNUSED g_autoptr (TdadLock) turn = take_turn (self);
  g_autoptr (GPtrArray) unedited = tdad_variant_new ();
  TdadRunOptions options
      = { .cancel = self->cancel, .variables = (const char *const *)self->variables };

  /* Writing the files also shows that no link leads from one of them out of the copy. */
  return put_in_place (self, unedited, NULL)
             ? tdad_variant_batch_run (self->project, self->features->pdata[0], variants, &options,
                                       on_variant, data)
             : TDAD_BATCH_CRASHED;
}

TdadVariant *
tdad_mutant_runner_make_probes (const TdadMutantRunner *self, gboolean limits_loops)
{
  TdadVariant *variant = tdad_variant_new ();

  tdad_file_remove_tree (self->project->root, PROBES_FOLDER);
  tdad_file_make_folder (self->project->root, PROBES_FOLDER, NULL);
  for (guint i = 0; i < self->sources->len; i++) {
    g_autofree char *prefix = g_strdup_printf ("%s/" PROBES_FOLDER "/%u-", self->project->root, i);

    tdad_source_add_probes (self->sources->pdata[i], variant, prefix);
    if (limits_loops)
      tdad_source_add_loop_limits (self->sources->pdata[i], variant, 0, NULL);
  }
  return variant;
}

static GArray *
list_run_in_browser (const TdadResult *control, const char *path)
{
  GArray *lines = tdad_lines_new ();

  for (guint t = 0; control != NULL && t < control->tests->len; t++) {
    const GPtrArray *files = ((TdadTestResult *)control->tests->pdata[t])->capture.executed;

    for (guint i = 0; i < files->len; i++) {
      const TdadExecutedFile *file = files->pdata[i];

      if (file->in_browser && g_str_equal (file->file, path))
        tdad_lines_add_all (lines, file->lines);
    }
  }
  return lines;
}

void
tdad_mutant_runner_read_probes (TdadMutantRunner *self)
{
  for (guint s = 0; s < self->sources->len; s++) {
    const TdadSource *source = self->sources->pdata[s];
    g_autoptr (GArray) in_browser = list_run_in_browser (self->control, source->path);

    for (guint i = 0; i < source->statements->len; i++) {
      TdadStatement *statement = source->statements->pdata[i];
      g_autofree char *probe = g_strdup_printf (PROBES_FOLDER "/%u-%u", s, i);

      statement->has_run = tdad_file_exists (self->project->root, probe)
                           || tdad_lines_touch (in_browser, statement->line, statement->line);
    }
  }
}
