#include "status/report/tdad-report.h"

#include "base/tdad-json.h"
#include "proof/tdad-regressed-tests.h"
#include "store/history/tdad-history-figures.h"
#include "store/history/tdad-history-landings.h"
#include "store/history/tdad-history-tests.h"

static void
add_states (JsonObject *counts, const TdadNodeStatus *root)
{
  json_object_set_int_member (counts, "total", root->n_features);
  for (TdadState state = 0; state < TDAD_N_STATES; state++)
    json_object_set_int_member (counts, tdad_state_get_id (state), root->n_in_state[state]);
}

static void
add_conditions (JsonObject *counts, const TdadTally *tally)
{
  for (TdadCondition each = 0; each < TDAD_N_CONDITIONS; each++)
    json_object_set_int_member (counts, tdad_condition_get_id (each), tally->in_condition[each]);
}

JsonObject *
tdad_report_load (const TdadStatus *status, GError **error)
{
  const TdadProject *project = status->project;
  g_autoptr (GPtrArray) features = g_ptr_array_new ();
  g_autoptr (JsonObject) report = json_object_new ();
  JsonArray *tests = NULL;

  tdad_node_collect_features (project->graph->root, features);
  if ((tests = tdad_regressed_tests_read (project->root, project, features, error)) == NULL)
    return NULL;
  json_object_set_array_member (report, "regressions", tests);
  if ((tests = tdad_history_read_flaky (project->root, features, error)) == NULL)
    return NULL;
  json_object_set_array_member (report, "flaky", tests);

  JsonArray *landings = tdad_history_read_landings (project->root, features, error);
  if (landings == NULL)
    return NULL;
  json_object_set_array_member (report, "landings", landings);
  add_conditions (tdad_json_ensure_object (report, "conditions"),
                  &tdad_status_get (status, project->graph->root)->tally);
  add_states (tdad_json_ensure_object (report, "features"),
              tdad_status_get (status, project->graph->root));
  return tdad_history_add_figures (report, project->root, features, error)
             ? g_steal_pointer (&report)
             : NULL;
}

gboolean
tdad_report_is_empty (JsonObject *report)
{
  return tdad_json_length (tdad_json_get_array (report, "events")) == 0;
}
