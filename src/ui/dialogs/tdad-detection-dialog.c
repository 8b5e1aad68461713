#include "ui/dialogs/tdad-detection-dialog.h"
#include "base/tdad-text.h"
#include "setup/detect/tdad-detect.h"
#include "setup/detect/tdad-detection.h"
#include "setup/detect/tdad-smoke-test.h"
#include "ui/model/tdad-background-call.h"
#include "ui/tdad-direction.h"
#include "ui/tdad-feedback.h"
#include "ui/tdad-look.h"
#include "ui/tdad-rows.h"
#include <glib/gi18n.h>

#define LONGEST_LINE 200

struct _TdadDetectionDialog {
  AdwWindow parent_instance;
  GtkWidget *progress_box;
  GtkLabel *progress_label;
  GtkWidget *failure_box;
  GtkLabel *failure_title;
  GtkLabel *failure_output;
  GtkWidget *form;
  GtkListBox *runner_list;
  GtkBox *server_box;
  GtkLabel *notes;
  GtkWidget *opener; /* its window takes the dialog with it */
  char *root;
  TdadDetection *detection; /* the thread's, while it is tried */
  GCancellable *cancel;     /* cancelled once the dialog has closed */
};

G_DEFINE_FINAL_TYPE (TdadDetectionDialog, tdad_detection_dialog, ADW_TYPE_WINDOW)

typedef struct {
  TdadDetectionDialog *dialog;
  char *text;
} Line;

/* @text is NULL when the dialog is not busy. */
static void
show_progress (TdadDetectionDialog *self, const char *text)
{
  gtk_widget_set_visible (self->progress_box, text != NULL);
  gtk_label_set_text (self->progress_label, text);
  gtk_widget_set_sensitive (self->form, !text);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "dialog.confirm", !text);
}

static gboolean
show_line (gpointer data)
{
  g_autofree Line *line = data;
  g_autofree char *text = line->text;

  if (!g_cancellable_is_cancelled (line->dialog->cancel))
    gtk_label_set_text (line->dialog->progress_label, text);
  return G_SOURCE_REMOVE;
}

