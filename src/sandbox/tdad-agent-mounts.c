#include "sandbox/tdad-agent-mounts.h"

#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "sandbox/tdad-sandbox-data.h"
#include "sandbox/tdad-toolchains.h"
#include <glib/gstdio.h>

static gboolean
is_writable (const TdadMounts *mounts, const char *real)
{
  return tdad_mounts_get_access (mounts, real) == TDAD_MOUNT_WRITE;
}

/* If the sandbox can write to the folder above @path, keeps the agent from creating or replacing
 * @path. Returns @path with its links resolved. */
static char *
reserve (TdadMounts *mounts, const TdadAgentPlace *place, const char *path, gboolean is_made)
{
  g_autofree char *plain = g_canonicalize_filename (path, NULL);
  g_autofree char *above = g_path_get_dirname (plain);
  g_autofree char *folder = tdad_file_follow_links (above, NULL, NULL);
  char *real = tdad_file_follow_links (plain, NULL, NULL);

  if (place->placeholders != NULL && is_writable (mounts, folder))
    tdad_placeholders_watch_link (place->placeholders, plain);
  if (place->placeholders != NULL && is_made && is_writable (mounts, real))
    tdad_placeholders_make (place->placeholders, real, g_str_has_suffix (path, "/"));
  return real;
}

static void
add_listed (const TdadAgentAccess *agent, const char *member, TdadMountKind kind, gboolean is_made,
            TdadMounts *mounts, const TdadAgentPlace *place)
{
  g_autoptr (GPtrArray) paths = tdad_agent_access_list_paths (agent, member);

  for (guint i = 0; i < paths->len; i++) {
    g_free (reserve (mounts, place, paths->pdata[i], is_made));
    tdad_mounts_add (mounts, kind, paths->pdata[i]);
  }
}

static void
add_reached (const TdadAgentAccess *agent, TdadMounts *mounts, const TdadAgentPlace *place)
{
  for (guint i = 0; i < agent->reached->len; i++) {
    const char *path = agent->reached->pdata[i];
    g_autofree char *real = reserve (mounts, place, path, FALSE);

    tdad_mounts_reveal (mounts, path);
    if (is_writable (mounts, real) && g_file_test (real, G_FILE_TEST_IS_REGULAR))
      tdad_mounts_add (mounts, TDAD_MOUNT_READ, path);
  }
}

/* Makes a folder to mount in place of the host's folder @real. Returns NULL if the sandbox already
 * has one for @real. */
static char *
make_stand_in (const TdadAgentPlace *place, const char *real)
{
  g_autofree char *name = g_compute_checksum_for_string (G_CHECKSUM_SHA1, real, -1);
  g_autofree char *stand_in = g_build_filename (place->folder, name, NULL);

  return g_mkdir (stand_in, 0700) == 0 ? g_steal_pointer (&stand_in) : NULL;
}

/* Gives the agent a throwaway copy of a file that it must be able to replace. A file that contains
 * a login is mounted read-only instead, because a login is never copied. */
static void
add_copy (TdadMounts *mounts, const TdadAgentPlace *place, const char *path, const char *login)
{
  g_autofree char *text = NULL;
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *above = g_path_get_dirname (path);
  g_autofree char *folder = tdad_mounts_follow (mounts, above);

  g_file_get_contents (path, &text, NULL, NULL);

  g_autofree char *stand_in
      = place->folder != NULL && text != NULL && !g_regex_match_simple (login, text, G_REGEX_RAW, 0)
            ? make_stand_in (place, folder)
            : NULL;
  if (stand_in != NULL && tdad_file_write_text (stand_in, name, text, NULL))
    tdad_mounts_set (mounts, TDAD_MOUNT_WRITE, folder, stand_in);
  else
    tdad_mounts_add (mounts, TDAD_MOUNT_READ, path);
}

static void
add_copies (JsonObject *needs, TdadMounts *mounts, const TdadAgentPlace *place)
{
  g_autoptr (GPtrArray) paths = tdad_sandbox_expand_all (needs, "copy");

  for (guint i = 0; i < paths->len; i++)
    add_copy (mounts, place, paths->pdata[i], tdad_json_get_string (needs, "copyUnless"));
}

/* Shows the folder @real read-only, with a .gitignore that hides only itself. Nothing may be added
 * to the host's folder, so its files are mounted one by one on those of a stand-in. */
static void
add_ignore_file (TdadMounts *mounts, const TdadAgentPlace *place, const char *real)
{
  gboolean lacks_it = g_file_test (real, G_FILE_TEST_IS_DIR)
                      && !tdad_file_exists (real, ".gitignore")
                      && tdad_mounts_get_access (mounts, real) == TDAD_MOUNT_READ;
  g_autofree char *stand_in = lacks_it ? make_stand_in (place, real) : NULL;

  if (stand_in == NULL || !tdad_file_write_text (stand_in, ".gitignore", "/.gitignore\n", NULL))
    return;

  g_autoptr (GPtrArray) names = tdad_file_list (real, ".");
  for (guint i = 0; i < names->len; i++) {
    g_autofree char *entry = g_build_filename (real, names->pdata[i], NULL);
    g_autofree char *point = g_build_filename (stand_in, names->pdata[i], NULL);
    g_autofree char *target = g_file_read_link (entry, NULL);
    gboolean is_made
        = target != NULL ? symlink (target, point) == 0
          : g_file_test (entry, G_FILE_TEST_IS_DIR)
              ? g_mkdir (point, 0700) == 0
              : g_file_set_contents_full (point, "", 0, G_FILE_SET_CONTENTS_NONE, 0600, NULL);

    if (is_made && target == NULL && tdad_mounts_get_access (mounts, entry) == TDAD_MOUNT_READ)
      tdad_mounts_set (mounts, TDAD_MOUNT_READ, entry, NULL);
  }
  tdad_mounts_set (mounts, TDAD_MOUNT_READ, real, stand_in);
}

