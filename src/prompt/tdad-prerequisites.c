#include "prompt/tdad-prerequisites.h"

#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "graph/tdad-order.h"
#include "project/tdad-config-runner.h"
#include "project/tdad-feature-files.h"
#include "prompt/tdad-compose.h"
#include "prompt/tdad-quote.h"
#include "stack/tdad-js-exports.h"

#include <string.h>

/* A dependency on a folder can bring hundreds of features. */
#define MAX_SPECS 30
#define QUOTED_SPECS_BYTES 12000
#define ACTIONS_BYTES 6000
#define MAX_OTHER_FUNCTIONS 5
#define TITLE_CHARS 160
#define DESCRIPTION_CHARS 500

static JsonObject *
append_entry (JsonArray *list, const TdadNode *node)
{
  JsonObject *entry = tdad_json_append_object (list);

  tdad_variables_take (entry, "name", tdad_text_to_line (node->title, TITLE_CHARS));
  tdad_variables_take (entry, "description",
                       tdad_text_to_line (node->description, DESCRIPTION_CHARS));
  return entry;
}

void
tdad_prerequisites_add_specs (JsonObject *variables, const TdadProject *project,
                              const TdadNode *feature)
{
  g_autoptr (GPtrArray) upstream = tdad_node_list_upstream (feature);
  JsonArray *list = tdad_json_ensure_array (variables, "dependencyContext");
  guint count = MIN (upstream->len, MAX_SPECS);
  gsize room = QUOTED_SPECS_BYTES;

  for (guint i = 0; i < count; i++) {
    const TdadNode *node = upstream->pdata[i];
    JsonObject *entry = append_entry (list, node);
    g_autofree char *spec = tdad_feature_read_real (project, node, TDAD_FILE_SPEC, NULL);
    gboolean fits = spec && strlen (spec) <= room;

    tdad_variables_take (entry, "bddSpecFile",
                         tdad_feature_find_file (project, node, TDAD_FILE_SPEC));
    json_object_set_boolean_member (entry, "hasSpec", spec != NULL);
    tdad_variables_take (entry, "spec", fits ? tdad_fence (spec, "gherkin") : NULL);
    room -= fits ? strlen (spec) : 0;
  }
  json_object_set_int_member (variables, "moreDependencies", upstream->len - count);
}

/* The test file that imports the actions. */
typedef struct {
  const TdadProject *project;
  const char *folder;
  GHashTable *names; /* those that it has bound */
} Importer;

/* Features in different folders may have the same name, and so may their actions. */
static const char *
bind_name (Importer *importer, const char *name)
{
  char *local = g_strdup (name);

  for (guint number = 2; g_hash_table_contains (importer->names, local); number++) {
    g_free (local);
    local = g_strdup_printf ("%s%u", name, number);
  }
  g_hash_table_add (importer->names, local);
  return local;
}

static gboolean
has_name (gconstpointer function, gconstpointer name)
{
  return g_str_equal (((const TdadJsFunction *)function)->name, name);
}

static gboolean
has_name_like (gconstpointer function, gconstpointer pattern)
{
  return g_pattern_match_simple (pattern, ((const TdadJsFunction *)function)->name);
}

/* Puts the action first. Returns how many of @functions to offer: without an action, a few. */
static guint
choose_functions (GPtrArray *functions, const char *conventional_name)
{
  guint index;
  gpointer action;

  if (!g_ptr_array_find_with_equal_func (functions, conventional_name, has_name, &index)
      && !g_ptr_array_find_with_equal_func (functions, "perform*Action", has_name_like, &index))
    return MIN (functions->len, MAX_OTHER_FUNCTIONS);
  action = g_ptr_array_steal_index (functions, index);
  g_ptr_array_insert (functions, 0, action);
  return 1;
}

static void
add_import (JsonObject *entry, Importer *importer, GPtrArray *functions, guint count)
{
  g_autoptr (GString) names = g_string_new (NULL);
  g_autoptr (GString) signatures = g_string_new (NULL);

  for (guint i = 0; i < count; i++) {
    const TdadJsFunction *function = functions->pdata[i];
    const char *local = bind_name (importer, function->name);

    if (i == 0)
      tdad_variables_set (entry, "functionName", function->name);
    g_string_append_printf (names, "%s%s", i ? ", " : "", function->name);
    if (!g_str_equal (local, function->name))
      g_string_append_printf (names, "%s%s", importer->project->is_esm ? " as " : ": ", local);
    g_string_append_printf (signatures, "%s%s%s", i ? "\n" : "", local, function->parameters);
  }
  tdad_variables_set (entry, "signature", signatures->str);
  tdad_variables_take (entry, "importLine",
                       count ? tdad_project_dup_import (importer->project, importer->folder,
                                                        names->str,
                                                        tdad_json_get_string (entry, "path"))
                             : NULL);
}

