#include "agent/tdad-agent.h"

#include "agent/tdad-event-reader.h"
#include "agent/tdad-failure.h"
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
/* An agent that prints events reports its cost only with its final result, so it gets longer. */
#define REPORT_MS 60000
/* A program that is silent for so long does not speak the protocol. */
#define GREETING_SECONDS 120
#define MAX_LOG_BYTES (64L * 1024 * 1024)
#define LAST_WORDS_CHARS 300

struct _TdadAgent {
  GObject parent_instance;
  TdadTask *task;
  char *label;
  TdadProcess *process;
  TdadEventReader *events;   /* NULL if its output is shown as it is */
  TdadAcpClient *acp;        /* the reader's; NULL unless it speaks that protocol */
  TdadMessagePipe *messages; /* NULL unless it reads lines of JSON, and still does */
  TdadTypist *typist;        /* NULL unless it reads keys */
  FILE *log;
  TdadMaskStream *log_mask;
  gint64 began_at;
  guint timeout_seconds;
  guint poll_id;
  guint deadline_id;
  guint seconds;
  guint farewell_id;
  guint lingering_id;
  gboolean is_interactive;
  gboolean needs_user;
  TdadAnswer *timeout; /* NULL until its time is up */
  gboolean was_stopped;
  gboolean was_dismissed; /* it stayed after its final result, so its exit code says nothing */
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
set_needs_user (TdadAgent *self, gboolean needs_user)
{
  if (self->needs_user == needs_user)
    return;
  self->needs_user = needs_user;
  g_signal_emit (self, signals[ATTENTION], 0);
}

static gboolean
is_asking (TdadAgent *self)
{
  if (self->acp != NULL)
    return tdad_acp_permissions_need_user (tdad_acp_client_get_permissions (self->acp));
  return self->typist != NULL && tdad_typist_sees_dialog (self->typist);
}

static void
dismiss (gpointer data)
{
  TdadAgent *self = data;

  self->lingering_id = 0;
  self->was_dismissed = !tdad_process_has_exited (self->process);
  tdad_process_stop (self->process);
}

static void
act_on_events (TdadAgent *self)
{
  const TdadTranscript *transcript = tdad_event_reader_get_transcript (self->events);

  if (transcript->is_hopeless)
    tdad_process_stop (self->process);
  /* Without the end of its input, the agent would wait for another message for ever. */
  if (transcript->turn_ended)
    g_clear_pointer (&self->messages, tdad_message_pipe_free);
  if (!transcript->turn_ended || transcript->has_helpers)
    g_clear_handle_id (&self->lingering_id, g_source_remove);
  else if (self->lingering_id == 0)
    self->lingering_id = g_timeout_add_once (FAREWELL_MS, dismiss, self);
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

static void
on_farewell_over (gpointer data)
{
  TdadAgent *self = data;

  self->farewell_id = 0;
  tdad_process_stop (self->process);
}

/* An ACP agent is first asked to end its turn, so that it can stop its commands and report its
 * cost. */
static void
interrupt (TdadAgent *self)
{
  g_clear_handle_id (&self->farewell_id, g_source_remove);
  if (self->acp != NULL && tdad_acp_client_cancel (self->acp))
    self->farewell_id = g_timeout_add_once (FAREWELL_MS, on_farewell_over, self);
  else
    tdad_process_stop (self->process);
}

static TdadAnswer *
new_timeout (TdadAgent *self, guint seconds)
{
  g_autofree char *text = g_strdup_printf (
      self->acp != NULL && !tdad_acp_client_was_answered (self->acp)
          ? _("the agent did not answer within %u s; check that its command has the option for "
              "the Agent Client Protocol, such as --acp")
      : self->needs_user
          ? _("nobody answered the agent's question within %u s (agent.timeoutSeconds)")
          : _("the agent did not finish within %u s (agent.timeoutSeconds)"),
      seconds);

  return tdad_answer_new (TDAD_ANSWER_TIMED_OUT, text);
}

/* Counted second by second, so that time spent suspended is not. */
static gboolean
count_seconds (gpointer data)
{
  TdadAgent *self = data;
  gboolean is_silent = self->acp != NULL && !tdad_acp_client_was_answered (self->acp);

  if (++self->seconds < MIN (self->timeout_seconds, is_silent ? GREETING_SECONDS : G_MAXUINT)
      || self->lingering_id != 0 || self->was_dismissed)
    return G_SOURCE_CONTINUE;
  self->deadline_id = 0;
  self->timeout = new_timeout (self, self->seconds);
  interrupt (self);
  return G_SOURCE_REMOVE;
}

/* Polled, because an agent may replace the folder that a monitor would watch. */
static gboolean
look_for_answer (gpointer data)
{
  TdadAgent *self = data;
  g_autoptr (TdadAnswer) answer = tdad_task_read_answer (self->task);

  /* The log's time is the agent's last sign of life. If TDAD is killed, it separates the agent's
   * changes from later ones. */
  if (self->log != NULL)
    futimens (fileno (self->log), NULL);
  set_needs_user (self, answer == NULL && is_asking (self));
  /* If the agent's folder is gone, any further work would be lost. */
  if (!self->has_lost_folder && !g_file_test (self->task->root, G_FILE_TEST_IS_DIR)) {
    self->has_lost_folder = TRUE;
    tdad_process_stop (self->process);
  }
  if (answer == NULL)
    return G_SOURCE_CONTINUE;
  self->poll_id = 0;
  if (self->farewell_id == 0)
    self->farewell_id = g_timeout_add_once (self->events != NULL ? REPORT_MS : FAREWELL_MS,
                                            on_farewell_over, self);
  return G_SOURCE_REMOVE;
}

static int
get_exit_code (TdadAgent *self, const TdadTranscript *transcript)
{
  return self->was_dismissed ? transcript->failure != TDAD_ANSWER_DONE
                             : tdad_process_get_exit_code (self->process);
}

static TdadAnswer *
new_failure (TdadAnswerKind kind, int exit_code, const char *reason)
{
  g_autofree char *text
      = g_strdup_printf (_("the agent exited with code %d: %s"), exit_code, reason);

  return tdad_answer_new (kind, kind == TDAD_ANSWER_CRASHED ? text : reason);
}

static TdadAnswer *
conclude_from_transcript (TdadAgent *self, const TdadTranscript *transcript)
{
  int exit_code = tdad_process_get_exit_code (self->process);

  if (transcript->failure == TDAD_ANSWER_DONE)
    return tdad_answer_new (TDAD_ANSWER_DONE, "");
  if (transcript->failure != TDAD_ANSWER_CRASHED || (exit_code != 0 && !self->was_dismissed))
    return new_failure (transcript->failure, exit_code, transcript->reason);

  g_autofree char *text = g_strdup_printf (_("the agent failed: %s"), transcript->reason);
  return tdad_answer_new (TDAD_ANSWER_CRASHED, text);
}

static TdadAnswer *
conclude_from_output (TdadAgent *self)
{
  int exit_code = tdad_process_get_exit_code (self->process);

  if (exit_code == 0)
    return tdad_answer_new (TDAD_ANSWER_DONE, "");

  g_autofree char *output = tdad_process_dup_tail (self->process);
  g_autofree char *cause = tdad_failure_dup_cause (output);
  /* A stack trace after the cause would push it out of the last words. */
  if (cause != NULL)
    g_strrstr (output, cause)[strlen (cause)] = '\0';

  g_autofree char *last_words = tdad_mask_last_words (self->task->home, output, LAST_WORDS_CHARS);
  return new_failure (tdad_failure_classify_exit (exit_code, cause), exit_code, last_words);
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
  if (self->timeout != NULL
      && (!tdad_answer_kind_is_unavailable (failure) || failure == TDAD_ANSWER_OUTAGE))
    return g_steal_pointer (&self->timeout);
  return transcript != NULL ? conclude_from_transcript (self, transcript)
                            : conclude_from_output (self);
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
  g_autofree char *errors = tdad_process_dup_errors (self->process);

  tdad_event_reader_finish (self->events, get_exit_code (self, transcript), errors, folder);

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
  g_clear_handle_id (&self->lingering_id, g_source_remove);
  self->acp = NULL;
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

static void
send_line (const char *line, gpointer data)
{
  TdadAgent *self = data;

  if (self->messages != NULL)
    tdad_message_pipe_write (self->messages, line);
}

static void
greet (TdadAgent *self, const TdadPreset *preset, const char *prompt)
{
  TdadAcpTask task = {
    .prompt = prompt,
    .model = preset->has_model_in_argv ? NULL : preset->model,
    .mode = preset->session_mode,
    .rules = { .root = self->task->root,
               .commands = (const char *const *)preset->allowed,
               .allows_all = preset->bypasses,
               .asks_user = preset->is_interactive },
    .wire = { send_line, self },
  };

  self->events = tdad_event_reader_new_for_acp (&task, show, self);
  self->acp = tdad_event_reader_get_client (self->events);
}

TdadAgent *
tdad_agent_start (const TdadPreset *preset, TdadTask *task, guint timeout_seconds, GError **error)
{
  g_autoptr (TdadAgent) self = g_object_new (TDAD_TYPE_AGENT, NULL);
  const TdadEventFormat *format = tdad_event_format_find (preset->format);
  g_autofree char *log_file = g_build_filename (task->home, task->log_file, NULL);
  g_autofree char *prompt = NULL;

  self->task = tdad_task_ref (task);
  self->label = g_strdup (preset->label);
  self->began_at = tdad_history_now ();
  self->is_interactive = preset->is_interactive;
  self->timeout_seconds = timeout_seconds;
  if (!tdad_preset_reads_json (preset)
      || (prompt = tdad_invocation_read_prompt (preset, task, error)) != NULL)
    self->process = tdad_invocation_start (preset, task, &self->messages, error);
  /* The sandbox must end with the process, and the task outlives the process. */
  g_clear_object (&task->sandbox);
  if (self->process == NULL)
    return NULL;

  if (preset->input == TDAD_INPUT_ACP)
    greet (self, preset, prompt);
  else if (prompt != NULL)
    tdad_message_pipe_send (self->messages, prompt);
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
  self->deadline_id = g_timeout_add (1000, count_seconds, self);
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
tdad_agent_takes_messages (TdadAgent *self)
{
  /* The protocol has no message in the middle of a turn. */
  return self->acp == NULL && (self->messages != NULL || self->typist != NULL);
}

gboolean
tdad_agent_say (TdadAgent *self, const char *text)
{
  g_autofree char *plain = tdad_text_from_output (text, strlen (text));

  if (!tdad_agent_takes_messages (self))
    return FALSE;
  if (self->messages != NULL)
    tdad_message_pipe_send (self->messages, plain);
  return self->messages != NULL || tdad_typist_type (self->typist, plain);
}

gboolean
tdad_agent_needs_user (TdadAgent *self)
{
  return self->needs_user;
}

void
tdad_agent_send (TdadAgent *self, const char *bytes, gsize length)
{
  if (self->acp == NULL) {
    tdad_process_send (self->process, bytes, length);
    return;
  }
  tdad_acp_permissions_press (tdad_acp_client_get_permissions (self->acp), bytes, length);
  tdad_event_reader_flush (self->events);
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
  interrupt (self);
}

static void
tdad_agent_finalize (GObject *object)
{
  TdadAgent *self = TDAD_AGENT (object);

  stop_watching (self);
  g_clear_object (&self->process);
  g_clear_pointer (&self->timeout, tdad_answer_free);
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
