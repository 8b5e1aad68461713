#include "ui/tdad-view-choice.h"
#include "ui/agents/tdad-agents-view.h"
#include "ui/features/tdad-features-view.h"
#include "ui/insights/tdad-insights.h"
#include "ui/review/tdad-review-view.h"
#include <glib/gi18n.h>

typedef struct {
  const char *name;
  const char *label;
  gboolean has_inspector; /* and the step bar */
  GtkWidget *(*make) (const TdadViewContext *context);

  /* The number on its button, and what that counts: `2 need you`. May be NULL. */
  guint (*count) (const TdadViewContext *context, char **description);
} ViewKind;

static GtkWidget *
make_insights (const TdadViewContext *context)
{
  return tdad_insights_new (context->navigator);
}

/* Alt+1 shows the first, and so on. */
static const ViewKind kinds[] = {
  { "canvas", N_("Canvas"), .has_inspector = TRUE },
  { "features", N_("Features"), .make = tdad_features_view_new, .has_inspector = TRUE },
  { "agents", N_("Agents"), .make = tdad_agents_view_new, .count = tdad_agents_view_count },
  { "review", N_("Review"), .make = tdad_review_view_new, .count = tdad_review_view_count },
  { "insights", N_("Insights"), .make = make_insights },
};

typedef struct {
  TdadViewParts parts;
  TdadViewContext context; /* the workbench's */
  GSimpleAction *find;
} Choice;

static const Choice *
get_choice (GtkStack *stack)
{
  return g_object_get_data (G_OBJECT (stack), "tdad-view-choice");
}

static const ViewKind *
get_shown_kind (GtkStack *stack)
{
  for (guint i = 1; i < G_N_ELEMENTS (kinds); i++)
    if (g_strcmp0 (gtk_stack_get_visible_child_name (stack), kinds[i].name) == 0)
      return &kinds[i];
  return &kinds[0];
}

/* Each page is a container whose last child is its view. */
static GtkWidget *
get_shown_widget (GtkStack *stack)
{
  return gtk_widget_get_last_child (gtk_stack_get_visible_child (stack));
}

gboolean
tdad_view_choice_grab_focus (GtkStack *stack)
{
  return gtk_widget_grab_focus (get_shown_widget (stack));
}

/* NULL if the view does not implement TdadView. */
static TdadView *
get_shown_view (GtkStack *stack)
{
  GtkWidget *view = get_shown_widget (stack);

  return TDAD_IS_VIEW (view) ? TDAD_VIEW (view) : NULL;
}

static void
show_panes (GtkStack *stack)
{
  const TdadViewParts *parts = &get_choice (stack)->parts;
  gboolean has_inspector = get_shown_kind (stack)->has_inspector;
  TdadView *view = get_shown_view (stack);
  gboolean has_own_bar = view && TDAD_VIEW_GET_IFACE (view)->has_own_bar
                         && TDAD_VIEW_GET_IFACE (view)->has_own_bar (view);

  gtk_widget_set_visible (parts->step_pane, has_inspector && !has_own_bar);
  gtk_widget_set_sensitive (parts->inspector_toggle, has_inspector);
  gtk_widget_set_visible (parts->inspector_pane,
                          has_inspector && gtk_widget_get_visible (parts->inspector));
}

static void
offer_find (GtkStack *stack)
{
  TdadView *view = get_shown_view (stack);

  g_simple_action_set_enabled (get_choice (stack)->find, view && TDAD_VIEW_GET_IFACE (view)->find);
}

static void
on_switched (GtkStack *stack)
{
  if (gtk_widget_in_destruction (GTK_WIDGET (stack)) || !gtk_widget_get_root (GTK_WIDGET (stack)))
    return;

  const Choice *choice = get_choice (stack);
  if (!get_shown_widget (stack))
    adw_bin_set_child (ADW_BIN (gtk_stack_get_visible_child (stack)),
                       get_shown_kind (stack)->make (&choice->context));
  show_panes (stack);
  tdad_view_choice_grab_focus (stack);
  offer_find (stack);
}

static void
go (GSimpleAction *action, GVariant *parameter, gpointer stack)
{
  const char *name, *target;

  g_variant_get (parameter, "(&s&s)", &name, &target);
  if (!gtk_stack_get_child_by_name (stack, name))
    return;
  gtk_stack_set_visible_child_name (stack, name);

  TdadView *view = get_shown_view (stack);
  if (view && TDAD_VIEW_GET_IFACE (view)->go_to)
    TDAD_VIEW_GET_IFACE (view)->go_to (view, target);
}

