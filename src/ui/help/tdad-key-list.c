#include "ui/help/tdad-key-list.h"
#include "ui/help/tdad-commands.h"
#include <glib/gi18n.h>

#define TALLEST_COLUMN 12

static void
append_group (GString *ui, const TdadCommandGroup *group)
{
  g_autoptr (GString) rows = g_string_new (NULL);

  for (const TdadCommand *each = group->commands; each->title; each++)
    if (each->keys) {
      g_autofree char *row = g_markup_printf_escaped (
          "<child><object class='GtkShortcutsShortcut'><property name='title'>%s</property>"
          "<property name='accelerator'>%s</property></object></child>",
          _ (each->title), each->keys);

      g_string_append (rows, row);
    }

  g_autofree char *title = g_markup_escape_text (_ (group->title), -1);
  if (rows->len > 0)
    g_string_append_printf (ui,
                            "<child><object class='GtkShortcutsGroup'>"
                            "<property name='title'>%s</property>%s</object></child>",
                            title, rows->str);
}

/* Before GTK 4.14, only a GtkBuilder can fill a GtkShortcutsWindow. */
void
tdad_key_list_present (GtkWindow *parent)
{
  g_autoptr (GString) ui
      = g_string_new ("<interface><object class='GtkShortcutsWindow' id='window'>"
                      "<child><object class='GtkShortcutsSection' id='section'>"
                      "<property name='max-height'>1000</property>");

  for (const TdadCommandGroup *each = tdad_command_groups; each->title; each++)
    append_group (ui, each);
  g_string_append (ui, "</object></child></object></interface>");

  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_string (ui->str, -1);
  GObject *window = gtk_builder_get_object (builder, "window");
  /* Only now: GTK 4.8 shuffles the pages each time that it adds a group to several. */
  g_object_set (gtk_builder_get_object (builder, "section"), "max-height", TALLEST_COLUMN, NULL);
  g_object_set (window, "transient-for", parent, "modal", TRUE, "destroy-with-parent", TRUE, NULL);
  gtk_window_present (GTK_WINDOW (window));
}
