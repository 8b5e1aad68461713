#include "ui/tdad-prompt-copy.h"
#include "ui/tdad-feedback.h"
#include <glib/gi18n.h>

typedef struct {
  TdadProject *project;
  const TdadNode *feature;
  TdadStep step;
} Request;

static void
request_free (gpointer data)
{
  Request *request = data;

  tdad_project_unref (request->project);
  g_free (request);
}

static void
make_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancel)
{
  const Request *request = data;
  GError *error = NULL;
  char *prompt
      = tdad_manual_step_prompt (request->project, request->feature, request->step, &error);

  if (prompt)
    g_task_return_pointer (task, prompt, g_free);
  else
    g_task_return_error (task, error);
}

static void
on_made (GObject *source, GAsyncResult *result, gpointer data)
{
  static const char *const confirmations[TDAD_N_STEPS] = {
    [TDAD_STEP_BDD] = N_("Spec prompt copied. Paste it to your agent."),
    [TDAD_STEP_TESTS] = N_("Tests prompt copied. Paste it to your agent."),
    [TDAD_STEP_FIX] = N_("Fix prompt copied. Paste it to your agent."),
  };
  const Request *request = g_task_get_task_data (G_TASK (result));
  g_autoptr (GtkWidget) widget = data;
  g_autoptr (GError) error = NULL;
  g_autofree char *prompt = g_task_propagate_pointer (G_TASK (result), &error);

  if (!prompt) {
    tdad_feedback_error (widget, _("No Prompt Was Copied"), error->message);
    return;
  }
  gdk_clipboard_set_text (gtk_widget_get_clipboard (widget), prompt);
  tdad_feedback_toast (widget, "%s", _ (confirmations[request->step]));
}

void
tdad_prompt_copy (GtkWidget *widget, TdadProject *project, const TdadNode *feature, TdadStep step)
{
  /* The widget is not the task's source, whose last reference a thread may drop. */
  g_autoptr (GTask) task = g_task_new (NULL, NULL, on_made, g_object_ref (widget));
  Request request = { tdad_project_ref (project), feature, step };

  g_task_set_task_data (task, g_memdup2 (&request, sizeof request), request_free);
  g_task_run_in_thread (task, make_in_thread);
}
