#include "sandbox/tdad-sandbox-layout.h"

#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "git/tdad-git.h"
#include "process/tdad-command.h"
#include "process/tdad-flatpak.h"
#include "process/tdad-uplink.h"
#include "proof/tdad-test-turn.h"
#include "sandbox/tdad-agent-mounts.h"
#include "sandbox/tdad-checkout-guard.h"
#include "sandbox/tdad-package-caches.h"
#include "sandbox/tdad-sandbox-data.h"

static char *
dup_root (const TdadSandboxLayout *self)
{
  const TdadSandboxRules *rules = self->rules;
  const char *top = g_str_equal (self->workspace, rules->top) || rules->git == NULL
                        ? rules->top
                        : rules->git->top;

  return g_strconcat (self->workspace, rules->project->root + strlen (top), NULL);
}

static void
add_home (TdadMounts *mounts, const char *private_home)
{
  g_autofree char *home = tdad_mounts_follow (mounts, tdad_sandbox_get_home ());

  if (tdad_mounts_get_access (mounts, home) == TDAD_MOUNT_HIDE && !g_str_equal (home, "/"))
    tdad_mounts_set (mounts, TDAD_MOUNT_WRITE, home, private_home);
  tdad_package_settings_add (mounts, private_home);
}

/* In the user's checkout, .tdad/state/ holds the seals and the databases. A test run needs only the
 * two folders through which it talks to us. */
static void
hide_records (const TdadSandboxLayout *self, TdadMounts *mounts, const char *root)
{
  static const char *const shared[]
      = { TDAD_STATE_FOLDER "/runs", TDAD_STATE_FOLDER "/node_modules" };
  g_autofree char *state = g_build_filename (root, TDAD_STATE_FOLDER, NULL);
  g_autofree char *logs = g_build_filename (root, TDAD_FOLDER, "logs", NULL);
  g_autofree char *own
      = g_build_filename (self->folder, TDAD_SANDBOX_RECORDS, TDAD_STATE_FOLDER, NULL);

  g_mkdir_with_parents (own, 0700);
  tdad_mounts_set (mounts, TDAD_MOUNT_WRITE, state, own);
  tdad_mounts_add (mounts, TDAD_MOUNT_HIDE, logs);
  for (guint i = 0; self->request->use != TDAD_SANDBOX_FOR_AGENT && i < G_N_ELEMENTS (shared);
       i++) {
    g_autofree char *path = g_build_filename (root, shared[i], NULL);

    if (tdad_file_make_folder (root, shared[i], NULL))
      tdad_mounts_set (mounts, TDAD_MOUNT_WRITE, path, NULL);
  }
}

static void
add_all (TdadMounts *mounts, TdadMountKind kind, const char *const *paths)
{
  for (guint i = 0; paths != NULL && paths[i] != NULL; i++)
    tdad_mounts_set (mounts, kind, paths[i], NULL);
}

/* A hook or PATH may name the checkout's packages by an absolute path, as pre-commit's hook does.
 */
static void
stand_in_for_packages (const TdadSandboxLayout *self, TdadMounts *mounts, const char *root)
{
  static const char *const names[] = { "node_modules", ".venv", "venv" };
  const char *places[][2]
      = { { self->workspace, self->rules->top }, { root, self->rules->project->root } };

  for (guint p = 0; p < G_N_ELEMENTS (places); p++) {
    for (guint i = 0; i < G_N_ELEMENTS (names); i++) {
      g_autofree char *copy = g_build_filename (places[p][0], names[i], NULL);
      g_autofree char *users = g_build_filename (places[p][1], names[i], NULL);

      if (tdad_file_is_folder (places[p][0], names[i])
          && tdad_mounts_get_access (mounts, users) == TDAD_MOUNT_HIDE)
        tdad_mounts_set (mounts, TDAD_MOUNT_READ, users, copy);
    }
  }
}

static gboolean
add_workspace (const TdadSandboxLayout *self, TdadMounts *mounts, const char *root,
               const char *private_home, GError **error)
{
  const TdadSandboxRules *rules = self->rules;
  gboolean is_checkout = g_str_equal (self->workspace, rules->top);
  gboolean is_agents = self->request->use == TDAD_SANDBOX_FOR_AGENT;

  tdad_mounts_set (mounts, TDAD_MOUNT_WRITE, self->workspace, NULL);
  add_all (mounts, TDAD_MOUNT_READ, self->request->read_only);
  add_all (mounts, TDAD_MOUNT_WRITE, self->request->writable);
  if (is_checkout && is_agents && rules->git != NULL)
    tdad_checkout_guard_add_mounts (mounts, rules->git->top);
  if (is_checkout)
    hide_records (self, mounts, root);
  else if (!is_agents)
    stand_in_for_packages (self, mounts, root);
  return rules->git == NULL || !tdad_file_exists (self->workspace, ".git")
         || tdad_private_git_add (
             rules->git,
             &(TdadPrivateGit){ self->workspace, self->request->index, self->folder, private_home },
             mounts, error);
}

