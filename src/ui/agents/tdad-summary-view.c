#include "ui/agents/tdad-summary-view.h"
#include "status/report/tdad-report-wording.h"
#include "ui/model/tdad-wording.h"
#include "ui/tdad-look.h"
#include "ui/tdad-rows.h"
#include <glib/gi18n.h>

#define MOST_ROWS 200

/* What needs a person comes first. */
static const struct {
  TdadEnding ending;
  gboolean wants_look;
} sections[] = {
  { TDAD_ENDING_NEEDS_YOU, TRUE },   { TDAD_ENDING_IN_REVIEW, TRUE },
  { TDAD_ENDING_PROPOSED, TRUE },    { TDAD_ENDING_ERROR, TRUE },
  { TDAD_ENDING_BLOCKED, FALSE },    { TDAD_ENDING_REFUSED, FALSE },
  { TDAD_ENDING_REFACTORED, FALSE }, { TDAD_ENDING_UNCHANGED, FALSE },
  { TDAD_ENDING_GREEN, FALSE },      { TDAD_ENDING_PREPARED, FALSE },
  { TDAD_ENDING_UNFINISHED, FALSE },
};

static gpointer
get (GtkBuilder *builder, const char *id)
{
  return gtk_builder_get_object (builder, id);
}

/* A list is hidden, with its heading, until it has a row. NULL if it is full. */
static AdwActionRow *
add_row (GtkListBox *list, const char *title, const char *subtitle)
{
  if (gtk_list_box_get_row_at_index (list, MOST_ROWS - 1))
    return NULL;
  gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (list)), TRUE);
  return tdad_rows_add (list, title, subtitle);
}

static void
add_label (AdwActionRow *row, const char *text, const char *const *styles)
{
  adw_action_row_add_suffix (row, g_object_new (GTK_TYPE_LABEL, "label", text, "valign",
                                                GTK_ALIGN_CENTER, "css-classes", styles, NULL));
}

/* A green can go stale after the run, and a question can be answered. So those rows show the
 * feature's present condition. The other endings say more than a condition does, and stay. */
static TdadCondition
find_look (const TdadSummaryEntry *entry, const TdadStatus *status)
{
  const TdadNode *feature = tdad_graph_get_feature (status->project->graph, entry->key);
  TdadCondition then = tdad_ending_get_condition (entry->ending);

  if (!feature || entry->ending == TDAD_ENDING_ERROR
      || tdad_condition_get_tone (then) == TDAD_TONE_GREY)
    return then;

  const TdadNodeStatus *now = tdad_status_get (status, feature);
  /* A proposed refactor has a row of its own. */
  if (then == TDAD_CONDITION_GREEN && now->state == TDAD_STATE_GREEN
      && now->decision == TDAD_DECISION_REFACTOR)
    return then;
  return now->condition;
}

char *
tdad_summary_view_dup_looks (const TdadSummary *summary, const TdadStatus *status)
{
  GPtrArray *lists[] = { summary->refactors, summary->entries };
  GString *looks = g_string_new (NULL);

  for (guint list = 0; list < G_N_ELEMENTS (lists); list++)
    for (guint i = 0; i < lists[list]->len; i++)
      g_string_append_printf (looks, "%d ", find_look (lists[list]->pdata[i], status));
  return g_string_free (looks, FALSE);
}