/* At the task's own priority, so that each line arrives while the task still holds the dialog. */
static void
queue_output (GBytes *bytes, gpointer self)
{
  g_autofree char *text
      = tdad_text_from_output (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
  const char *newline = strrchr (g_strstrip (text), '\n');

  if (*text) {
    Line line = { self, tdad_text_to_line (newline ? newline + 1 : text, LONGEST_LINE) };

    g_idle_add_full (G_PRIORITY_DEFAULT, show_line, g_memdup2 (&line, sizeof line), NULL);
  }
}

static void
try_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancel)
{
  TdadDetectionDialog *self = source;
  TdadRunOptions options = { .on_output = queue_output, .output_data = self, .cancel = cancel };
  GError *error = NULL;

  if (tdad_smoke_test_and_save (self->root, self->detection, TDAD_SMOKE_FULL, &options, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
show_failure (TdadDetectionDialog *self, const char *message)
{
  g_autofree char *text = tdad_feedback_dup_sentence (message);
  g_auto (GStrv) parts = g_strsplit (text, "\n\n", 2);

  gtk_label_set_text (self->failure_title, parts[0]);
  tdad_look_show_text (self->failure_output, parts[1]);
  gtk_widget_set_visible (self->failure_box, TRUE);
  show_progress (self, NULL);
}

static void
on_tried (GObject *source, GAsyncResult *result, gpointer data)
{
  TdadDetectionDialog *self = TDAD_DETECTION_DIALOG (source);
  g_autoptr (GError) error = NULL;

  g_application_release (g_application_get_default ());
  if (g_task_propagate_boolean (G_TASK (result), &error)) {
    tdad_feedback_toast (self->opener, "%s",
                         _("The servers and the runner work. Settings saved."));
    gtk_window_destroy (GTK_WINDOW (self));
  } else if (!g_cancellable_is_cancelled (self->cancel)) {
    show_failure (self, error->message);
  }
}

static void
confirm (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TdadDetectionDialog *self = TDAD_DETECTION_DIALOG (widget);
  g_autoptr (GTask) task = g_task_new (self, self->cancel, on_tried, NULL);

  gtk_widget_set_visible (self->failure_box, FALSE);
  show_progress (self, _("Trying…"));
  g_application_hold (g_application_get_default ());
  g_task_run_in_thread (task, try_in_thread);
}

static void
on_start_edited (GtkEditable *row, TdadDetectedServer *server)
{
  g_free (server->start);
  server->start = g_strstrip (g_strdup (gtk_editable_get_text (row)));
}

static void
add_server (TdadDetectionDialog *self, TdadDetectedServer *server)
{
  g_autofree char *title = g_markup_printf_escaped (_("Server “%s”"), server->name);
  g_autofree char *origin
      = server->origin ? g_strdup_printf (_("From %s"), server->origin)
                       : g_strdup (_("A command, or the address of a server that you run"));
  GtkWidget *row = g_object_new (ADW_TYPE_ENTRY_ROW, "title", title, "text", server->start, NULL);
  GtkWidget *list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE,
                                  "css-classes", (const char *[]){ "boxed-list", NULL }, NULL);

  gtk_widget_add_css_class (row, "command");
  tdad_keep_left_to_right (gtk_editable_get_delegate (GTK_EDITABLE (row)));
  g_signal_connect (row, "changed", G_CALLBACK (on_start_edited), server);
  gtk_list_box_append (GTK_LIST_BOX (list), row);
  gtk_box_append (self->server_box, list);
  gtk_box_append (
      self->server_box,
      g_object_new (GTK_TYPE_LABEL, "label", origin, "xalign", 0.0, "wrap", TRUE, "css-classes",
                    (const char *[]){ "caption", "quiet", "server-origin", NULL }, NULL));
}

static gpointer
propose (const TdadBackgroundCall *call, GError **error)
{
  return tdad_detect (call->project);
}

static void
on_proposed (gpointer owner, TdadBackgroundCall *call)
{
  TdadDetectionDialog *self = owner;
  TdadDetection *detection = self->detection = g_steal_pointer (&call->result);
  g_autofree char *notes = g_strjoinv ("\n\n", (GStrv)detection->notes->pdata);

  if (detection->servers->len == 0 && detection->runner->is_end_to_end)
    tdad_detection_add_server (detection, "ui", g_strdup (""), NULL);
  tdad_rows_add (self->runner_list, _("Test Runner"), detection->runner->label);
  for (guint i = 0; i < detection->installs->len; i++)
    tdad_rows_add (self->runner_list, _("Install Command, Run First"),
                   detection->installs->pdata[i]);
  for (guint i = 0; i < detection->servers->len; i++)
    add_server (self, detection->servers->pdata[i]);
  tdad_look_show_text (self->notes, notes);
  gtk_widget_set_visible (self->form, TRUE);
  show_progress (self, NULL);
}

void
tdad_detection_dialog_present (GtkWidget *parent, TdadProject *project)
{
  TdadDetectionDialog *self = g_object_new (TDAD_TYPE_DETECTION_DIALOG, "transient-for",
                                            gtk_widget_get_root (parent), NULL);

  self->opener = parent;
  self->root = g_strdup (project->root);
  show_progress (self, _("Looking at the project…"));
  tdad_background_call_start (
      self, &(TdadBackgroundCall){ .work = propose,
                                   .done = on_proposed,
                                   .free_result = (GDestroyNotify)tdad_detection_free,
                                   .project = project });
  gtk_window_present (GTK_WINDOW (self));
}

/* A running smoke test keeps the dialog alive, so closing it does not dispose of it. */
static void
tdad_detection_dialog_unrealize (GtkWidget *widget)
{
  g_cancellable_cancel (TDAD_DETECTION_DIALOG (widget)->cancel);
  GTK_WIDGET_CLASS (tdad_detection_dialog_parent_class)->unrealize (widget);
}

static void
tdad_detection_dialog_finalize (GObject *object)
{
  TdadDetectionDialog *self = TDAD_DETECTION_DIALOG (object);

  g_clear_pointer (&self->detection, tdad_detection_free);
  g_object_unref (self->cancel);
  g_free (self->root);
  G_OBJECT_CLASS (tdad_detection_dialog_parent_class)->finalize (object);
}

static void
tdad_detection_dialog_class_init (TdadDetectionDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tdad_detection_dialog_finalize;
  widget_class->unrealize = tdad_detection_dialog_unrealize;
  gtk_widget_class_install_action (widget_class, "dialog.confirm", NULL, confirm);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("detection-dialog"));
  gtk_widget_class_bind_template_child (widget_class, TdadDetectionDialog, progress_box);
  gtk_widget_class_bind_template_child (widget_class, TdadDetectionDialog, progress_label);
  gtk_widget_class_bind_template_child (widget_class, TdadDetectionDialog, failure_box);
  gtk_widget_class_bind_template_child (widget_class, TdadDetectionDialog, failure_title);
  gtk_widget_class_bind_template_child (widget_class, TdadDetectionDialog, failure_output);
  gtk_widget_class_bind_template_child (widget_class, TdadDetectionDialog, form);
  gtk_widget_class_bind_template_child (widget_class, TdadDetectionDialog, runner_list);
  gtk_widget_class_bind_template_child (widget_class, TdadDetectionDialog, server_box);
  gtk_widget_class_bind_template_child (widget_class, TdadDetectionDialog, notes);
}

static void
tdad_detection_dialog_init (TdadDetectionDialog *self)
{
  self->cancel = g_cancellable_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
  tdad_keep_left_to_right (self->failure_output);
}
