#include "ui/help/tdad-palette.h"
#include "ui/canvas/tdad-canvas.h"
#include "ui/editing/tdad-picker.h"
#include "ui/help/tdad-commands.h"
#include <glib/gi18n.h>

typedef struct {
  GtkWidget *workbench; /* the dialog is modal, and ends with its window */
  GHashTable *owners;   /* for each TdadCommand on offer, the widget that has its action */
} Palette;

static void
free_palette (gpointer data)
{
  g_hash_table_unref (((Palette *)data)->owners);
  g_free (data);
}

/* GTK tells whether a widget's action is enabled only through a control that is bound to it. */
static gboolean
is_enabled (GtkActionable *probe, const TdadCommand *command)
{
  g_autofree char *name = NULL;
  g_autoptr (GVariant) target = NULL;

  g_action_parse_detailed_name (command->action, &name, &target, NULL);
  gtk_actionable_set_action_name (probe, NULL);
  gtk_actionable_set_action_target_value (probe, target);
  gtk_actionable_set_action_name (probe, name);
  return gtk_widget_get_sensitive (GTK_WIDGET (probe));
}

static void
ask_widget (GHashTable *owners, GtkWidget *widget)
{
  GtkWidget *probe = g_object_new (GTK_TYPE_BUTTON, "visible", FALSE, NULL);

  gtk_widget_set_parent (probe, widget);
  for (const TdadCommandGroup *group = tdad_command_groups; group->title; group++)
    for (const TdadCommand *each = group->commands; each->title; each++)
      if (each->action && !g_hash_table_contains (owners, each)
          && is_enabled (GTK_ACTIONABLE (probe), each))
        g_hash_table_insert (owners, (gpointer)each, g_object_ref (widget));
  gtk_widget_unparent (probe);
}

/* Lists and the canvas are skipped, because their many rows and cards have no commands. */
static void
find_owners (GHashTable *owners, GtkWidget *widget)
{
  if (!gtk_widget_get_mapped (widget) || GTK_IS_LIST_BASE (widget) || GTK_IS_LIST_BOX (widget)
      || TDAD_IS_CANVAS (widget))
    return;
  if (g_str_has_prefix (G_OBJECT_TYPE_NAME (widget), "Tdad"))
    ask_widget (owners, widget);
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child;
       child = gtk_widget_get_next_sibling (child))
    find_owners (owners, child);
}

static void
run_command (gconstpointer command, gpointer data)
{
  g_autofree char *name = NULL;
  g_autoptr (GVariant) target = NULL;

  g_action_parse_detailed_name (((const TdadCommand *)command)->action, &name, &target, NULL);
  gtk_widget_activate_action_variant (g_hash_table_lookup (((Palette *)data)->owners, command),
                                      name, target);
}

static gboolean
is_feature (const TdadNode *node, gpointer data)
{
  return node->kind == TDAD_NODE_FEATURE;
}

static void
show_feature (const TdadNode *node, gpointer data)
{
  gtk_widget_activate_action (((Palette *)data)->workbench, "project.show-feature", "s", node->key);
}

void
tdad_palette_present (GtkWidget *workbench, TdadStatus *status)
{
  Palette palette = { workbench, g_hash_table_new_full (NULL, NULL, NULL, g_object_unref) };
  g_autoptr (GArray) offered = g_array_new (FALSE, FALSE, sizeof (TdadPickerCommand));

  find_owners (palette.owners, workbench);
  for (const TdadCommandGroup *group = tdad_command_groups; group->title; group++)
    for (const TdadCommand *each = group->commands; each->title; each++)
      if (g_hash_table_contains (palette.owners, each))
        g_array_append_vals (offered, &(TdadPickerCommand){ _ (each->title), each->keys, each }, 1);
  tdad_picker_present (workbench, status,
                       &(TdadPickerJob){ .title = _("Command Palette"),
                                         .placeholder = _("Type a command or a feature"),
                                         .is_offered = is_feature,
                                         .picked = show_feature,
                                         .commands = offered,
                                         .run = run_command,
                                         .data = g_memdup2 (&palette, sizeof palette),
                                         .free_data = free_palette });
}
