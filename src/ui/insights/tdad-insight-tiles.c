#include "ui/insights/tdad-insight-tiles.h"
#include "base/tdad-json.h"
#include "status/report/tdad-report-wording.h"
#include "ui/tdad-look.h"
#include <glib/gi18n.h>

static GtkWidget *
add_tile (GtkBox *row)
{
  static const char *const styles[] = { "aside", "figure", "aside" };
  GtkWidget *tile = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL,
                                  "accessible-role", GTK_ACCESSIBLE_ROLE_GROUP, NULL);

  for (guint i = 0; i < G_N_ELEMENTS (styles); i++) {
    GtkWidget *label
        = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END, NULL);

    gtk_widget_add_css_class (label, styles[i]);
    gtk_box_append (GTK_BOX (tile), label);
  }
  gtk_widget_add_css_class (tile, "insight");
  gtk_box_append (row, tile);
  return tile;
}

/* Fills the tile after @previous, or the first, and returns it. Takes @figure and @note. */
static GtkWidget *
show_tile (GtkBox *row, GtkWidget *previous, const char *name, char *figure, char *note)
{
  GtkWidget *next = previous ? gtk_widget_get_next_sibling (previous)
                             : gtk_widget_get_first_child (GTK_WIDGET (row));
  GtkWidget *tile = next ? next : add_tile (row);
  GtkWidget *label = gtk_widget_get_first_child (tile);
  const char *texts[] = { name, figure, note };
  g_autofree char *whole = g_strdup_printf ("%s: %s", name, figure);

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++, label = gtk_widget_get_next_sibling (label))
    tdad_look_set_text (GTK_LABEL (label), texts[i]);
  gtk_accessible_update_property (GTK_ACCESSIBLE (tile), GTK_ACCESSIBLE_PROPERTY_LABEL, whole,
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, note, -1);
  g_free (figure);
  g_free (note);
  return tile;
}

static guint
get_count (JsonObject *report, const char *group, const char *name)
{
  return (guint)tdad_json_get_number (tdad_json_get_object (report, group), name, 0);
}

void
tdad_insight_tiles_show (GtkBox *row, JsonObject *report)
{
  JsonObject *totals = tdad_json_get_object (report, "totals");
  guint regressions = tdad_json_length (tdad_json_get_array (report, "regressions"));
  guint flaky = tdad_json_length (tdad_json_get_array (report, "flaky"));
  guint landings = get_count (report, "totals", "landings");
  guint stale = get_count (report, "conditions", "stale");
  guint tests = get_count (report, "totals", "tests");
  guint steps = get_count (report, "totals", "agentSteps");
  guint caught = get_count (report, "totals", "tamperings");
  double usd = tdad_json_get_number (totals, "costUsd", 0);
  g_autofree char *cost = tdad_wording_dup_cost (usd);
  g_autofree char *n_steps = g_strdup_printf (ngettext ("%'u step", "%'u steps", steps), steps);
  g_autofree char *n_landings
      = g_strdup_printf (ngettext ("%'u landing", "%'u landings", landings), landings);
  g_autofree char *n_stale = g_strdup_printf (ngettext ("%'u stale", "%'u stale", stale), stale);
  GtkWidget *tile = NULL;

  tile = show_tile (row, tile, _("Features green"),
                    g_strdup_printf (_("%u of %u"), get_count (report, "conditions", "green"),
                                     get_count (report, "features", "total")),
                    g_strjoin (" · ", n_landings, stale > 0 ? n_stale : NULL, NULL));
  tile = show_tile (row, tile, _("Regressions"), g_strdup_printf ("%'u", regressions),
                    g_strdup_printf (ngettext ("%'u flaky test", "%'u flaky tests", flaky), flaky));
  tdad_look_set_class (tile, "alarming", regressions > 0);
  tile = show_tile (
      row, tile, _("Tests generated"),
      g_strdup_printf ("%'u", get_count (report, "totals", "testsGenerated")),
      g_strdup_printf (ngettext ("%'u test in use", "%'u tests in use", tests), tests));
  tile = show_tile (row, tile, _("Agent time"),
                    tdad_wording_dup_duration (tdad_json_get_number (totals, "agentSeconds", 0)),
                    g_strjoin (" · ", n_steps, usd > 0 ? cost : NULL, NULL));
  show_tile (row, tile, _("Tampering caught"), g_strdup_printf ("%'u", caught),
             g_strdup (_("Edits to protected files")));
}
