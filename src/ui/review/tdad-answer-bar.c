#include "ui/review/tdad-answer-bar.h"
#include "job/tdad-take-over.h"
#include "ui/tdad-look.h"
#include <adwaita.h>
#include <glib/gi18n.h>

struct _TdadAnswerBar {
  GtkBox parent_instance;
  GtkEntry *note;
  GtkLabel *comment_count;
  GtkWidget *reset, *take_over, *reject, *approve, *retry, *start, *seen;
  GtkWidget *armed; /* the button that Enter in the note presses, or NULL */
  gboolean is_landing;
};

G_DEFINE_FINAL_TYPE (TdadAnswerBar, tdad_answer_bar, GTK_TYPE_BOX)

static guint edited_signal;

TdadChoice
tdad_choice_from_id (const char *id)
{
  if (g_str_equal (id, "approve"))
    return TDAD_CHOICE_APPROVE;
  return g_str_equal (id, "reject") ? TDAD_CHOICE_REJECT : TDAD_CHOICE_RETRY;
}

static GtkWidget *
get_button (TdadAnswerBar *self, TdadChoice choice)
{
  GtkWidget *buttons[TDAD_N_CHOICES] = {
    [TDAD_CHOICE_RESET] = self->reset,     [TDAD_CHOICE_REJECT] = self->reject,
    [TDAD_CHOICE_APPROVE] = self->approve, [TDAD_CHOICE_RETRY] = self->retry,
    [TDAD_CHOICE_START] = self->start,
  };

  return buttons[choice];
}

static void
show_placeholder (TdadAnswerBar *self)
{
  const char *usual
      = self->is_landing ? _("What should be different?") : _("Note for the agent (optional)");
  g_autofree char *text
      /* Translators: a button, such as Approve, and then what can be typed first */
      = self->armed ? g_strdup_printf (_("Enter: %s · %s"),
                                       gtk_button_get_label (GTK_BUTTON (self->armed)), usual)
                    : g_strdup (usual);

  if (g_strcmp0 (gtk_entry_get_placeholder_text (self->note), text) != 0)
    gtk_entry_set_placeholder_text (self->note, text);
}

static void
disarm (TdadAnswerBar *self)
{
  if (!self->armed)
    return;
  gtk_widget_remove_css_class (g_steal_pointer (&self->armed), "armed");
  show_placeholder (self);
}

/* NULL hides it. */
static void
show_button (GtkWidget *button, const char *label)
{
  gtk_widget_set_visible (button, label != NULL);
  if (label && g_strcmp0 (gtk_button_get_label (GTK_BUTTON (button)), label) != 0)
    gtk_button_set_label (GTK_BUTTON (button), label);
}

void
tdad_answer_bar_show (TdadAnswerBar *self, const TdadReview *review)
{
  const TdadInboxItem *item = review->item;
  const char *const *labels = review->question.labels;
  /* Beside Approve and Reject there is no room for Reset and Take Over. The page's menu has them.
   */
  gboolean has_room = !labels[TDAD_CHOICE_REJECT];
  gboolean can_be_seen = item->is_landing && !item->is_reverted;

  for (TdadChoice choice = 0; choice < TDAD_N_CHOICES; choice++)
    show_button (get_button (self, choice),
                 choice != TDAD_CHOICE_RESET || has_room ? labels[choice] : NULL);
  gtk_widget_set_visible (self->take_over, has_room && labels[TDAD_CHOICE_RESET]
                                               && tdad_take_over_is_possible (review->feature));
  show_button (self->seen, !can_be_seen                         ? NULL
                           : item->section == TDAD_SECTION_SEEN ? _("Mark as Unseen")
                                                                : _("Mark as Seen"));
  tdad_look_set_class (self->seen, "suggested-action", item->section != TDAD_SECTION_SEEN);
  gtk_widget_set_visible (GTK_WIDGET (self->note), review->question.takes_note);
  gtk_widget_set_visible (GTK_WIDGET (self),
                          tdad_review_is_answerable (review) || labels[TDAD_CHOICE_START]);
  self->is_landing = item->is_landing;
  show_placeholder (self);
}

void
tdad_answer_bar_set_comment_count (TdadAnswerBar *self, guint count)
{
  g_autofree char *text = g_strdup_printf (ngettext ("%u comment", "%u comments", count), count);

  tdad_look_show_text (self->comment_count, count > 0 ? text : NULL);
}

