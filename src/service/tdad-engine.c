#include "service/tdad-engine.h"

#include "autopilot/tdad-autopilot.h"
#include "autopilot/tdad-replan.h"
#include "autopilot/tdad-revert.h"
#include "base/tdad-error.h"
#include "job/tdad-decide.h"
#include "job/tdad-question.h"
#include "process/tdad-run-lock.h"
#include "service/tdad-background.h"
#include "service/tdad-last-summary.h"
#include "service/tdad-server.h"
#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <glib/gi18n.h>
#include <malloc.h>
#include <poll.h>
#include <sys/stat.h>

/* A refactor stays accepted if the store cannot be written, and without a limit would be tried for
 * ever. */
#define MAX_LATE_LANDINGS 3

#define MAX_TERMINAL_SIZE 1000

typedef struct {
  char *root;
  TdadServer *server;
  TdadBackground *background;
  GCancellable *stop;
  TdadAutopilotOptions *options; /* NULL until the starter has sent them */
  gboolean is_tied;              /* it dies with its starter */
  gboolean has_window;
  TdadAutopilot *autopilot; /* NULL between runs */
  GHashTable *agents;       /* feature key → TdadAgent working */
  GArray *stoppers;         /* the clients that wait for the end */
  guint n_answers;          /* that are being stored */
} Engine;

/* A command that is replied to later. */
typedef struct {
  Engine *engine;
  guint client;
  GVariant *body;
} Pending;

/* What the run does goes out as events. */

static void
on_progress (gpointer data, const char *key, const char *line)
{
  tdad_server_publish (
      ((Engine *)data)->server, TDAD_MESSAGE_PROGRESS,
      g_variant_new ("(@ms@s)", tdad_pack_optional_text (key), tdad_pack_text (line)));
}

static void
on_test_output (gpointer data, const char *key, GBytes *bytes)
{
  tdad_server_publish (((Engine *)data)->server, TDAD_MESSAGE_TEST_OUTPUT,
                       tdad_pack_bytes (key, bytes));
}

static void
on_agent_output (TdadAgent *agent, GBytes *bytes, Engine *self)
{
  tdad_server_publish (self->server, TDAD_MESSAGE_AGENT_OUTPUT,
                       tdad_pack_bytes (tdad_agent_get_task (agent)->feature_key, bytes));
}

static void
on_agent_attention (TdadAgent *agent, Engine *self)
{
  const TdadTask *task = tdad_agent_get_task (agent);

  tdad_server_publish (
      self->server, TDAD_MESSAGE_AGENT_ATTENTION,
      g_variant_new ("(@sb)", tdad_pack_text (task->feature_key), tdad_agent_needs_user (agent)));
  tdad_background_show_attention (self->background, task->feature_key, task->feature_title,
                                  tdad_agent_needs_user (agent));
}

static void
on_agent_finished (TdadAgent *agent, Engine *self)
{
  const char *key = tdad_agent_get_task (agent)->feature_key;

  g_hash_table_remove (self->agents, key);
  tdad_server_publish (
      self->server, TDAD_MESSAGE_AGENT_FINISHED,
      g_variant_new ("(@su)", tdad_pack_text (key), tdad_agent_get_answer (agent)->kind));
}

static void
on_agent_started (gpointer data, TdadAgent *agent)
{
  Engine *self = data;
  TdadAgentInfo info = tdad_agent_describe (agent);

  g_hash_table_insert (self->agents, g_strdup (info.key), agent);
  g_signal_connect (agent, "output", G_CALLBACK (on_agent_output), self);
  g_signal_connect (agent, "attention", G_CALLBACK (on_agent_attention), self);
  g_signal_connect (agent, "finished", G_CALLBACK (on_agent_finished), self);
  tdad_server_publish (self->server, TDAD_MESSAGE_AGENT_STARTED, tdad_pack_agent (&info));
}

static void
on_queue_changed (Engine *self, const TdadQueue *queue)
{
  tdad_server_publish (self->server, TDAD_MESSAGE_QUEUE, tdad_pack_queue (queue));
  tdad_background_show_queue (self->background, queue);
}

/* Commands come in. */

static void
reply (Engine *self, guint client, const char *sentence)
{
  tdad_server_reply (self->server, client, tdad_pack_reply (sentence, NULL));
}

