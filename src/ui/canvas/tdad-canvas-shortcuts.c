#include "ui/canvas/tdad-canvas-shortcuts.h"
#include <vte/vte.h>

typedef struct {
  const char *keys, *action;
} Binding;

/* Lists and buttons elsewhere have their own uses for these. */
static const Binding on_the_canvas[] = {
  { "Delete|KP_Delete", "graph.delete" },
  { "<Control>a", "graph.select-all" },
  { "Menu|<Shift>F10", "canvas.menu" },
};

static const Binding even_while_typing[] = {
  { "<Control>n", "graph.new-feature" },
  { "<Control><Shift>n", "graph.new-folder" },

};

static const Binding in_the_window[] = {
  { "F2", "graph.rename" },
  { "<Control>z", "graph.undo" },
  { "<Control><Shift>z", "graph.redo" },
  { "<Control>l", "graph.add-prerequisite" },
  { "<Control>m", "graph.move" },
  { "<Control><Shift>l", "graph.arrange" },
  { "<Control>plus|<Control>equal|<Control>KP_Add", "canvas.zoom-in" },
  { "<Control>minus|<Control>KP_Subtract", "canvas.zoom-out" },
  { "<Control>e", "graph.expand-all" },
  { "<Control><Shift>e", "graph.collapse-all" },
  { "<Control>0", "canvas.zoom-reset" },
  { "<Control>9", "canvas.fit" },
};

static gboolean
activate (GtkWidget *page, GVariant *arguments, gpointer action)
{
  return gtk_widget_activate_action (page, action, NULL);
}

static gboolean
activate_unless_typing (GtkWidget *page, GVariant *arguments, gpointer action)
{
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (page));

  if (GTK_IS_EDITABLE (focus) || GTK_IS_TEXT_VIEW (focus) || VTE_IS_TERMINAL (focus))
    return GDK_EVENT_PROPAGATE;
  return activate (page, arguments, action);
}

static void
attach (GtkWidget *page, GtkShortcutScope scope, GtkShortcutFunc handler, const Binding *bindings,
        guint count)
{
  GtkShortcutController *controller = GTK_SHORTCUT_CONTROLLER (gtk_shortcut_controller_new ());

  gtk_shortcut_controller_set_scope (controller, scope);
  for (guint i = 0; i < count; i++)
    gtk_shortcut_controller_add_shortcut (
        controller,
        gtk_shortcut_new (gtk_shortcut_trigger_parse_string (bindings[i].keys),
                          gtk_callback_action_new (handler, (gpointer)bindings[i].action, NULL)));
  gtk_widget_add_controller (page, GTK_EVENT_CONTROLLER (controller));
}

void
tdad_canvas_shortcuts_attach (GtkWidget *page)
{
  attach (page, GTK_SHORTCUT_SCOPE_LOCAL, activate_unless_typing, on_the_canvas,
          G_N_ELEMENTS (on_the_canvas));
  attach (page, GTK_SHORTCUT_SCOPE_MANAGED, activate, even_while_typing,
          G_N_ELEMENTS (even_while_typing));
  attach (page, GTK_SHORTCUT_SCOPE_MANAGED, activate_unless_typing, in_the_window,
          G_N_ELEMENTS (in_the_window));
}
