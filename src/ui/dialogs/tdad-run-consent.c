#include "ui/dialogs/tdad-run-consent.h"
#include "ui/model/tdad-background-call.h"
#include "ui/tdad-feedback.h"
#include "workspace/tdad-env-databases.h"
#include <adwaita.h>
#include <glib/gi18n.h>

typedef struct {
  GtkWidget *widget;    /* neither a background call nor the dialog calls back once it has gone */
  TdadProject *project; /* NULL until its commands are trusted */
  GPtrArray *databases; /* those without consent; NULL before the first look */
  TdadTrustedFunc proceed;
  TdadAutopilotOptions *options;
} Question;

static void look_up (Question *question);

static void
clear_question (gpointer data)
{
  Question *question = data;

  tdad_autopilot_options_free (question->options);
  g_clear_pointer (&question->project, tdad_project_unref);
  g_clear_pointer (&question->databases, g_ptr_array_unref);
}

static void
unref_question (gpointer question)
{
  g_atomic_rc_box_release_full (question, clear_question);
}

static void
present (Question *question)
{
  g_autofree char *description = tdad_env_databases_describe (question->databases);
  g_autofree char *body = g_utf8_make_valid (description, -1);
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (
      GTK_WINDOW (gtk_widget_get_root (question->widget)), _("Use a Remote Database?"), body));

  adw_message_dialog_add_responses (dialog, "close", _("_Cancel"), "allow", _("_Use Database"),
                                    NULL);
  adw_message_dialog_set_response_appearance (dialog, "allow", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_default_response (dialog, "close");
  g_object_set_data_full (G_OBJECT (dialog), "tdad-question", g_atomic_rc_box_acquire (question),
                          unref_question);
  g_signal_connect_swapped (dialog, "response::allow", G_CALLBACK (look_up), question);
  gtk_window_present (GTK_WINDOW (dialog));
}

/* This runs a second time only after the user has agreed. It then saves that answer first. */
static gpointer
read_databases (const TdadBackgroundCall *call, GError **error)
{
  Question *question = (Question *)call->constant;
  g_autoptr (GPtrArray) shown = g_steal_pointer (&question->databases);

  if (shown == NULL || tdad_env_databases_allow_all (question->project, shown, error))
    question->databases = tdad_env_databases_list_unconfirmed (question->project);
  return question;
}

static void
on_databases_read (gpointer widget, TdadBackgroundCall *call)
{
  Question *question = call->result;

  if (!gtk_widget_get_root (widget))
    return;
  if (call->error)
    tdad_feedback_error (widget, _("Answer Not Saved"), call->error->message);
  else if (question->databases->len == 0)
    question->proceed (widget, question->project, question->options);
  else
    present (question);
}

static void
look_up (Question *question)
{
  tdad_background_call_start (
      question->widget, &(TdadBackgroundCall){ .work = read_databases,
                                               .done = on_databases_read,
                                               .free_result = unref_question,
                                               .constant = g_atomic_rc_box_acquire (question) });
}

static void
on_trusted (GtkWidget *widget, TdadProject *project, gpointer question)
{
  ((Question *)question)->project = tdad_project_ref (project);
  look_up (question);
}

void
tdad_run_consent_ask (GtkWidget *widget, TdadNavigator *navigator, TdadTrustedFunc proceed,
                      const TdadAutopilotOptions *options)
{
  Question *question = g_atomic_rc_box_new (Question);

  *question = (Question){ .widget = widget,
                          .proceed = proceed,
                          .options = tdad_autopilot_options_copy (options) };
  tdad_trust_dialog_ask (widget, navigator, on_trusted, question, unref_question);
}