static void
on_steered (gpointer data)
{
  g_autofree Pending *pending = data;

  reply (pending->engine, pending->client, "");
}

static void
steer (Engine *self, guint client, GVariant *body)
{
  g_autoptr (TdadSteer) command = tdad_unpack_steer (body);
  Pending pending = { self, client, NULL };

  if (command != NULL && command->kind == TDAD_STEER_STOP) {
    g_array_append_val (self->stoppers, client);
    g_cancellable_cancel (self->stop);
    if (self->autopilot != NULL)
      tdad_autopilot_wake (self->autopilot);
  } else if (command != NULL && self->autopilot != NULL) {
    tdad_autopilot_steer (self->autopilot, command, on_steered,
                          g_memdup2 (&pending, sizeof pending));
  } else {
    reply (self, client, "");
  }
}

static void
say (Engine *self, guint client, GVariant *body)
{
  const char *key = NULL, *text = NULL;
  g_autoptr (GError) error = NULL;

  g_variant_get (body, "(&s&s)", &key, &text);
  if (self->autopilot != NULL) {
    reply (self, client,
           tdad_autopilot_say (self->autopilot, key, text) ? _("Delivered to its agent.")
                                                           : _("Queued for its next step."));
    return;
  }
  tdad_fail_cannot_run (&error, "%s", _("Auto-Pilot is not running on this project"));
  tdad_server_reply (self->server, client, tdad_pack_reply (NULL, error));
}

static void
answer_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *unused)
{
  const Pending *pending = data;
  const char *target = NULL, *note = NULL;
  guint choice = 0;
  g_autoptr (GError) error = NULL;

  g_variant_get (pending->body, "(&sum&s)", &target, &choice, &note);

  g_autofree char *sentence = tdad_question_answer (pending->engine->root, target,
                                                    MIN (choice, TDAD_CHOICE_RETRY), note, &error);
  g_task_return_pointer (task, tdad_pack_reply (sentence, sentence == NULL ? error : NULL), NULL);
}

static void
on_answered (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autofree Pending *pending = data;
  Engine *self = pending->engine;

  g_variant_unref (pending->body);
  self->n_answers--;
  tdad_server_reply (self->server, pending->client,
                     g_task_propagate_pointer (G_TASK (result), NULL));
  if (self->autopilot != NULL)
    tdad_autopilot_wake (self->autopilot);
}

static void
answer (Engine *self, guint client, GVariant *body)
{
  Pending *pending = g_memdup2 (&(Pending){ self, client, g_variant_ref (body) }, sizeof *pending);
  g_autoptr (GTask) task = g_task_new (NULL, NULL, on_answered, pending);

  self->n_answers++;
  g_task_set_task_data (task, pending, NULL);
  g_task_run_in_thread (task, answer_in_thread);
}

static void
type (Engine *self, GVariant *body)
{
  const char *key = NULL;
  g_autoptr (GBytes) keys = tdad_unpack_bytes (body, &key);
  TdadAgent *agent = g_hash_table_lookup (self->agents, key);

  if (agent != NULL && g_bytes_get_size (keys) > 0)
    tdad_agent_send (agent, g_bytes_get_data (keys, NULL), g_bytes_get_size (keys));
}

static void
resize (Engine *self, GVariant *body)
{
  const char *key = NULL;
  guint16 columns = 0, rows = 0;

  g_variant_get (body, "(&sqq)", &key, &columns, &rows);

  TdadAgent *agent = g_hash_table_lookup (self->agents, key);
  if (agent != NULL && columns > 0 && rows > 0)
    tdad_agent_resize (agent, MIN (columns, MAX_TERMINAL_SIZE), MIN (rows, MAX_TERMINAL_SIZE));
}

static void
on_command (Engine *self, guint client, guint kind, GVariant *body)
{
  g_autoptr (GVariant) options = NULL;

  if (kind == TDAD_COMMAND_START && self->options == NULL) {
    g_variant_get (body, "(b@*)", &self->is_tied, &options);
    self->options = tdad_unpack_options (options);
  } else if (kind == TDAD_COMMAND_STEER) {
    steer (self, client, body);
  } else if (kind == TDAD_COMMAND_SAY) {
    say (self, client, body);
  } else if (kind == TDAD_COMMAND_ANSWER) {
    answer (self, client, body);
  } else if (kind == TDAD_COMMAND_KEYS) {
    type (self, body);
  } else if (kind == TDAD_COMMAND_RESIZE) {
    resize (self, body);
  }
}

