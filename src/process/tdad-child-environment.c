#include "process/tdad-child-environment.h"

#include "process/tdad-host.h"
#include "process/tdad-supervisor.h"

/* Git sets these for its hooks and aliases. Passed on, they would turn every git command in a
 * worktree, ours or an agent's, on the checkout from which TDAD was started. */
static const char *const git_variables[] = {
  "GIT_ALTERNATE_OBJECT_DIRECTORIES",
  "GIT_AUTHOR_DATE",
  "GIT_COMMON_DIR",
  "GIT_CONFIG",
  "GIT_CONFIG_PARAMETERS",
  "GIT_DIR",
  "GIT_GLOB_PATHSPECS",
  "GIT_GRAFT_FILE",
  "GIT_ICASE_PATHSPECS",
  "GIT_IMPLICIT_WORK_TREE",
  "GIT_INDEX_FILE",
  "GIT_INTERNAL_SUPER_PREFIX",
  "GIT_LITERAL_PATHSPECS",
  "GIT_NAMESPACE",
  "GIT_NOGLOB_PATHSPECS",
  "GIT_NO_REPLACE_OBJECTS",
  "GIT_OBJECT_DIRECTORY",
  "GIT_PREFIX",
  "GIT_QUARANTINE_PATH",
  "GIT_REFLOG_ACTION",
  "GIT_REPLACE_REF_BASE",
  "GIT_SHALLOW_FILE",
  "GIT_WORK_TREE",
};

const char *
tdad_child_environment_get_mark (void)
{
  static char *mark;

  if (g_once_init_enter (&mark))
    g_once_init_leave (&mark,
                       g_strdup_printf (TDAD_SUPERVISOR_MARK_PREFIX "%d_%08X%08X",
                                        tdad_host_get_pid (), g_random_int (), g_random_int ()));
  return mark;
}

GStrv
tdad_child_environment_new (const char *path, const char *folder, const char *const *variables)
{
  GStrv environment = g_environ_setenv (tdad_host_dup_environment (), "PATH", path, TRUE);

  for (guint i = 0; i < G_N_ELEMENTS (git_variables); i++)
    environment = g_environ_unsetenv (environment, git_variables[i]);
  environment = g_environ_setenv (environment, "PWD", folder, TRUE);
  environment = g_environ_setenv (environment, tdad_child_environment_get_mark (), "1", TRUE);
  for (guint i = 0; variables != NULL && variables[i] != NULL; i++) {
    g_auto (GStrv) parts = g_strsplit (variables[i], "=", 2);

    environment = parts[1] != NULL ? g_environ_setenv (environment, parts[0], parts[1], TRUE)
                                   : g_environ_unsetenv (environment, parts[0]);
  }
  return environment;
}
