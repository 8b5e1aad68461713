#include "ui/dialogs/tdad-trust-dialog.h"
#include "ops/tdad-trust.h"
#include "ui/tdad-feedback.h"
#include "ui/tdad-look.h"
#include <adwaita.h>
#include <glib/gi18n.h>

#define LIST_WIDTH 360
#define TALLEST_LIST 320

typedef struct {
  GtkWidget *widget; /* its window takes the dialog with it, so it outlives any answer */
  TdadNavigator *navigator;
  TdadProject *shown;
  TdadTrustedFunc proceed;
  gpointer data;
  GDestroyNotify free_data;
} Question;

static void
question_free (gpointer data, GClosure *closure)
{
  Question *question = data;

  if (question->data)
    question->free_data (question->data);
  tdad_project_unref (question->shown);
  g_object_unref (question->navigator);
  g_free (question);
}

static void
on_agreed (Question *question)
{
  g_autoptr (GError) error = NULL;

  /* Asks again, because the commands may have changed while the dialog was open. */
  if (tdad_trust_grant (question->shown, &error))
    tdad_trust_dialog_ask (question->widget, question->navigator, question->proceed,
                           g_steal_pointer (&question->data), question->free_data);
  else
    tdad_feedback_error (question->widget, _("Answer Not Saved"), error->message);
}

/* Never shortened: the end of a command matters as much as its start. */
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
    gtk_box_append (list, entry);
  }
}

static void
present (Question *question, TdadTrust trust)
{
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource (TDAD_TEMPLATE ("trust-dialog"));
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (gtk_builder_get_object (builder, "dialog"));

  if (trust == TDAD_TRUST_CHANGED)
    adw_message_dialog_set_heading (dialog, _("Commands Changed"));
  fill_list (GTK_BOX (gtk_builder_get_object (builder, "list")), question->shown);
  tdad_look_fit_scroller (GTK_SCROLLED_WINDOW (adw_message_dialog_get_extra_child (dialog)),
                          LIST_WIDTH, TALLEST_LIST);
  g_signal_connect_data (dialog, "response::run", G_CALLBACK (on_agreed), question, question_free,
                         G_CONNECT_SWAPPED);
  gtk_window_set_transient_for (GTK_WINDOW (dialog),
                                GTK_WINDOW (gtk_widget_get_root (question->widget)));
  gtk_window_present (GTK_WINDOW (dialog));
}

void
tdad_trust_dialog_ask (GtkWidget *widget, TdadNavigator *navigator, TdadTrustedFunc proceed,
                       gpointer data, GDestroyNotify free_data)
{
  TdadProject *project = tdad_navigator_get_status (navigator)->project;
  TdadTrust trust = tdad_trust_check (project);
  Question question = { widget, navigator, project, proceed, data, free_data };

  if (trust == TDAD_TRUST_GRANTED) {
    proceed (widget, project, data);
    free_data (data);
    return;
  }
  g_object_ref (navigator);
  tdad_project_ref (project);
  present (g_memdup2 (&question, sizeof question), trust);
}