static void
find (GSimpleAction *action, GVariant *parameter, gpointer stack)
{
  TdadView *view = get_shown_view (stack);

  TDAD_VIEW_GET_IFACE (view)->find (view);
}

static void
show_counts (GtkStack *stack)
{
  if (gtk_widget_in_destruction (GTK_WIDGET (stack)))
    return;

  const Choice *choice = get_choice (stack);
  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (kinds[i].count) {
      g_autofree char *description = NULL;
      guint count = kinds[i].count (&choice->context, &description);

      tdad_view_switcher_set_count (choice->parts.switcher, kinds[i].name, count, description);
    }
}

static void
refit (GSimpleAction *action, GVariant *parameter, gpointer stack)
{
  show_panes (stack);
}

static void
recount (GSimpleAction *action, GVariant *parameter, gpointer stack)
{
  show_counts (stack);
}

static void
on_navigated (GtkStack *stack, TdadChange change)
{
  if (change & TDAD_CHANGE_STATUS)
    show_counts (stack);
}

/* A window opens on Review if anything needs the user. */
static void
show_first_view (GtkStack *stack)
{
  g_signal_handlers_disconnect_by_func (stack, show_first_view, NULL);
  if (tdad_review_view_count (&get_choice (stack)->context, NULL) > 0)
    gtk_stack_set_visible_child_name (stack, "review");
}

static void
add_view (const TdadViewParts *parts, GtkShortcutController *keys, const ViewKind *kind)
{
  guint key = GDK_KEY_1 + (guint)(kind - kinds);
  g_autofree char *tooltip = gtk_accelerator_get_label (key, GDK_ALT_MASK);

  if (kind->make)
    gtk_stack_add_named (parts->stack, adw_bin_new (), kind->name);
  tdad_view_switcher_add (parts->switcher, kind->name, _ (kind->label), tooltip);
  gtk_shortcut_controller_add_shortcut (
      keys, gtk_shortcut_new_with_arguments (gtk_keyval_trigger_new (key, GDK_ALT_MASK),
                                             gtk_named_action_new ("view.show"), "s", kind->name));
}

void
tdad_view_choice_install (GtkWidget *workbench, const TdadViewParts *parts,
                          const TdadViewContext *context)
{
  static const GActionEntry entries[] = {
    { .name = "go", .activate = go, .parameter_type = "(ss)" },
    { .name = "find", .activate = find },
    { .name = "recount", .activate = recount },
    { .name = "refit", .activate = refit },
  };
  GtkStack *stack = parts->stack;
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();
  g_autoptr (GPropertyAction) show = g_property_action_new ("show", stack, "visible-child-name");
  GtkEventController *keys = gtk_shortcut_controller_new ();

  g_action_map_add_action (G_ACTION_MAP (actions), G_ACTION (show));
  g_action_map_add_action_entries (G_ACTION_MAP (actions), entries, G_N_ELEMENTS (entries), stack);
  gtk_widget_insert_action_group (workbench, "view", G_ACTION_GROUP (actions));

  Choice choice = { *parts, *context,
                    G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (actions), "find")) };
  g_object_set_data_full (G_OBJECT (stack), "tdad-view-choice", g_memdup2 (&choice, sizeof choice),
                          g_free);
  offer_find (stack);

  /* The keys are captured, so that they also work while a terminal has the focus. */
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  gtk_shortcut_controller_set_scope (GTK_SHORTCUT_CONTROLLER (keys), GTK_SHORTCUT_SCOPE_MANAGED);
  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    add_view (parts, GTK_SHORTCUT_CONTROLLER (keys), &kinds[i]);
  gtk_widget_add_controller (workbench, keys);

  g_signal_connect (stack, "realize", G_CALLBACK (show_first_view), NULL);
  g_signal_connect (stack, "notify::visible-child", G_CALLBACK (on_switched), NULL);
  g_signal_connect_object (parts->inspector, "notify::visible", G_CALLBACK (show_panes), stack,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (context->navigator, "changed", G_CALLBACK (on_navigated), stack,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (context->control, "changed", G_CALLBACK (show_counts), stack,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (tdad_control_get_queue (context->control), "changed",
                           G_CALLBACK (show_counts), stack, G_CONNECT_SWAPPED);
  show_panes (stack);
  show_counts (stack);
}
