#include "agent/tdad-agent.h"

#include "base/tdad-mask.h"
#include "base/tdad-text.h"
#include <glib/gi18n.h>
#include <glib/gstdio.h>

#define POLL_MS 200
/* After its answer, time for an agent to say its last words and exit by itself. */
#define FAREWELL_MS 3000
#define MAX_LOG_BYTES (64L * 1024 * 1024)
#define LAST_WORDS_CHARS 300

struct _TdadAgent {
  GObject parent_instance;
  TdadTask *task;
  char *label;
  TdadProcess *process;
  FILE *log;
  TdadMaskStream *log_mask;
  guint timeout_seconds;
  guint poll_id;
  guint deadline_id;
  gboolean takes_keys;
  gboolean needs_user;
  gboolean timed_out;
  gboolean was_stopped;
  TdadAnswer *answer;
};

G_DEFINE_FINAL_TYPE (TdadAgent, tdad_agent, G_TYPE_OBJECT)

enum { OUTPUT, ATTENTION, FINISHED, N_SIGNALS };
static guint signals[N_SIGNALS];

static void
write_log (GBytes *bytes, gpointer data)
{
  TdadAgent *self = data;

  if (self->log != NULL && ftell (self->log) < MAX_LOG_BYTES) {
    fwrite (g_bytes_get_data (bytes, NULL), 1, g_bytes_get_size (bytes), self->log);
    fflush (self->log);
  }
}

static void
on_output (GBytes *bytes, gpointer data)
{
  TdadAgent *self = data;

  tdad_mask_stream_write (bytes, self->log_mask);
  g_signal_emit (self, signals[OUTPUT], 0, bytes);
}

static void
on_deadline (gpointer data)
{
  TdadAgent *self = data;

  self->deadline_id = 0;
  self->timed_out = TRUE;
  tdad_process_stop (self->process);
}

/* Polled, because an agent may replace the folder that a monitor would watch. */
static gboolean
look_for_answer (gpointer data)
{
  TdadAgent *self = data;
  g_autoptr (TdadAnswer) answer = tdad_task_read_answer (self->task);

  /* Should TDAD be killed, this tells the agent's changes from those made afterwards. */
  if (self->log != NULL)
    futimens (fileno (self->log), NULL);
  if (answer == NULL)
    return G_SOURCE_CONTINUE;
  self->poll_id = 0;
  g_clear_handle_id (&self->deadline_id, g_source_remove);
  self->deadline_id = g_timeout_add_once (FAREWELL_MS, on_deadline, self);
  return G_SOURCE_REMOVE;
}

static char *
describe_crash (TdadAgent *self)
{
  g_autofree char *last_words = tdad_process_dup_last_words (self->process, LAST_WORDS_CHARS);

  return g_strdup_printf (_("the agent exited with code %d: %s"),
                          tdad_process_get_exit_code (self->process), last_words);
}

static TdadAnswer *
conclude (TdadAgent *self)
{
  TdadAnswer *written = tdad_task_read_answer (self->task);
  g_autofree char *text = NULL;

  if (written != NULL)
    return written;
  if (self->was_stopped)
    return tdad_answer_new (TDAD_ANSWER_STOPPED, "");
  if (self->timed_out) {
    text = g_strdup_printf (_("the agent did not finish within %u s (agent.timeoutSeconds)"),
                            self->timeout_seconds);
    return tdad_answer_new (TDAD_ANSWER_TIMED_OUT, text);
  }
  if (tdad_process_get_exit_code (self->process) == 0)
    return tdad_answer_new (TDAD_ANSWER_DONE, "");
  text = describe_crash (self);
  return tdad_answer_new (TDAD_ANSWER_CRASHED, text);
}

static void
stop_watching (TdadAgent *self)
{
  g_clear_handle_id (&self->poll_id, g_source_remove);
  g_clear_handle_id (&self->deadline_id, g_source_remove);
  g_clear_pointer (&self->log_mask, tdad_mask_stream_free);
  g_clear_pointer (&self->log, fclose);
}

static void
on_finished (TdadAgent *self)
{
  stop_watching (self);
  self->answer = conclude (self);
  g_signal_emit (self, signals[FINISHED], 0);
}

