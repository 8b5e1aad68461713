#include "ui/tdad-view-choice.h"
#include "ui/insights/tdad-insights.h"

typedef struct {
  TdadViewParts parts;
  TdadNavigator *navigator; /* the workbench's */
} Choice;

static const Choice *
get_choice (GtkStack *stack)
{
  return g_object_get_data (G_OBJECT (stack), "tdad-view-choice");
}

static gboolean
shows_canvas (GtkStack *stack)
{
  return g_strcmp0 (gtk_stack_get_visible_child_name (stack), "insights") != 0;
}

static void
show_panes (GtkStack *stack)
{
  const TdadViewParts *parts = &get_choice (stack)->parts;

  gtk_widget_set_visible (parts->step_pane, shows_canvas (stack));
  gtk_widget_set_visible (parts->inspector_pane,
                          shows_canvas (stack) && gtk_widget_get_visible (parts->inspector));
}

static void
on_switched (GtkStack *stack)
{
  GtkWidget *page = gtk_stack_get_visible_child (stack);

  if (gtk_widget_in_destruction (GTK_WIDGET (stack)) || !gtk_widget_get_root (GTK_WIDGET (stack)))
    return;
  if (shows_canvas (stack))
    gtk_widget_grab_focus (page);
  else if (!adw_bin_get_child (ADW_BIN (page)))
    adw_bin_set_child (ADW_BIN (page), tdad_insights_new (get_choice (stack)->navigator));
  show_panes (stack);
}

static void
on_inspector_toggled (GtkStack *stack)
{
  gtk_stack_set_visible_child_name (stack, "canvas");
  show_panes (stack);
}

static void
on_navigated (GtkStack *stack, TdadChange change)
{
  if (!(change & TDAD_CHANGE_STATUS))
    gtk_stack_set_visible_child_name (stack, "canvas");
}

void
tdad_view_choice_install (GtkWidget *workbench, const TdadViewParts *parts,
                          TdadNavigator *navigator)
{
  Choice choice = { *parts, navigator };
  GtkStack *stack = parts->stack;
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();
  g_autoptr (GPropertyAction) show = g_property_action_new ("show", stack, "visible-child-name");

  g_object_set_data_full (G_OBJECT (stack), "tdad-view-choice", g_memdup2 (&choice, sizeof choice),
                          g_free);
  g_action_map_add_action (G_ACTION_MAP (actions), G_ACTION (show));
  gtk_widget_insert_action_group (workbench, "view", G_ACTION_GROUP (actions));
  g_signal_connect (stack, "notify::visible-child", G_CALLBACK (on_switched), NULL);
  g_signal_connect_object (parts->inspector, "notify::visible", G_CALLBACK (on_inspector_toggled),
                           stack, G_CONNECT_SWAPPED);
  g_signal_connect_object (navigator, "changed", G_CALLBACK (on_navigated), stack,
                           G_CONNECT_SWAPPED);
  show_panes (stack);
}
