#include "ui/features/tdad-feature-board.h"
#include "ui/features/tdad-feature-card.h"
#include "ui/features/tdad-feature-row.h"
#include "ui/features/tdad-feature-scroller.h"
#include "ui/tdad-look.h"
#include <glib/gi18n.h>

#define N_COLUMNS 7
#define STALE TDAD_TRAIT_OF (TDAD_CONDITION_STALE)

/* A column has the features of one tone. Grey is split in three. */
static const struct {
  const char *title;
  TdadTone tone;
  TdadTraits excluded, required;
} kinds[N_COLUMNS] = {
  { N_("Needs You"), .tone = TDAD_TONE_AMBER },
  { N_("Broken"), .tone = TDAD_TONE_RED },
  { N_("Working"), .tone = TDAD_TONE_BLUE },
  { N_("To Do"), TDAD_TONE_GREY, .excluded = STALE, .required = TDAD_TRAIT_READY },
  { N_("Waiting"), TDAD_TONE_GREY, .excluded = STALE | TDAD_TRAIT_READY },
  { N_("Stale"), TDAD_TONE_GREY, .required = STALE },
  { N_("Green"), .tone = TDAD_TONE_GREEN },
};

typedef struct {
  GtkWidget *box;
  GtkLabel *count;
  TdadFeatureScroller *scroller;
} Column;

struct _TdadFeatureBoard {
  AdwBin parent_instance;
  TdadFeatureTable *table;
  GtkAdjustment *adjustment;
  GtkWidget *box;
  Column columns[N_COLUMNS];
  gboolean had_focus; /* on the one selected card, before the newest status */
  Column *to_reveal;  /* after the next layout */
};

G_DEFINE_FINAL_TYPE (TdadFeatureBoard, tdad_feature_board, ADW_TYPE_BIN)

static guint
count_cards (const Column *column)
{
  return g_list_model_get_n_items (
      G_LIST_MODEL (tdad_feature_scroller_get_rows (column->scroller)));
}

/* The first column that has a selected card, or NULL. */
static Column *
find_selected (TdadFeatureBoard *self)
{
  for (Column *column = self->columns; column < self->columns + N_COLUMNS; column++)
    if (tdad_feature_rows_find_selected (tdad_feature_scroller_get_rows (column->scroller))
        != GTK_INVALID_LIST_POSITION)
      return column;
  return NULL;
}

static GtkListItem *
find_focused (TdadFeatureBoard *self, GtkWidget **row)
{
  GtkRoot *root = gtk_widget_get_root (GTK_WIDGET (self));

  return tdad_feature_row_find (root ? gtk_root_get_focus (root) : NULL, row);
}

static void
before_change (TdadFeatureBoard *self)
{
  GtkListItem *focused = find_focused (self, NULL);

  self->had_focus = focused && gtk_list_item_get_selected (focused)
                    && tdad_feature_table_count_selected (self->table) == 1;
}

/* A column that a run empties stays, so that the others do not jump. */
static void
on_changed (TdadFeatureBoard *self, gboolean is_rearranged)
{
  for (Column *column = self->columns; column < self->columns + N_COLUMNS; column++) {
    g_autofree char *count = g_strdup_printf ("%'u", count_cards (column));

    tdad_look_set_text (column->count, count);
    if (is_rearranged || count_cards (column) > 0)
      gtk_widget_set_visible (column->box, count_cards (column) > 0);
  }

  /* The focus goes with a card that moves to another column. */
  Column *selected = self->had_focus && !is_rearranged ? find_selected (self) : NULL;
  if (selected && !gtk_widget_get_focus_child (selected->box))
    gtk_widget_grab_focus (GTK_WIDGET (selected->scroller));
}

static void
on_navigated (TdadFeatureBoard *self)
{
  self->to_reveal = find_selected (self);
  if (self->to_reveal)
    tdad_feature_scroller_reveal (self->to_reveal->scroller);
  gtk_widget_queue_allocate (GTK_WIDGET (self));
}

static void
on_focus_entered (TdadFeatureBoard *self, GtkEventController *controller)
{
  for (Column *column = self->columns; column < self->columns + N_COLUMNS; column++)
    if (column->box == gtk_event_controller_get_widget (controller))
      self->to_reveal = column;
  gtk_widget_queue_allocate (GTK_WIDGET (self));
}

static void
on_laid_out (TdadFeatureBoard *self)
{
  Column *column = g_steal_pointer (&self->to_reveal);
  graphene_rect_t bounds;

  /* The box is inside its margins, which are as wide as the gaps. */
  if (column && gtk_widget_compute_bounds (column->box, self->box, &bounds))
    gtk_adjustment_clamp_page (self->adjustment, bounds.origin.x,
                               bounds.origin.x + bounds.size.width
                                   + 2 * gtk_box_get_spacing (GTK_BOX (self->box)));
}

static gboolean
step_sideways (GtkWidget *widget, GVariant *arguments, gpointer data)
{
  TdadFeatureBoard *self = TDAD_FEATURE_BOARD (widget);
  int step
      = GPOINTER_TO_INT (data) * (gtk_widget_get_direction (widget) == GTK_TEXT_DIR_RTL ? -1 : 1);
  graphene_rect_t bounds;
  GtkWidget *row;
  int i = 0;

  while (i < N_COLUMNS && self->columns[i].box != gtk_widget_get_focus_child (self->box))
    i++;
  if (i == N_COLUMNS || !find_focused (self, &row)
      || !gtk_widget_compute_bounds (row, GTK_WIDGET (self->columns[i].scroller), &bounds))
    return GDK_EVENT_PROPAGATE;
  for (i += step; i >= 0 && i < N_COLUMNS; i += step)
    if (count_cards (&self->columns[i]) > 0) {
      tdad_feature_scroller_select_at (self->columns[i].scroller,
                                       bounds.origin.y + bounds.size.height / 2);
      break;
    }
  return GDK_EVENT_STOP;
}

