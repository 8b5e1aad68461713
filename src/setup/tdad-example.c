#include "setup/tdad-example.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "git/tdad-git.h"
#include "process/tdad-search-path.h"
#include "project/tdad-own-files.h"
#include "stack/tdad-runner-kinds.h"
#include <errno.h>
#include <glib/gi18n.h>

#define EXAMPLE TDAD_RESOURCE_PREFIX "/data/example/"

/* @folder is "" or ends with a slash, as the names of resource folders do. */
static gboolean
copy_folder (const char *root, const char *folder, GError **error)
{
  g_autofree char *source = g_strconcat (EXAMPLE, folder, NULL);
  g_auto (GStrv) names = g_resources_enumerate_children (source, 0, error);
  gboolean is_fine = names != NULL;

  for (guint i = 0; is_fine && names[i] != NULL; i++) {
    g_autofree char *path = g_strconcat (folder, names[i], NULL);
    g_autofree char *resource = g_strconcat (EXAMPLE, path, NULL);
    g_autoptr (GBytes) content = g_resources_lookup_data (resource, 0, NULL);

    /* Under its real name, it would apply to TDAD's own repository. */
    const char *target = g_str_equal (path, "gitignore") ? ".gitignore" : path;
    is_fine = content != NULL ? tdad_file_write (root, target, content, error)
                              : copy_folder (root, path, error);
  }
  return is_fine;
}

#define GIT(root, error, ...) succeeded (tdad_git_run (root, error, __VA_ARGS__, NULL))

static gboolean
succeeded (char *output)
{
  g_free (output);
  return output != NULL;
}

static gboolean
make_repository (const char *root, GError **error)
{
  if (!GIT (root, error, "init", "--quiet", "--initial-branch=main"))
    return FALSE;
  /* For this repository only, so that it works for someone who has never used git. */
  if (!tdad_git_check_can_commit (root, NULL)
      && !(GIT (root, error, "config", "user.name", "TDAD example")
           && GIT (root, error, "config", "user.email", "example@tdad.invalid")))
    return FALSE;
  return GIT (root, error, "add", "--all")
         && GIT (root, error, "commit", "--quiet", "-m", "chore: plan the tea shop");
}

char *
tdad_example_write (const char *folder, GError **error)
{
  g_autoptr (GPtrArray) present = tdad_file_list (folder, ".");
  g_autofree char *git = tdad_search_path_find ("git");
  g_autofree char *root = NULL;

  if (present->len > 0) {
    tdad_fail_invalid (error, _("%s is not empty; name a new folder"), folder);
    return NULL;
  }
  if (git == NULL) {
    tdad_fail_cannot_run (error, "%s", _("the example needs git; install it"));
    return NULL;
  }
  if (g_mkdir_with_parents (folder, 0777) != 0 || (root = realpath (folder, NULL)) == NULL) {
    tdad_fail_invalid (error, "%s: %s", folder, g_strerror (errno));
    return NULL;
  }
  if (!copy_folder (root, "", error)
      || !tdad_own_files_write_fixtures (root, tdad_runner_kinds_get_default (), error)
      || !make_repository (root, error))
    return NULL;
  return g_steal_pointer (&root);
}