/* The Flatpak has its own resolv.conf, so the host must resolve the link. */
static char *
find_resolver_file (void)
{
  g_autoptr (TdadCommand) readlink
      = tdad_flatpak_get_host_folder () != NULL
            ? tdad_command_run ("/", (const char *[]){ "readlink", "-f", TDAD_RESOLVER_FILE, NULL },
                                NULL, NULL)
            : NULL;

  return readlink != NULL ? tdad_command_dup_text (readlink)
                          : tdad_file_follow_links (TDAD_RESOLVER_FILE, NULL, NULL);
}

static void
add_resolver (const TdadSandboxLayout *self, TdadMounts *mounts)
{
  g_autofree char *text = tdad_uplink_dup_resolver_text ();

  if (text == NULL)
    return;

  g_autofree char *path = find_resolver_file ();
  g_autofree char *copy = g_build_filename (self->folder, "resolv.conf", NULL);
  if (g_file_set_contents_full (copy, text, -1, G_FILE_SET_CONTENTS_NONE, 0644, NULL))
    tdad_mounts_set (mounts, TDAD_MOUNT_READ, path, copy);
}

static void
withhold (const TdadSandboxRules *rules, const TdadAgentAccess *agent, GStrvBuilder *variables)
{
  g_auto (GStrv) of_session = tdad_json_dup_strings (tdad_sandbox_data_get (), "sessionVariables");
  g_autoptr (GPtrArray) secrets = tdad_sandbox_rules_list_withheld (rules, agent);

  g_strv_builder_addv (variables, (const char **)secrets->pdata);
  for (guint i = 0; of_session[i] != NULL; i++)
    if (!g_strv_contains ((const char *const *)rules->project->config->sandbox_env, of_session[i]))
      g_strv_builder_add (variables, of_session[i]);
}

/* What one change leaves in the cache must not decide whether another change lands. So a job's
 * cache belongs to its branch, and that of the gate, which is on no branch, to a single commit. In
 * place, any test run may decide a landing, and nothing is kept. */
static void
add_compiled_tests (const TdadSandboxLayout *self, TdadMounts *mounts, GStrvBuilder *variables)
{
  if (g_str_equal (self->workspace, self->rules->top))
    return;

  gboolean is_worktree = tdad_file_exists (self->workspace, ".git");
  g_autofree char *owner
      = is_worktree ? tdad_git_dup_branch (self->workspace) : g_strdup (self->workspace);

  if (owner == NULL)
    owner = tdad_git_resolve (self->workspace, "HEAD");
  if (owner != NULL)
    tdad_package_caches_add_compiled_tests (mounts, variables, self->caches, owner);
}

TdadSandbox *
tdad_sandbox_layout_start (const TdadSandboxLayout *self, GError **error)
{
  const TdadSandboxRequest *request = self->request;
  g_autoptr (TdadMounts) mounts = tdad_mounts_copy (self->rules->mounts);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autofree char *root = dup_root (self);
  g_autofree char *home = g_build_filename (self->folder, "home", NULL);
  g_autoptr (TdadAgentAccess) agent
      = request->agent_argv != NULL ? tdad_agent_access_new (request->agent_argv, root) : NULL;
  g_autoptr (GHashTable) ports
      = tdad_sandbox_rules_choose_ports (self->rules, self->support, request->use);

  if (!tdad_file_make_folder (self->folder, "home", error))
    return NULL;
  add_home (mounts, home);
  if (!add_workspace (self, mounts, root, home, error))
    return NULL;
  tdad_package_caches_add (
      mounts, builder,
      &(TdadCachePlace){ self->workspace, root, self->caches, self->support->can_layer });
  if (request->use == TDAD_SANDBOX_FOR_TESTS)
    add_compiled_tests (self, mounts, builder);
  if (agent != NULL) {
    g_autofree char *turns = tdad_test_turns_dup_folder (self->rules->project->root);

    tdad_agent_mounts_add (
        agent, mounts,
        &(TdadAgentPlace){ root, self->workspace, self->folder, self->placeholders });
    tdad_mounts_set (mounts, TDAD_MOUNT_WRITE, turns, NULL);
  }
  if (ports != NULL)
    add_resolver (self, mounts);
  withhold (self->rules, agent, builder);

  g_auto (GStrv) variables = g_strv_builder_end (builder);
  return tdad_sandbox_start (&(TdadSandboxPlan){ mounts, self->workspace, self->folder,
                                                 (const char *const *)variables, ports },
                             error);
}
