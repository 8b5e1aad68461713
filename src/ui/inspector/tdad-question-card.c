#include "ui/inspector/tdad-question-card.h"
#include "graph/tdad-lookup.h"
#include "job/tdad-decide.h"
#include "job/tdad-question.h"
#include "review/tdad-review-answer.h"
#include "service/tdad-request.h"
#include "ui/dialogs/tdad-message-dialog.h"
#include "ui/model/tdad-background-call.h"
#include "ui/model/tdad-wording.h"
#include "ui/tdad-feedback.h"
#include "ui/tdad-look.h"
#include "ui/tdad-rows.h"
#include <glib/gi18n.h>

#define REASON_WIDTH 290
#define TALLEST_REASON 100
#define TALLEST_FLAGS 140

struct _TdadQuestionCard {
  AdwBin parent_instance;
  GtkLabel *heading;
  GtkLabel *reason;
  GtkScrolledWindow *reason_scroller;
  GtkBox *flags;
  GtkScrolledWindow *flags_scroller;
  GtkLabel *caveat;
  GtkLabel *advice;
  GtkWidget *review_button;
  GtkWidget *evidence_button;
  GtkWidget *message_button;
  GtkEditable *note;
  GtkWidget *choices;
  TdadSubject *subject;
  const char *page;
  const char *evidence_page;
  const char *key_to_reset;
  GHashTable *notes;
};

G_DEFINE_FINAL_TYPE (TdadQuestionCard, tdad_question_card, ADW_TYPE_BIN)

typedef struct {
  char *sentence;
  gboolean awaits_landing;
} Outcome;

static void
free_outcome (gpointer outcome)
{
  g_free (((Outcome *)outcome)->sentence);
  g_free (outcome);
}

static gpointer
give_answer (const TdadBackgroundCall *call, GError **error)
{
  const char *root = call->project->root;
  g_autofree char *target = tdad_node_dup_target (call->node);
  Outcome *outcome = g_new0 (Outcome, 1);

  if (call->option == TDAD_CHOICE_APPROVE
      && !tdad_review_check_spec_unedited (root, call->node->key, error))
    return outcome;
  outcome->sentence = tdad_request_answer (root, target, call->option, call->text, error);
  outcome->awaits_landing
      = call->option == TDAD_CHOICE_APPROVE && tdad_decide_awaits_landing (root);
  return outcome;
}

static void
on_answered (gpointer owner, TdadBackgroundCall *call)
{
  TdadQuestionCard *self = owner;
  const Outcome *outcome = call->result;

  gtk_widget_set_sensitive (self->choices, TRUE);
  if (call->error) {
    tdad_feedback_error (owner, _("Your Answer Was Not Sent"), call->error->message);
    return;
  }
  g_hash_table_remove (self->notes, call->node->key);
  if (g_str_equal (tdad_subject_get_node (self->subject)->key, call->node->key))
    gtk_editable_set_text (self->note, "");
  tdad_feedback_toast (owner, "%s", outcome->sentence);
  if (outcome->awaits_landing)
    gtk_widget_activate_action (owner, "project.land", NULL);
}

static void
start_answer (TdadQuestionCard *self, TdadChoice choice)
{
  gtk_widget_set_sensitive (self->choices, FALSE);
  tdad_background_call_start (
      self, &(TdadBackgroundCall){ .work = give_answer,
                                   .done = on_answered,
                                   .free_result = free_outcome,
                                   .project = tdad_subject_get_status (self->subject)->project,
                                   .node = tdad_subject_get_node (self->subject),
                                   .text = gtk_editable_get_text (self->note),
                                   .option = choice });
}

static void
reset (GtkWidget *widget)
{
  TdadQuestionCard *self = TDAD_QUESTION_CARD (widget);

  /* A click on a notification may have selected another feature meanwhile. */
  if (g_str_equal (tdad_subject_get_node (self->subject)->key, self->key_to_reset))
    start_answer (self, TDAD_CHOICE_RESET);
}

static void
ask_to_reset (TdadQuestionCard *self)
{
  const TdadNode *feature = tdad_subject_get_node (self->subject);
  g_autofree char *message
      = g_strdup_printf (_("“%s” starts again from its spec, without the tests and code that "
                           "Auto-Pilot has written so far."),
                         feature->title);

  self->key_to_reset = g_intern_string (feature->key);
  tdad_feedback_confirm (GTK_WIDGET (self), _("Reset the Feature?"), message, _("_Reset"), reset);
}

static void
answer (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TdadChoice choice = g_variant_get_int32 (parameter);

  if (choice == TDAD_CHOICE_START)
    gtk_widget_activate_action (widget, "project.start-autopilot", NULL);
  else if (choice == TDAD_CHOICE_RESET
           && !tdad_subject_get_node_status (TDAD_QUESTION_CARD (widget)->subject)->change)
    ask_to_reset (TDAD_QUESTION_CARD (widget));
  else
    start_answer (TDAD_QUESTION_CARD (widget), choice);
}

static void
show_evidence (GtkWidget *widget, const char *action, GVariant *parameter)
{
  gtk_widget_activate_action (widget, "inspector.show-page", "s",
                              TDAD_QUESTION_CARD (widget)->evidence_page);
}

static void
open_in_review (GtkWidget *widget, const char *action, GVariant *parameter)
{
  gtk_widget_activate_action (widget, "view.go", "(ss)", "review",
                              tdad_subject_get_node (TDAD_QUESTION_CARD (widget)->subject)->key);
}

static void
edit_message (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TdadSubject *subject = TDAD_QUESTION_CARD (widget)->subject;

  tdad_message_dialog_open (widget, tdad_subject_get_status (subject)->project,
                            tdad_subject_get_node (subject));
}

