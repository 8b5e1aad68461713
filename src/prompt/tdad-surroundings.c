#include "prompt/tdad-surroundings.h"

#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-mask.h"
#include "base/tdad-text.h"
#include "prompt/tdad-compose.h"
#include "prompt/tdad-quote.h"
#include "stack/tdad-python-packages.h"

#define STACK_BYTES 2000
#define PACKAGES_CHARS 600
#define DOCUMENTS_BYTES 2000

static const char *const manifests[] = {
  "package.json", "tsconfig.json", "pyproject.toml", "requirements.txt", "Cargo.toml",
  "go.mod",       "Gemfile",       "composer.json",  "pom.xml",          "build.gradle",
};

static void
append_manifests (GString *output, const char *root)
{
  guint count = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (manifests); i++)
    if (tdad_file_exists (root, manifests[i]))
      g_string_append_printf (output, "%s`%s`", count++ ? ", " : "- Manifests: ", manifests[i]);
  if (count > 0)
    g_string_append_c (output, '\n');
}

static void
append_packages (GString *output, const char *label, JsonObject *packages)
{
  g_autoptr (GList) names = packages ? json_object_get_members (packages) : NULL;
  g_autoptr (GString) list = g_string_new (NULL);
  g_autofree char *line = NULL;

  if (!names)
    return;
  for (GList *name = names; name; name = name->next) {
    const char *version = tdad_json_get_string (packages, name->data);

    g_string_append_printf (list, "%s%s", list->len ? ", " : "", (const char *)name->data);
    /* Anything but a version range is an address, which may hold a token. */
    if (version && g_regex_match_simple ("^([~^<>=!]*+[0-9][0-9.x*]*+,?)++$", version, 0, 0))
      g_string_append_printf (list, " %s", version);
  }
  line = tdad_text_to_line (list->str, PACKAGES_CHARS);
  g_string_append_printf (output, "- %s: %s\n", label, line);
}

static void
append_server (GString *output, const TdadServerConfig *server, const TdadMask *mask)
{
  g_autofree char *command = tdad_mask_text (mask, server->command);
  g_autofree char *url = tdad_mask_text (mask, server->url);
  g_autofree char *variable = tdad_server_config_dup_variable (server);

  if (server->command)
    g_string_append_printf (output,
                            "- TDAD starts the `%s` server with `%s`, on a new port for each run "
                            "(`PORT`).\n  Its address is in `%s`.\n",
                            server->name, command, variable);
  else
    g_string_append_printf (output, "- The user runs the `%s` server at %s. Do not stop it.\n",
                            server->name, url);
}

char *
tdad_surroundings_describe_stack (const TdadProject *project)
{
  g_autoptr (GString) output = g_string_new (NULL);
  g_autoptr (JsonObject) package = tdad_json_read (project->root, "package.json", NULL);
  g_autoptr (JsonObject) python = tdad_python_packages_read (project->root);
  g_autoptr (TdadMask) mask = tdad_mask_new (project->root);

  append_manifests (output, project->root);
  if (package)
    g_string_append_printf (output, "- Node treats `.js` files as %s.\n",
                            project->is_esm ? "ES modules" : "CommonJS");
  for (guint i = 0; i < project->config->servers->len; i++)
    append_server (output, project->config->servers->pdata[i], mask);
  /* Last, since they are what is cut. */
  append_packages (output, "Dependencies", tdad_json_get_object (package, "dependencies"));
  append_packages (output, "Python packages", python);
  append_packages (output, "Development dependencies",
                   tdad_json_get_object (package, "devDependencies"));
  return tdad_clip (output->str, STACK_BYTES, TDAD_KEEP_START);
}

/* An agent must not be sent outside the project, or after a file that is gone. */
static void
add_document (GPtrArray *paths, const char *root, const char *stored_path)
{
  g_autofree char *path = tdad_path_normalize (stored_path);

  if (path && tdad_file_exists (root, path) && tdad_file_check_inside (root, path, NULL)
      && !g_ptr_array_find_with_equal_func (paths, path, g_str_equal, NULL))
    g_ptr_array_add (paths, g_steal_pointer (&path));
}

static void
add_general_documents (GPtrArray *paths, const char *root, const char *folder)
{
  g_autoptr (GPtrArray) names = tdad_file_list (root, folder);

  for (guint i = 0; i < names->len; i++) {
    g_autofree char *path = g_build_filename (folder, names->pdata[i], NULL);

    if (g_utf8_validate (path, -1, NULL)
        && g_regex_match_simple ("\\.(md|mdx|markdown|txt|rst|adoc|json|ya?ml)$", path,
                                 G_REGEX_CASELESS, 0))
      add_document (paths, root, path);
  }
}

char *
tdad_surroundings_list_documents (const TdadProject *project, const TdadNode *feature,
                                  gboolean general_too)
{
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);
  GString *output = g_string_new (NULL);
  guint i;

  for (GStrv path = feature->context_files; path && *path; path++)
    add_document (paths, project->root, *path);
  if (general_too && project->config->docs_folder)
    add_general_documents (paths, project->root, project->config->docs_folder);

  for (i = 0; i < paths->len && output->len < DOCUMENTS_BYTES; i++)
    g_string_append_printf (output, "- `%s`\n", (const char *)paths->pdata[i]);
  if (i < paths->len)
    g_string_append_printf (output, "- and %u more\n", paths->len - i);
  return g_string_free (output, FALSE);
}

static void
add_server (JsonArray *list, GString *urls, const TdadConfig *config,
            const TdadServerConfig *server)
{
  JsonObject *entry = tdad_json_append_object (list);
  g_autofree char *variable = tdad_server_config_dup_variable (server);

  tdad_variables_set (entry, "name", server->name);
  tdad_variables_set (entry, "variable", variable);
  json_object_set_boolean_member (entry, "isMain", server == tdad_config_get_main_server (config));
  if (server->command)
    g_string_append_printf (urls, "- %s: `process.env.%s`\n", server->name, variable);
  else
    g_string_append_printf (urls, "- %s: %s\n", server->name, server->url);
}

void
tdad_surroundings_add_test_settings (JsonObject *variables, const TdadProject *project,
                                     const TdadNode *feature)
{
  const char *const *layers = tdad_project_get_layers (project, feature);
  gboolean api = g_strv_contains (layers, "api");
  gboolean ui = g_strv_contains (layers, "ui") || !api;
  JsonObject *settings = tdad_json_ensure_object (variables, "testSettings");
  JsonArray *servers = tdad_json_ensure_array (variables, "servers");
  GString *urls = g_string_new (NULL);

  for (guint i = 0; i < project->config->servers->len; i++)
    add_server (servers, urls, project->config, project->config->servers->pdata[i]);
  tdad_variables_set (settings, "layer", !api ? "UI" : ui ? "UI + API" : "API");
  json_object_set_boolean_member (settings, "frontendIncluded", ui);
  json_object_set_boolean_member (settings, "backendIncluded", api);
  json_object_set_boolean_member (settings, "hasUrls", urls->len > 0);
  tdad_variables_take (settings, "urls", g_string_free (urls, FALSE));
}