/* Returns NULL if a link leads out of the project. The agent may have made that link, so following
 * it must not reveal anything. */
static char *
find_in_project (const char *root, const char *path)
{
  g_autofree char *inside = tdad_file_resolve (root, path, NULL);

  return inside != NULL && inside[0] != '\0' ? g_canonicalize_filename (inside, root) : NULL;
}

static void
add_ignore_files (JsonObject *needs, TdadMounts *mounts, const TdadAgentPlace *place)
{
  g_auto (GStrv) patterns = tdad_json_dup_strings (needs, "needIgnoreFile");

  for (GStrv pattern = patterns; *pattern != NULL; pattern++) {
    g_autoptr (GPtrArray) paths = tdad_sandbox_expand (*pattern);

    if (**pattern == '.') {
      g_ptr_array_add (paths, find_in_project (place->root, *pattern));
      g_ptr_array_add (paths, find_in_project (place->workspace, *pattern));
    }
    for (guint i = 0; i < paths->len; i++) {
      g_autofree char *real
          = paths->pdata[i] != NULL ? tdad_file_follow_links (paths->pdata[i], NULL, NULL) : NULL;

      if (real != NULL)
        add_ignore_file (mounts, place, real);
    }
  }
}

/* Only folders get placeholders here. git ignores an empty folder, but would take an empty file for
 * the agent's work. The step's rules remove a new settings file instead. */
static void
protect_in_project (TdadMounts *mounts, const TdadAgentPlace *place, const char *root,
                    const char *setting, gboolean is_own)
{
  g_autofree char *real = find_in_project (root, setting);

  if (real == NULL || !is_writable (mounts, real))
    return;
  if (is_own && g_str_has_suffix (setting, "/") && place->placeholders != NULL)
    tdad_placeholders_make (place->placeholders, real, TRUE);
  tdad_mounts_add (mounts, TDAD_MOUNT_READ, real);

  /* `git clean` and `git stash -u` would fail to remove an empty folder. */
  g_autoptr (GPtrArray) names = tdad_file_list (real, ".");
  if (names->len == 0 && place->folder != NULL)
    add_ignore_file (mounts, place, real);
}

/* Protects the settings of every preset, since agents read each other's files, and the user may run
 * any agent later. */
static void
protect_project_settings (const TdadAgentAccess *agent, TdadMounts *mounts,
                          const TdadAgentPlace *place)
{
  g_autoptr (GList) ids = json_object_get_members (agent->presets);

  for (GList *id = ids; id != NULL; id = id->next) {
    JsonObject *preset = tdad_json_get_object (agent->presets, id->data);
    g_auto (GStrv) settings
        = tdad_json_dup_strings (tdad_json_get_object (preset, "sandbox"), "projectSettings");

    for (GStrv setting = settings; *setting != NULL; setting++) {
      protect_in_project (mounts, place, place->root, *setting,
                          g_ptr_array_find (agent->agents, preset, NULL));
      if (place->workspace != NULL && !g_str_equal (place->workspace, place->root))
        protect_in_project (mounts, place, place->workspace, *setting, FALSE);
    }
  }
}

void
tdad_agent_mounts_add (const TdadAgentAccess *agent, TdadMounts *mounts,
                       const TdadAgentPlace *place)
{
  g_autoptr (GPtrArray) granted = tdad_mounts_list (mounts, TDAD_MOUNT_WRITE);

  add_listed (agent, "state", TDAD_MOUNT_WRITE, FALSE, mounts, place);
  add_listed (agent, "private", TDAD_MOUNT_EMPTY, TRUE, mounts, place);
  for (guint i = 0; i < agent->needs->len; i++)
    add_copies (agent->needs->pdata[i], mounts, place);
  add_listed (agent, "settings", TDAD_MOUNT_READ, TRUE, mounts, place);
  add_listed (agent, "read", TDAD_MOUNT_READ, FALSE, mounts, place);
  add_reached (agent, mounts, place);
  /* What sandbox.write names is the user's choice. */
  for (guint i = 0; i < granted->len; i++)
    tdad_mounts_set (mounts, TDAD_MOUNT_WRITE, granted->pdata[i], NULL);
  tdad_toolchains_add_command (mounts, (const char *const *)agent->argv);
  for (guint i = 0; i < agent->agents->len; i++)
    tdad_toolchains_add_command (
        mounts,
        (const char *[]){ tdad_json_get_string (agent->agents->pdata[i], "program"), NULL });
  protect_project_settings (agent, mounts, place);
  for (guint i = 0; place->folder != NULL && i < agent->needs->len; i++)
    add_ignore_files (agent->needs->pdata[i], mounts, place);
}
