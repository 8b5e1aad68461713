#include "ui/editing/tdad-picker.h"
#include "status/tdad-feature-query.h"
#include "ui/model/tdad-titles.h"
#include "ui/model/tdad-wording.h"
#include "ui/tdad-look.h"
#include "ui/tdad-rows.h"
#include <glib/gi18n.h>

#define MOST_ROWS 40

struct _TdadPicker {
  AdwWindow parent_instance;
  GtkSearchEntry *entry;
  GtkScrolledWindow *scroller;
  GtkListBox *list;
  GtkWidget *empty_page;
  GtkLabel *more;
  TdadStatus *status;
  TdadPickerJob job;
  TdadFeatureIndex *index;
  GPtrArray *commands; /* those that match, which have the first rows */
  GPtrArray *matches;
};

G_DEFINE_FINAL_TYPE (TdadPicker, tdad_picker, ADW_TYPE_WINDOW)

static void
add_row (TdadPicker *self, const TdadNodeStatus *status)
{
  g_autofree char *title = tdad_wording_dup_title (status->node);
  g_autofree char *path = tdad_titles_dup_path (status->node);
  AdwActionRow *row = tdad_rows_add (self->list, title, path);
  GtkWidget *icon
      = g_object_new (GTK_TYPE_IMAGE, "icon-name", "folder-symbolic", "width-request", 24, "valign",
                      GTK_ALIGN_CENTER, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);

  gtk_list_box_row_set_activatable (GTK_LIST_BOX_ROW (row), TRUE);
  tdad_row_limit_lines (row, 1, 1);
  if (status->node->kind == TDAD_NODE_FEATURE) {
    g_autofree char *word = tdad_wording_dup_word (status);
    GtkWidget *label = gtk_label_new (word);

    gtk_widget_add_css_class (icon, "badge");
    tdad_look_show_condition (GTK_IMAGE (icon), status->condition);
    gtk_widget_add_css_class (label, "caption");
    gtk_widget_add_css_class (label, "quiet");
    adw_action_row_add_suffix (row, label);
  }
  adw_action_row_add_prefix (row, icon);
}

static void
add_command_row (TdadPicker *self, const TdadPickerCommand *command)
{
  AdwActionRow *row = tdad_rows_add (self->list, command->title, NULL);
  guint key = 0;
  GdkModifierType modifiers = 0;

  gtk_list_box_row_set_activatable (GTK_LIST_BOX_ROW (row), TRUE);
  gtk_widget_add_css_class (GTK_WIDGET (row), "command");
  if (command->keys && gtk_accelerator_parse (command->keys, &key, &modifiers)) {
    g_autofree char *keys = gtk_accelerator_get_label (key, modifiers);

    adw_action_row_add_suffix (row,
                               g_object_new (GTK_TYPE_LABEL, "label", keys, "css-classes",
                                             (const char *[]){ "caption", "quiet", NULL }, NULL));
  }
}

static void
list_commands (TdadPicker *self)
{
  const char *text = gtk_editable_get_text (GTK_EDITABLE (self->entry));

  g_ptr_array_set_size (self->commands, 0);
  for (guint i = 0; self->job.commands && i < self->job.commands->len; i++) {
    TdadPickerCommand *command = &g_array_index (self->job.commands, TdadPickerCommand, i);

    if (g_str_match_string (text, command->title, TRUE)) {
      g_ptr_array_add (self->commands, command);
      add_command_row (self, command);
    }
  }
}

static GPtrArray *
find_offered (TdadPicker *self)
{
  g_autoptr (TdadFeatureQuery) query
      = tdad_feature_query_new (gtk_editable_get_text (GTK_EDITABLE (self->entry)));
  g_autoptr (GPtrArray) found = tdad_feature_query_find (query, self->index);
  GPtrArray *offered = g_ptr_array_new ();

  for (guint i = 0; i < found->len; i++)
    if (self->job.is_offered (found->pdata[i], self->job.data))
      g_ptr_array_add (offered, found->pdata[i]);
  return offered;
}

