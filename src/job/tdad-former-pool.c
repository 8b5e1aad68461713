#include "job/tdad-former-pool.h"

#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "git/tdad-git.h"
#include "job/tdad-recovery.h"
#include <glib/gstdio.h>

#define NOTE_FILE TDAD_STATE_FOLDER "/worktrees.json"

/* Anyone can edit the note, so it is trusted only if it names a folder that looks like a pool of
 * worktrees. */
#define POOL_PATTERN "^/.*/worktrees/[^/]+-[0-9a-f]{8}\\z"

void
tdad_former_pool_note (const TdadRepository *repository)
{
  if (repository->pool == NULL)
    return;

  g_autoptr (JsonObject) note = json_object_new ();
  g_autofree char *home = g_uri_escape_string (repository->home, "/ ", TRUE);
  g_autofree char *pool = g_uri_escape_string (repository->pool, "/ ", TRUE);
  json_object_set_string_member (note, "project", home);
  json_object_set_string_member (note, "pool", pool);

  g_autofree char *text = tdad_json_format (note);
  tdad_file_write_text (repository->home, NOTE_FILE, text, NULL);
}

/* git ties a worktree to its repository with two one-line files, each of which names the other. */
static char *
read_link_file (const char *folder, const char *name, const char *prefix)
{
  g_autofree char *file = g_build_filename (folder, name, NULL);
  g_autofree char *text = NULL;

  if (!g_file_get_contents (file, &text, NULL, NULL) || !g_str_has_prefix (text, prefix))
    return NULL;
  return g_canonicalize_filename (g_strchomp (text + strlen (prefix)), folder);
}

/* @entries has a folder for each of the repository's worktrees. Returns whether the one called
 * @name is in @pool and now belongs to this repository. */
static gboolean
reconnect (const char *entries, const char *name, const char *pool)
{
  g_autofree char *entry = g_build_filename (entries, name, NULL);
  g_autofree char *dot_git = read_link_file (entry, "gitdir", "");
  g_autofree char *worktree = dot_git != NULL ? g_path_get_dirname (dot_git) : NULL;
  g_autofree char *above = worktree != NULL ? g_path_get_dirname (worktree) : NULL;

  if (g_strcmp0 (above, pool) != 0)
    return FALSE;

  g_autofree char *owner = read_link_file (worktree, ".git", "gitdir: ");
  g_autofree char *link = g_strdup_printf ("gitdir: %s\n", entry);
  if (g_strcmp0 (owner, entry) == 0)
    return TRUE;
  if (owner != NULL && !g_file_test (owner, G_FILE_TEST_EXISTS))
    return tdad_file_write_text (worktree, ".git", link, NULL);
  tdad_file_remove_tree (entries, name);
  return FALSE;
}

static gboolean
reconnect_all (const char *home, const char *pool)
{
  g_autofree char *common = tdad_git_run (home, NULL, "rev-parse", "--git-common-dir", NULL);
  g_autofree char *absolute = common != NULL ? g_canonicalize_filename (common, home) : NULL;
  g_autofree char *entries = common != NULL ? g_build_filename (absolute, "worktrees", NULL) : NULL;
  g_autoptr (GPtrArray) names = entries != NULL ? tdad_file_list (entries, ".") : NULL;
  gboolean has_any = FALSE;

  for (guint i = 0; names != NULL && i < names->len; i++)
    has_any |= reconnect (entries, names->pdata[i], pool);
  return has_any;
}

static char *
dup_path (JsonObject *note, const char *name)
{
  return g_uri_unescape_string (tdad_json_get_string (note, name), NULL);
}

gboolean
tdad_former_pool_recover (const TdadProject *project, GError **error)
{
  g_autoptr (JsonObject) note = tdad_json_read (project->root, NOTE_FILE, NULL);
  g_autofree char *home = dup_path (note, "project");
  g_autofree char *pool = dup_path (note, "pool");

  if (home == NULL || pool == NULL || !g_regex_match_simple (POOL_PATTERN, pool, G_REGEX_RAW, 0))
    return TRUE;

  gboolean is_same_place = g_str_equal (home, project->root);
  g_autoptr (GPtrArray) left = tdad_file_list (pool, ".");
  if ((is_same_place && left->len == 0) || !reconnect_all (project->root, pool)
      || (!is_same_place && tdad_file_exists (home, TDAD_CONFIG_FILE)))
    return TRUE;

  g_autoptr (TdadRepository) repository = tdad_repository_new (project, NULL, error);
  if (repository == NULL)
    return FALSE;
  if (g_strcmp0 (repository->pool, pool) == 0)
    return TRUE;
  g_free (repository->pool);
  repository->pool = g_strdup (pool);
  if (!tdad_recover_jobs (repository, project, error))
    return FALSE;
  g_rmdir (pool);
  return TRUE;
}
