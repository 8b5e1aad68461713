#include "autopilot/tdad-isolation.h"

#include "autopilot/tdad-commits.h"
#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-text.h"
#include "git/tdad-git.h"
#include "project/tdad-naming.h"
#include <errno.h>
#include <glib/gi18n.h>

static gboolean
has_users_server (const TdadConfig *config)
{
  gboolean has_own = FALSE;
  gboolean has_local = FALSE;

  for (guint i = 0; i < config->servers->len; i++) {
    const TdadServerConfig *server = config->servers->pdata[i];

    has_own |= server->command != NULL;
    has_local |= server->url != NULL
                 && g_regex_match_simple ("^https?://(localhost|127\\.|\\[::1\\]|0\\.0\\.0\\.0)",
                                          server->url, 0, 0);
  }
  return has_local || (!has_own && config->servers->len > 0);
}

/* Without servers of ours, the address is a fixed one from the runner's config. */
static gboolean
has_fixed_address (const TdadProject *project)
{
  static const char *const folders[] = { TDAD_FOLDER, "" };

  for (guint f = 0; project->config->servers->len == 0 && f < G_N_ELEMENTS (folders); f++) {
    g_autoptr (GPtrArray) names = tdad_file_list (project->root, folders[f]);

    for (guint i = 0; i < names->len; i++) {
      g_autofree char *path = g_build_filename (folders[f], names->pdata[i], NULL);
      g_autofree char *text = g_str_has_prefix (names->pdata[i], "playwright.")
                                  ? tdad_file_read_text (project->root, path, NULL)
                                  : NULL;

      if (text != NULL
          && g_regex_match_simple ("^(?!\\s*(//|\\*)).*\\b(baseURL|webServer)\\b", text,
                                   G_REGEX_MULTILINE, 0))
        return TRUE;
    }
  }
  return FALSE;
}

static const char *
find_obstacle (const TdadIsolation *self, const TdadProject *project)
{
  if (!self->has_git)
    return _("there is no git repository");

  g_autofree char *workflow = tdad_name_workflow_file ("");
  g_autofree char *ignored = tdad_git_run (self->home, NULL, "check-ignore", workflow, NULL);
  g_autofree char *head = tdad_git_resolve (self->home, "HEAD");
  if (ignored != NULL)
    return _("git ignores .tdad/");
  if (head == NULL)
    return _("the repository has no commits yet");
  if (self->branch == NULL)
    return _("HEAD is detached, so there is no branch to land on");
  if (tdad_file_exists (self->top, ".gitmodules"))
    return _("the repository has submodules");
  if (has_users_server (project->config))
    return _("the tests address a server that you start");
  if (has_fixed_address (project))
    return _("the tests address a fixed port; give the server a command in config.json to work in "
             "parallel");
  return NULL;
}

/* Outside the project, where test tools would collect the copies, and never in a temporary folder.
 */
static gboolean
make_pool (TdadIsolation *self, GError **error)
{
  g_autofree char *base = g_build_filename (g_get_user_data_dir (), "tdad", "worktrees", NULL);
  g_autofree char *hash = g_compute_checksum_for_string (G_CHECKSUM_SHA256, self->home, -1);
  g_autofree char *title = g_filename_display_basename (self->home);
  g_autofree char *name = tdad_name_new_id (title, "project");
  g_autofree char *real = g_mkdir_with_parents (base, 0700) == 0 ? realpath (base, NULL) : NULL;

  if (real == NULL)
    return tdad_fail_cannot_run (error, "%s: %s", base, g_strerror (errno));
  self->pool = g_strdup_printf ("%s/%s-%.8s", real, name, hash);
  return TRUE;
}

TdadIsolation *
tdad_isolation_new (const TdadProject *project, const char *in_place_reason, GError **error)
{
  g_autoptr (TdadIsolation) self = g_new0 (TdadIsolation, 1);

  g_mutex_init (&self->lock);
  self->home = g_strdup (project->root);
  self->has_git = tdad_git_is_repository (self->home);
  if (self->has_git) {
    if ((self->top = tdad_git_run (self->home, error, "rev-parse", "--show-toplevel", NULL)) == NULL
        || !make_pool (self, error))
      return NULL;
    self->prefix = g_str_equal (self->top, self->home)
                       ? g_strdup ("")
                       : g_strconcat (self->home + strlen (self->top) + 1, "/", NULL);
    self->branch = tdad_git_dup_branch (self->home);
  }
  self->in_place_reason
      = g_strdup (in_place_reason != NULL ? in_place_reason : find_obstacle (self, project));
  return g_steal_pointer (&self);
}

void
tdad_isolation_free (TdadIsolation *self)
{
  g_free (self->home);
  g_free (self->in_place_reason);
  g_free (self->top);
  g_free (self->prefix);
  g_free (self->branch);
  g_free (self->pool);
  g_mutex_clear (&self->lock);
  g_free (self);
}

static GHashTable *
collect_stored_paths (const char *home)
{
  g_autoptr (TdadProject) project = tdad_project_load (home);
  GHashTable *stored = tdad_text_set_new ();

  for (guint i = 0; i < project->graph->nodes->len; i++) {
    const TdadNode *node = project->graph->nodes->pdata[i];
    const char *paths[] = { node->stored_spec, node->stored_test, node->stored_action };

    for (guint j = 0; j < G_N_ELEMENTS (paths); j++)
      if (paths[j] != NULL)
        g_hash_table_add (stored, g_strdup (paths[j]));
  }
  return stored;
}

gboolean
tdad_isolation_commit_plan (TdadIsolation *self, GCancellable *cancel, GError **error)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  g_autofree char *branch = self->has_git ? tdad_git_dup_branch (self->home) : NULL;

  if (!self->has_git || g_strcmp0 (branch, self->branch) != 0)
    return TRUE;

  g_autoptr (GPtrArray) paths = tdad_list_committable (self->home, "", NULL, error);
  g_autoptr (GHashTable) stored
      = paths != NULL && paths->len > 0 ? collect_stored_paths (self->home) : NULL;
  if (paths == NULL)
    return FALSE;
  for (guint i = paths->len; i-- > 0;)
    if (!tdad_path_is_within (paths->pdata[i], TDAD_FOLDER)
        && !g_hash_table_contains (stored, paths->pdata[i]))
      g_ptr_array_remove_index (paths, i);
  return paths->len == 0
         || tdad_commit_sparing_tests (self->home, self->home, paths,
                                       "chore(tdad): update the plan", cancel, error);
}

char *
tdad_isolation_dup_tip (TdadIsolation *self, GError **error)
{
  char *tip = tdad_git_resolve (self->home, self->branch);

  if (tip == NULL)
    tdad_fail_cannot_run (error, _("the branch %s, where this run began, is gone"), self->branch);
  return tip;
}

char *
tdad_isolation_dup_job_branch (const TdadIsolation *self, const TdadNode *feature)
{
  g_autofree char *place = g_strconcat (self->prefix, feature->key, NULL);
  g_autofree char *hash = g_compute_checksum_for_string (G_CHECKSUM_SHA256, place, -1);
  g_autofree char *slug = tdad_name_new_id (feature->name, "feature");

  return g_strdup_printf (TDAD_BRANCHES "tdad/%s-%.8s", slug, hash);
}

char *
tdad_dup_refactor_branch (const TdadNode *feature, const char *commit)
{
  g_autofree char *slug = tdad_name_new_id (feature->name, "feature");

  return g_strdup_printf (TDAD_BRANCHES "tdad/refactor/%s-%.8s", slug, commit);
}