/* A run in the foreground of a terminal leaves the desktop alone. */
static void
on_clients_changed (Engine *self)
{
  gboolean had_window = self->has_window;

  self->has_window = tdad_server_has_window (self->server);
  if (self->has_window)
    tdad_background_hand_back (self->background);
  else if (self->autopilot != NULL && !self->is_tied
           && !tdad_server_has_client (self->server, TDAD_STARTER))
    tdad_background_take_over (self->background,
                               had_window && !g_cancellable_is_cancelled (self->stop));
}

/* The engine's life. */

static gboolean
on_signal (gpointer data)
{
  g_cancellable_cancel (((Engine *)data)->stop);
  return G_SOURCE_CONTINUE;
}

/* Exits as soon as the starter has ended. It runs in a thread, so that a busy main loop cannot
 * delay that. The supervisors then stop all programs, and the next run continues the work. */
static gpointer
die_with_starter (gpointer unused)
{
  TEMP_FAILURE_RETRY (poll (&(struct pollfd){ .fd = STDIN_FILENO, .events = POLLRDHUP }, 1, -1));
  _exit (EXIT_FAILURE);
}

/* An orderly stop would write the run's state to the project's old place. So the engine exits as if
 * it were killed, from which the next run recovers. */
static void
on_project_lost (Engine *self)
{
  g_autoptr (GError) error = NULL;

  tdad_fail_cannot_run (
      &error,
      _("the project's folder %s was moved or deleted; start Auto-Pilot again in "
        "its new place"),
      self->root);
  tdad_server_publish (self->server, TDAD_MESSAGE_FAILED, tdad_pack_error (error));
  tdad_background_show_end (self->background, NULL, error);
  tdad_background_free (self->background);
  _exit (EXIT_FAILURE);
}

static void
keep_result (GObject *source, GAsyncResult *result, gpointer place)
{
  *(GAsyncResult **)place = g_object_ref (result);
}

static TdadSummary *
run_autopilot (Engine *self, const TdadAutopilotOptions *options, GError **error)
{
  TdadListener listener = { on_progress, on_test_output, on_agent_started, self };
  g_autoptr (TdadAutopilot) autopilot
      = tdad_autopilot_new (self->root, options, &listener, self->stop);
  g_autoptr (GAsyncResult) result = NULL;

  self->autopilot = autopilot;
  g_signal_connect_swapped (autopilot, "queue-changed", G_CALLBACK (on_queue_changed), self);
  g_signal_connect_swapped (autopilot, "project-lost", G_CALLBACK (on_project_lost), self);
  tdad_autopilot_run_async (autopilot, keep_result, &result);
  while (result == NULL)
    g_main_context_iteration (NULL, TRUE);
  self->autopilot = NULL;
  return tdad_autopilot_run_finish (autopilot, result, error);
}

static void
do_single_run (GTask *task, gpointer source, gpointer data, GCancellable *stop)
{
  Engine *self = data;
  TdadListener listener = { on_progress, on_test_output, on_agent_started, self };
  GError *error = NULL;
  TdadSummary *summary = tdad_single_run (
      self->options->purpose == TDAD_RUN_TO_REVERT ? tdad_revert_all : tdad_replan, self->root,
      self->options, &listener, stop, &error);

  if (summary != NULL)
    g_task_return_pointer (task, summary, NULL);
  else
    g_task_return_error (task, error);
}

static TdadSummary *
run_single (Engine *self, GError **error)
{
  g_autoptr (GTask) task = g_task_new (NULL, self->stop, NULL, NULL);

  g_task_set_check_cancellable (task, FALSE);
  g_task_set_task_data (task, self, NULL);
  g_task_run_in_thread (task, do_single_run);
  while (!g_task_get_completed (task))
    g_main_context_iteration (NULL, TRUE);
  return g_task_propagate_pointer (task, error);
}

static void
wait_for_answers (Engine *self)
{
  while (self->n_answers > 0)
    g_main_context_iteration (NULL, TRUE);
}

