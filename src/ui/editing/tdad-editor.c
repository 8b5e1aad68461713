#include "ui/editing/tdad-editor.h"
#include "graph/tdad-lookup.h"
#include "ui/tdad-feedback.h"
#include <glib/gi18n.h>

/* The undo history is limited, because each step keeps a copy of the files that it changed. */
#define MOST_STEPS 100

typedef enum { EDIT, UNDO, REDO } Direction;

typedef struct {
  Direction direction;
  TdadEditRequest request;
  char *root;
  TdadUndo *undo; /* the undo to apply; after the job has run, the undo of the job */
} Job;

struct _TdadEditor {
  GObject parent_instance;
  TdadLiveStatus *live_status;
  TdadNavigator *navigator;
  TdadDocuments *documents;
  Job *held;                    /* the current one, until the documents are saved */
  GQueue waiting, done, undone; /* Job; the newest last */
  gboolean is_working;
  Direction working_on;
  gboolean awaits_status;
  char *reveal;
};

G_DEFINE_FINAL_TYPE (TdadEditor, tdad_editor, G_TYPE_OBJECT)

static guint failed_signal, remarked_signal, announced_signal, changed_signal, settled_signal,
    removed_signal;

static void start_next (TdadEditor *self);

static void
free_job (gpointer data)
{
  Job *job = data;
  TdadEditRequest *request = &job->request;
  char *texts[]
      = { request->summary, request->news,  request->reveal,      request->target, request->other,
          request->folder,  request->title, request->description, job->root };

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    g_free (texts[i]);
  g_free (request->remarks);
  g_clear_pointer (&request->removal, tdad_removal_free);
  g_strfreev (request->list);
  g_strfreev (request->links);
  g_clear_pointer (&request->places, g_hash_table_unref);
  g_clear_pointer (&job->undo, tdad_undo_free);
  g_free (job);
}

