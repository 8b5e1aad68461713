#include "ui/features/tdad-features-view.h"
#include "ui/features/tdad-feature-board.h"
#include "ui/features/tdad-feature-list.h"
#include "ui/features/tdad-feature-row.h"
#include "ui/features/tdad-filter-chips.h"
#include "ui/features/tdad-selection-actions.h"
#include "ui/model/tdad-window-state.h"
#include "ui/tdad-look.h"
#include "ui/tdad-wrap-layout.h"
#include <glib/gi18n.h>

/* As the menu and the settings name them. */
static const char *const orders[TDAD_N_FIELDS] = {
  [TDAD_FIELD_TITLE] = "title",     [TDAD_FIELD_STATE] = "state", [TDAD_FIELD_FOLDER] = "folder",
  [TDAD_FIELD_TESTS] = "tests",     [TDAD_FIELD_WAIT] = "build",  [TDAD_FIELD_FLAGS] = "flags",
  [TDAD_FIELD_CHANGED] = "changed", [TDAD_FIELD_COST] = "cost",
};

struct _TdadFeaturesView {
  AdwBin parent_instance;
  GtkWidget *toolbar;
  GtkEditable *entry;
  TdadFilterChips *chips;
  GtkStack *stack;
  AdwBin *content;
  AdwStatusPage *no_match;
  GtkWidget *selection_bar;
  GtkLabel *selection_count;
  GMenuModel *one_menu;
  GMenuModel *many_menu;
  GtkWidget *popover;
  TdadFeatureTable *table;
  GSimpleActionGroup *actions;
  GSettings *state; /* may be NULL */
};