static void
add_feature (GtkBuilder *builder, const char *list, const TdadSummaryEntry *entry,
             const TdadStatus *status)
{
  const TdadNode *feature = tdad_graph_get_feature (status->project->graph, entry->key);
  TdadCondition look = find_look (entry, status);
  gboolean has_changed = look != tdad_ending_get_condition (entry->ending);
  g_autofree char *title = feature ? tdad_wording_dup_title (feature) : g_strdup (entry->key);
  g_autofree char *note = tdad_wording_dup_capitalized (entry->note);
  g_autofree char *said = g_strjoinv ("\n", entry->agent_notes);
  g_autofree char *subtitle = g_strjoin ("\n", note, *said ? said : NULL, NULL);
  AdwActionRow *row = add_row (get (builder, list), title, subtitle);

  if (has_changed)
    gtk_widget_set_visible (get (builder, "outdated"), TRUE);
  if (!row && !gtk_list_box_get_row_at_index (get (builder, list), MOST_ROWS))
    tdad_row_set_action (tdad_rows_add (get (builder, list), _("Show All Features"), NULL),
                         "view.go", g_variant_new ("(ss)", "features", ""));
  if (!row)
    return;
  tdad_row_add_badge (row, look);
  if (entry->has_landed || look == TDAD_CONDITION_NEEDS_YOU)
    tdad_row_set_action (row, "view.go", g_variant_new ("(ss)", "review", entry->key));
  else
    tdad_row_set_action (row, "project.show-feature", g_variant_new_string (entry->key));
  if (entry->is_flagged)
    add_label (row, _("flagged"), (const char *[]){ "flag", "caption-heading", NULL });
  add_label (row,
             has_changed ? tdad_condition_get_label (look) : tdad_ending_get_label (entry->ending),
             (const char *[]){ "quiet", NULL });
}

static void
show_features (GtkBuilder *builder, GPtrArray *entries, const TdadStatus *status)
{
  for (guint section = 0; section < G_N_ELEMENTS (sections); section++)
    for (guint i = 0; i < entries->len; i++) {
      const TdadSummaryEntry *entry = entries->pdata[i];
      gboolean wants_look
          = sections[section].wants_look || entry->is_flagged || entry->agent_notes[0];

      if (entry->ending == sections[section].ending)
        add_feature (builder, wants_look ? "notable" : "others", entry, status);
    }
}

static void
show_lines (GtkListBox *list, GPtrArray *lines, const char *icon)
{
  for (guint i = 0; i < lines->len; i++) {
    AdwActionRow *row = add_row (list, lines->pdata[i], NULL);

    if (row)
      g_object_set (row, "icon-name", icon, "title-selectable", TRUE, NULL);
  }
}

static char *
dup_usage (const TdadSummary *summary)
{
  GString *usage = g_string_new (NULL);

  if (summary->input_tokens + summary->output_tokens > 0)
    g_string_printf (usage, _("%'lld tokens in, %'lld out"), (long long)summary->input_tokens,
                     (long long)summary->output_tokens);
  if (summary->cost_usd > 0) {
    g_autofree char *cost = tdad_wording_dup_cost (MAX (summary->cost_usd, 0.01));

    g_string_append_printf (usage, "%s%s", usage->len > 0 ? " · " : "", cost);
  }
  return g_string_free (usage, FALSE);
}

GtkWidget *
tdad_summary_view_new (const TdadSummary *summary, const TdadStatus *status)
{
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource (TDAD_TEMPLATE ("summary-view"));
  g_autofree char *headline = tdad_summary_dup_headline (summary);
  g_autofree char *usage = dup_usage (summary);
  g_autofree char *reason
      = summary->stop_reason
            ? g_strdup_printf (_("The run stopped because %s"), summary->stop_reason)
            : NULL;
  GtkWidget *view = adw_bin_new ();

  gtk_label_set_text (get (builder, "headline"), headline);
  tdad_look_show_text (get (builder, "usage"), usage);
  tdad_look_show_text (get (builder, "reason"), reason);
  tdad_look_set_class (get (builder, "reason"), "severe", summary->has_fault);
  show_features (builder, summary->refactors, status);
  show_features (builder, summary->entries, status);
  show_lines (get (builder, "notices"), summary->notices, "dialog-information-symbolic");
  show_lines (get (builder, "refused"), summary->refused, "action-unavailable-symbolic");
  adw_bin_set_child (ADW_BIN (view), get (builder, "content"));
  return view;
}
