#include "runner/tdad-installed-runner.h"

#include "base/tdad-file.h"
#include "stack/tdad-package-manager.h"
#include "stack/tdad-runner-kinds.h"

#define MAX_DEPTH 12

/* By content: installing any other package may change these files' modes or link counts. */
static void
add_content (GChecksum *checksum, const char *root, const char *path, guint depth)
{
  g_autoptr (GPtrArray) names = tdad_file_list (root, path);
  g_autofree char *file = g_build_filename (root, path, NULL);
  g_autofree char *content = NULL;
  gsize length = 0;

  g_checksum_update (checksum, (const guchar *)path, strlen (path) + 1);
  if (g_file_test (file, G_FILE_TEST_IS_REGULAR)
      && g_file_get_contents (file, &content, &length, NULL))
    g_checksum_update (checksum, (const guchar *)content, length);
  for (guint i = 0; depth < MAX_DEPTH && i < names->len; i++) {
    const char *name = names->pdata[i];
    g_autofree char *child = g_build_filename (path, name, NULL);

    /* Browsers may be downloaded into a hidden folder there, and Python keeps a cache. */
    if (name[0] != '.' && !g_str_equal (name, "__pycache__"))
      add_content (checksum, root, child, depth + 1);
  }
}

/* When its manifest changed, which an install of it does too, and what its files hold. */
static void
append_package (GString *stamp, const char *root, const char *folder, const char *manifest)
{
  g_autofree char *path = g_build_filename (folder, manifest, NULL);
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_SHA256);

  add_content (checksum, root, folder, 0);
  g_string_append_printf (stamp, "%" G_GINT64_FORMAT ":%s ", tdad_file_get_change_time (root, path),
                          g_checksum_get_string (checksum));
}

static void
append_python_package (GString *stamp, const char *root, const char *name)
{
  const char *environment = tdad_python_find_environment (root);

  if (environment == NULL)
    return;

  g_autofree char *libraries = g_build_filename (environment, "lib", NULL);
  g_autoptr (GPtrArray) versions = tdad_file_list (root, libraries);
  for (guint i = 0; i < versions->len; i++) {
    g_autofree char *folder
        = g_build_filename (libraries, versions->pdata[i], "site-packages", name, NULL);

    append_package (stamp, root, folder, "_version.py");
  }
}

char *
tdad_installed_runner_dup_stamp (const char *root)
{
  GString *stamp = g_string_new (NULL);

  for (const TdadRunnerKind *const *kind = tdad_runner_kinds; *kind != NULL; kind++) {
    const TdadRunnerFiles *files = &(*kind)->files;

    for (const char *const *name = files->npm_packages; *name != NULL; name++) {
      g_autofree char *folder = g_build_filename ("node_modules", *name, NULL);

      append_package (stamp, root, folder, "package.json");
    }
    if (files->python_package != NULL)
      append_python_package (stamp, root, files->python_package);
  }
  return g_string_free (stamp, FALSE);
}

gboolean
tdad_installed_runner_was_patched (const char *before, const char *after)
{
  g_auto (GStrv) old = g_strsplit (before, " ", -1);
  g_auto (GStrv) new = g_strsplit (after, " ", -1);

  for (guint i = 0; old[i] != NULL && new[i] != NULL; i++)
    if (!g_str_equal (old[i], new[i]) && strncmp (old[i], new[i], strcspn (old[i], ":") + 1) == 0)
      return TRUE;
  return FALSE;
}
