#include "autopilot/tdad-conflict-agent.h"

#include "base/tdad-json.h"
#include "base/tdad-reason.h"
#include "base/tdad-text.h"
#include "git/tdad-diff.h"
#include "git/tdad-worktree.h"
#include "prompt/tdad-compose.h"
#include "prompt/tdad-quote.h"
#include "workspace/rules/tdad-step-watch.h"
#include "workspace/tdad-rescue.h"
#include <glib/gi18n.h>

#define PATCH_BYTES 16000

typedef struct {
  TdadSingleRun *run;
  TdadWorkspace *workspace;
  const TdadNode *feature;
  const char *commit;
  const char *const *conflicts;
  char *fault; /* of the last attempt, as a reason */
  gboolean is_hopeless;
} Resolution;

static char *
build_prompt (const Resolution *self, const TdadTask *task, GError **error)
{
  g_autoptr (JsonObject) variables = json_object_new ();
  g_autofree char *patch = tdad_diff_commit (self->workspace->root, self->commit, NULL);
  GString *quoted = g_string_new (NULL), *files = g_string_new (NULL);

  tdad_quote_append (quoted, patch != NULL ? patch : "", PATCH_BYTES, TDAD_KEEP_END);
  for (guint i = 0; self->conflicts[i] != NULL; i++)
    g_string_append_printf (files, "- `%s`\n", self->conflicts[i]);
  tdad_variables_set (variables, "featureName", self->feature->title);
  tdad_variables_set (variables, "commit", self->commit);
  tdad_variables_take (variables, "quotedPatch", g_string_free (quoted, FALSE));
  tdad_variables_take (variables, "conflictFiles", g_string_free (files, FALSE));
  tdad_variables_take (variables, "previousAttemptsContext",
                       tdad_reason_word_in_english (self->fault));
  return tdad_compose (self->workspace->root, "revert.md", variables, task->done_file, error);
}

/* The agent may change every file that has a conflict, even a protected file. */
static TdadStepScope *
make_scope (const Resolution *self)
{
  const TdadWorkspace *workspace = self->workspace;
  const char *prefix = workspace->repository->prefix;
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  char *none[] = { NULL };

  for (guint i = 0; self->conflicts[i] != NULL; i++)
    if (g_str_has_prefix (self->conflicts[i], prefix))
      g_strv_builder_add (builder, self->conflicts[i] + strlen (prefix));

  g_auto (GStrv) granted = g_strv_builder_end (builder);
  return tdad_step_scope_new (
      workspace->project, workspace->feature,
      &(TdadScopeRequest){ .access = TDAD_MAY_CHANGE_APP,
                           .grants = &(TdadGrants){ .features = none, .files = granted },
                           .files = workspace->record->files,
                           .tip = workspace->record->base });
}

static TdadAnswer *
run_agent (Resolution *self, guint attempt, GError **error)
{
  TdadWorkspace *workspace = self->workspace;
  g_autoptr (TdadTask) task = tdad_task_new (workspace->home, workspace->project, self->feature,
                                             TDAD_STEP_MERGE, attempt);
  g_autofree char *prompt = build_prompt (self, task, error);

  task->variables = tdad_workspace_dup_variables (workspace);
  if (prompt == NULL || !tdad_task_write (task, prompt, error)
      || !tdad_step_watch_open (workspace, make_scope (self), task->log_file, error)
      || !tdad_workspace_begin_step (workspace, task, error))
    return NULL;
  return tdad_single_run_agent (self->run, task, _("resolving conflicts"), error);
}

/* Returns why the attempt failed, as a reason, or NULL. */
static char *
find_fault (Resolution *self, const TdadAnswer *answer, const TdadStepChanges *changes)
{
  g_autofree char *forbidden = tdad_text_list (changes->forbidden);
  const char *unmerged
      = tdad_worktree_find_markers (self->workspace->slot->worktree, self->conflicts);

  self->is_hopeless = changes->obstacle != NULL || answer->kind != TDAD_ANSWER_DONE;
  if (changes->obstacle != NULL)
    return g_strdup (changes->obstacle);
  if (answer->kind == TDAD_ANSWER_STUCK || answer->kind == TDAD_ANSWER_DISPUTE)
    return tdad_reason_new (N_("the agent is stuck: %s"), answer->text);
  if (answer->kind != TDAD_ANSWER_DONE)
    return g_strdup (answer->text);
  if (changes->forbidden->len > 0)
    return tdad_reason_new (N_("the agent changed files that it may not change, which were "
                               "restored: %s (the agent's versions are in %s)"),
                            forbidden, changes->aside);
  if (unmerged != NULL)
    return tdad_reason_new (N_("%s still has conflict markers"), unmerged);
  return tdad_rescue_withheld (self->workspace);
}

static gboolean
try_once (Resolution *self, guint attempt, GError **error)
{
  g_autoptr (TdadAnswer) answer = run_agent (self, attempt, error);
  g_autoptr (TdadStepChanges) changes
      = answer != NULL ? tdad_workspace_end_step (self->workspace, error) : NULL;

  g_free (self->fault);
  self->fault = changes != NULL ? find_fault (self, answer, changes) : NULL;
  return changes != NULL && !g_cancellable_set_error_if_cancelled (self->run->tests.cancel, error);
}

gboolean
tdad_conflict_agent_resolve (TdadSingleRun *run, TdadWorkspace *workspace, const char *commit,
                             const char *const *conflicts, char **obstacle, GError **error)
{
  g_autofree char *list = tdad_text_list_strings (conflicts);
  g_autofree char *id = g_path_get_basename (workspace->key);
  TdadNode removed = { .key = workspace->key, .id = id, .title = workspace->key, .dir = "." };
  Resolution self = { run,    workspace, workspace->feature != NULL ? workspace->feature : &removed,
                      commit, conflicts, NULL,
                      FALSE };
  gboolean has_run = TRUE;

  for (guint attempt = 1; has_run && attempt <= run->project->config->max_fixes + 1; attempt++)
    if ((has_run = try_once (&self, attempt, error)) && (self.fault == NULL || self.is_hopeless))
      break;

  g_autofree char *fault = self.fault;
  g_autofree char *worded = tdad_reason_word (fault);
  if (!has_run)
    g_prefix_error (error, _("an agent has to resolve conflicts in %s: "), list);
  else if (fault != NULL)
    *obstacle = g_strdup_printf (_("it conflicts with later work in %s: %s"), list, worded);
  return has_run && fault == NULL;
}
