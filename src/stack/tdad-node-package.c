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

gboolean
tdad_node_package_is_esm (const char *root)
{
  g_autoptr (JsonObject) package = tdad_json_read (root, "package.json", NULL);

  return g_strcmp0 (tdad_json_get_string (package, "type"), "module") == 0;
}

gboolean
tdad_node_package_is_plug_and_play (const char *root)
{
  g_autofree char *top = tdad_file_find_upwards (root, "yarn.lock");

  return top != NULL && tdad_file_exists (top, ".pnp.cjs");
}

static GStrv
find_in_plug_and_play (const TdadRunnerKind *kind, const char *root, GError **error)
{
  g_autofree char *yarn = tdad_search_path_find ("yarn");
  g_autoptr (JsonObject) package = tdad_json_read (root, "package.json", NULL);

  if (yarn == NULL) {
    tdad_fail_cannot_run (error, "%s",
                          _("this project uses Yarn's Plug'n'Play, but `yarn` is not on PATH; run "
                            "`corepack enable`"));
    return NULL;
  }
  if (kind->package == NULL)
    return g_strdupv ((char *[]){ yarn, "node", NULL });

  g_autofree char *program = g_strndup (kind->command.name, strcspn (kind->command.name, " "));
  /* Not a script of that name; and a package may leave its tools to the monorepo's top. */
  char *flags = tdad_node_package_depends_on (package, kind->package) ? "-B" : "-BT";
  return g_strdupv ((char *[]){ yarn, "run", flags, program, NULL });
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
    tdad_fail_cannot_run (error, "%s",
                          _("Node.js is not on PATH; install it to run the tests (on Debian or "
                            "Ubuntu: `sudo apt install nodejs npm`)"));
    return NULL;
  }
  if (tdad_node_package_is_plug_and_play (root))
    return find_in_plug_and_play (kind, root, error);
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

JsonObject *
tdad_node_package_read (const char *root, const char *folder)
{
  g_autofree char *path = g_build_filename (folder, "package.json", NULL);

  return tdad_json_read (root, path, NULL);
}
