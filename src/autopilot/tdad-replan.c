#include "autopilot/tdad-replan.h"

#include "autopilot/tdad-plan-proposal.h"
#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "git/tdad-diff.h"
#include "project/tdad-app-spec.h"
#include "project/tdad-feature-files.h"
#include "prompt/tdad-compose.h"
#include "prompt/tdad-quote.h"
#include <glib/gi18n.h>

#define ANSWER_FILE TDAD_FOLDER "/plan-proposal.json"
#define DIFF_BYTES 30000
#define DESCRIPTION_CHARS 600

typedef struct {
  TdadSingleRun *run;
  char *spec;
  char *tip;
  char *fault; /* of the last proposal */
} Replanning;

static char *
list_features (const TdadProject *project)
{
  GString *list = g_string_new (NULL);

  for (guint i = 0; i < project->graph->nodes->len; i++) {
    const TdadNode *node = project->graph->nodes->pdata[i];

    if (node->kind != TDAD_NODE_FEATURE || node->is_bug)
      continue;

    g_autofree char *about = tdad_text_to_line (node->description, DESCRIPTION_CHARS);
    g_autofree char *spec = tdad_feature_find_file (project, node, TDAD_FILE_SPEC);
    g_string_append_printf (list, "- `%s`, **%s**: %s", node->key, node->title, about);
    if (tdad_feature_has_real (project, node, TDAD_FILE_SPEC))
      g_string_append_printf (list, " (spec: `%s`)", spec);
    g_string_append_c (list, '\n');
  }
  return g_string_free (list, FALSE);
}

static char *
quote_difference (const char *root, const char *spec)
{
  g_autofree char *planned = tdad_app_spec_read_planned (root);

  if (planned == NULL || g_str_equal (planned, spec))
    return NULL;

  g_autoptr (GBytes) before = g_bytes_new (planned, strlen (planned));
  g_autoptr (GBytes) after = g_bytes_new (spec, strlen (spec));
  g_autofree char *diff = tdad_diff_file (TDAD_SPEC_FILE, before, after, NULL);
  g_autofree char *clipped = diff != NULL ? tdad_clip (diff, DIFF_BYTES, TDAD_KEEP_START) : NULL;
  return clipped != NULL ? tdad_fence (clipped, "diff") : NULL;
}

static gboolean
write_task (const Replanning *self, const TdadTask *task, GError **error)
{
  const TdadProject *project = self->run->project;
  g_autoptr (JsonObject) variables = json_object_new ();

  tdad_variables_set (variables, "proposalFile", ANSWER_FILE);
  tdad_variables_take (variables, "featureList", list_features (project));
  tdad_variables_take (variables, "specDifference", quote_difference (project->root, self->spec));
  tdad_variables_set (variables, "previousAttemptsContext", self->fault);

  g_autofree char *prompt
      = tdad_compose (project->root, "replan.md", variables, task->done_file, error);
  return prompt != NULL && tdad_task_write (task, prompt, error);
}

static gboolean
check_out (const Replanning *self, GError **error)
{
  TdadSlot *slot = self->run->slot;

  /* The user's edit of app_spec.md may be uncommitted, so it is copied into the worktree. */
  return tdad_slot_check_out (slot, self->run->project->config, self->tip, NULL, error)
         && tdad_file_write_text (slot->root, TDAD_SPEC_FILE, self->spec, error);
}

static gboolean
ask_agent (Replanning *self, guint attempt, GError **error)
{
  TdadSingleRun *run = self->run;
  g_autoptr (TdadProject) copy
      = check_out (self, error) ? tdad_project_load (run->slot->root) : NULL;
  g_autoptr (TdadTask) task
      = copy != NULL ? tdad_task_new_for_project (copy, TDAD_STEP_BLUEPRINT, attempt) : NULL;

  if (task == NULL)
    return FALSE;
  g_free (task->home);
  task->home = g_strdup (run->repository->home);

  g_autoptr (TdadAnswer) answer
      = write_task (self, task, error)
            ? tdad_single_run_agent (run, task, _("planning the changes"), error)
            : NULL;
  if (answer == NULL || g_cancellable_set_error_if_cancelled (run->tests.cancel, error))
    return FALSE;
  if (answer->kind == TDAD_ANSWER_STUCK || answer->kind == TDAD_ANSWER_DISPUTE)
    return tdad_fail_cannot_run (error, _("the agent is stuck: %s"), answer->text);
  return answer->kind == TDAD_ANSWER_DONE || tdad_fail_cannot_run (error, "%s", answer->text);
}

/* Reads the agent's proposal, and tries it on a fresh copy of the project. For a bad proposal it
 * sets the fault, and no error. */
static TdadPlanProposal *
take_proposal (Replanning *self, GError **error)
{
  const char *copy = self->run->slot->root;
  g_autoptr (GError) fault = NULL;
  g_autoptr (JsonObject) json = tdad_json_read (copy, ANSWER_FILE, &fault);
  g_autoptr (TdadPlanProposal) proposal
      = json != NULL ? tdad_plan_proposal_new (json, self->spec, &fault) : NULL;

  g_clear_pointer (&self->fault, g_free);
  if (proposal != NULL && !check_out (self, error))
    return NULL;
  if (proposal != NULL && tdad_plan_proposal_check (proposal, copy, &fault))
    return g_steal_pointer (&proposal);
  self->fault = g_strdup (fault->message);
  return NULL;
}

static TdadPlanProposal *
propose (Replanning *self, GError **error)
{
  for (guint attempt = 1; attempt <= self->run->project->config->max_fixes + 1; attempt++) {
    if (!ask_agent (self, attempt, error))
      return NULL;

    TdadPlanProposal *proposal = take_proposal (self, error);
    if (self->fault == NULL)
      return proposal;
    tdad_listener_relay_progress (self->run->listener, NULL, self->fault);
  }
  tdad_fail_cannot_run (error, _("the agent's proposal still has a problem: %s"), self->fault);
  return NULL;
}

gboolean
tdad_replan (TdadSingleRun *run, GError **error)
{
  const char *home = run->repository->home;
  g_autofree char *spec = tdad_app_spec_read (home, error);
  g_autofree char *tip
      = spec != NULL && tdad_repository_commit_plan (run->repository, run->tests.cancel, error)
            ? tdad_repository_dup_tip (run->repository, error)
            : NULL;
  Replanning self = { run, spec, tip, NULL };
  g_autoptr (TdadPlanProposal) proposal = tip != NULL ? propose (&self, error) : NULL;

  g_free (self.fault);
  if (proposal == NULL)
    return FALSE;
  run->summary->headline
      = g_strdup_printf (ngettext ("%u change to the plan is proposed",
                                   "%u changes to the plan are proposed", proposal->items->len),
                         proposal->items->len);
  return tdad_plan_proposal_store (proposal, home, error);
}
