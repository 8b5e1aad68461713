#include "ui/dialogs/tdad-trust-dialog.h"
#include "setup/tdad-trust.h"
#include "ui/model/tdad-background-call.h"
#include "ui/tdad-direction.h"
#include "ui/tdad-feedback.h"
#include "ui/tdad-look.h"
#include <adwaita.h>
#include <glib/gi18n.h>

#define LIST_WIDTH 360
#define TALLEST_LIST 320

typedef struct {
  GtkWidget *widget; /* neither a background call nor the dialog calls back once it has gone */
  TdadNavigator *navigator;
  TdadProject *shown;
  TdadTrust trust;
  TdadTrustedFunc proceed;
  gpointer data;
  GDestroyNotify free_data;
} Question;

static void look_up (Question *question, gboolean has_agreed);

static void
clear_question (gpointer data)
{
  Question *question = data;

  question->free_data (question->data);
  tdad_project_unref (question->shown);
  g_object_unref (question->navigator);
}

static void
unref_question (gpointer question)
{
  g_rc_box_release_full (question, clear_question);
}

static void
on_agreed (Question *question)
{
  look_up (question, TRUE);
}

/* The text is never shortened, because the end of a command matters as much as its start. */
static void
append_label (GtkWidget *box, const char *text, const char *const *styles)
{
  gtk_box_append (GTK_BOX (box), g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap",
                                               TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                                               "max-width-chars", 44, "css-classes", styles, NULL));
}

static void
fill_list (GtkBox *list, const TdadProject *project)
{
  g_autoptr (GPtrArray) items = tdad_trust_list_items (project);

  for (guint i = 0; i < items->len; i++) {
    const TdadTrustItem *item = items->pdata[i];
    GtkWidget *entry = gtk_box_new (GTK_ORIENTATION_VERTICAL, 2);

    append_label (entry, item->purpose, (const char *[]){ "caption", "dim-label", NULL });
    append_label (entry, item->text, (const char *[]){ "monospace", NULL });
    tdad_keep_left_to_right (gtk_widget_get_last_child (entry));
    gtk_box_append (list, entry);
  }
}

static void
present (Question *question)
{
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource (TDAD_TEMPLATE ("trust-dialog"));
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (gtk_builder_get_object (builder, "dialog"));

  if (question->trust == TDAD_TRUST_CHANGED)
    adw_message_dialog_set_heading (dialog, _("Commands Changed"));
  fill_list (GTK_BOX (gtk_builder_get_object (builder, "list")), question->shown);
  tdad_look_fit_scroller (GTK_SCROLLED_WINDOW (adw_message_dialog_get_extra_child (dialog)),
                          LIST_WIDTH, TALLEST_LIST);
  g_object_set_data_full (G_OBJECT (dialog), "tdad-question", g_rc_box_acquire (question),
                          unref_question);
  g_signal_connect_swapped (dialog, "response::run", G_CALLBACK (on_agreed), question);
  gtk_window_set_transient_for (GTK_WINDOW (dialog),
                                GTK_WINDOW (gtk_widget_get_root (question->widget)));
  gtk_window_present (GTK_WINDOW (dialog));
}

static gpointer
read_trust (const TdadBackgroundCall *call, GError **error)
{
  Question *question = (Question *)call->constant;

  if (!call->option || tdad_trust_grant (question->shown, error))
    question->trust = tdad_trust_check (question->shown);
  return question;
}

static void
on_trust_read (gpointer widget, TdadBackgroundCall *call)
{
  Question *question = call->result;
  TdadProject *newest = tdad_navigator_get_status (question->navigator)->project;

  if (!gtk_widget_get_root (widget))
    return;
  if (call->error) {
    tdad_feedback_error (widget, _("Answer Not Saved"), call->error->message);
  } else if (newest != question->shown) {
    /* The commands may have changed meanwhile. */
    tdad_project_unref (question->shown);
    question->shown = tdad_project_ref (newest);
    look_up (question, FALSE);
  } else if (question->trust == TDAD_TRUST_GRANTED) {
    question->proceed (widget, newest, question->data);
  } else {
    present (question);
  }
}

static void
look_up (Question *question, gboolean has_agreed)
{
  tdad_background_call_start (question->widget,
                              &(TdadBackgroundCall){ .work = read_trust,
                                                     .done = on_trust_read,
                                                     .free_result = unref_question,
                                                     .constant = g_rc_box_acquire (question),
                                                     .option = has_agreed });
}

void
tdad_trust_dialog_ask (GtkWidget *widget, TdadNavigator *navigator, TdadTrustedFunc proceed,
                       gpointer data, GDestroyNotify free_data)
{
  Question *question = g_rc_box_new (Question);

  *question
      = (Question){ .widget = widget,
                    .navigator = g_object_ref (navigator),
                    .shown = tdad_project_ref (tdad_navigator_get_status (navigator)->project),
                    .proceed = proceed,
                    .data = data,
                    .free_data = free_data };
  look_up (question, FALSE);
  unref_question (question);
}
