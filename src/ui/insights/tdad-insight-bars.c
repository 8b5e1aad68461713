/* The cards that rank things with bars. */

#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "project/tdad-step.h"
#include "status/report/tdad-report-wording.h"
#include "ui/insights/tdad-bar.h"
#include "ui/insights/tdad-insight-fill.h"
#include "ui/insights/tdad-insight-links.h"
#include "ui/model/tdad-wording.h"
#include <glib/gi18n.h>

#define MAX_ROWS 5
#define LONGEST_TITLE 200

#define LIST_ID(value, name, id, ...) id,

static const char *const steps[] = { TDAD_FEATURE_STEPS (LIST_ID) };

static double
get_number (JsonObject *row, const char *name)
{
  return tdad_json_get_number (row, name, 0);
}

static double
find_largest (JsonArray *rows, const char *name)
{
  double largest = 0;

  for (guint i = 0; i < tdad_json_length (rows); i++)
    largest = MAX (largest, get_number (tdad_json_object_at (rows, i), name));
  return largest;
}

static GtkWidget *
new_bar (const char *color, double value, double largest)
{
  GtkWidget *bar = tdad_bar_new ();

  if (largest > 0)
    tdad_bar_add (TDAD_BAR (bar), color, value / largest);
  return bar;
}

static void
add_feature_bar (TdadInsightCard *card, JsonObject *row, const TdadBarRow *words, GtkWidget *bar)
{
  GtkWidget *item = tdad_insight_card_add_bar (card, words, bar);

  gtk_list_box_row_set_activatable (GTK_LIST_BOX_ROW (item), tdad_insight_link_feature (item, row));
}

static guint
count_shown (TdadInsightCard *card, JsonArray *rows)
{
  g_autofree char *note = g_strdup_printf (_("Top %u of %u"), MAX_ROWS, tdad_json_length (rows));

  tdad_insight_card_set_note (card, tdad_json_length (rows) > MAX_ROWS ? note : NULL);
  return MIN (tdad_json_length (rows), MAX_ROWS);
}

static double
count_attempts (JsonObject *row)
{
  double count = 0;

  for (guint i = 0; i < G_N_ELEMENTS (steps); i++)
    count += get_number (row, steps[i]);
  return count;
}

static void
add_attempts (TdadInsightCard *card, const TdadProject *project, JsonObject *row, double largest)
{
  g_autofree char *feature = tdad_insight_dup_feature (project, row);
  g_autofree char *value = g_strdup_printf ("%.0f", count_attempts (row));
  g_autoptr (GString) details = g_string_new (NULL);
  GtkWidget *bar = tdad_bar_new ();

  for (guint i = 0; i < G_N_ELEMENTS (steps); i++) {
    g_autofree char *name = tdad_wording_dup_step (steps[i], 1);
    double count = get_number (row, steps[i]);

    tdad_bar_add (TDAD_BAR (bar), tdad_insight_get_step_color (steps[i]), count / largest);
    if (count > 0)
      g_string_append_printf (details, "%s%s %.0f", details->len > 0 ? ", " : "", name, count);
  }
  add_feature_bar (card, row, &(TdadBarRow){ feature, NULL, value, details->str }, bar);
}

void
tdad_insight_fill_attempts (TdadInsightCard *card, const TdadProject *project, JsonNode *member)
{
  JsonArray *rows = json_node_get_array (member);
  guint count = count_shown (card, rows);

  for (guint i = 0; i < count; i++)
    add_attempts (card, project, tdad_json_object_at (rows, i),
                  count_attempts (tdad_json_object_at (rows, 0)));
  for (guint i = 0; i < G_N_ELEMENTS (steps); i++) {
    g_autofree char *name = tdad_wording_dup_step (steps[i], 1);

    if (find_largest (rows, steps[i]) > 0)
      gtk_box_append (tdad_insight_card_get_legend (card),
                      tdad_legend_entry_new (tdad_insight_get_step_color (steps[i]), name));
  }
}

static void
add_agent (TdadInsightCard *card, JsonArray *rows, JsonObject *row)
{
  const char *agent = tdad_json_get_string (row, "agent");
  double seconds = get_number (row, "seconds"), usd = get_number (row, "costUsd");
  g_autofree char *time = tdad_wording_dup_duration (seconds);
  g_autofree char *value = tdad_wording_dup_effort (time, 0, usd);
  g_autofree char *details = tdad_wording_dup_agent_use (row);
  GtkWidget *bars = gtk_box_new (GTK_ORIENTATION_VERTICAL, 3);

  gtk_box_append (GTK_BOX (bars), new_bar ("tdad_teal", seconds, find_largest (rows, "seconds")));
  if (usd > 0)
    gtk_box_append (GTK_BOX (bars), new_bar ("tdad_purple", usd, find_largest (rows, "costUsd")));
  tdad_insight_card_add_bar (
      card, &(TdadBarRow){ agent, usd > 0 ? NULL : _("reports no cost"), value, details }, bars);
}

