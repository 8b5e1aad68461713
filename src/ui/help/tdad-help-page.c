#include "ui/help/tdad-help-page.h"
#include "ui/help/tdad-manual.h"
#include "ui/tdad-direction.h"

#define WIDEST 760
#define LIST_INDENT 24

struct _TdadHelpPage {
  AdwBin parent_instance;
  GtkScrolledWindow *scroller;
  AdwClamp *clamp;
  GtkWidget *start; /* the part to scroll to, once it has a place */
};

G_DEFINE_FINAL_TYPE (TdadHelpPage, tdad_help_page, ADW_TYPE_BIN)

static guint followed_signal;

static gboolean
on_link (TdadHelpPage *self, const char *address)
{
  if (g_uri_peek_scheme (address))
    return GDK_EVENT_PROPAGATE;
  g_signal_emit (self, followed_signal, 0, address);
  return GDK_EVENT_STOP;
}

static GtkWidget *
make_label (TdadHelpPage *self, const char *markup, const char *sought)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "use-markup", TRUE, "label", markup, "xalign",
                                   0.0, "yalign", 0.0, "wrap", TRUE, "wrap-mode",
                                   PANGO_WRAP_WORD_CHAR, "selectable", TRUE, NULL);
  g_autofree char *folded = g_utf8_casefold (gtk_label_get_text (GTK_LABEL (label)), -1);

  g_signal_connect_swapped (label, "activate-link", G_CALLBACK (on_link), self);
  if (sought && *sought && strstr (folded, sought)) {
    gtk_widget_add_css_class (label, "found");
    self->start = self->start ? self->start : label;
  }
  return tdad_keep_left_to_right (label);
}

static GtkWidget *
make_table (TdadHelpPage *self, const TdadManualPart *part, const char *sought)
{
  GtkWidget *grid = gtk_grid_new ();

  for (guint i = 0; i < part->cells->len; i++) {
    GtkWidget *cell = make_label (self, part->cells->pdata[i], sought);
    guint column = i % part->n_columns, row = i / part->n_columns;

    /* A column of prose would otherwise squeeze its neighbours to single letters. */
    g_object_set (
        cell, "max-width-chars", 44, "hexpand", TRUE, "width-chars",
        (int)MIN (g_utf8_strlen (gtk_label_get_text (GTK_LABEL (cell)), -1), 40 / part->n_columns),
        NULL);
    if (row == 0)
      gtk_widget_add_css_class (cell, "heading");
    gtk_grid_attach (GTK_GRID (grid), cell, (int)column, (int)row, 1, 1);
  }
  return tdad_keep_left_to_right (grid);
}

static GtkWidget *
make_part (TdadHelpPage *self, const TdadManualPart *part, const char *sought)
{
  if (part->kind == TDAD_PART_TABLE)
    return make_table (self, part, sought);

  GtkWidget *label = make_label (self, part->cells->pdata[0], sought);
  if (part->kind == TDAD_PART_CODE)
    gtk_widget_add_css_class (label, "listing");
  if (part->kind == TDAD_PART_HEADING)
    gtk_widget_add_css_class (label, part->level == 1   ? "title-1"
                                     : part->level == 2 ? "title-3"
                                                        : "title-4");
  if (part->kind != TDAD_PART_ITEM)
    return label;

  GtkWidget *item
      = g_object_new (GTK_TYPE_BOX, "spacing", 9, "margin-start", LIST_INDENT * part->level, NULL);
  gtk_box_append (GTK_BOX (item), g_object_new (GTK_TYPE_LABEL, "label", part->mark, "yalign", 0.0,
                                                "width-chars", 2, "xalign", 1.0, NULL));
  gtk_box_append (GTK_BOX (item), label);
  return tdad_keep_left_to_right (item);
}

static gboolean
scroll_to_start (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  TdadHelpPage *self = TDAD_HELP_PAGE (widget);
  double y = 0;

  if (self->start && gtk_widget_get_height (self->start) == 0)
    return G_SOURCE_CONTINUE;
  if (self->start)
    gtk_widget_translate_coordinates (self->start, GTK_WIDGET (self->clamp), 0, -18, NULL, &y);
  gtk_adjustment_set_value (gtk_scrolled_window_get_vadjustment (self->scroller), y);
  return G_SOURCE_REMOVE;
}

void
tdad_help_page_show (TdadHelpPage *self, const char *markdown, const char *anchor,
                     const char *sought)
{
  g_autoptr (GPtrArray) parts = tdad_manual_parse (markdown);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 12);

  self->start = NULL;
  for (guint i = 0; i < parts->len; i++) {
    const TdadManualPart *part = parts->pdata[i];
    GtkWidget *widget = make_part (self, part, sought);

    if (part->kind == TDAD_PART_HEADING && g_strcmp0 (part->mark, anchor) == 0)
      self->start = widget;
    gtk_box_append (GTK_BOX (box), widget);
  }
  gtk_widget_add_css_class (box, "manual");
  adw_clamp_set_child (self->clamp, box);
  gtk_widget_add_tick_callback (GTK_WIDGET (self), scroll_to_start, NULL, NULL);
}

static void
tdad_help_page_class_init (TdadHelpPageClass *klass)
{
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_GROUP);
  followed_signal = g_signal_new ("followed", TDAD_TYPE_HELP_PAGE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
tdad_help_page_init (TdadHelpPage *self)
{
  self->clamp
      = g_object_new (ADW_TYPE_CLAMP, "maximum-size", WIDEST, "tightening-threshold", WIDEST, NULL);
  self->scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                                 "child", self->clamp, NULL);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->scroller));
}