static GStrv
dup_argv (const TdadPreset *preset, const TdadTask *task)
{
  g_autofree char *file = g_build_filename (task->root, task->task_file, NULL);
  g_autofree char *prompt = g_strdup_printf ("Read %s and do the task that it describes.", file);
  GStrv argv = g_new0 (char *, g_strv_length (preset->argv) + 1);

  for (guint i = 0; preset->argv[i] != NULL; i++)
    argv[i] = tdad_text_fill (preset->argv[i], "file", file, "prompt", prompt, NULL);
  return argv;
}

TdadAgent *
tdad_agent_start (const TdadPreset *preset, TdadTask *task, guint timeout_seconds, GError **error)
{
  g_autoptr (TdadAgent) self = g_object_new (TDAD_TYPE_AGENT, NULL);
  g_auto (GStrv) argv = dup_argv (preset, task);
  g_auto (GStrv) variables = tdad_task_dup_variables (task);
  g_autofree char *task_file = g_build_filename (task->root, task->task_file, NULL);
  g_autofree char *log_file = g_build_filename (task->home, task->log_file, NULL);

  self->task = tdad_task_ref (task);
  self->label = g_strdup (preset->label);
  self->timeout_seconds = timeout_seconds;
  self->takes_keys = !preset->task_on_stdin;
  self->process
      = tdad_process_start (&(TdadLaunch){ .argv = (const char *const *)argv,
                                           .folder = task->root,
                                           .variables = (const char *const *)variables,
                                           .flags = TDAD_PROCESS_PTY,
                                           .input_file = preset->task_on_stdin ? task_file : NULL },
                            error);
  if (self->process == NULL)
    return NULL;

  self->log = g_fopen (log_file, "wbe");
  self->log_mask = tdad_mask_stream_new (task->home, write_log, self);
  tdad_process_forward_output (self->process, on_output, self);
  g_signal_connect_object (self->process, "finished", G_CALLBACK (on_finished), self,
                           G_CONNECT_SWAPPED);
  self->poll_id = g_timeout_add (POLL_MS, look_for_answer, self);
  self->deadline_id = g_timeout_add_once (timeout_seconds * 1000, on_deadline, self);
  return g_steal_pointer (&self);
}

const TdadTask *
tdad_agent_get_task (TdadAgent *self)
{
  return self->task;
}

const char *
tdad_agent_get_label (TdadAgent *self)
{
  return self->label;
}

const TdadAnswer *
tdad_agent_get_answer (TdadAgent *self)
{
  return self->answer;
}

gboolean
tdad_agent_say (TdadAgent *self, const char *text)
{
  g_autofree char *line = tdad_text_to_line (text, G_MAXINT);

  if (!self->takes_keys || self->needs_user || self->answer != NULL)
    return FALSE;
  tdad_process_send (self->process, line, strlen (line));
  tdad_process_send (self->process, "\r", 1);
  return TRUE;
}

gboolean
tdad_agent_needs_user (TdadAgent *self)
{
  return self->needs_user;
}

void
tdad_agent_send (TdadAgent *self, const char *bytes, gsize length)
{
  tdad_process_send (self->process, bytes, length);
}

void
tdad_agent_resize (TdadAgent *self, guint columns, guint rows)
{
  tdad_process_resize (self->process, columns, rows);
}

void
tdad_agent_stop (TdadAgent *self)
{
  self->was_stopped = TRUE;
  tdad_process_stop (self->process);
}

static void
tdad_agent_finalize (GObject *object)
{
  TdadAgent *self = TDAD_AGENT (object);

  stop_watching (self);
  g_clear_object (&self->process);
  g_clear_pointer (&self->answer, tdad_answer_free);
  tdad_task_unref (self->task);
  g_free (self->label);
  G_OBJECT_CLASS (tdad_agent_parent_class)->finalize (object);
}

static void
tdad_agent_class_init (TdadAgentClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tdad_agent_finalize;
  signals[OUTPUT] = g_signal_new ("output", TDAD_TYPE_AGENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 1, G_TYPE_BYTES);
  signals[ATTENTION] = g_signal_new ("attention", TDAD_TYPE_AGENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                     NULL, G_TYPE_NONE, 0);
  signals[FINISHED] = g_signal_new ("finished", TDAD_TYPE_AGENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                    NULL, G_TYPE_NONE, 0);
}

static void
tdad_agent_init (TdadAgent *self)
{
}
