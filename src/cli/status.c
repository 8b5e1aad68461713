#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "cli/tdad-cli.h"
#include "project/tdad-app-spec.h"
#include "proof/mutation/tdad-stored-strength.h"
#include "status/tdad-node-wording.h"

#define MAX_KEY_WIDTH 48
#define MAX_TITLE_CHARS 80

static gboolean as_json;

static const GOptionEntry options[] = {
  { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_("Print JSON"), NULL },
  G_OPTION_ENTRY_NULL,
};

static void
add_pull_request (JsonObject *entry, const TdadPull *pull)
{
  if (pull == NULL) {
    json_object_set_null_member (entry, "pullRequest");
    return;
  }

  JsonObject *json = tdad_json_ensure_object (entry, "pullRequest");
  json_object_set_int_member (json, "number", pull->number);
  json_object_set_string_member (json, "url", pull->url);
  json_object_set_string_member (json, "state", tdad_pull_state_get_id (pull->state));
  json_object_set_string_member (json, "branch", pull->branch);
  json_object_set_string_member (json, "base", pull->base);
}

static void
add_node (JsonObject *json, const TdadNodeStatus *status, TdadStrengths *strengths)
{
  const TdadNode *node = status->node;
  gboolean is_feature = node->kind == TDAD_NODE_FEATURE;
  JsonObject *entry
      = tdad_json_append_object (tdad_json_get_array (json, is_feature ? "features" : "folders"));
  g_autoptr (GPtrArray) prerequisites = tdad_nodes_list_keys (node->prerequisites);

  json_object_set_string_member (entry, "key", node->key);
  json_object_set_string_member (entry, "title", node->title);
  json_object_set_string_member (entry, "dir", node->dir);
  json_object_set_string_member (entry, "state", tdad_state_get_id (status->state));
  json_object_set_string_member (entry, "condition", tdad_condition_get_id (status->condition));
  json_object_set_string_member (entry, "activity", tdad_activity_get_id (status->activity));
  tdad_json_set_strings (entry, "dependsOn", (const char *const *)prerequisites->pdata);
  if (!is_feature)
    return;
  json_object_set_string_member (entry, "activityDetail", status->activity_detail);
  json_object_set_string_member (entry, "decision", tdad_decision_get_id (status->decision));
  json_object_set_string_member (entry, "kind", node->is_bug ? "fix" : "feat");
  json_object_set_string_member (entry, "change", status->change);
  json_object_set_boolean_member (entry, "descriptionChanged", status->built_from != NULL);
  json_object_set_string_member (entry, "reason", status->reason);
  json_object_set_boolean_member (entry, "seenRed", status->seen_red);
  json_object_set_int_member (entry, "regressions", status->n_regressions);
  json_object_set_int_member (entry, "flakyTests", status->n_flaky);
  tdad_json_set_strings (entry, "scenarios", (const char *const *)status->scenarios);
  add_pull_request (entry, status->pull);
  tdad_notes_write (status->notes, entry);
  tdad_json_set_strings (entry, "flags", (const char *const *)status->flags);

  g_autoptr (TdadStrength) strength = tdad_strengths_dup (strengths, node);
  json_object_set_object_member (entry, "strength", tdad_strength_to_public_json (strength));
}

static void
print_json (const TdadStatus *status, const TdadNode *target)
{
  g_autoptr (JsonObject) json = json_object_new ();
  GPtrArray *nodes = status->project->graph->nodes;
  g_autoptr (TdadStrengths) strengths = tdad_strengths_load (status->project, NULL);

  tdad_json_ensure_array (json, "features");
  tdad_json_ensure_array (json, "folders");
  for (guint i = 1; i < nodes->len; i++)
    if (tdad_node_is_within (nodes->pdata[i], target))
      add_node (json, tdad_status_get (status, nodes->pdata[i]), strengths);

  JsonArray *problems = tdad_json_ensure_array (json, "problems");
  for (guint i = 0; i < status->problems->len; i++) {
    const TdadProblem *problem = status->problems->pdata[i];
    JsonObject *entry = tdad_json_append_object (problems);

    json_object_set_string_member (entry, "severity",
                                   problem->severity == TDAD_SEVERITY_ERROR ? "error" : "warning");
    json_object_set_string_member (entry, "file", problem->file);
    json_object_set_string_member (entry, "message", problem->message);
  }

  g_autofree char *text = tdad_json_format (json);
  puts (text);
}

