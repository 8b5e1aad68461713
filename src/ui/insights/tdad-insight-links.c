#include "ui/insights/tdad-insight-links.h"
#include "base/tdad-json.h"
#include "ui/model/tdad-wording.h"

char *
tdad_insight_dup_feature (const TdadProject *project, JsonObject *row)
{
  const char *key = tdad_json_get_string (row, "feature");
  const TdadNode *feature = key ? tdad_graph_get_feature (project->graph, key) : NULL;

  return feature ? tdad_wording_dup_title (feature) : NULL;
}

gboolean
tdad_insight_link_feature (GtkWidget *actionable, JsonObject *row)
{
  const char *key = tdad_json_get_string (row, "feature");

  if (key)
    g_object_set (actionable, "action-target", g_variant_new_string (key), "action-name",
                  "project.show-feature", NULL);
  return key != NULL;
}

gboolean
tdad_insight_link_log (GtkWidget *actionable, JsonObject *row, const char *title)
{
  const char *path = tdad_json_get_string (row, "log");

  if (path)
    g_object_set (actionable, "action-target", g_variant_new ("(ss)", path, title), "action-name",
                  "project.open-log", NULL);
  return path != NULL;
}

const char *
tdad_insight_get_step_color (const char *step)
{
  static const char *const colors[]
      = { "bdd",       "tdad_purple", "tests",      "tdad_blue", "fix",
          "tdad_teal", "refactor",    "tdad_brown", "challenge", "tdad_pink" };

  for (guint i = 0; i < G_N_ELEMENTS (colors); i += 2)
    if (g_strcmp0 (step, colors[i]) == 0)
      return colors[i + 1];
  return "tdad_edge";
}