static void view_init (TdadViewInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (TdadFeaturesView, tdad_features_view, ADW_TYPE_BIN,
                               G_IMPLEMENT_INTERFACE (TDAD_TYPE_VIEW, view_init))

static gboolean
focus_features (TdadFeaturesView *self)
{
  return tdad_feature_table_get_shown (self->table)->len > 0
         && gtk_widget_grab_focus (adw_bin_get_child (self->content));
}

static gboolean
tdad_features_view_grab_focus (GtkWidget *widget)
{
  TdadFeaturesView *self = TDAD_FEATURES_VIEW (widget);

  return focus_features (self)
         || gtk_widget_child_focus (adw_bin_get_child (ADW_BIN (self)), GTK_DIR_TAB_FORWARD);
}

static GtkListItem *
find_focused (TdadFeaturesView *self, GtkWidget **row)
{
  return tdad_feature_row_find (gtk_root_get_focus (gtk_widget_get_root (GTK_WIDGET (self))), row);
}

/* Order and layout, which are remembered */

static TdadFeatureField
find_order (const char *name)
{
  for (TdadFeatureField field = 0; field < TDAD_N_FIELDS; field++)
    if (g_strcmp0 (name, orders[field]) == 0)
      return field;
  return TDAD_FIELD_STATE;
}

/* Sets the state of an action, and the setting that is named after it. Takes a floating @value. */
static void
remember (TdadFeaturesView *self, const char *name, GVariant *value)
{
  GAction *action = g_action_map_lookup_action (G_ACTION_MAP (self->actions), name);
  g_autoptr (GVariant) before = g_action_get_state (action), now = g_variant_ref_sink (value);
  g_autofree char *key = g_strconcat ("features-", name, NULL);

  if (g_variant_equal (before, now))
    return;
  g_simple_action_set_state (G_SIMPLE_ACTION (action), now);
  if (self->state)
    g_settings_set_value (self->state, key, now);
}

static GVariant *
recall (TdadFeaturesView *self, const char *name)
{
  GAction *action = g_action_map_lookup_action (G_ACTION_MAP (self->actions), name);
  g_autofree char *key = g_strconcat ("features-", name, NULL);
  GVariant *value
      = self->state ? g_settings_get_value (self->state, key) : g_action_get_state (action);

  g_simple_action_set_state (G_SIMPLE_ACTION (action), value);
  return value;
}

static void
set_sort (GSimpleAction *action, GVariant *name, gpointer self)
{
  tdad_feature_table_set_order (TDAD_FEATURES_VIEW (self)->table,
                                find_order (g_variant_get_string (name, NULL)), FALSE);
}

static void
set_reversed (GSimpleAction *action, GVariant *value, gpointer self)
{
  TdadFeatureTable *table = TDAD_FEATURES_VIEW (self)->table;
  gboolean was_reversed;

  tdad_feature_table_set_order (table, tdad_feature_table_get_order (table, &was_reversed),
                                g_variant_get_boolean (value));
}

static void
set_layout (GSimpleAction *action, GVariant *name, gpointer data)
{
  TdadFeaturesView *self = data;
  GtkWidget *shown = adw_bin_get_child (self->content);
  gboolean is_board = g_str_equal (g_variant_get_string (name, NULL), "board");

  if (shown && TDAD_IS_FEATURE_BOARD (shown) == is_board)
    return;
  remember (self, "layout", name);
  adw_bin_set_child (self->content, is_board ? tdad_feature_board_new (self->table)
                                             : tdad_feature_list_new (self->table));
  if (shown)
    focus_features (self);
}

static void
switch_layout (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  TdadFeaturesView *self = data;
  gboolean is_board = TDAD_IS_FEATURE_BOARD (adw_bin_get_child (self->content));

  g_action_group_change_action_state (G_ACTION_GROUP (self->actions), "layout",
                                      g_variant_new_string (is_board ? "list" : "board"));
}

/* The filter */

static void
on_typed (TdadFeaturesView *self)
{
  tdad_feature_table_set_query (self->table, gtk_editable_get_text (self->entry));
}

/* It ends with a space, so that typing goes on with a new term. */
static void
set_filter (TdadFeaturesView *self, const char *query)
{
  g_autofree char *text = g_strconcat (query, *query ? " " : "", NULL);

  /* The entry would be empty in between, and so show every feature. */
  g_signal_handlers_block_by_func (self->entry, on_typed, self);
  gtk_editable_set_text (self->entry, text);
  g_signal_handlers_unblock_by_func (self->entry, on_typed, self);
  gtk_editable_set_position (self->entry, -1);
  on_typed (self);
}

static void
filter (GSimpleAction *action, GVariant *query, gpointer self)
{
  set_filter (self, g_variant_get_string (query, NULL));
}

static void
go_to (TdadView *view, const char *query)
{
  set_filter (TDAD_FEATURES_VIEW (view), query);
  gtk_widget_grab_focus (GTK_WIDGET (view));
}

static void
find (TdadView *view)
{
  gtk_widget_grab_focus (GTK_WIDGET (TDAD_FEATURES_VIEW (view)->entry));
  gtk_editable_select_region (TDAD_FEATURES_VIEW (view)->entry, 0, -1);
}

static void
on_filter_stopped (TdadFeaturesView *self)
{
  set_filter (self, "");
  focus_features (self);
}

/* Keys and pointer */

/* Returns whether there was a feature to select. */
static gboolean
enter_features (TdadFeaturesView *self)
{
  GtkWidget *row;

  if (!focus_features (self) || !find_focused (self, &row))
    return FALSE;
  if (tdad_feature_table_count_selected (self->table) == 0)
    tdad_feature_row_select (row);
  return TRUE;
}

static gboolean
on_entry_key (TdadFeaturesView *self, guint key)
{
  return (key == GDK_KEY_Down || key == GDK_KEY_KP_Down) && enter_features (self);
}

static gboolean
on_features_key (TdadFeaturesView *self, guint key, guint code, GdkModifierType modifiers,
                 GtkEventControllerKey *controller)
{
  GtkWidget *row;

  if ((modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK | GDK_SUPER_MASK))
      || !find_focused (self, &row))
    return GDK_EVENT_PROPAGATE;
  /* GTK would pass over the row that has the focus. */
  if ((key == GDK_KEY_Down || key == GDK_KEY_Return)
      && tdad_feature_table_count_selected (self->table) == 0) {
    tdad_feature_row_select (row);
    return key == GDK_KEY_Down;
  }
  if (key == GDK_KEY_Escape && tdad_feature_table_count_selected (self->table) == 0) {
    on_filter_stopped (self);
    return GDK_EVENT_STOP;
  }
  if (key != GDK_KEY_BackSpace && !g_unichar_isgraph (gdk_keyval_to_unicode (key)))
    return GDK_EVENT_PROPAGATE;
  gtk_widget_grab_focus (GTK_WIDGET (self->entry));
  gtk_editable_set_position (self->entry, -1);
  if (key != GDK_KEY_slash)
    gtk_event_controller_key_forward (controller,
                                      GTK_WIDGET (gtk_editable_get_delegate (self->entry)));
  return GDK_EVENT_STOP;
}

