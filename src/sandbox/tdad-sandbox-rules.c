#include "sandbox/tdad-sandbox-rules.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "process/tdad-ports.h"
#include "proof/mutation/tdad-scratch-place.h"
#include "sandbox/tdad-sandbox-data.h"
#include "sandbox/tdad-secret-variables.h"
#include "sandbox/tdad-toolchains.h"
#include <glib/gi18n.h>

static void
add_private_folders (TdadMounts *mounts)
{
  static const char *const patterns[]
      = { "/tmp", "/var/tmp", "/run", "$TMPDIR", "$XDG_RUNTIME_DIR", "~" };

  for (guint i = 0; i < G_N_ELEMENTS (patterns); i++) {
    g_autoptr (GPtrArray) paths = tdad_sandbox_expand (patterns[i]);

    for (guint j = 0; j < paths->len; j++)
      tdad_mounts_add (mounts, TDAD_MOUNT_EMPTY, paths->pdata[j]);
  }
  g_free (tdad_mounts_follow (mounts, "/var/run"));
}

/* Tools write to the XDG folders. One that is a link, or lies outside the home folder, is not
 * covered by the private home and needs an empty folder of its own. */
static void
add_moved_folders (TdadMounts *mounts)
{
  static const char *const patterns[]
      = { "$XDG_CACHE_HOME", "$XDG_CONFIG_HOME", "$XDG_DATA_HOME", "$XDG_STATE_HOME" };
  const char *home = tdad_sandbox_get_home ();
  g_autofree char *real_home = tdad_file_follow_links (home, NULL, NULL);

  for (guint i = 0; i < G_N_ELEMENTS (patterns); i++) {
    g_autoptr (GPtrArray) paths = tdad_sandbox_expand (patterns[i]);

    for (guint j = 0; j < paths->len; j++) {
      const char *path = paths->pdata[j];
      g_autofree char *real = tdad_file_follow_links (path, NULL, NULL);
      g_autofree char *plain = tdad_path_is_within (path, home)
                                   ? g_strconcat (real_home, path + strlen (home), NULL)
                                   : NULL;

      if (g_strcmp0 (real, plain) != 0)
        tdad_mounts_add (mounts, TDAD_MOUNT_EMPTY, path);
    }
  }
}

/* The checkout and TDAD's own folders may lie in a folder that the sandbox shows, such as /opt, so
 * they are hidden explicitly. */
static void
hide_records (const TdadSandboxRules *self)
{
  const char *folders[]
      = { g_get_user_data_dir (), g_get_user_state_dir (), g_get_user_cache_dir () };

  tdad_mounts_set (self->mounts, TDAD_MOUNT_HIDE, self->top, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (folders); i++) {
    g_autofree char *own = g_build_filename (folders[i], "tdad", NULL);

    g_mkdir_with_parents (own, 0700);
    tdad_mounts_add (self->mounts, TDAD_MOUNT_HIDE, own);
  }
}

static void
add_setting (const TdadSandboxRules *self, TdadMountKind kind, GStrv patterns)
{
  for (guint i = 0; patterns[i] != NULL; i++) {
    g_autoptr (GPtrArray) paths = tdad_sandbox_expand (patterns[i]);

    if (paths->len == 0 && patterns[i][0] != '$')
      g_ptr_array_add (paths, g_canonicalize_filename (patterns[i], self->project->root));
    for (guint j = 0; j < paths->len; j++) {
      g_autofree char *real = tdad_mounts_follow (self->mounts, paths->pdata[j]);

      tdad_mounts_set (self->mounts, kind, real, NULL);
    }
  }
}

TdadSandboxRules *
tdad_sandbox_rules_new (TdadProject *project)
{
  TdadSandboxRules *self = g_new0 (TdadSandboxRules, 1);
  g_autofree char *home = tdad_file_follow_links (tdad_sandbox_get_home (), NULL, NULL);

  self->project = tdad_project_ref (project);
  self->git = tdad_git_source_new (project->root);
  /* A repository of dotfiles would make the whole home folder a workspace. */
  self->top
      = g_strdup (self->git != NULL && !tdad_path_is_within (home, self->git->top) ? self->git->top
                                                                                   : project->root);
  self->secrets = tdad_secret_variables_list (project, self->git != NULL ? self->top : NULL);
  self->ports = tdad_project_ports_new (project);
  self->mounts = tdad_mounts_new ();
  add_private_folders (self->mounts);
  tdad_toolchains_add_system (self->mounts);
  hide_records (self);
  add_moved_folders (self->mounts);
  add_setting (self, TDAD_MOUNT_READ, project->config->sandbox_read);
  add_setting (self, TDAD_MOUNT_WRITE, project->config->sandbox_write);
  tdad_toolchains_add_installed (self->mounts);
  tdad_toolchains_add_projects (self->mounts, project, self->top);
  for (guint i = 0; i < self->ports->sockets->len; i++)
    tdad_mounts_reveal (self->mounts, self->ports->sockets->pdata[i]);
  return self;
}

void
tdad_sandbox_rules_free (TdadSandboxRules *self)
{
  tdad_project_unref (self->project);
  g_free (self->top);
  g_clear_pointer (&self->git, tdad_git_source_free);
  tdad_mounts_free (self->mounts);
  g_ptr_array_unref (self->secrets);
  tdad_project_ports_free (self->ports);
  g_free (self);
}

char *
tdad_sandbox_rules_find_workspace (const TdadSandboxRules *self, const char *folder, GError **error)
{
  char *worktree = self->git != NULL ? tdad_git_source_find_worktree (self->git, folder) : NULL;

  if (worktree == NULL)
    worktree = tdad_scratch_place_find_top (folder);
  if (worktree != NULL)
    return worktree;
  if (tdad_path_is_within (folder, self->top))
    return g_strdup (self->top);
  tdad_fail_cannot_run (error, _("the worktree %s has been deleted"), folder);
  return NULL;
}

GPtrArray *
tdad_sandbox_rules_list_withheld (const TdadSandboxRules *self, const TdadAgentAccess *agent)
{
  GPtrArray *names = g_ptr_array_new_null_terminated (1, NULL, TRUE);

  for (guint i = 0; i < self->secrets->len; i++)
    if (agent == NULL || !tdad_agent_access_needs_variable (agent, self->secrets->pdata[i]))
      g_ptr_array_add (names, self->secrets->pdata[i]);
  return names;
}

GHashTable *
tdad_sandbox_rules_choose_ports (const TdadSandboxRules *self, const TdadSandboxSupport *support,
                                 TdadSandboxUse use)
{
  TdadAppAddress address = self->ports->address;
  gboolean is_wanted = use == TDAD_SANDBOX_FOR_TESTS
                           ? address != TDAD_ADDRESS_USERS
                           : use == TDAD_SANDBOX_FOR_AGENT && address == TDAD_ADDRESS_FIXED;
  g_autoptr (GHashTable) listening
      = is_wanted && support->has_loopback ? tdad_ports_list_listening () : NULL;

  return listening != NULL
             ? tdad_project_ports_choose (self->ports, listening, use == TDAD_SANDBOX_FOR_AGENT)
             : NULL;
}