static void
show_choices (TdadQuestionCard *self, const TdadQuestion *question)
{
  GtkWidget *button = gtk_widget_get_first_child (self->choices);

  for (guint i = 0; i < TDAD_N_CHOICES; i++, button = gtk_widget_get_next_sibling (button)) {
    gtk_widget_set_visible (button, question->labels[i] != NULL);
    if (question->labels[i]
        && g_strcmp0 (gtk_button_get_label (GTK_BUTTON (button)), question->labels[i]) != 0) {
      gtk_button_set_label (GTK_BUTTON (button), question->labels[i]);
      /* Three long labels must not widen the inspector. */
      g_object_set (gtk_button_get_child (GTK_BUTTON (button)), "wrap", TRUE, "justify",
                    GTK_JUSTIFY_CENTER, "hexpand", TRUE, NULL);
    }
  }
}

static void
update (TdadQuestionCard *self)
{
  TdadQuestion question = tdad_question_make (tdad_subject_get_status (self->subject),
                                              tdad_subject_get_node (self->subject),
                                              tdad_subject_get_explanation (self->subject));
  gboolean shows_evidence = g_strcmp0 (question.page, self->page) == 0;
  g_autofree char *reason = tdad_wording_dup_capitalized (question.reason);
  g_autofree char *caveat = tdad_wording_dup_capitalized (question.caveat);

  self->evidence_page = question.page;
  gtk_widget_set_visible (GTK_WIDGET (self),
                          question.heading && (question.is_urgent || shows_evidence));
  tdad_look_show_text (self->heading, question.heading);
  tdad_look_show_text (self->reason, reason);
  tdad_look_show_text (self->caveat, caveat);
  tdad_look_show_text (self->advice, question.advice);
  gtk_widget_set_visible (GTK_WIDGET (self->reason_scroller), *reason != '\0');
  tdad_look_fit_scroller (self->reason_scroller, REASON_WIDTH, TALLEST_REASON);
  tdad_rows_show_flags (self->flags, question.flags);
  gtk_widget_set_visible (GTK_WIDGET (self->flags_scroller), question.flags && question.flags[0]);
  tdad_look_fit_scroller (self->flags_scroller, REASON_WIDTH, TALLEST_FLAGS);
  gtk_widget_set_visible (self->review_button, question.page != NULL);
  gtk_widget_set_visible (self->evidence_button, question.page && !shows_evidence);
  gtk_widget_set_visible (GTK_WIDGET (self->note), question.takes_note);
  gtk_widget_set_visible (self->message_button, question.has_commit_message);
  show_choices (self, &question);
}

static void
keep_note (TdadQuestionCard *self)
{
  const char *key = tdad_subject_get_node (self->subject)->key;

  if (*gtk_editable_get_text (self->note))
    g_hash_table_insert (self->notes, g_strdup (key),
                         g_strdup (gtk_editable_get_text (self->note)));
  else
    g_hash_table_remove (self->notes, key);
}

static void
on_subject_changed (TdadQuestionCard *self, gboolean is_other)
{
  const char *note = g_hash_table_lookup (self->notes, tdad_subject_get_node (self->subject)->key);

  if (is_other)
    gtk_editable_set_text (self->note, note ? note : "");
  update (self);
}

void
tdad_question_card_set_page (TdadQuestionCard *self, const char *page)
{
  self->page = g_intern_string (page);
  if (tdad_subject_get_node (self->subject))
    update (self);
}

void
tdad_question_card_bind (TdadQuestionCard *self, TdadSubject *subject)
{
  self->subject = g_object_ref (subject);
  g_signal_connect_object (subject, "leaving", G_CALLBACK (keep_note), self, G_CONNECT_SWAPPED);
  tdad_subject_watch (subject, self, G_CALLBACK (on_subject_changed));
}

static void
tdad_question_card_dispose (GObject *object)
{
  TdadQuestionCard *self = TDAD_QUESTION_CARD (object);

  g_clear_pointer (&self->notes, g_hash_table_unref);
  g_clear_object (&self->subject);
  G_OBJECT_CLASS (tdad_question_card_parent_class)->dispose (object);
}

static void
tdad_question_card_class_init (TdadQuestionCardClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tdad_question_card_dispose;
  gtk_widget_class_install_action (widget_class, "question.answer", "i", answer);
  gtk_widget_class_install_action (widget_class, "question.show-evidence", NULL, show_evidence);
  gtk_widget_class_install_action (widget_class, "question.review", NULL, open_in_review);
  gtk_widget_class_install_action (widget_class, "question.edit-message", NULL, edit_message);
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("question-card"));
  gtk_widget_class_bind_template_child (widget_class, TdadQuestionCard, heading);
  gtk_widget_class_bind_template_child (widget_class, TdadQuestionCard, reason);
  gtk_widget_class_bind_template_child (widget_class, TdadQuestionCard, reason_scroller);
  gtk_widget_class_bind_template_child (widget_class, TdadQuestionCard, caveat);
  gtk_widget_class_bind_template_child (widget_class, TdadQuestionCard, flags);
  gtk_widget_class_bind_template_child (widget_class, TdadQuestionCard, flags_scroller);
  gtk_widget_class_bind_template_child (widget_class, TdadQuestionCard, advice);
  gtk_widget_class_bind_template_child (widget_class, TdadQuestionCard, review_button);
  gtk_widget_class_bind_template_child (widget_class, TdadQuestionCard, evidence_button);
  gtk_widget_class_bind_template_child (widget_class, TdadQuestionCard, message_button);
  gtk_widget_class_bind_template_child (widget_class, TdadQuestionCard, note);
  gtk_widget_class_bind_template_child (widget_class, TdadQuestionCard, choices);
}

static void
tdad_question_card_init (TdadQuestionCard *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->notes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
}