static void
add_action (JsonObject *entry, Importer *importer, const TdadNode *node)
{
  const TdadProject *project = importer->project;
  g_autofree char *path = tdad_feature_find_file (project, node, TDAD_FILE_ACTION);
  g_autofree char *name = tdad_feature_dup_action_name (node);
  g_autofree char *source = tdad_file_read_text (project->root, path, NULL);
  g_autoptr (GPtrArray) functions = tdad_js_list_exported_functions (source ? source : "");

  tdad_variables_set (entry, "path", path);
  tdad_variables_set (entry, "functionName", name);
  tdad_variables_take (entry, "importPath", tdad_path_for_import (importer->folder, path));
  json_object_set_boolean_member (entry, "isWritten",
                                  tdad_feature_has_real (project, node, TDAD_FILE_ACTION));
  add_import (entry, importer, functions, choose_functions (functions, name));
}

static void
describe_action (GString *output, JsonObject *entry)
{
  const char *path = tdad_json_get_string (entry, "path");
  const char *import = tdad_json_get_string (entry, "importLine");
  gboolean is_written = tdad_json_get_boolean (entry, "isWritten");

  g_string_append_printf (output, "### %s\n\n", tdad_json_get_string (entry, "name"));
  if (*import) {
    g_autofree char *code
        = g_strconcat (import, "\n\n", tdad_json_get_string (entry, "signature"), NULL);
    g_autofree char *fenced = tdad_fence (code, "js");

    g_string_append_printf (output, "Import and signature, from `%s`:\n\n%s\n\n", path, fenced);
    if (!is_written)
      g_string_append (output, "This action is still a skeleton. It will be written with that "
                               "feature's own tests, and\ncalls to it fail until then.\n\n");
  } else if (is_written) {
    g_string_append_printf (output,
                            "No named export was found in `%s`.\n"
                            "Read it to see whether it has something to call.\n\n",
                            path);
  } else {
    g_string_append_printf (output,
                            "There is no action to import from `%s`.\n"
                            "Tests that need this feature have to do its steps themselves.\n\n",
                            path);
  }
}

static void
describe_tests (GString *output, JsonObject *entry, const TdadProject *project,
                const TdadNode *node)
{
  g_autofree char *path = tdad_feature_find_file (project, node, TDAD_FILE_TEST);

  g_string_append_printf (output, "### %s\n\n", tdad_json_get_string (entry, "name"));
  if (tdad_feature_has_real (project, node, TDAD_FILE_TEST))
    g_string_append_printf (output, "Its tests are in `%s`.\n\n", path);
  else
    g_string_append (output, "It has no tests yet.\n\n");
}

void
tdad_prerequisites_add_actions (JsonObject *variables, const TdadProject *project,
                                const TdadNode *feature)
{
  g_autoptr (GPtrArray) needed = tdad_node_list_needed (feature);
  g_autofree char *test_file = tdad_feature_find_file (project, feature, TDAD_FILE_TEST);
  g_autofree char *folder = g_path_get_dirname (test_file);
  g_autoptr (GHashTable) names = tdad_text_set_new ();
  Importer importer = { project, folder, names };
  JsonArray *list = tdad_json_ensure_array (variables, "dependencies");
  GString *text = g_string_new (NULL);
  guint left_out = 0;

  g_hash_table_add (names, tdad_feature_dup_action_name (feature));
  for (guint i = 0; i < needed->len; i++) {
    JsonObject *entry = append_entry (list, needed->pdata[i]);

    add_action (entry, &importer, needed->pdata[i]);
    if (text->len >= ACTIONS_BYTES)
      left_out++;
    else if (tdad_config_get_runner (project->config)->is_end_to_end
             || tdad_json_get_boolean (entry, "isWritten"))
      describe_action (text, entry);
    else
      describe_tests (text, entry, project, needed->pdata[i]);
  }
  if (left_out > 0)
    g_string_append_printf (text, "Another %u have their files under `%s/`.", left_out,
                            TDAD_WORKFLOWS_FOLDER);
  tdad_variables_take (variables, "dependenciesContext", g_string_free (text, FALSE));
}
