#include "ui/diff/tdad-diff-find-bar.h"
#include "ui/diff/tdad-diff-search.h"
#include "ui/tdad-inner-buttons.h"
#include "ui/tdad-look.h"
#include <glib/gi18n.h>

struct _TdadDiffFindBar {
  AdwBin parent_instance;
  GtkSearchBar *bar;
  GtkEditable *entry;
  GtkLabel *count;
  TdadDiffLines *lines;
  char *text;      /* that the matches are of */
  GArray *matches; /* NULL while there is no text */
  guint current;
};

G_DEFINE_FINAL_TYPE (TdadDiffFindBar, tdad_diff_find_bar, ADW_TYPE_BIN)

static gboolean
has_matches (TdadDiffFindBar *self)
{
  return self->matches && self->matches->len > 0;
}

static void
show_matches (TdadDiffFindBar *self)
{
  /* Translators: which match of how many. */
  g_autofree char *count
      = has_matches (self) ? g_strdup_printf (_("%u of %u"), self->current + 1, self->matches->len)
                           : g_strdup (self->matches ? _("No matches") : "");

  tdad_look_set_text (self->count, count);
  tdad_look_set_class (GTK_WIDGET (self->entry), "error", self->matches && !has_matches (self));
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "find.step", has_matches (self));
  tdad_diff_lines_set_matches (self->lines, self->matches, self->current);
}

static void
go_to_current (TdadDiffFindBar *self)
{
  const TdadDiffMatch *match
      = has_matches (self) ? &g_array_index (self->matches, TdadDiffMatch, self->current) : NULL;

  if (match)
    tdad_diff_lines_go_to (self->lines, match->file, match->line, match->range.start);
}

static const char *
get_text (TdadDiffFindBar *self)
{
  return gtk_search_bar_get_search_mode (self->bar) ? gtk_editable_get_text (self->entry) : "";
}

/* The current match is the first from where the user is. */
void
tdad_diff_find_bar_renew (TdadDiffFindBar *self)
{
  int index = tdad_diff_lines_get_current_row (self->lines);
  const TdadDiffRow *row
      = index < 0 ? NULL : tdad_diff_rows_get (tdad_diff_lines_get_rows (self->lines), index);

  g_free (self->text);
  self->text = g_strdup (get_text (self));
  g_clear_pointer (&self->matches, g_array_unref);
  if (*self->text)
    self->matches = tdad_diff_search (tdad_diff_lines_get_patch (self->lines), self->text);
  self->current = 0;
  if (has_matches (self) && row && row->file >= 0)
    self->current = tdad_diff_search_find_from (self->matches, row->file,
                                                row->lines[row->lines[TDAD_DIFF_OLD] < 0])
                    % self->matches->len;
  show_matches (self);
}

static void
search (TdadDiffFindBar *self)
{
  if (!self->lines || g_strcmp0 (self->text, get_text (self)) == 0)
    return;
  tdad_diff_find_bar_renew (self);
  go_to_current (self);
}

void
tdad_diff_find_bar_step (TdadDiffFindBar *self, int step)
{
  /* The entry reports typing with a delay. */
  search (self);
  if (!has_matches (self))
    return;
  self->current = (self->current + self->matches->len + step) % self->matches->len;
  show_matches (self);
  go_to_current (self);
}

static void
on_step (GtkWidget *widget, const char *name, GVariant *step)
{
  tdad_diff_find_bar_step (TDAD_DIFF_FIND_BAR (widget), g_variant_get_int32 (step));
}

static void
on_entered (TdadDiffFindBar *self)
{
  tdad_diff_find_bar_step (self, 1);
}

static void
on_toggled (TdadDiffFindBar *self)
{
  search (self);
  if (self->lines && !gtk_search_bar_get_search_mode (self->bar))
    gtk_widget_grab_focus (GTK_WIDGET (self->lines));
}

void
tdad_diff_find_bar_open (TdadDiffFindBar *self)
{
  TdadDiffSelection selection = tdad_diff_lines_get_selection (self->lines);
  TdadDiffPlace from;
  TdadDiffPlace to;

  gtk_search_bar_set_search_mode (self->bar, TRUE);
  if (tdad_diff_selection_get_bounds (&selection, &from, &to) && from.row == to.row) {
    g_autofree char *text = tdad_diff_rows_dup_text (tdad_diff_lines_get_rows (self->lines),
                                                     selection.side, from, to);

    gtk_editable_set_text (self->entry, text);
  }
  gtk_widget_grab_focus (GTK_WIDGET (self->entry));
  gtk_editable_select_region (self->entry, 0, -1);
}

void
tdad_diff_find_bar_attach (TdadDiffFindBar *self, TdadDiffLines *lines, GtkToggleButton *toggle)
{
  g_set_weak_pointer (&self->lines, lines);
  g_object_bind_property (self->bar, "search-mode-enabled", toggle, "active",
                          G_BINDING_BIDIRECTIONAL);
  tdad_diff_find_bar_renew (self);
}

static void
tdad_diff_find_bar_dispose (GObject *object)
{
  TdadDiffFindBar *self = TDAD_DIFF_FIND_BAR (object);

  g_clear_weak_pointer (&self->lines);
  g_clear_pointer (&self->matches, g_array_unref);
  g_clear_pointer (&self->text, g_free);
  G_OBJECT_CLASS (tdad_diff_find_bar_parent_class)->dispose (object);
}

static void
tdad_diff_find_bar_class_init (TdadDiffFindBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tdad_diff_find_bar_dispose;
  gtk_widget_class_install_action (widget_class, "find.step", "i", on_step);
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("diff-find-bar"));
  gtk_widget_class_bind_template_child (widget_class, TdadDiffFindBar, bar);
  gtk_widget_class_bind_template_child (widget_class, TdadDiffFindBar, entry);
  gtk_widget_class_bind_template_child (widget_class, TdadDiffFindBar, count);
  gtk_widget_class_bind_template_callback (widget_class, search);
  gtk_widget_class_bind_template_callback (widget_class, on_entered);
  gtk_widget_class_bind_template_callback (widget_class, on_toggled);
}

static void
tdad_diff_find_bar_init (TdadDiffFindBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  tdad_name_inner_buttons (GTK_WIDGET (self), "close", _("Close"));
  gtk_search_bar_connect_entry (self->bar, self->entry);
}