void
tdad_answer_bar_set_note (TdadAnswerBar *self, const char *note)
{
  disarm (self);
  gtk_editable_set_text (GTK_EDITABLE (self->note), note ? note : "");
}

const char *
tdad_answer_bar_get_note (TdadAnswerBar *self)
{
  return gtk_editable_get_text (GTK_EDITABLE (self->note));
}

void
tdad_answer_bar_choose (TdadAnswerBar *self, TdadChoice choice)
{
  GtkWidget *button = get_button (self, choice);

  if (!gtk_widget_is_visible (button) || !gtk_widget_is_sensitive (button)) {
    gtk_widget_error_bell (button);
  } else if (gtk_widget_get_visible (GTK_WIDGET (self->note))) {
    disarm (self);
    gtk_entry_grab_focus_without_selecting (self->note);
    gtk_editable_set_position (GTK_EDITABLE (self->note), -1);
    self->armed = button;
    gtk_widget_add_css_class (button, "armed");
    show_placeholder (self);
  } else {
    gtk_widget_grab_focus (button);
    gtk_window_set_focus_visible (GTK_WINDOW (gtk_widget_get_root (button)), TRUE);
  }
}

static void
on_activated (TdadAnswerBar *self)
{
  if (self->armed)
    g_signal_emit_by_name (self->armed, "clicked");
  else
    gtk_widget_grab_focus (gtk_widget_get_visible (self->retry) ? self->retry : self->reject);
}

static void
on_changed (TdadAnswerBar *self)
{
  g_signal_emit (self, edited_signal, 0);
}

/* The second click of a double click would answer the next item, which shows by then. */
static void
on_pressed (GtkGesture *click, int n_presses, double x, double y, TdadAnswerBar *self)
{
  GtkWidget *target = gtk_widget_pick (GTK_WIDGET (self), x, y, GTK_PICK_DEFAULT);

  if (n_presses > 1 && target && gtk_widget_get_ancestor (target, GTK_TYPE_BUTTON))
    gtk_gesture_set_state (click, GTK_EVENT_SEQUENCE_CLAIMED);
}

/* The toast that ends a run stays until it is dismissed, and would cover the note and the buttons.
 */
static void
make_toasts_give_way (GtkWidget *widget)
{
  GtkWidget *toasts = gtk_widget_get_ancestor (widget, ADW_TYPE_TOAST_OVERLAY);

  if (toasts)
    tdad_look_set_class (toasts, "above-answer-bar", gtk_widget_get_mapped (widget));
}

static void
tdad_answer_bar_dispose (GObject *object)
{
  TDAD_ANSWER_BAR (object)->armed = NULL;
  G_OBJECT_CLASS (tdad_answer_bar_parent_class)->dispose (object);
}

static void
tdad_answer_bar_class_init (TdadAnswerBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tdad_answer_bar_dispose;
  edited_signal = g_signal_new ("edited", TDAD_TYPE_ANSWER_BAR, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("answer-bar"));
  gtk_widget_class_bind_template_child (widget_class, TdadAnswerBar, note);
  gtk_widget_class_bind_template_child (widget_class, TdadAnswerBar, comment_count);
  gtk_widget_class_bind_template_child (widget_class, TdadAnswerBar, reset);
  gtk_widget_class_bind_template_child (widget_class, TdadAnswerBar, take_over);
  gtk_widget_class_bind_template_child (widget_class, TdadAnswerBar, reject);
  gtk_widget_class_bind_template_child (widget_class, TdadAnswerBar, approve);
  gtk_widget_class_bind_template_child (widget_class, TdadAnswerBar, retry);
  gtk_widget_class_bind_template_child (widget_class, TdadAnswerBar, start);
  gtk_widget_class_bind_template_child (widget_class, TdadAnswerBar, seen);
  gtk_widget_class_bind_template_callback (widget_class, disarm);
  gtk_widget_class_bind_template_callback (widget_class, on_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_changed);
}

static void
tdad_answer_bar_init (TdadAnswerBar *self)
{
  GtkEventController *click = GTK_EVENT_CONTROLLER (gtk_gesture_click_new ());

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_event_controller_set_propagation_phase (click, GTK_PHASE_CAPTURE);
  g_signal_connect (click, "pressed", G_CALLBACK (on_pressed), self);
  gtk_widget_add_controller (GTK_WIDGET (self), click);
  g_signal_connect_after (self, "map", G_CALLBACK (make_toasts_give_way), NULL);
  g_signal_connect_after (self, "unmap", G_CALLBACK (make_toasts_give_way), NULL);
}