static void
show_menu (TdadFeaturesView *self, GtkWidget *row, const GdkRectangle *place)
{
  if (!gtk_list_item_get_selected (tdad_feature_row_find (row, NULL)))
    tdad_feature_row_select (row);
  g_clear_pointer (&self->popover, gtk_widget_unparent);
  self->popover = gtk_popover_menu_new_from_model (
      tdad_feature_table_count_selected (self->table) == 1 ? self->one_menu : self->many_menu);
  g_object_set (self->popover, "has-arrow", FALSE, "halign", GTK_ALIGN_START, "pointing-to", place,
                NULL);
  gtk_widget_set_parent (self->popover, GTK_WIDGET (self));
  gtk_popover_popup (GTK_POPOVER (self->popover));
}

/* On release: a menu that opens while the button is down upsets GTK 4.8. */
static void
on_secondary_click (TdadFeaturesView *self, int n_presses, double x, double y, GtkGesture *gesture)
{
  GtkWidget *row;

  if (!tdad_feature_row_find (gtk_widget_pick (GTK_WIDGET (self), x, y, GTK_PICK_DEFAULT), &row))
    return;
  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  gtk_widget_grab_focus (row);
  show_menu (self, row, &(GdkRectangle){ (int)x, (int)y, 1, 1 });
}

static void
show_menu_at_focus (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  graphene_rect_t box;
  GtkWidget *row;

  if (find_focused (self, &row) && gtk_widget_compute_bounds (row, self, &box))
    show_menu (
        self, row,
        &(GdkRectangle){ (int)box.origin.x + 36, (int)box.origin.y, 1, (int)box.size.height });
}

static void
open_selected (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  TdadFeaturesView *self = data;
  GtkWidget *row;

  if (find_focused (self, &row))
    tdad_feature_row_select (row);
  gtk_widget_activate_action (GTK_WIDGET (self), "project.inspect", NULL);
}

/* Following the table */

static void
explain_no_match (TdadFeaturesView *self)
{
  const char *unknown = tdad_feature_query_get_unknown (tdad_feature_table_get_query (self->table));
  g_autofree char *markup
      = unknown
            ? g_markup_printf_escaped (
                  _("No state is called “%s”. Try is:red, is:needs-you, is:ready or is:flagged."),
                  unknown)
            : g_strdup (
                  _("Try other words, a state such as is:red, or a folder such as in:shop."));

  adw_status_page_set_description (self->no_match, markup);
}

static void
on_changed (TdadFeaturesView *self)
{
  gboolean is_reversed;
  TdadFeatureField order = tdad_feature_table_get_order (self->table, &is_reversed);
  gboolean has_any = tdad_feature_table_get_all (self->table)->len > 0;
  gboolean shows_any = tdad_feature_table_get_shown (self->table)->len > 0;

  remember (self, "sort", g_variant_new_string (orders[order]));
  remember (self, "reversed", g_variant_new_boolean (is_reversed));
  if (!shows_any)
    explain_no_match (self);
  gtk_widget_set_visible (self->toolbar, has_any);
  gtk_stack_set_visible_child_name (self->stack, shows_any ? "features"
                                                 : has_any ? "no-match"
                                                           : "empty");
}

static void
on_selection_changed (TdadFeaturesView *self)
{
  guint count = tdad_feature_table_count_selected (self->table);
  g_autofree char *text = g_strdup_printf (ngettext ("%'u selected", "%'u selected", count), count);

  tdad_look_set_text (self->selection_count, text);
  if (gtk_widget_get_visible (self->selection_bar) == (count > 1))
    return;
  gtk_widget_set_visible (self->selection_bar, count > 1);
  gtk_widget_activate_action (GTK_WIDGET (self), "view.refit", NULL);
}

static gboolean
has_own_bar (TdadView *view)
{
  return gtk_widget_get_visible (TDAD_FEATURES_VIEW (view)->selection_bar);
}

static void
on_mapped_changed (TdadFeaturesView *self)
{
  tdad_feature_table_set_active (self->table, gtk_widget_get_mapped (GTK_WIDGET (self)));
}

