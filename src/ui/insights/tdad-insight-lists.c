/* The cards that list what happened. */

#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "status/report/tdad-report-wording.h"
#include "ui/insights/tdad-bar.h"
#include "ui/insights/tdad-insight-fill.h"
#include "ui/insights/tdad-insight-links.h"
#include "ui/insights/tdad-timeline.h"
#include "ui/model/tdad-wording.h"
#include "ui/tdad-rows.h"
#include <glib/gi18n.h>

#define MAX_REGRESSIONS 12
#define MAX_EVENTS 12
#define MAX_CATCHES 3
#define LONGEST_TEXT 200

static void
add_log_button (AdwActionRow *row, JsonObject *json, const char *title)
{
  const char *path = tdad_json_get_string (json, "log");
  g_autofree char *name = g_strdup_printf (_("Open the log of %s"), title);

  if (path)
    tdad_row_add_button (row, "tdad-terminal-symbolic", name, "project.open-log",
                         g_variant_new ("(ss)", path, title));
}

void
tdad_insight_fill_regressions (TdadInsightCard *card, const TdadProject *project, JsonNode *member)
{
  JsonArray *rows = json_node_get_array (member);
  guint count = tdad_json_length (rows);
  g_autofree char *note
      = g_strdup_printf (_("%u of %u; “tdad report” lists them all"), MAX_REGRESSIONS, count);

  gtk_widget_set_visible (GTK_WIDGET (card), count > 0);
  tdad_insight_card_set_note (card, count > MAX_REGRESSIONS ? note : NULL);
  for (guint i = 0; i < MIN (count, MAX_REGRESSIONS); i++) {
    JsonObject *json = tdad_json_object_at (rows, i);
    g_autofree char *test = tdad_text_to_line (tdad_json_get_string (json, "test"), LONGEST_TEXT);
    g_autofree char *feature = tdad_insight_dup_feature (project, json);
    g_autofree char *changes = tdad_wording_dup_changes_since (json);
    g_autofree char *subtitle = g_strjoin (" · ", feature, changes, NULL);
    AdwActionRow *row = tdad_rows_add (tdad_insight_card_get_list (card), test, subtitle);

    tdad_row_add_badge (row, TDAD_CONDITION_RED);
    add_log_button (row, json, test);
    gtk_widget_set_tooltip_text (GTK_WIDGET (row), tdad_json_get_string (json, "error"));
    gtk_list_box_row_set_activatable (GTK_LIST_BOX_ROW (row),
                                      tdad_insight_link_feature (GTK_WIDGET (row), json));
  }
}

void
tdad_insight_fill_catches (TdadInsightCard *card, const TdadProject *project, JsonNode *member)
{
  JsonArray *rows = tdad_json_get_array (json_node_get_object (member), "catches");
  guint count = tdad_json_length (rows);
  g_autofree char *note
      = g_strdup_printf (_("The last %u; “tdad report” lists more"), MAX_CATCHES);

  tdad_insight_card_set_note (card, count > MAX_CATCHES ? note : NULL);
  for (guint i = 0; i < MIN (count, MAX_CATCHES); i++) {
    JsonObject *json = tdad_json_object_at (rows, i);
    g_autofree char *tests = tdad_text_to_line (tdad_json_get_string (json, "tests"), LONGEST_TEXT);
    g_autofree char *feature = tdad_insight_dup_feature (project, json);
    AdwActionRow *row = tdad_rows_add (tdad_insight_card_get_list (card), feature, tests);

    gtk_list_box_row_set_activatable (GTK_LIST_BOX_ROW (row),
                                      tdad_insight_link_feature (GTK_WIDGET (row), json));
  }
}

static char *
describe_run (JsonObject *run)
{
  double began_at = tdad_json_get_number (run, "beganAt", 0);
  guint jobs = tdad_json_length (tdad_json_get_array (run, "jobs"));
  g_autofree char *when = tdad_wording_dup_time ((gint64)began_at);
  g_autofree char *time
      = tdad_wording_dup_duration (tdad_json_get_number (run, "endedAt", 0) - began_at);

  return g_strdup_printf (ngettext ("%s · %u job · %s", "%s · %u jobs · %s", jobs), when, jobs,
                          time);
}

/* The jobs of a run that have no lane yet. */
typedef struct {
  TdadInsightCard *card;
  TdadProject *project;
  JsonObject *run;
  guint first;
} Rest;

static void add_lanes (const Rest *rest);

static void
free_rest (gpointer data, GClosure *closure)
{
  Rest *rest = data;

  tdad_project_unref (rest->project);
  json_object_unref (rest->run);
  g_free (rest);
}

static void
add_plain_row (TdadInsightCard *card, GtkWidget *child)
{
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", child, "activatable", FALSE,
                                 "focusable", FALSE, NULL);

  gtk_list_box_append (tdad_insight_card_get_list (card), row);
}

static void
on_more_clicked (GtkWidget *button, const Rest *rest)
{
  GtkWidget *row = gtk_widget_get_parent (button);

  add_lanes (rest);
  gtk_widget_child_focus (gtk_widget_get_next_sibling (row), GTK_DIR_TAB_FORWARD);
  gtk_widget_hide (row);
}

