#include "ui/help/tdad-key-list.h"
#include "ui/help/tdad-commands.h"
#include "ui/tdad-look.h"
#include <adwaita.h>
#include <glib/gi18n.h>

#define WORDS_KEY "tdad-words"

/* GtkShortcutsWindow always has two columns, which are too wide for a small screen in a language
 * with long words. This list has one. */
G_DECLARE_FINAL_TYPE (TdadKeyList, tdad_key_list, TDAD, KEY_LIST, AdwWindow)

struct _TdadKeyList {
  AdwWindow parent_instance;
  GtkEditable *search;
  AdwPreferencesPage *page;
  GtkWidget *empty_page;
  GPtrArray *rows;
};

G_DEFINE_FINAL_TYPE (TdadKeyList, tdad_key_list, ADW_TYPE_WINDOW)

static GtkWidget *
get_group (GtkWidget *row)
{
  return gtk_widget_get_ancestor (row, ADW_TYPE_PREFERENCES_GROUP);
}

static void
on_typed (TdadKeyList *self)
{
  const char *text = gtk_editable_get_text (self->search);
  gboolean has_match = FALSE;

  for (guint i = 0; i < self->rows->len; i++)
    gtk_widget_set_visible (get_group (self->rows->pdata[i]), FALSE);
  for (guint i = 0; i < self->rows->len; i++) {
    GtkWidget *row = self->rows->pdata[i];
    gboolean matches
        = g_str_match_string (text, g_object_get_data (G_OBJECT (row), WORDS_KEY), TRUE);

    gtk_widget_set_visible (row, matches);
    if (matches)
      gtk_widget_set_visible (get_group (row), TRUE);
    has_match |= matches;
  }
  gtk_widget_set_visible (GTK_WIDGET (self->page), has_match);
  gtk_widget_set_visible (self->empty_page, !has_match);
}

/* The keys in words, such as `Ctrl+K, Shift+Ctrl+P`. */
static char *
dup_spoken_keys (const char *keys)
{
  g_auto (GStrv) each = g_strsplit (keys, " ", -1);

  for (guint i = 0; each[i]; i++) {
    guint key = 0;
    GdkModifierType modifiers = 0;

    gtk_accelerator_parse (each[i], &key, &modifiers);
    g_free (each[i]);
    each[i] = gtk_accelerator_get_label (key, modifiers);
  }
  return g_strjoinv (", ", each);
}

static GtkWidget *
new_row (const TdadCommandGroup *group, const TdadCommand *command)
{
  g_autofree char *title = g_markup_escape_text (_ (command->title), -1);
  g_autofree char *keys = dup_spoken_keys (command->keys);
  GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "title", title, NULL);

  gtk_widget_add_css_class (row, "shortcut");
  adw_action_row_add_suffix (ADW_ACTION_ROW (row),
                             g_object_new (GTK_TYPE_SHORTCUT_LABEL, "accelerator", command->keys,
                                           "valign", GTK_ALIGN_CENTER, NULL));
  gtk_accessible_update_property (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, keys,
                                  -1);
  g_object_set_data_full (G_OBJECT (row), WORDS_KEY,
                          g_strjoin (" ", _ (group->title), _ (command->title), keys, NULL),
                          g_free);
  return row;
}

static void
add_group (TdadKeyList *self, const TdadCommandGroup *group)
{
  g_autofree char *title = g_markup_escape_text (_ (group->title), -1);
  g_autoptr (AdwPreferencesGroup) box
      = g_object_ref_sink (g_object_new (ADW_TYPE_PREFERENCES_GROUP, "title", title, NULL));
  guint n_before = self->rows->len;

  for (const TdadCommand *each = group->commands; each->title; each++)
    if (each->keys) {
      GtkWidget *row = new_row (group, each);

      adw_preferences_group_add (box, row);
      g_ptr_array_add (self->rows, row);
    }
  if (self->rows->len > n_before)
    adw_preferences_page_add (self->page, box);
}

void
tdad_key_list_present (GtkWindow *parent)
{
  gtk_window_present (g_object_new (tdad_key_list_get_type (), "transient-for", parent, NULL));
}

static void
tdad_key_list_finalize (GObject *object)
{
  g_ptr_array_unref (TDAD_KEY_LIST (object)->rows);
  G_OBJECT_CLASS (tdad_key_list_parent_class)->finalize (object);
}

static void
tdad_key_list_class_init (TdadKeyListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tdad_key_list_finalize;
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("key-list"));
  gtk_widget_class_bind_template_child (widget_class, TdadKeyList, search);
  gtk_widget_class_bind_template_child (widget_class, TdadKeyList, page);
  gtk_widget_class_bind_template_child (widget_class, TdadKeyList, empty_page);
  gtk_widget_class_bind_template_callback (widget_class, on_typed);
  gtk_widget_class_bind_template_callback (widget_class, gtk_window_close);
}

static void
tdad_key_list_init (TdadKeyList *self)
{
  self->rows = g_ptr_array_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
  for (const TdadCommandGroup *each = tdad_command_groups; each->title; each++)
    add_group (self, each);
}