static void
print_feature (const TdadNodeStatus *status, glong word_width, glong key_width)
{
  g_autofree char *title = tdad_text_to_line (status->node->title, MAX_TITLE_CHARS);
  const char *reason = tdad_wording_get_reason (status);
  g_autofree char *activity = tdad_wording_dup_activity (status);
  /* A red or green feature may also be queued, which its word does not say. */
  gboolean tells_activity
      = *activity != '\0' && status->condition != TDAD_CONDITION_IN_REVIEW
        && !g_str_equal (activity, tdad_condition_get_label (status->condition));

  tdad_console_print_condition (status->condition, word_width);
  tdad_console_print_column (TDAD_INK_PLAIN, status->node->key, key_width);
  tdad_console_print (stdout, TDAD_INK_PLAIN, "%s", title);
  if (tells_activity)
    tdad_console_print (stdout, status->tone == TDAD_TONE_BLUE ? TDAD_INK_BLUE : TDAD_INK_DIM,
                        " · %s", activity);
  if (reason != NULL)
    tdad_console_print (stdout, status->tone == TDAD_TONE_AMBER ? TDAD_INK_AMBER : TDAD_INK_DIM,
                        " · %s", reason);
  if (status->is_outdated)
    tdad_console_print (stdout, TDAD_INK_DIM, " · %s", _("files have changed since this run"));
  if (status->n_regressions > 0)
    tdad_console_print (stdout, TDAD_INK_RED, " · %s", _("regressed"));
  if (status->n_flaky > 0)
    tdad_console_print (stdout, TDAD_INK_AMBER, " · %s", _("flaky"));
  if (status->change != NULL || status->built_from != NULL)
    tdad_console_print (stdout, TDAD_INK_AMBER, " · %s",
                        status->change != NULL ? _("change requested")
                                               : _("description changed"));
  putchar ('\n');
}

static void
print_totals (const TdadNodeStatus *folder)
{
  tdad_console_print (
      stdout, TDAD_INK_BOLD,
      ngettext ("%u of %u feature green", "%u of %u features green", folder->n_features),
      folder->tally.in_tone[TDAD_TONE_GREEN], folder->n_features);
  for (TdadCondition each = 0; each < TDAD_CONDITION_GREEN; each++)
    if (folder->tally.in_condition[each] > 0) {
      g_autofree char *count = tdad_condition_dup_count (each, folder->tally.in_condition[each]);

      tdad_console_print (stdout, TDAD_INK_PLAIN, ", ");
      tdad_console_print (stdout, tdad_console_get_ink (tdad_condition_get_tone (each)), "%s",
                          count);
    }
  putchar ('\n');
}

static void
print_table (const TdadStatus *status, const TdadNode *target)
{
  g_autoptr (GPtrArray) features = g_ptr_array_new ();
  glong key_width = 0, word_width = 0;

  tdad_node_collect_features (target, features);
  for (guint i = 0; i < features->len; i++) {
    const TdadNodeStatus *each = tdad_status_get (status, features->pdata[i]);

    key_width = MAX (key_width, g_utf8_strlen (each->node->key, -1));
    word_width = MAX (word_width, g_utf8_strlen (tdad_condition_get_label (each->condition), -1));
  }
  for (guint i = 0; i < features->len; i++)
    print_feature (tdad_status_get (status, features->pdata[i]), word_width + 2,
                   MIN (key_width, MAX_KEY_WIDTH) + 2);
  if (target->kind == TDAD_NODE_FOLDER)
    print_totals (tdad_status_get (status, target));
  tdad_cli_print_problems (status->problems);
  if (tdad_app_spec_has_changed (status->project->root))
    tdad_console_print (stderr, TDAD_INK_AMBER, "%s\n", tdad_app_spec_get_notice ());
}

static TdadExit
run (const char *root, GStrv arguments, GError **error)
{
  g_autoptr (TdadStatus) status = tdad_status_load (root);
  const TdadNode *target = arguments[0] != NULL
                               ? tdad_project_find_target (status->project, arguments[0], error)
                               : status->project->graph->root;

  if (target == NULL)
    return TDAD_EXIT_INVALID;
  if (as_json)
    print_json (status, target);
  else
    print_table (status, target);
  return tdad_problems_have_error (status->problems) ? TDAD_EXIT_INVALID : TDAD_EXIT_DONE;
}

const TdadCliCommand tdad_cli_status = {
  .name = "status",
  .arguments = "[TARGET]",
  .summary = N_("Show each feature's state"),
  .max_arguments = 1,
  .options = options,
  .needs_project = TRUE,
  .run = run,
};