GtkWidget *
tdad_features_view_new (const TdadViewContext *context)
{
  TdadFeaturesView *self = g_object_new (TDAD_TYPE_FEATURES_VIEW, NULL);
  g_autoptr (GVariant) sort = recall (self, "sort"), reversed = recall (self, "reversed"),
                       layout = recall (self, "layout");

  self->table
      = tdad_feature_table_new (context->navigator, find_order (g_variant_get_string (sort, NULL)),
                                g_variant_get_boolean (reversed));
  tdad_selection_actions_install (GTK_WIDGET (self), self->table, context);
  tdad_filter_chips_bind (self->chips, self->table);
  set_layout (NULL, layout, self);
  g_signal_connect_object (self->table, "changed", G_CALLBACK (on_changed), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_connect_object (self->table, "selection-changed", G_CALLBACK (on_selection_changed),
                           self, G_CONNECT_SWAPPED);
  on_changed (self);
  on_selection_changed (self);
  return GTK_WIDGET (self);
}

static void
view_init (TdadViewInterface *iface)
{
  iface->go_to = go_to;
  iface->find = find;
  iface->has_own_bar = has_own_bar;
}

static void
tdad_features_view_dispose (GObject *object)
{
  TdadFeaturesView *self = TDAD_FEATURES_VIEW (object);

  g_clear_pointer (&self->popover, gtk_widget_unparent);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "selection", NULL);
  G_OBJECT_CLASS (tdad_features_view_parent_class)->dispose (object);
  g_clear_object (&self->table);
  g_clear_object (&self->actions);
  g_clear_object (&self->state);
}

static void
tdad_features_view_class_init (TdadFeaturesViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tdad_features_view_dispose;
  widget_class->grab_focus = tdad_features_view_grab_focus;
  g_type_ensure (TDAD_TYPE_FILTER_CHIPS);
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("features-view"));
  gtk_widget_class_bind_template_child (widget_class, TdadFeaturesView, toolbar);
  gtk_widget_class_bind_template_child (widget_class, TdadFeaturesView, entry);
  gtk_widget_class_bind_template_child (widget_class, TdadFeaturesView, chips);
  gtk_widget_class_bind_template_child (widget_class, TdadFeaturesView, stack);
  gtk_widget_class_bind_template_child (widget_class, TdadFeaturesView, content);
  gtk_widget_class_bind_template_child (widget_class, TdadFeaturesView, no_match);
  gtk_widget_class_bind_template_child (widget_class, TdadFeaturesView, selection_bar);
  gtk_widget_class_bind_template_child (widget_class, TdadFeaturesView, selection_count);
  gtk_widget_class_bind_template_child (widget_class, TdadFeaturesView, one_menu);
  gtk_widget_class_bind_template_child (widget_class, TdadFeaturesView, many_menu);
  gtk_widget_class_bind_template_callback (widget_class, on_typed);
  gtk_widget_class_bind_template_callback (widget_class, on_filter_stopped);
  gtk_widget_class_bind_template_callback (widget_class, enter_features);
  gtk_widget_class_bind_template_callback (widget_class, on_entry_key);
  gtk_widget_class_bind_template_callback (widget_class, on_features_key);
  gtk_widget_class_bind_template_callback (widget_class, on_secondary_click);
  gtk_widget_class_bind_template_callback (widget_class, on_mapped_changed);
}

static void
tdad_features_view_init (TdadFeaturesView *self)
{
  static const GActionEntry entries[] = {
    { .name = "sort", .parameter_type = "s", .state = "'state'", .change_state = set_sort },
    { .name = "reversed", .state = "false", .change_state = set_reversed },
    { .name = "layout", .parameter_type = "s", .state = "'list'", .change_state = set_layout },
    { .name = "switch-layout", .activate = switch_layout },
    { .name = "filter", .activate = filter, .parameter_type = "s" },
    { .name = "open", .activate = open_selected },
    { .name = "menu", .activate = show_menu_at_focus },
  };

  self->state = tdad_window_state_open ();
  self->actions = g_simple_action_group_new ();
  g_action_map_add_action_entries (G_ACTION_MAP (self->actions), entries, G_N_ELEMENTS (entries),
                                   self);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "features", G_ACTION_GROUP (self->actions));
  gtk_widget_init_template (GTK_WIDGET (self));
  /* Its buttons go below the count where both do not fit. */
  gtk_widget_set_layout_manager (self->selection_bar, tdad_wrap_layout_new (6, 200));
}
