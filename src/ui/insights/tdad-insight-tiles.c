#include "ui/insights/tdad-insight-tiles.h"
#include "base/tdad-json.h"
#include "status/report/tdad-report-wording.h"
#include "status/tdad-tone.h"
#include "ui/tdad-look.h"
#include "ui/tdad-wrap-layout.h"
#include <glib/gi18n.h>

#define N_NOTES 2

/* A count, and the action that shows what it counts. */
typedef struct {
  char *text;         /* NULL for a note that is left out */
  const char *action; /* a detailed name; NULL if there is nothing to show */
} Link;

#define FEATURES(query) "view.go(('features', '" query "'))"
#define CARD(id) "insights.show-card::" id

static GtkWidget *
new_label (const char *style)
{
  GtkWidget *label
      = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END, NULL);

  gtk_widget_add_css_class (label, style);
  return label;
}

/* The button is no GtkActionable with an action, because GTK would dim it whenever its figure links
 * to nothing. */
static void
follow_link (GtkWidget *button)
{
  const char *action = g_object_get_data (G_OBJECT (button), "tdad-action");
  g_autofree char *name = NULL;
  g_autoptr (GVariant) target = NULL;

  if (action && g_action_parse_detailed_name (action, &name, &target, NULL))
    gtk_widget_activate_action_variant (button, name, target);
}

static GtkWidget *
new_button (GtkWidget *child)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "child", child, "has-frame", FALSE, NULL);

  g_signal_connect (button, "clicked", G_CALLBACK (follow_link), NULL);
  return button;
}

static GtkWidget *
add_tile (GtkBox *row)
{
  GtkWidget *tile = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  GtkWidget *head = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  GtkWidget *notes = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);

  gtk_box_append (GTK_BOX (head), new_label ("aside"));
  gtk_box_append (GTK_BOX (head), new_label ("figure"));
  gtk_widget_set_layout_manager (notes, tdad_wrap_layout_new (0, 0));
  for (guint i = 0; i < N_NOTES; i++)
    gtk_box_append (GTK_BOX (notes), new_button (new_label ("aside")));
  gtk_box_append (GTK_BOX (tile), new_button (head));
  gtk_box_append (GTK_BOX (tile), notes);
  gtk_widget_add_css_class (tile, "insight");
  gtk_widget_add_css_class (tile, "tile");
  gtk_box_append (row, tile);
  return tile;
}

/* Frees the link's text. */
static void
show_link (GtkWidget *button, GtkWidget *label, const char *name, Link link)
{
  tdad_look_set_text (GTK_LABEL (label), link.text ? link.text : "");
  gtk_widget_set_visible (button, link.text != NULL);
  gtk_widget_set_can_target (button, link.action != NULL);
  gtk_widget_set_focusable (button, link.action != NULL);
  tdad_look_set_class (button, "leads", link.action != NULL);
  g_object_set_data (G_OBJECT (button), "tdad-action", (gpointer)link.action);
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  name ? name : "", -1);
  g_free (link.text);
}

/* Fills the tile after @previous, or the first, and returns it. */
static GtkWidget *
show_tile (GtkBox *row, GtkWidget *previous, const char *name, Link figure,
           const Link notes[N_NOTES])
{
  GtkWidget *next = previous ? gtk_widget_get_next_sibling (previous)
                             : gtk_widget_get_first_child (GTK_WIDGET (row));
  GtkWidget *tile = next ? next : add_tile (row);
  GtkWidget *button = gtk_widget_get_first_child (tile);
  GtkWidget *head = gtk_button_get_child (GTK_BUTTON (button));
  GtkWidget *note = gtk_widget_get_first_child (gtk_widget_get_last_child (tile));
  g_autofree char *whole = g_strdup_printf ("%s: %s", name, figure.text);

  tdad_look_set_text (GTK_LABEL (gtk_widget_get_first_child (head)), name);
  show_link (button, gtk_widget_get_last_child (head), whole, figure);
  for (guint i = 0; i < N_NOTES; i++, note = gtk_widget_get_next_sibling (note))
    show_link (note, gtk_button_get_child (GTK_BUTTON (note)), notes[i].text, notes[i]);
  return tile;
}

