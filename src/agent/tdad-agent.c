#include "agent/tdad-agent.h"

#include "agent/tdad-event-reader.h"
#include "agent/tdad-invocation.h"
#include "agent/tdad-typist.h"
#include "base/tdad-mask.h"
#include "base/tdad-text.h"
#include "store/history/tdad-history.h"
#include <glib/gi18n.h>
#include <glib/gstdio.h>

#define POLL_MS 200
/* After its answer, time for an agent to say its last words and exit by itself. */
#define FAREWELL_MS 3000
/* One that prints events is sure to exit, and reports its cost only then. */
#define REPORT_MS 60000
#define MAX_LOG_BYTES (64L * 1024 * 1024)
#define LAST_WORDS_CHARS 300

struct _TdadAgent {
  GObject parent_instance;
  TdadTask *task;
  char *label;
  TdadProcess *process;
  TdadEventReader *events;   /* NULL unless it is unattended */
  TdadMessagePipe *messages; /* NULL unless it reads messages, and still does */
  TdadTypist *typist;        /* NULL unless it reads keys */
  FILE *log;
  TdadMaskStream *log_mask;
  gint64 began_at;
  guint timeout_seconds;
  guint poll_id;
  guint deadline_id;
  guint seconds_left;
  guint farewell_id;
  gboolean is_interactive;
  gboolean needs_user;
  gboolean timed_out;
  gboolean was_stopped;
  gboolean has_lost_folder;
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
show (GBytes *bytes, gpointer data)
{
  TdadAgent *self = data;

  tdad_mask_stream_write (bytes, self->log_mask);
  g_signal_emit (self, signals[OUTPUT], 0, bytes);
}

static void
act_on_events (TdadAgent *self)
{
  const TdadTranscript *transcript = tdad_event_reader_get_transcript (self->events);

  if (transcript->is_hopeless)
    tdad_process_stop (self->process);
  /* It would wait for the next message for ever. */
  if (transcript->turn_ended)
    g_clear_pointer (&self->messages, tdad_message_pipe_free);
}

static void
on_output (GBytes *bytes, gpointer data)
{
  TdadAgent *self = data;

  if (self->typist != NULL)
    tdad_typist_watch (self->typist, bytes);
  if (self->events == NULL) {
    show (bytes, self);
    return;
  }
  tdad_event_reader_feed (self->events, bytes);
  act_on_events (self);
}

/* Counted second by second, so that time spent suspended is not. */
static gboolean
count_down (gpointer data)
{
  TdadAgent *self = data;

  if (self->seconds_left-- > 1)
    return G_SOURCE_CONTINUE;
  self->deadline_id = 0;
  self->timed_out = TRUE;
  tdad_process_stop (self->process);
  return G_SOURCE_REMOVE;
}

static void
on_farewell_over (gpointer data)
{
  TdadAgent *self = data;

  self->farewell_id = 0;
  tdad_process_stop (self->process);
}

static void
set_needs_user (TdadAgent *self, gboolean needs_user)
{
  if (self->needs_user == needs_user)
    return;
  self->needs_user = needs_user;
  g_signal_emit (self, signals[ATTENTION], 0);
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
  set_needs_user (self,
                  answer == NULL && self->typist != NULL && tdad_typist_sees_dialog (self->typist));
  /* All that it did from now on would be lost. */
  if (!self->has_lost_folder && !g_file_test (self->task->root, G_FILE_TEST_IS_DIR)) {
    self->has_lost_folder = TRUE;
    tdad_process_stop (self->process);
  }
  if (answer == NULL)
    return G_SOURCE_CONTINUE;
  self->poll_id = 0;
  self->farewell_id
      = g_timeout_add_once (self->events != NULL ? REPORT_MS : FAREWELL_MS, on_farewell_over, self);
  return G_SOURCE_REMOVE;
}

static TdadAnswer *
new_crash (TdadAgent *self, const TdadTranscript *transcript)
{
  g_autofree char *output = tdad_process_dup_tail (self->process);
  g_autofree char *last_words = tdad_mask_last_words (self->task->home, output, LAST_WORDS_CHARS);
  g_autofree char *text = g_strdup_printf (_("the agent exited with code %d: %s"),
                                           tdad_process_get_exit_code (self->process),
                                           transcript != NULL ? transcript->reason : last_words);

  return tdad_answer_new (TDAD_ANSWER_CRASHED, text);
}

static TdadAnswer *
new_timeout (TdadAgent *self)
{
  g_autofree char *text = g_strdup_printf (
      self->needs_user
          ? _("nobody answered the agent's question within %u s (agent.timeoutSeconds)")
          : _("the agent did not finish within %u s (agent.timeoutSeconds)"),
      self->timeout_seconds);

  return tdad_answer_new (TDAD_ANSWER_TIMED_OUT, text);
}

static TdadAnswer *
new_loss (TdadAgent *self)
{
  g_autofree char *text
      = g_strdup_printf (_("the agent's folder %s was deleted or moved"), self->task->root);

  return tdad_answer_new (TDAD_ANSWER_CRASHED, text);
}

/* @transcript may be NULL. */
static TdadAnswer *
conclude (TdadAgent *self, const TdadTranscript *transcript)
{
  TdadAnswer *written = tdad_task_read_answer (self->task);
  TdadAnswerKind failure = transcript != NULL ? transcript->failure : TDAD_ANSWER_DONE;

  if (written != NULL)
    return written;
  if (self->was_stopped)
    return tdad_answer_new (TDAD_ANSWER_STOPPED, "");
  if (self->has_lost_folder)
    return new_loss (self);
  if (failure == TDAD_ANSWER_LIMITED || failure == TDAD_ANSWER_NOT_LOGGED_IN)
    return tdad_answer_new (failure, transcript->reason);
  if (self->timed_out)
    return new_timeout (self);
  if (failure == TDAD_ANSWER_DONE && tdad_process_get_exit_code (self->process) == 0)
    return tdad_answer_new (TDAD_ANSWER_DONE, "");
  return new_crash (self, transcript);
}

static void
mask_in_place (const TdadMask *mask, char **text)
{
  g_autofree char *plain = *text;

  *text = tdad_mask_text (mask, plain);
}

static TdadAnswer *
conclude_from_events (TdadAgent *self)
{
  g_autofree char *folder = tdad_invocation_dup_folder (self->task);
  const TdadTranscript *transcript = tdad_event_reader_get_transcript (self->events);
  g_autoptr (TdadMask) mask = tdad_mask_new (self->task->home);

  tdad_event_reader_finish (self->events, tdad_process_get_exit_code (self->process), folder);

  TdadAnswer *answer = conclude (self, transcript);
  answer->resets_at = answer->kind == TDAD_ANSWER_LIMITED ? transcript->resets_at : 0;
  answer->input_tokens = transcript->input_tokens;
  answer->output_tokens = transcript->output_tokens;
  answer->cost_usd = MAX (transcript->cost_usd, 0);
  g_strfreev (answer->refused);
  answer->refused = g_new0 (char *, transcript->refused->len + 1);
  for (guint i = 0; i < transcript->refused->len; i++)
    answer->refused[i] = tdad_mask_text (mask, transcript->refused->pdata[i]);
  mask_in_place (mask, &answer->text);
  return answer;
}

static void
stop_watching (TdadAgent *self)
{
  g_clear_handle_id (&self->poll_id, g_source_remove);
  g_clear_handle_id (&self->deadline_id, g_source_remove);
  g_clear_handle_id (&self->farewell_id, g_source_remove);
  g_clear_pointer (&self->events, tdad_event_reader_free);
  g_clear_pointer (&self->messages, tdad_message_pipe_free);
  g_clear_pointer (&self->typist, tdad_typist_free);
  g_clear_pointer (&self->log_mask, tdad_mask_stream_free);
  g_clear_pointer (&self->log, fclose);
}

static void
on_finished (TdadAgent *self)
{
  self->answer = self->events != NULL ? conclude_from_events (self) : conclude (self, NULL);
  self->answer->agent = g_strdup (self->label);
  self->answer->began_at = self->began_at;
  self->answer->ended_at = tdad_history_now ();
  stop_watching (self);
  set_needs_user (self, FALSE);
  g_signal_emit (self, signals[FINISHED], 0);
}

TdadAgent *
tdad_agent_start (const TdadPreset *preset, TdadTask *task, guint timeout_seconds, GError **error)
{
  g_autoptr (TdadAgent) self = g_object_new (TDAD_TYPE_AGENT, NULL);
  const TdadEventFormat *format = tdad_event_format_find (preset->format);
  g_autofree char *log_file = g_build_filename (task->home, task->log_file, NULL);

  self->task = tdad_task_ref (task);
  self->label = g_strdup (preset->label);
  self->began_at = tdad_history_now ();
  self->is_interactive = preset->is_interactive;
  self->timeout_seconds = timeout_seconds;
  self->process = tdad_invocation_start (preset, task, &self->messages, error);
  /* It is to end with the process, and the task lives longer. */
  g_clear_object (&task->sandbox);
  if (self->process == NULL)
    return NULL;

  if (format != NULL)
    self->events = tdad_event_reader_new (format, show, self);
  if (preset->dialog != NULL)
    self->typist = tdad_typist_new (self->process, preset->dialog, preset->is_interactive);
  self->log = g_fopen (log_file, "wbe");
  self->log_mask = tdad_mask_stream_new (task->home, write_log, self);
  tdad_process_forward_output (self->process, on_output, self);
  g_signal_connect_object (self->process, "finished", G_CALLBACK (on_finished), self,
                           G_CONNECT_SWAPPED);
  self->poll_id = g_timeout_add (POLL_MS, look_for_answer, self);
  self->seconds_left = timeout_seconds;
  self->deadline_id = g_timeout_add (1000, count_down, self);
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

gboolean
tdad_agent_is_interactive (TdadAgent *self)
{
  return self->is_interactive;
}

const TdadAnswer *
tdad_agent_get_answer (TdadAgent *self)
{
  return self->answer;
}

gboolean
tdad_agent_say (TdadAgent *self, const char *text)
{
  g_autofree char *plain = tdad_text_from_output (text, strlen (text));

  if (self->messages != NULL)
    tdad_message_pipe_send (self->messages, plain);
  return self->messages != NULL || (self->typist != NULL && tdad_typist_type (self->typist, plain));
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
  if (self->typist != NULL)
    tdad_typist_resize (self->typist, columns, rows);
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