static TdadSummary *
run_locked (Engine *self, const TdadAutopilotOptions *options, GError **error)
{
  TdadLock *lock = tdad_run_lock_take (self->root, error);
  TdadSummary *summary = NULL;

  if (lock == NULL)
    return NULL;
  if (tdad_server_listen (self->server, self->root, error))
    summary = options->purpose == TDAD_RUN_TO_BUILD ? run_autopilot (self, options, error)
                                                    : run_single (self, error);
  /* The summary is stored before the lock is released, because some clients learn of the end from
   * the lock. */
  if (summary != NULL)
    tdad_last_summary_keep (self->root, summary);
  tdad_server_stop_listening (self->server);
  wait_for_answers (self);
  tdad_run_lock_release (lock);
  return summary;
}

/* A command that accepts a refactor while the lock is held leaves the landing to this engine. So
 * the engine looks for accepted refactors once more after it has released the lock. */
static void
land_late_refactors (Engine *self, TdadSummary *summary)
{
  for (guint i = 0; i < MAX_LATE_LANDINGS && !g_cancellable_is_cancelled (self->stop)
                    && tdad_decide_awaits_landing (self->root);
       i++) {
    g_autoptr (GError) error = NULL;
    g_autoptr (TdadSummary) late
        = run_locked (self,
                      &(TdadAutopilotOptions){ .only_lands = TRUE,
                                               .without_sandbox = self->options->without_sandbox },
                      &error);

    if (late == NULL) {
      on_progress (self, NULL, error->message);
      g_ptr_array_add (summary->notices, g_strdup (error->message));
      return;
    }
    tdad_summary_take_late_landing (summary, late);
    tdad_last_summary_keep (self->root, summary);
  }
}

static void
run_and_report (Engine *self)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (TdadSummary) summary = run_locked (self, self->options, &error);

  if (summary != NULL)
    land_late_refactors (self, summary);
  for (guint i = 0; i < self->stoppers->len; i++)
    reply (self, g_array_index (self->stoppers, guint, i), "");
  if (summary != NULL)
    tdad_server_publish (self->server, TDAD_MESSAGE_ENDED, tdad_pack_summary (summary));
  else
    tdad_server_publish (self->server, TDAD_MESSAGE_FAILED, tdad_pack_error (error));
  tdad_background_show_end (self->background, summary, error);
  tdad_server_finish (self->server, self->is_tied);
}

gboolean
tdad_engine_main (GError **error)
{
  struct stat input;

  if (fstat (STDIN_FILENO, &input) != 0 || !S_ISSOCK (input.st_mode))
    return tdad_fail_invalid (error, "%s", _("only TDAD starts the engine; use `tdad autopilot`"));

  g_autofree char *here = realpath (".", NULL);
  /* A copy of stdin, so that the starter sees the socket close only when this process ends. */
  g_autoptr (TdadServer) server = tdad_server_new (fcntl (STDIN_FILENO, F_DUPFD_CLOEXEC, 3));
  g_autoptr (GCancellable) stop = g_cancellable_new ();
  g_autoptr (GHashTable) agents = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GArray) stoppers = g_array_new (FALSE, FALSE, sizeof (guint));
  Engine self = { here, server, NULL, stop, .agents = agents, .stoppers = stoppers };

  if (here == NULL)
    return tdad_fail_cannot_run (error, ".: %s", g_strerror (errno));
#ifdef M_ARENA_MAX
  /* Jobs are threads that mostly wait. A heap for each would take half as much memory again. */
  mallopt (M_ARENA_MAX, 2);
#endif
  self.background = tdad_background_new (here);
  signal (SIGPIPE, SIG_IGN);
  g_unix_signal_add (SIGINT, on_signal, &self);
  g_unix_signal_add (SIGTERM, on_signal, &self);
  g_unix_signal_add (SIGHUP, on_signal, &self);
  g_signal_connect_swapped (server, "command", G_CALLBACK (on_command), &self);
  g_signal_connect_swapped (server, "clients-changed", G_CALLBACK (on_clients_changed), &self);
  while (self.options == NULL && tdad_server_has_client (server, TDAD_STARTER))
    g_main_context_iteration (NULL, TRUE);
  if (self.is_tied)
    g_thread_unref (g_thread_new ("tie", die_with_starter, NULL));
  if (self.options != NULL)
    run_and_report (&self);
  g_signal_handlers_disconnect_by_data (server, &self);
  wait_for_answers (&self);
  g_clear_pointer (&self.options, tdad_autopilot_options_free);
  tdad_background_free (self.background);
  return TRUE;
}
