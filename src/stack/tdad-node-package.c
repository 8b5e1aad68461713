#include "stack/tdad-node-package.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "process/tdad-search-path.h"
#include "stack/tdad-package-manager.h"
#include <glib/gi18n.h>

gboolean
tdad_node_package_depends_on (JsonObject *package, const char *name)
{
  return tdad_json_get_string (tdad_json_get_object (package, "dependencies"), name) != NULL
         || tdad_json_get_string (tdad_json_get_object (package, "devDependencies"), name) != NULL;
}

gboolean
tdad_node_package_mentions (const char *root, const char *pattern)
{
  g_autofree char *package = tdad_file_read_text (root, "package.json", NULL);

  return package != NULL && g_regex_match_simple (pattern, package, 0, 0);
}

char *
tdad_node_package_find (const char *root, const char *name, const char *path)
{
  g_autofree char *file = g_build_filename ("node_modules", name, path, NULL);
  g_autofree char *home = tdad_file_find_upwards (root, file);

  return home != NULL ? g_build_filename (home, file, NULL) : NULL;
}

/* Not through npx, which takes longer than a short test does. */
GStrv
tdad_node_package_find_runner (const TdadRunnerKind *kind, const char *root, GError **error)
{
  g_autofree char *node = tdad_search_path_find ("node");
  g_autofree char *script = kind->package != NULL
                                ? tdad_node_package_find (root, kind->package, kind->command.script)
                                : NULL;

  if (node == NULL) {
    tdad_fail_cannot_run (error, "%s", _("Node.js is not on PATH; install it to run the tests"));
    return NULL;
  }
  if (kind->package == NULL || script != NULL)
    return g_strdupv ((char *[]){ node, script, NULL });

  g_autofree char *declared = g_strdup_printf ("\"%s\"\\s*:\\s*\"", kind->package);
  const TdadPackageManager *manager = tdad_package_manager_get (root, "");
  g_autofree char *install = tdad_node_package_mentions (root, declared)
                                 ? g_strconcat (manager->name, " install", NULL)
                                 : g_strjoin (" ", manager->add, kind->package, NULL);
  tdad_fail_cannot_run (error, _("%s is not installed in this project; run `%s`"), kind->label,
                        install);
  return NULL;
}