/* A few at a time, so that a run of hundreds of jobs does not hold up the window. */
static void
add_lanes (const Rest *rest)
{
  guint all = tdad_json_length (tdad_json_get_array (rest->run, "jobs"));
  guint next = rest->first + TDAD_TIMELINE_MAX_LANES;
  GtkBox *legend = rest->first == 0 ? tdad_insight_card_get_legend (rest->card) : NULL;

  add_plain_row (rest->card, tdad_timeline_new (rest->project, rest->run, rest->first, legend));
  if (next >= all)
    return;

  Rest more = { rest->card, tdad_project_ref (rest->project), json_object_ref (rest->run), next };
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "label", _("Show More Jobs"), "halign",
                                    GTK_ALIGN_CENTER, NULL);
  g_signal_connect_data (button, "clicked", G_CALLBACK (on_more_clicked),
                         g_memdup2 (&more, sizeof more), free_rest, G_CONNECT_DEFAULT);
  add_plain_row (rest->card, button);
}

void
tdad_insight_fill_autopilot (TdadInsightCard *card, const TdadProject *project, JsonNode *member)
{
  if (!JSON_NODE_HOLDS_OBJECT (member))
    return;

  g_autofree char *note = describe_run (json_node_get_object (member));
  tdad_insight_card_set_note (card, note);
  add_lanes (&(Rest){ card, (TdadProject *)project, json_node_get_object (member), 0 });
}

/* Returns what happened, and sets @color. */
static char *
describe_event (JsonObject *event, const char **color)
{
  const char *const kinds[][3] = {
    { "tampering", _("Tampering caught"), "tdad_red" },
    { "approved", _("Approved"), "tdad_grey" },
    { "rejected", _("Rejected"), "tdad_grey" },
    { "landed", _("Landed"), "tdad_green" },
    { "refactor-proposed", _("Refactor proposed"), tdad_insight_get_step_color ("refactor") },
    { "refactor-refused", _("Refactor refused"), "tdad_red" },
    { "refactor-accepted", _("Refactor accepted"), "tdad_green" },
    { "refactor-rejected", _("Refactor rejected"), "tdad_grey" },
    { "challenge-passed", _("Challenge passed"), "tdad_green" },
    { "challenge-caught", _("Challenge found a bug"), tdad_insight_get_step_color ("challenge") },
    { "challenge-void", _("Not challenged"), "tdad_grey" },
  };
  const char *kind = tdad_json_get_string (event, "kind");
  const char *subject = tdad_json_get_string (event, "subject");
  guint passed = tdad_json_get_count (event, "passed");
  guint all = passed + tdad_json_get_count (event, "failed");

  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++) {
    if (g_strcmp0 (kind, kinds[i][0]) == 0) {
      *color = kinds[i][2];
      return g_strdup (kinds[i][1]);
    }
  }
  if (subject) {
    *color = tdad_insight_get_step_color (subject);
    return tdad_wording_dup_step (subject, 1);
  }
  *color = all > 0 && passed == all ? "tdad_passed" : "tdad_red";
  return all > 0 ? g_strdup_printf (ngettext ("%u of %u test passed", "%u of %u tests passed", all),
                                    passed, all)
                 : g_strdup (_("No test could run"));
}

static GtkWidget *
new_aside (const char *text, gboolean expands)
{
  GtkWidget *label
      = g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "hexpand", expands, "ellipsize",
                      expands ? PANGO_ELLIPSIZE_END : PANGO_ELLIPSIZE_NONE, "max-width-chars",
                      expands ? 1 : -1, NULL);

  gtk_widget_add_css_class (label, "aside");
  return label;
}

static void
add_event (TdadInsightCard *card, const TdadProject *project, JsonObject *event)
{
  const char *color = NULL;
  const char *text = tdad_json_get_string (event, "text");
  const char *commit = tdad_json_get_string (event, "commit");
  g_autofree char *what = describe_event (event, &color);
  g_autofree char *feature = tdad_insight_dup_feature (project, event);
  g_autofree char *title = feature ? g_strjoin (" · ", feature, what, NULL) : g_strdup (what);
  g_autofree char *aside = text || !commit ? g_strdup (text) : g_strndup (commit, 7);
  g_autofree char *time = tdad_wording_dup_time ((gint64)tdad_json_get_number (event, "at", 0));
  g_autofree char *details = g_strjoin (" · ", time, aside, NULL);
  GtkBox *box = g_object_new (GTK_TYPE_BOX, "spacing", 9, NULL);
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, "tooltip-text", text, NULL);

  gtk_box_append (box, tdad_legend_entry_new (color, title));
  gtk_box_append (box, new_aside (aside, TRUE));
  gtk_box_append (box, new_aside (time, FALSE));
  gtk_accessible_update_property (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_PROPERTY_LABEL, title,
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, details, -1);
  gtk_list_box_row_set_activatable (GTK_LIST_BOX_ROW (row),
                                    tdad_insight_link_log (row, event, title)
                                        || tdad_insight_link_feature (row, event));
  gtk_list_box_append (tdad_insight_card_get_list (card), row);
}

void
tdad_insight_fill_events (TdadInsightCard *card, const TdadProject *project, JsonNode *member)
{
  JsonArray *events = json_node_get_array (member);

  for (guint i = 0; i < MIN (tdad_json_length (events), MAX_EVENTS); i++)
    add_event (card, project, tdad_json_object_at (events, i));
}