static void
run_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancel)
{
  Job *job = data;
  g_autoptr (TdadUndo) earlier = g_steal_pointer (&job->undo);
  GError *error = NULL;

  if (!earlier)
    job->undo = tdad_edit_run (job->root, job->request.apply, &job->request, &error);
  else if (!job->request.check_revert
           || job->request.check_revert (job->root, &job->request, &error))
    job->undo = tdad_undo_apply (earlier, job->root, &error);
  if (job->undo)
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
report_failure (TdadEditor *self, const Job *job, const GError *error)
{
  const char *headings[] = { job->request.failure_heading, _("Cannot Undo"), _("Cannot Redo") };
  g_autofree char *sentence = tdad_feedback_dup_sentence (error->message);
  g_autoptr (GString) message = g_string_new (NULL);

  if (job->direction != EDIT)
    g_string_append_printf (message, "%s: ", job->request.summary);
  g_string_append (message, job->direction == EDIT ? sentence : error->message);
  g_signal_emit (self, failed_signal, 0, headings[job->direction], message->str);
}

static void
announce (TdadEditor *self, const Job *job)
{
  g_autofree char *news = NULL;

  if (job->direction == UNDO)
    news = g_strdup_printf (_("Undone: %s"), job->request.summary);
  else if (job->direction == REDO)
    news = g_strdup_printf (_("Redone: %s"), job->request.summary);
  else
    news = g_strdup (job->request.news);
  g_signal_emit (self, announced_signal, 0, news, job->direction == EDIT);
}

static void
remember (TdadEditor *self, Job *job)
{
  g_clear_pointer (&job->request.places, g_hash_table_unref);
  if (job->direction == EDIT) {
    g_queue_clear_full (&self->undone, free_job);
    g_free (self->reveal);
    self->reveal = g_steal_pointer (&job->request.reveal);
  }
  g_queue_push_tail (job->direction == UNDO ? &self->undone : &self->done, job);
  if (self->done.length > MOST_STEPS)
    free_job (g_queue_pop_head (&self->done));
  announce (self, job);
}

/* An undo that fails is dropped from the history, so that earlier edits can still be undone. */
static void
on_job_done (GObject *source, GAsyncResult *result, gpointer data)
{
  TdadEditor *self = TDAD_EDITOR (source);
  Job *job = data;
  g_autoptr (GError) error = NULL;

  self->awaits_status = TRUE;
  tdad_live_status_refresh (self->live_status);
  if (!g_task_propagate_boolean (G_TASK (result), &error))
    report_failure (self, job, error);
  else if (job->direction == EDIT && job->request.remarks)
    g_signal_emit (self, remarked_signal, 0, job->request.news, job->request.remarks);
  else if (job->direction == EDIT && job->request.removal)
    g_signal_emit (self, removed_signal, 0, job->request.news, job->request.removal);
  if (error || tdad_undo_is_empty (job->undo))
    free_job (job);
  else
    remember (self, job);
  self->is_working = FALSE;
  start_next (self);
}

/* A queued undo picks its edit only now, when all edits that were queued before it have finished.
 */
static Job *
take_next (TdadEditor *self)
{
  Job *job = NULL;

  while (!job && !g_queue_is_empty (&self->waiting)) {
    job = g_queue_pop_head (&self->waiting);

    Direction direction = job->direction;
    if (direction == EDIT)
      break;
    free_job (job);
    job = g_queue_pop_tail (direction == UNDO ? &self->done : &self->undone);
    if (job)
      job->direction = direction;
  }
  return job;
}

static void
run_once_saved (TdadEditor *self)
{
  if (!self->held || tdad_documents_is_saving (self->documents))
    return;

  g_autoptr (GTask) task = g_task_new (self, NULL, on_job_done, self->held);
  g_task_set_task_data (task, g_steal_pointer (&self->held), NULL);
  g_task_run_in_thread (task, run_in_thread);
}

static void
start_next (TdadEditor *self)
{
  Job *job = self->is_working ? NULL : take_next (self);

  if (job) {
    self->is_working = TRUE;
    self->working_on = job->direction;
    self->held = job;
    if (job->request.saves_first)
      tdad_documents_save_all (self->documents, FALSE);
    run_once_saved (self);
  }
  g_signal_emit (self, changed_signal, 0);
}

static void
enqueue (TdadEditor *self, Job job)
{
  job.root = g_strdup (tdad_navigator_get_status (self->navigator)->project->root);
  g_queue_push_tail (&self->waiting, g_memdup2 (&job, sizeof job));
  start_next (self);
}

void
tdad_editor_submit (TdadEditor *self, const TdadEditRequest *request)
{
  enqueue (self, (Job){ .direction = EDIT, .request = *request });
}

void
tdad_editor_undo (TdadEditor *self)
{
  enqueue (self, (Job){ .direction = UNDO });
}

void
tdad_editor_redo (TdadEditor *self)
{
  enqueue (self, (Job){ .direction = REDO });
}

gboolean
tdad_editor_can_undo (TdadEditor *self)
{
  return self->is_working || self->done.length > 0;
}

gboolean
tdad_editor_can_redo (TdadEditor *self)
{
  return self->undone.length > 0 || (self->is_working && self->working_on != EDIT);
}

gboolean
tdad_editor_is_settled (TdadEditor *self)
{
  return !self->is_working && !self->awaits_status;
}

TdadNavigator *
tdad_editor_get_navigator (TdadEditor *self)
{
  return self->navigator;
}

static void
on_loaded (TdadEditor *self, TdadStatus *status)
{
  g_autofree char *reveal = g_steal_pointer (&self->reveal);
  const TdadNode *node
      = reveal ? tdad_graph_find_target (status->project->graph, reveal, NULL) : NULL;
  gboolean was_awaited = self->awaits_status;

  self->awaits_status = FALSE;
  if (node && tdad_node_is_within (node->parent, tdad_navigator_get_folder (self->navigator)))
    tdad_navigator_select (self->navigator, node);
  if (was_awaited && !self->is_working)
    g_signal_emit (self, settled_signal, 0);
}

static void
tdad_editor_finalize (GObject *object)
{
  TdadEditor *self = TDAD_EDITOR (object);

  g_queue_clear_full (&self->done, free_job);
  g_queue_clear_full (&self->undone, free_job);
  g_object_unref (self->live_status);
  g_object_unref (self->navigator);
  g_object_unref (self->documents);
  g_free (self->reveal);
  G_OBJECT_CLASS (tdad_editor_parent_class)->finalize (object);
}

static void
tdad_editor_class_init (TdadEditorClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tdad_editor_finalize;
  failed_signal = g_signal_new ("failed", TDAD_TYPE_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_STRING);
  remarked_signal = g_signal_new ("remarked", TDAD_TYPE_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_STRING);
  removed_signal = g_signal_new ("removed", TDAD_TYPE_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_POINTER);
  announced_signal = g_signal_new ("announced", TDAD_TYPE_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_BOOLEAN);
  changed_signal = g_signal_new ("changed", TDAD_TYPE_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
  settled_signal = g_signal_new ("settled", TDAD_TYPE_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
tdad_editor_init (TdadEditor *self)
{
}

TdadEditor *
tdad_editor_new (TdadLiveStatus *live_status, TdadNavigator *navigator, TdadDocuments *documents)
{
  TdadEditor *self = g_object_new (TDAD_TYPE_EDITOR, NULL);

  self->live_status = g_object_ref (live_status);
  self->navigator = g_object_ref (navigator);
  self->documents = g_object_ref (documents);
  g_signal_connect_object (documents, "changed", G_CALLBACK (run_once_saved), self,
                           G_CONNECT_SWAPPED);
  /* After the navigator has taken the status. */
  g_signal_connect_object (live_status, "loaded", G_CALLBACK (on_loaded), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  return self;
}