void
tdad_insight_fill_agents (TdadInsightCard *card, const TdadProject *project, JsonNode *member)
{
  JsonArray *rows = json_node_get_array (member);

  for (guint i = 0; i < tdad_json_length (rows); i++)
    add_agent (card, rows, tdad_json_object_at (rows, i));
  if (find_largest (rows, "costUsd") > 0) {
    GtkBox *legend = tdad_insight_card_get_legend (card);

    gtk_box_append (legend, tdad_legend_entry_new ("tdad_teal", _("Time")));
    gtk_box_append (legend, tdad_legend_entry_new ("tdad_purple", _("Cost")));
  }
}

typedef struct {
  const char *id, *name, *subtitle, *color;
} Kind;

/* A bar for each kind, or none if all counts are 0. */
static void
add_counts (TdadInsightCard *card, JsonObject *counts, const Kind *kinds, guint n_kinds)
{
  double largest = 0;

  for (guint i = 0; i < n_kinds; i++)
    largest = MAX (largest, get_number (counts, kinds[i].id));
  for (guint i = 0; largest > 0 && i < n_kinds; i++) {
    double count = get_number (counts, kinds[i].id);
    g_autofree char *value = g_strdup_printf ("%.0f", count);

    tdad_insight_card_add_bar (card, &(TdadBarRow){ kinds[i].name, kinds[i].subtitle, value, NULL },
                               new_bar (kinds[i].color, count, largest));
  }
}

void
tdad_insight_fill_refactors (TdadInsightCard *card, const TdadProject *project, JsonNode *member)
{
  const Kind kinds[] = {
    { "proposed", _("Proposed"), NULL, tdad_insight_get_step_color ("refactor") },
    { "accepted", _("Accepted"), NULL, "tdad_green" },
    { "rejected", _("Rejected"), _("by you"), "tdad_grey" },
    { "refused", _("Refused"), _("did not keep everything green"), "tdad_red" },
  };

  add_counts (card, json_node_get_object (member), kinds, G_N_ELEMENTS (kinds));
}

void
tdad_insight_fill_challenges (TdadInsightCard *card, const TdadProject *project, JsonNode *member)
{
  const Kind kinds[] = {
    { "passed", _("Passed"), _("at the first try"), "tdad_green" },
    { "caught", _("Found a bug"), _("which was then fixed"),
      tdad_insight_get_step_color ("challenge") },
    { "void", _("No result"), _("no test was kept"), "tdad_grey" },
  };
  JsonObject *counts = json_node_get_object (member);
  g_autofree char *use = tdad_wording_dup_agent_use (counts);

  tdad_insight_card_set_note (card, get_number (counts, "steps") > 0 ? use : NULL);
  add_counts (card, counts, kinds, G_N_ELEMENTS (kinds));
}

/* Takes @value. */
static void
add_test (TdadInsightCard *card, const TdadProject *project, JsonObject *row, char *value,
          GtkWidget *bar)
{
  g_autofree char *test = tdad_text_to_line (tdad_json_get_string (row, "test"), LONGEST_TITLE);
  g_autofree char *feature = tdad_insight_dup_feature (project, row);
  g_autofree char *details = g_strjoin ("\n", feature, test, value, NULL);

  add_feature_bar (card, row, &(TdadBarRow){ test, NULL, value, details }, bar);
  g_free (value);
}

void
tdad_insight_fill_slowest (TdadInsightCard *card, const TdadProject *project, JsonNode *member)
{
  JsonArray *rows = json_node_get_array (member);

  for (guint i = 0; i < MIN (tdad_json_length (rows), MAX_ROWS); i++) {
    JsonObject *row = tdad_json_object_at (rows, i);

    add_test (card, project, row, tdad_wording_dup_duration (get_number (row, "ms") / 1000),
              new_bar ("tdad_teal", get_number (row, "ms"), find_largest (rows, "ms")));
    tdad_insight_card_set_note (card, _("Mean of its passes"));
  }
}

void
tdad_insight_fill_flaky (TdadInsightCard *card, const TdadProject *project, JsonNode *member)
{
  JsonArray *rows = json_node_get_array (member);
  guint count = count_shown (card, rows);

  for (guint i = 0; i < count; i++) {
    JsonObject *row = tdad_json_object_at (rows, i);

    add_test (card, project, row, tdad_wording_dup_flakes (row),
              new_bar ("tdad_pink", get_number (row, "flakes"), find_largest (rows, "flakes")));
  }
}
