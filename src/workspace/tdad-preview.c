#include "workspace/tdad-preview.h"

#include "base/tdad-error.h"
#include "base/tdad-mask.h"
#include "runner/tdad-python.h"
#include "runner/tdad-servers.h"
#include "runner/tdad-test-hooks.h"
#include "sandbox/tdad-sandbox-policy.h"
#include "store/tdad-store-refactors.h"
#include "workspace/tdad-env-databases.h"
#include "workspace/tdad-side-repository.h"
#include "workspace/tdad-workspace-record.h"
#include "workspace/worktree/tdad-job-branch.h"
#include "workspace/worktree/tdad-slot.h"
#include <glib/gi18n.h>

static const TdadServerConfig *
choose_server (const TdadConfig *config)
{
  const TdadServerConfig *main_server = tdad_config_get_main_server (config);

  return main_server != NULL || config->servers->len == 0 ? main_server : config->servers->pdata[0];
}

/* @slot is NULL in the user's checkout. */
static gboolean
serve (const TdadPreview *self, const TdadProject *project, const TdadSlot *slot,
       const TdadRunOptions *options, GError **error)
{
  g_autoptr (TdadWaiter) waiter = tdad_waiter_new (options->cancel);
  g_autoptr (TdadMaskStream) output
      = options->on_output != NULL
            ? tdad_mask_stream_new (project->root, options->on_output, options->output_data)
            : NULL;
  g_autoptr (TdadServers) servers = tdad_servers_new (project, waiter, TDAD_STAND_IN_NONE, error);
  g_auto (GStrv) of_slot = slot != NULL ? tdad_slot_dup_environment (slot, project->config)
                                        : tdad_slot_dup_own_variables (project->config);
  g_auto (GStrv) of_python = tdad_python_dup_variables (project);
  g_autofree char *printed = NULL;

  if (servers == NULL)
    return FALSE;
  tdad_servers_add_variables (servers, (const char *const *)of_slot);
  tdad_servers_add_variables (servers, (const char *const *)of_python);

  TdadTestHooks hooks = { project,
                          waiter,
                          tdad_servers_get_variables (servers),
                          output != NULL ? tdad_mask_stream_write : NULL,
                          output,
                          NULL };
  gboolean is_up = tdad_test_hooks_begin (&hooks, &printed, error)
                   && tdad_servers_launch (servers, NULL, hooks.on_output, output, error)
                   && tdad_servers_await (servers, error);
  if (is_up)
    self->on_ready (tdad_servers_get_url (servers, choose_server (project->config)), slot != NULL,
                    self->data);

  gboolean has_lasted = is_up && tdad_servers_keep_running (servers, error);
  tdad_servers_stop (servers);
  tdad_test_hooks_end (&hooks);
  return has_lasted;
}

static gboolean
check_has_server (const TdadProject *project, GError **error)
{
  return tdad_problems_check (project->problems, TDAD_CONFIG_FILE, error)
         && (choose_server (project->config) != NULL
             || tdad_fail_invalid (
                 error,
                 _("%s: there is no server to start; add one under “servers”, or "
                   "try `tdad detect --save`"),
                 TDAD_CONFIG_FILE));
}

static gboolean
serve_commit (const TdadPreview *self, TdadProject *home, const char *commit,
              const TdadRunOptions *options, GError **error)
{
  g_autoptr (GPtrArray) notices = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (TdadSandboxPolicy) policy = NULL;
  g_autoptr (TdadLock) lock = NULL;
  g_autoptr (TdadRepository) repository = tdad_side_repository_new (home, &lock, error);

  if (repository == NULL || !tdad_env_databases_check (home, error)
      || !tdad_sandbox_policy_choose (home, &(TdadSandboxChoice){ NULL, self->without_sandbox },
                                      &policy, notices, error))
    return FALSE;

  G_GNUC_UNUSED g_autoptr (TdadConfinementScope) confined
      = tdad_confinement_enter (tdad_sandbox_policy_get_confinement (policy));
  g_autoptr (TdadSlot) slot = tdad_slot_new_named (repository, "preview");
  tdad_slot_set_number (slot, TDAD_HAND_SLOT);

  g_autoptr (TdadProject) project
      = tdad_slot_check_out (slot, home->config, commit, NULL, error)
                && tdad_slot_install (slot, home->config, options->cancel, error)
            ? tdad_project_load (slot->root)
            : NULL;
  gboolean has_lasted = project != NULL && check_has_server (project, error)
                        && serve (self, project, slot, options, error);
  tdad_slot_remove (slot);
  return has_lasted;
}

/* NULL if nothing waits, or it is in the checkout. */
static char *
find_waiting_commit (const TdadProject *project, const TdadNode *feature, GError **error)
{
  g_autoptr (TdadWorkspaceRecord) job = tdad_workspace_record_load (project->root, feature->key);
  g_autoptr (TdadRefactor) refactor = tdad_store_read_proposal (project->root, feature->key, NULL);

  if (job == NULL || !tdad_workspace_record_has_work (job))
    return refactor != NULL ? g_strdup (refactor->head) : NULL;

  g_autoptr (TdadRepository) repository
      = job->is_in_place ? NULL : tdad_repository_new (project, NULL, error);
  return repository != NULL ? tdad_job_branch_dup_last_commit (repository, feature, job) : NULL;
}

gboolean
tdad_preview_run (const TdadPreview *self, const TdadRunOptions *options, GError **error)
{
  g_autoptr (TdadProject) project = tdad_project_load (self->root);
  const TdadNode *feature = NULL;
  g_autoptr (GError) cause = NULL;

  if ((self->target != NULL
       && (feature = tdad_project_find_feature (project, self->target, error)) == NULL)
      || !check_has_server (project, error))
    return FALSE;

  g_autofree char *commit = feature != NULL ? find_waiting_commit (project, feature, &cause) : NULL;
  if ((cause == NULL
       && (commit != NULL ? serve_commit (self, project, commit, options, &cause)
                          : serve (self, project, NULL, options, &cause)))
      || g_cancellable_is_cancelled (options->cancel))
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&cause));
  return FALSE;
}
