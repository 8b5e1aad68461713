#include "setup/tdad-init.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "git/tdad-git.h"
#include "setup/tdad-kickoff-survey.h"
#include "setup/tdad-kickoff.h"
#include <errno.h>
#include <glib/gi18n.h>

char *
tdad_init_dup_new_folder (const char *location, const char *name, GError **error)
{
  g_autofree char *bare = g_strstrip (g_strdup (name));
  g_autoptr (GPtrArray) present = tdad_file_list (location, bare);

  if (bare[0] == '\0' || bare[0] == '.' || strchr (bare, '/') != NULL)
    tdad_fail_invalid (error, "%s", _("A name cannot start with a dot, or have a slash in it."));
  else if (present->len > 0)
    tdad_fail_invalid (error, _("“%s” exists there, and is not empty."), bare);
  else
    return g_build_filename (location, bare, NULL);
  return NULL;
}

void
tdad_init_repository_if_empty (const char *root)
{
  g_autoptr (GPtrArray) present = tdad_file_list (root, ".");

  if (present->len == 0 && !tdad_git_is_repository (root) && tdad_git_check_opens (root, NULL))
    g_free (tdad_git_run (root, NULL, "init", "--quiet", "--initial-branch=main", NULL));
}

char *
tdad_init_new_project (const char *folder, GError **error)
{
  g_autofree char *root = NULL;

  if (g_mkdir_with_parents (folder, 0777) != 0 || (root = realpath (folder, NULL)) == NULL) {
    tdad_fail_invalid (error, "%s: %s", folder, g_strerror (errno));
    return NULL;
  }
  tdad_init_repository_if_empty (root);
  return tdad_init_project (root, NULL, error) ? g_steal_pointer (&root) : NULL;
}

/* A repository or a manifest in the home folder does not belong to the code below it. */
char *
tdad_init_find_top (const char *start)
{
  g_autofree char *home = realpath (g_get_home_dir (), NULL);

  for (g_autofree char *folder = g_strdup (start);
       folder[0] != '\0' && g_strcmp0 (folder, home) != 0; *strrchr (folder, '/') = '\0') {
    g_autofree char *manifest = tdad_kickoff_find_manifest (folder);

    if (manifest != NULL || tdad_file_exists (folder, ".git"))
      return g_steal_pointer (&folder);
  }
  return NULL;
}

char *
tdad_init_around_source (const char *source, GError **error)
{
  g_autofree char *real = realpath (source, NULL);

  if (real == NULL) {
    tdad_fail_invalid (error, "%s: %s", source, g_strerror (errno));
    return NULL;
  }

  g_autofree char *existing = tdad_project_find_root (real, NULL);
  g_autofree char *root = existing != NULL ? g_strdup (existing) : tdad_init_find_top (real);
  if (root == NULL)
    root = g_strdup (real);

  g_autofree char *below = tdad_file_resolve (root, real, error);
  if (below == NULL || (existing == NULL && !tdad_init_project (root, NULL, error)))
    return NULL;

  g_autoptr (JsonObject) brief = tdad_brief_read (root);
  g_autofree char *name = g_filename_display_name (below);
  json_object_set_string_member (brief, TDAD_BRIEF_SOURCE, name);
  return tdad_brief_write (root, brief, error) ? g_steal_pointer (&root) : NULL;
}
