#include "ui/terminal/tdad-summary-view.h"
#include "ui/model/tdad-wording.h"
#include "ui/tdad-look.h"
#include <adwaita.h>
#include <glib/gi18n.h>

#define MOST_ROWS 200

/* What needs a person comes first. */
static const struct {
  TdadEnding ending;
  TdadState look;
} sections[] = {
  { TDAD_ENDING_NEEDS_YOU, TDAD_STATE_RED },      { TDAD_ENDING_ERROR, TDAD_STATE_ERROR },
  { TDAD_ENDING_BLOCKED, TDAD_STATE_PENDING },    { TDAD_ENDING_GREEN, TDAD_STATE_GREEN },
  { TDAD_ENDING_UNFINISHED, TDAD_STATE_PENDING },
};

static GtkWidget *
make_row (const TdadSummaryEntry *entry, TdadState look, const TdadGraph *graph)
{
  const TdadNode *feature = tdad_graph_get_feature (graph, entry->key);
  g_autofree char *title = feature ? tdad_wording_dup_title (feature) : g_strdup (entry->key);
  g_autofree char *title_markup = g_markup_escape_text (title, -1);
  g_autofree char *note_markup = g_markup_escape_text (entry->note, -1);
  GtkWidget *badge = g_object_new (GTK_TYPE_IMAGE, "valign", GTK_ALIGN_CENTER, NULL);
  GtkWidget *ending = gtk_label_new (tdad_ending_get_label (entry->ending));
  AdwActionRow *row
      = g_object_new (ADW_TYPE_ACTION_ROW, "title", title_markup, "subtitle", note_markup,
                      "activatable", TRUE, "action-target", g_variant_new_string (entry->key),
                      "action-name", "project.show-feature", NULL);

  gtk_widget_add_css_class (badge, "badge");
  gtk_widget_add_css_class (ending, "dim-label");
  tdad_look_show_badge (GTK_IMAGE (badge), look);
  adw_action_row_add_prefix (row, badge);
  adw_action_row_add_suffix (row, ending);
  return GTK_WIDGET (row);
}

static void
fill_list (GtkListBox *list, const TdadSummary *summary, const TdadGraph *graph)
{
  guint n_rows = 0;

  for (guint section = 0; section < G_N_ELEMENTS (sections); section++)
    for (guint i = 0; i < summary->entries->len && n_rows < MOST_ROWS; i++) {
      const TdadSummaryEntry *entry = summary->entries->pdata[i];

      if (entry->ending == sections[section].ending) {
        gtk_list_box_append (list, make_row (entry, sections[section].look, graph));
        n_rows++;
      }
    }
  gtk_widget_set_visible (GTK_WIDGET (list), n_rows > 0);
}

GtkWidget *
tdad_summary_view_new (const TdadSummary *summary, const TdadGraph *graph)
{
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource (TDAD_TEMPLATE ("summary-view"));
  g_autofree char *headline = tdad_summary_dup_headline (summary);
  GtkWidget *view = adw_bin_new ();

  gtk_label_set_text (GTK_LABEL (gtk_builder_get_object (builder, "heading")),
                      summary->was_stopped ? _("Auto-Pilot Stopped") : _("Auto-Pilot Finished"));
  gtk_label_set_text (GTK_LABEL (gtk_builder_get_object (builder, "headline")), headline);
  fill_list (GTK_LIST_BOX (gtk_builder_get_object (builder, "list")), summary, graph);
  adw_bin_set_child (ADW_BIN (view), GTK_WIDGET (gtk_builder_get_object (builder, "content")));
  return view;
}
