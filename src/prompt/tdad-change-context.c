#include "prompt/tdad-change-context.h"

#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "graph/tdad-order.h"
#include "project/tdad-feature-files.h"
#include "prompt/tdad-compose.h"
#include "prompt/tdad-quote.h"
#include "prompt/tdad-template.h"

#define TEMPLATE "prompts/parts/change.md"
#define FIX_CHANGE_BYTES 3000
#define MOST_SPECS 60
#define LINE_CHARS 300

static void
add_spec (GString *list, const TdadProject *project, const TdadNode *other)
{
  g_autoptr (TdadGherkin) spec = tdad_feature_read_spec (project, other, NULL);

  if (spec == NULL)
    return;

  g_autofree char *path = tdad_feature_find_file (project, other, TDAD_FILE_SPEC);
  g_auto (GStrv) names = tdad_gherkin_dup_names (spec);
  g_autofree char *joined = g_strjoinv ("; ", names);
  g_autofree char *line = tdad_text_to_line (joined, LINE_CHARS);
  g_string_append_printf (list, "- `%s`, in `%s`: %s\n", other->key, path, line);
}

/* The features that depend on @feature are the likeliest to conflict, so they come first. */
static char *
list_other_specs (const TdadProject *project, const TdadNode *feature)
{
  g_autoptr (GPtrArray) own = g_ptr_array_new ();
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  GString *list = g_string_new (NULL);

  g_ptr_array_add (own, (gpointer)feature);
  g_hash_table_add (seen, (gpointer)feature);

  g_autoptr (GPtrArray) others = tdad_nodes_list_dependants (project->graph, own);
  tdad_node_collect_features (feature->parent, others);
  tdad_node_collect_features (project->graph->root, others);
  for (guint i = 0; i < others->len && g_hash_table_size (seen) <= MOST_SPECS; i++)
    if (g_hash_table_add (seen, others->pdata[i]))
      add_spec (list, project, others->pdata[i]);
  return g_string_free (list, FALSE);
}

gboolean
tdad_change_context_add (JsonObject *variables, const TdadProject *project, const TdadNode *feature,
                         TdadStep step, const char *change, GError **error)
{
  if (change == NULL && !feature->is_bug)
    return TRUE;

  g_autoptr (JsonObject) own = json_object_new ();
  tdad_variables_take (own, "change",
                       change != NULL && step == TDAD_STEP_FIX
                           ? tdad_clip (change, FIX_CHANGE_BYTES, TDAD_KEEP_START)
                           : g_strdup (change));
  tdad_variables_take (own, "otherSpecs",
                       step == TDAD_STEP_BDD ? list_other_specs (project, feature) : NULL);
  tdad_variables_set (own, "title", feature->title);
  tdad_variables_set (own, "report", feature->description);
  tdad_variables_set (own, "note", tdad_json_get_string (variables, "userNote"));
  json_object_set_boolean_member (own, "isBug", feature->is_bug);
  json_object_set_boolean_member (own, "isSpec", step == TDAD_STEP_BDD);
  json_object_set_boolean_member (own, "isTests", step == TDAD_STEP_TESTS);
  json_object_set_boolean_member (own, "isFix", step == TDAD_STEP_FIX);

  char *text = tdad_template_render (TEMPLATE, tdad_resource_get_text (TEMPLATE), own, error);
  gboolean is_rendered = text != NULL;
  tdad_variables_take (variables, "userNote", text);
  return is_rendered;
}