static guint
get_count (JsonObject *report, const char *group, const char *name)
{
  return tdad_json_get_count (tdad_json_get_object (report, group), name);
}

/* Takes @text. */
static Link
link_to (guint count, const char *action, char *text)
{
  return (Link){ text, count > 0 ? action : NULL };
}

static Link
note_condition (JsonObject *report, TdadCondition condition, const char *action)
{
  guint count = get_count (report, "conditions", tdad_condition_get_id (condition));

  return (Link){ count > 0 ? tdad_condition_dup_count (condition, count) : NULL, action };
}

void
tdad_insight_tiles_show (GtkBox *row, JsonObject *report)
{
  JsonObject *totals = tdad_json_get_object (report, "totals");
  guint regressions = tdad_json_length (tdad_json_get_array (report, "regressions"));
  guint flaky = tdad_json_length (tdad_json_get_array (report, "flaky"));
  guint green = get_count (report, "conditions", "green");
  guint landings = get_count (report, "totals", "landings");
  guint tests = get_count (report, "totals", "tests");
  guint generated = get_count (report, "totals", "testsGenerated");
  guint steps = get_count (report, "totals", "agentSteps");
  guint caught = get_count (report, "totals", "tamperings");
  double usd = tdad_json_get_number (totals, "costUsd", 0);
  GtkWidget *tile = NULL;

  tile = show_tile (
      row, tile, _("Features green"),
      link_to (green, FEATURES ("is:green"),
               g_strdup_printf (_("%u of %u"), green, get_count (report, "features", "total"))),
      (Link[N_NOTES]){ note_condition (report, TDAD_CONDITION_NEEDS_YOU, FEATURES ("is:needs-you")),
                       note_condition (report, TDAD_CONDITION_STALE, FEATURES ("is:stale")) });
  tile = show_tile (
      row, tile, _("Regressions"),
      link_to (regressions, FEATURES ("is:regressed"), g_strdup_printf ("%'u", regressions)),
      (Link[N_NOTES]){ link_to (
          flaky, FEATURES ("is:flaky"),
          g_strdup_printf (ngettext ("%'u flaky test", "%'u flaky tests", flaky), flaky)) });
  tdad_look_set_class (tile, "alarming", regressions > 0);
  tile = show_tile (
      row, tile, _("Tests generated"),
      link_to (generated, CARD ("tests_chart"), g_strdup_printf ("%'u", generated)),
      (Link[N_NOTES]){ link_to (
          tests, CARD ("tests_chart"),
          g_strdup_printf (ngettext ("%'u test in use", "%'u tests in use", tests), tests)) });
  tile = show_tile (
      row, tile, _("Agent time"),
      link_to (steps, CARD ("agents"),
               tdad_wording_dup_duration (tdad_json_get_number (totals, "agentSeconds", 0))),
      (Link[N_NOTES]){ link_to (steps, CARD ("attempts"),
                                g_strdup_printf (ngettext ("%'u step", "%'u steps", steps), steps)),
                       { usd > 0 ? tdad_wording_dup_cost (usd) : NULL, CARD ("agents") } });
  tile = show_tile (row, tile, _("Landings"),
                    link_to (landings, "view.show::review", g_strdup_printf ("%'u", landings)),
                    (Link[N_NOTES]){ { .text = g_strdup (_("Commits on your branch")) } });
  show_tile (row, tile, _("Tampering caught"),
             link_to (caught, FEATURES ("is:flagged"), g_strdup_printf ("%'u", caught)),
             (Link[N_NOTES]){ { .text = g_strdup (_("Edits to protected files")) } });
}
