#include "ui/help/tdad-help-window.h"
#include "base/tdad-file.h"
#include "ui/help/tdad-help-page.h"
#include "ui/help/tdad-manual.h"
#include "ui/tdad-look.h"

struct _TdadHelpWindow {
  AdwWindow parent_instance;
  GtkEditable *search;
  GtkListBox *contents;
  TdadHelpPage *page;
  GPtrArray *entries; /* a TdadManualEntry for each row */
  GPtrArray *visited; /* addresses; the last is shown */
  char *sought;       /* casefolded */
};

G_DEFINE_FINAL_TYPE (TdadHelpWindow, tdad_help_window, ADW_TYPE_WINDOW)

static const char *
get_page (const char *file)
{
  g_autofree char *path = g_build_filename (TDAD_MANUAL_FOLDER, file, NULL);

  return tdad_resource_get_text (path);
}

static const TdadManualEntry *
get_entry (TdadHelpWindow *self, GtkListBoxRow *row)
{
  return self->entries->pdata[gtk_list_box_row_get_index (row)];
}

static void
show_last (TdadHelpWindow *self)
{
  g_auto (GStrv) address = g_strsplit (self->visited->pdata[self->visited->len - 1], "#", 2);
  GtkListBoxRow *row;

  /* The link that led here goes with its page. */
  if (gtk_widget_get_focus_child (GTK_WIDGET (self->page)))
    gtk_window_set_focus (GTK_WINDOW (self), NULL);
  tdad_help_page_show (self->page, get_page (address[0]), address[1],
                       address[1] ? NULL : self->sought);
  for (int i = 0; (row = gtk_list_box_get_row_at_index (self->contents, i)); i++)
    if (g_str_equal (get_entry (self, row)->file, address[0]))
      gtk_list_box_select_row (self->contents, row);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "help.back", self->visited->len > 1);
}

static void
visit (TdadHelpWindow *self, const char *address)
{
  const char *last = self->visited->len > 0 ? self->visited->pdata[self->visited->len - 1] : "";

  if (!g_str_equal (address, last))
    g_ptr_array_add (
        self->visited,
        g_strdup_printf ("%.*s%s", *address == '#' ? (int)strcspn (last, "#") : 0, last, address));
  show_last (self);
}

static void
go_back (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TdadHelpWindow *self = TDAD_HELP_WINDOW (widget);

  g_ptr_array_remove_index (self->visited, self->visited->len - 1);
  show_last (self);
}

static void
on_row_activated (TdadHelpWindow *self, GtkListBoxRow *row)
{
  visit (self, get_entry (self, row)->file);
}

static gboolean
has_sought (GtkListBoxRow *row, gpointer data)
{
  TdadHelpWindow *self = data;

  if (!self->sought || !*self->sought)
    return TRUE;

  g_autofree char *folded = g_utf8_casefold (get_page (get_entry (self, row)->file), -1);
  return strstr (g_strdelimit (folded, "\n", ' '), self->sought) != NULL;
}

static void
on_typed (TdadHelpWindow *self)
{
  g_free (self->sought);
  self->sought = g_strstrip (g_utf8_casefold (gtk_editable_get_text (self->search), -1));
  gtk_list_box_invalidate_filter (self->contents);
}

static void
on_entered (TdadHelpWindow *self)
{
  GtkListBoxRow *row;

  for (int i = 0; (row = gtk_list_box_get_row_at_index (self->contents, i)); i++)
    if (has_sought (row, self)) {
      on_row_activated (self, row);
      return;
    }
}

static void
start_search (GtkWidget *widget, const char *action, GVariant *parameter)
{
  gtk_widget_grab_focus (GTK_WIDGET (TDAD_HELP_WINDOW (widget)->search));
}

static void
set_header (GtkListBoxRow *row, GtkListBoxRow *before, gpointer self)
{
  const char *group = get_entry (self, row)->group;
  GtkWidget *header = NULL;

  if (!before || !g_str_equal (group, get_entry (self, before)->group)) {
    header = g_object_new (GTK_TYPE_LABEL, "label", group, "xalign", 0.0, NULL);
    gtk_widget_add_css_class (header, "group");
  }
  gtk_list_box_row_set_header (row, header);
}

void
tdad_help_window_present (GtkWindow *parent, const char *address)
{
  GListModel *windows = gtk_window_get_toplevels ();
  TdadHelpWindow *self = NULL;

  for (guint i = 0; i < g_list_model_get_n_items (windows); i++) {
    g_autoptr (GtkWindow) each = g_list_model_get_item (windows, i);

    if (TDAD_IS_HELP_WINDOW (each) && gtk_window_get_transient_for (each) == parent)
      self = TDAD_HELP_WINDOW (each);
  }
  if (!self)
    self = g_object_new (TDAD_TYPE_HELP_WINDOW, "transient-for", parent, NULL);
  visit (self, address);
  gtk_window_present (GTK_WINDOW (self));
}

static void
tdad_help_window_finalize (GObject *object)
{
  TdadHelpWindow *self = TDAD_HELP_WINDOW (object);

  g_ptr_array_unref (self->entries);
  g_ptr_array_unref (self->visited);
  g_free (self->sought);
  G_OBJECT_CLASS (tdad_help_window_parent_class)->finalize (object);
}

static void
tdad_help_window_class_init (TdadHelpWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tdad_help_window_finalize;
  gtk_widget_class_install_action (widget_class, "help.back", NULL, go_back);
  gtk_widget_class_install_action (widget_class, "help.search", NULL, start_search);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Left, GDK_ALT_MASK, "help.back", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_f, GDK_CONTROL_MASK, "help.search",
                                       NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_w, GDK_CONTROL_MASK, "window.close",
                                       NULL);
  g_type_ensure (TDAD_TYPE_HELP_PAGE);
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("help-window"));
  gtk_widget_class_bind_template_child (widget_class, TdadHelpWindow, search);
  gtk_widget_class_bind_template_child (widget_class, TdadHelpWindow, contents);
  gtk_widget_class_bind_template_child (widget_class, TdadHelpWindow, page);
  gtk_widget_class_bind_template_callback (widget_class, on_typed);
  gtk_widget_class_bind_template_callback (widget_class, on_entered);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
  gtk_widget_class_bind_template_callback (widget_class, visit);
  gtk_widget_class_bind_template_callback (widget_class, gtk_window_close);
}

static void
tdad_help_window_init (TdadHelpWindow *self)
{
  self->entries = tdad_manual_parse_contents (get_page (TDAD_MANUAL_CONTENTS));
  self->visited = g_ptr_array_new_with_free_func (g_free);
  gtk_widget_init_template (GTK_WIDGET (self));
  for (guint i = 0; i < self->entries->len; i++) {
    const char *title = ((TdadManualEntry *)self->entries->pdata[i])->title;
    GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", title, "xalign", 0.0, "ellipsize",
                                     PANGO_ELLIPSIZE_END, NULL);

    gtk_list_box_append (self->contents, label);
    gtk_accessible_update_property (GTK_ACCESSIBLE (gtk_widget_get_parent (label)),
                                    GTK_ACCESSIBLE_PROPERTY_LABEL, title, -1);
  }
  gtk_list_box_set_filter_func (self->contents, has_sought, self, NULL);
  gtk_list_box_set_header_func (self->contents, set_header, self, NULL);
}