static void
on_activated (GtkWidget *view)
{
  gtk_widget_activate_action (view, "features.open", NULL);
}

/* A grid view with one column keeps widgets for 30 cards, where a list view would keep 200. */
static void
add_column (TdadFeatureBoard *self, guint index)
{
  Column *column = &self->columns[index];
  const char *title = _ (kinds[index].title);
  TdadTraits other_tones
      = (TDAD_TRAIT_OF (TDAD_N_CONDITIONS) - 1) & ~tdad_tone_get_traits (kinds[index].tone);
  g_autoptr (TdadFeatureRows) rows = tdad_feature_rows_new (
      self->table, other_tones | kinds[index].excluded, kinds[index].required);
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource (TDAD_TEMPLATE ("board-column"));
  GtkWidget *grid = gtk_grid_view_new (NULL, tdad_feature_card_new_factory ());
  GtkEventController *focus = gtk_event_controller_focus_new ();

  gtk_grid_view_set_max_columns (GTK_GRID_VIEW (grid), 1);
  gtk_accessible_update_property (GTK_ACCESSIBLE (grid), GTK_ACCESSIBLE_PROPERTY_LABEL, title, -1);
  g_signal_connect (grid, "activate", G_CALLBACK (on_activated), NULL);
  column->box = GTK_WIDGET (gtk_builder_get_object (builder, "column"));
  column->count = GTK_LABEL (gtk_builder_get_object (builder, "count"));
  column->scroller = tdad_feature_scroller_new (grid, rows);
  gtk_label_set_text (GTK_LABEL (gtk_builder_get_object (builder, "title")), title);
  tdad_look_set_tone (GTK_WIDGET (gtk_builder_get_object (builder, "dot")), kinds[index].tone);
  g_signal_connect_object (focus, "enter", G_CALLBACK (on_focus_entered), self, G_CONNECT_SWAPPED);
  gtk_widget_add_controller (column->box, focus);
  gtk_box_append (GTK_BOX (column->box), GTK_WIDGET (column->scroller));
  gtk_box_append (GTK_BOX (self->box), column->box);
}

GtkWidget *
tdad_feature_board_new (TdadFeatureTable *table)
{
  TdadFeatureBoard *self = g_object_new (TDAD_TYPE_FEATURE_BOARD, NULL);

  self->table = table;
  /* Handlers run in the order of their connection, and the columns' rows have theirs in between. */
  g_signal_connect_object (table, "changed", G_CALLBACK (before_change), self, G_CONNECT_SWAPPED);
  for (guint i = 0; i < N_COLUMNS; i++)
    add_column (self, i);
  g_signal_connect_object (table, "changed", G_CALLBACK (on_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (table, "navigated", G_CALLBACK (on_navigated), self, G_CONNECT_SWAPPED);
  on_changed (self, TRUE);
  return GTK_WIDGET (self);
}

static gboolean
tdad_feature_board_grab_focus (GtkWidget *widget)
{
  TdadFeatureBoard *self = TDAD_FEATURE_BOARD (widget);
  Column *selected = find_selected (self);

  for (guint i = 0; !selected && i < N_COLUMNS; i++)
    if (count_cards (&self->columns[i]) > 0)
      selected = &self->columns[i];
  return selected && gtk_widget_grab_focus (GTK_WIDGET (selected->scroller));
}

/* Tab passes the whole board, and the arrows move within it. */
static gboolean
tdad_feature_board_focus (GtkWidget *widget, GtkDirectionType direction)
{
  return !gtk_widget_get_focus_child (widget) && gtk_widget_grab_focus (widget);
}

static void
tdad_feature_board_realize (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (tdad_feature_board_parent_class)->realize (widget);
  g_signal_connect_object (gtk_widget_get_frame_clock (widget), "layout", G_CALLBACK (on_laid_out),
                           widget, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

static void
tdad_feature_board_class_init (TdadFeatureBoardClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->realize = tdad_feature_board_realize;
  widget_class->grab_focus = tdad_feature_board_grab_focus;
  widget_class->focus = tdad_feature_board_focus;
  gtk_widget_class_set_css_name (widget_class, "tdad-feature-board");
}

static void
add_key (GtkEventController *keys, const char *trigger, int step)
{
  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (keys),
      gtk_shortcut_new (gtk_shortcut_trigger_parse_string (trigger),
                        gtk_callback_action_new (step_sideways, GINT_TO_POINTER (step), NULL)));
}

static void
tdad_feature_board_init (TdadFeatureBoard *self)
{
  GtkEventController *keys = gtk_shortcut_controller_new ();

  self->box = g_object_new (GTK_TYPE_BOX, "spacing", 12, "homogeneous", TRUE, "halign",
                            GTK_ALIGN_START, NULL);
  gtk_widget_add_css_class (self->box, "columns");

  GtkScrolledWindow *window = g_object_new (
      GTK_TYPE_SCROLLED_WINDOW, "vscrollbar-policy", GTK_POLICY_NEVER, "overlay-scrolling", FALSE,
      "child", g_object_new (GTK_TYPE_VIEWPORT, "scroll-to-focus", FALSE, "child", self->box, NULL),
      NULL);
  self->adjustment = gtk_scrolled_window_get_hadjustment (window);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (window));
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  add_key (keys, "Left|KP_Left", -1);
  add_key (keys, "Right|KP_Right", 1);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
}
