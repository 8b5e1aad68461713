#include "ui/canvas/tdad-card.h"
#include "ui/model/tdad-wording.h"
#include "ui/tdad-look.h"
#include "ui/tdad-meter.h"
#include <glib/gi18n.h>

struct _TdadCard {
  TdadCanvasItem parent_instance;
  GtkWidget *content;
  GtkButton *toggle;
  GtkWidget *folder_icon;
  GtkLabel *title;
  GtkLabel *state;
  GtkLabel *counts;
  GtkImage *badge;
  GtkLabel *note;
  GtkWidget *steps;
  GtkWidget *spec_step;
  GtkWidget *tests_step;
  GtkWidget *code_step;
  TdadMeter *meter;
  GtkSpinner *spinner;
  GtkLabel *activity;
  GtkButton *handle;
};

G_DEFINE_FINAL_TYPE (TdadCard, tdad_card, TDAD_TYPE_CANVAS_ITEM)

static void
show_step (GtkWidget *step, gboolean is_done, gboolean is_current)
{
  tdad_look_set_class (step, "done", is_done && !is_current);
  tdad_look_set_class (step, "current", is_current);
}

static void
show_progress (TdadCard *self, const TdadNodeStatus *status)
{
  gboolean is_folder = status->node->kind == TDAD_NODE_FOLDER;
  TdadActivity activity = status->activity;

  gtk_widget_set_visible (GTK_WIDGET (self->meter), is_folder);
  gtk_widget_set_visible (self->steps, !is_folder);
  tdad_meter_show (self->meter, status);
  show_step (self->spec_step, status->has_spec, activity == TDAD_ACTIVITY_SPEC);
  show_step (self->tests_step, status->has_tests, activity == TDAD_ACTIVITY_TESTS);
  show_step (self->code_step, status->tone == TDAD_TONE_GREEN || activity == TDAD_ACTIVITY_STAGED,
             activity == TDAD_ACTIVITY_RUN || activity == TDAD_ACTIVITY_FIX);
}

/* Shows one detail beside the state: what the agent is doing, a cycle, a regression, or Ready. */
static void
show_activity (TdadCard *self, TdadBoard *board, const TdadNodeStatus *status)
{
  GtkWidget *widget = GTK_WIDGET (self);
  gboolean is_busy = tdad_activity_is_busy (status->activity);
  g_autofree char *detail
      = is_busy && status->activity_detail ? tdad_wording_dup_activity (status) : NULL;
  gboolean is_in_cycle = tdad_cycles_touch (tdad_board_get_scene (board)->cycles, status->node);
  const char *mark = is_in_cycle ? _("In a cycle") : tdad_wording_get_mark (status);
  gboolean has_mark = *mark && !is_busy;
  gboolean is_ready = !*mark && status->activity == TDAD_ACTIVITY_NONE
                      && tdad_board_is_ready (board, status->node);

  /* Translators: a feature that can be built next */
  tdad_look_show_text (self->activity, is_ready ? _("Ready") : has_mark ? mark : detail);
  gtk_widget_set_visible (GTK_WIDGET (self->spinner), is_busy);
  gtk_spinner_set_spinning (self->spinner, is_busy);
  tdad_look_set_class (widget, "ready", is_ready);
  tdad_look_set_class (widget, "broken", has_mark && (is_in_cycle || status->n_regressions > 0));
  tdad_look_set_class (widget, "flaky", has_mark && !is_in_cycle && status->n_regressions == 0);
  tdad_look_set_class (widget, "busy", is_busy);
}

static void
tdad_card_show (TdadCanvasItem *item, TdadBoard *board, const TdadNodeStatus *status)
{
  TdadCard *self = TDAD_CARD (item);
  const TdadNode *node = status->node;
  g_autofree char *title = tdad_wording_dup_title (node);
  g_autofree char *word = tdad_wording_dup_word (status);
  g_autofree char *counts = tdad_wording_dup_counts (status);
  g_autofree char *note = tdad_board_is_ghost (board, node)
                              ? tdad_canvas_item_dup_whereabouts (node)
                              : tdad_wording_dup_note (status);

  tdad_look_show_condition (self->badge, status->condition);
  gtk_widget_set_visible (self->folder_icon, node->kind == TDAD_NODE_FOLDER);
  tdad_look_set_text (self->title, title);
  tdad_look_set_text (self->state, word);
  tdad_look_show_text (self->counts, counts);
  tdad_look_set_text (self->note, note);
  show_progress (self, status);
  show_activity (self, board, status);
}

static void
tdad_card_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), TDAD_TYPE_CARD);
  G_OBJECT_CLASS (tdad_card_parent_class)->dispose (object);
}

static void
tdad_card_class_init (TdadCardClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tdad_card_dispose;
  TDAD_CANVAS_ITEM_CLASS (klass)->show = tdad_card_show;
  g_type_ensure (TDAD_TYPE_METER);
  gtk_widget_class_set_css_name (widget_class, "tdad-card");
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("card"));
  gtk_widget_class_bind_template_child (widget_class, TdadCard, content);
  gtk_widget_class_bind_template_child (widget_class, TdadCard, toggle);
  gtk_widget_class_bind_template_child (widget_class, TdadCard, folder_icon);
  gtk_widget_class_bind_template_child (widget_class, TdadCard, title);
  gtk_widget_class_bind_template_child (widget_class, TdadCard, state);
  gtk_widget_class_bind_template_child (widget_class, TdadCard, counts);
  gtk_widget_class_bind_template_child (widget_class, TdadCard, badge);
  gtk_widget_class_bind_template_child (widget_class, TdadCard, note);
  gtk_widget_class_bind_template_child (widget_class, TdadCard, steps);
  gtk_widget_class_bind_template_child (widget_class, TdadCard, spec_step);
  gtk_widget_class_bind_template_child (widget_class, TdadCard, tests_step);
  gtk_widget_class_bind_template_child (widget_class, TdadCard, code_step);
  gtk_widget_class_bind_template_child (widget_class, TdadCard, meter);
  gtk_widget_class_bind_template_child (widget_class, TdadCard, spinner);
  gtk_widget_class_bind_template_child (widget_class, TdadCard, activity);
  gtk_widget_class_bind_template_child (widget_class, TdadCard, handle);
}

static void
tdad_card_init (TdadCard *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  tdad_canvas_item_set_buttons (TDAD_CANVAS_ITEM (self), self->toggle, self->handle);
}