static void
on_text_changed (TdadPicker *self)
{
  tdad_rows_clear (self->list);
  list_commands (self);
  g_clear_pointer (&self->matches, g_ptr_array_unref);
  self->matches = find_offered (self);

  guint n_rows = MIN (self->matches->len, MOST_ROWS), n_more = self->matches->len - n_rows;
  g_autofree char *more = g_strdup_printf (
      ngettext ("%u more; keep typing to find it", "%u more; keep typing to find them", n_more),
      n_more);
  for (guint i = 0; i < n_rows; i++)
    add_row (self, tdad_status_get (self->status, self->matches->pdata[i]));
  gtk_list_box_select_row (self->list, gtk_list_box_get_row_at_index (self->list, 0));
  gtk_adjustment_set_value (gtk_scrolled_window_get_vadjustment (self->scroller), 0);
  gtk_label_set_text (self->more, more);
  gtk_widget_set_visible (GTK_WIDGET (self->more), n_more > 0);
  gtk_widget_set_visible (GTK_WIDGET (self->scroller), n_rows + self->commands->len > 0);
  gtk_widget_set_visible (self->empty_page, n_rows + self->commands->len == 0);
}

static void
on_row_activated (TdadPicker *self, GtkListBoxRow *row)
{
  g_autoptr (TdadPicker) alive = g_object_ref (self);
  guint index = (guint)gtk_list_box_row_get_index (row);

  gtk_window_close (GTK_WINDOW (self));
  if (index < self->commands->len)
    self->job.run (((TdadPickerCommand *)self->commands->pdata[index])->id, self->job.data);
  else
    self->job.picked (self->matches->pdata[index - self->commands->len], self->job.data);
}

static void
on_entered (TdadPicker *self)
{
  GtkListBoxRow *row = gtk_list_box_get_selected_row (self->list);

  if (row)
    on_row_activated (self, row);
}

/* Down moves the focus to the rows, so that a screen reader reads them. Typing still goes to the
 * entry. */
static gboolean
on_entry_key (TdadPicker *self, guint key)
{
  GtkListBoxRow *row = gtk_list_box_get_selected_row (self->list);

  if (key != GDK_KEY_Down || !row)
    return GDK_EVENT_PROPAGATE;

  GtkListBoxRow *next
      = gtk_list_box_get_row_at_index (self->list, gtk_list_box_row_get_index (row) + 1);
  gtk_list_box_select_row (self->list, next ? next : row);
  gtk_widget_grab_focus (GTK_WIDGET (next ? next : row));
  return GDK_EVENT_STOP;
}

static void
on_typed (TdadPicker *self)
{
  if (gtk_widget_get_focus_child (GTK_WIDGET (self->list)))
    gtk_widget_grab_focus (GTK_WIDGET (self->entry));
  on_text_changed (self);
}

void
tdad_picker_present (GtkWidget *parent, TdadStatus *status, const TdadPickerJob *job)
{
  TdadPicker *self = g_object_new (TDAD_TYPE_PICKER, "title", job->title, "transient-for",
                                   gtk_widget_get_root (parent), NULL);

  self->status = tdad_status_ref (status);
  self->job = *job;
  self->job.commands = job->commands ? g_array_ref (job->commands) : NULL;
  self->commands = g_ptr_array_new ();
  self->index = tdad_feature_index_new (status);
  g_object_set (self->entry, "placeholder-text", job->placeholder, NULL);
  gtk_search_entry_set_key_capture_widget (self->entry, GTK_WIDGET (self->list));
  on_text_changed (self);
  gtk_window_present (GTK_WINDOW (self));
}

static void
tdad_picker_finalize (GObject *object)
{
  TdadPicker *self = TDAD_PICKER (object);

  self->job.free_data (self->job.data);
  g_clear_pointer (&self->job.commands, g_array_unref);
  g_ptr_array_unref (self->commands);
  g_ptr_array_unref (self->matches);
  tdad_feature_index_free (self->index);
  tdad_status_unref (self->status);
  G_OBJECT_CLASS (tdad_picker_parent_class)->finalize (object);
}

static void
tdad_picker_class_init (TdadPickerClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tdad_picker_finalize;
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("picker"));
  gtk_widget_class_bind_template_child (widget_class, TdadPicker, entry);
  gtk_widget_class_bind_template_child (widget_class, TdadPicker, scroller);
  gtk_widget_class_bind_template_child (widget_class, TdadPicker, list);
  gtk_widget_class_bind_template_child (widget_class, TdadPicker, empty_page);
  gtk_widget_class_bind_template_child (widget_class, TdadPicker, more);
  gtk_widget_class_bind_template_callback (widget_class, on_typed);
  gtk_widget_class_bind_template_callback (widget_class, on_entered);
  gtk_widget_class_bind_template_callback (widget_class, on_entry_key);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
  gtk_widget_class_bind_template_callback (widget_class, gtk_window_close);
}

static void
tdad_picker_init (TdadPicker *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
