#include "agent/tdad-manual-step.h"

#include "base/tdad-error.h"
#include "project/tdad-debug-files.h"
#include "project/tdad-scaffold.h"
#include "prompt/tdad-prompt.h"
#include "proof/tdad-verdict.h"
#include "store/tdad-store-jobs.h"
#include <glib/gi18n.h>

static gboolean
check_real (const TdadProject *project, const TdadNode *feature, TdadFeatureFile role,
            GError **error)
{
  g_autoptr (GError) cause = NULL;
  g_autofree char *text = tdad_feature_read_real (project, feature, role, &cause);
  g_autofree char *path = tdad_feature_find_file (project, feature, role);

  if (cause != NULL)
    return tdad_fail_invalid (error, "%s", cause->message);
  if (text == NULL && !tdad_store_check_not_drafted (project->root, feature->key, error))
    return FALSE;
  if (text == NULL && role == TDAD_FILE_SPEC)
    return tdad_fail_invalid (error, _("write the spec first: %s is missing or still a skeleton"),
                              path);
  if (text == NULL)
    return tdad_fail_invalid (error, _("write the tests first: %s is missing or still a skeleton"),
                              path);
  return TRUE;
}

static TdadResult *
read_failure (const TdadProject *project, const TdadNode *feature, GError **error)
{
  g_autoptr (GError) cause = NULL;
  g_autoptr (TdadResult) result = tdad_store_read_result (project->root, feature->key, &cause);
  g_autoptr (TdadVerdict) verdict = result != NULL ? tdad_verdict_judge (result) : NULL;

  if (cause != NULL)
    g_propagate_error (error, g_steal_pointer (&cause));
  else if (verdict == NULL)
    tdad_fail_invalid (error, _("run the tests of “%s” first"), feature->key);
  else if (verdict->state == TDAD_STATE_GREEN)
    tdad_fail_invalid (error, _("there is nothing to fix: the last run of “%s” passed"),
                       feature->key);
  else if (verdict->state == TDAD_STATE_ERROR)
    tdad_fail_cannot_run (error, _("the tests could not run: %s"), verdict->reason);
  else
    return g_steal_pointer (&result);
  return NULL;
}

static char *
build_prompt (const TdadProject *project, const TdadNode *feature, TdadStep step,
              const char *done_file, GError **error)
{
  g_autoptr (TdadResult) result = NULL;

  if (step == TDAD_STEP_TESTS
      && (!check_real (project, feature, TDAD_FILE_SPEC, error)
          || !tdad_scaffold_write (project, feature, error)))
    return NULL;
  if (step == TDAD_STEP_FIX
      && (!check_real (project, feature, TDAD_FILE_TEST, error)
          || (result = read_failure (project, feature, error)) == NULL))
    return NULL;

  char *prompt = tdad_prompt_build (
      project, feature,
      &(TdadPromptRequest){ .step = step, .done_file = done_file, .result = result }, error);
  tdad_debug_files_keep_prompt (project->root, step, prompt);
  return prompt;
}

char *
tdad_manual_step_prompt (const TdadProject *project, const TdadNode *feature, TdadStep step,
                         GError **error)
{
  return build_prompt (project, feature, step, NULL, error);
}

TdadTask *
tdad_manual_step_assign (const TdadProject *project, const TdadNode *feature, TdadStep step,
                         GError **error)
{
  g_autoptr (TdadTask) task = tdad_task_new (project->root, project, feature, step, 1);
  g_autofree char *prompt = build_prompt (project, feature, step, task->done_file, error);

  return prompt != NULL && tdad_task_write (task, prompt, error) ? g_steal_pointer (&task) : NULL;
}
