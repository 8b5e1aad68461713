#include "service/tdad-request.h"

#include "base/tdad-error.h"
#include "base/tdad-text.h"
#include "process/tdad-run-lock.h"
#include "process/tdad-wait.h"
#include "project/tdad-step.h"
#include "service/tdad-channel.h"
#include "service/tdad-socket.h"
#include "store/history/tdad-history.h"
#include <glib/gi18n.h>

#define WELCOME_MS 30000

typedef struct {
  gboolean is_heard; /* the engine has said something, or has gone */
  gboolean is_over;
  char *sentence;
  GError *error;
} Exchange;

static void
on_message (Exchange *self, guint kind, GVariant *body)
{
  self->is_heard = TRUE;
  if (self->is_over || (kind != TDAD_MESSAGE_REPLY && kind != TDAD_MESSAGE_FAILED))
    return;
  self->is_over = TRUE;
  if (kind == TDAD_MESSAGE_REPLY)
    self->sentence = tdad_unpack_reply (body, &self->error);
  else
    self->error = tdad_unpack_error (body);
}

static void
on_closed (Exchange *self, const GError *fault)
{
  if (!self->is_over)
    self->error = fault != NULL ? g_error_copy (fault)
                                : g_error_new_literal (G_IO_ERROR, G_IO_ERROR_CONNECTION_CLOSED,
                                                       _("Auto-Pilot ended before it answered"));
  self->is_heard = self->is_over = TRUE;
}

/* Sinks @body. The command is sent only to an engine that is listening now, so that one which has
 * been suspended does not carry it out long after we have given up. */
static char *
ask (const char *root, TdadMessageKind kind, GVariant *body, GError **error)
{
  g_autoptr (GVariant) command = g_variant_ref_sink (body);
  int fd = tdad_socket_connect (root, error);

  if (fd < 0)
    return NULL;

  g_autoptr (TdadWaiter) waiter = tdad_waiter_new (NULL);
  g_autoptr (TdadChannel) channel = tdad_channel_new (fd);
  /* The engine knows only the agents that it has started itself, and not a window's. */
  if (tdad_is_called_by_agent ()) {
    tdad_fail_invalid (error, "%s",
                       _("only the user may steer Auto-Pilot or answer its questions; an agent "
                         "can answer DISPUTE or STUCK"));
    return NULL;
  }

  Exchange self = { 0 };
  g_signal_connect_swapped (channel, "message", G_CALLBACK (on_message), &self);
  g_signal_connect_swapped (channel, "closed", G_CALLBACK (on_closed), &self);
  if (tdad_waiter_wait_for_flag (waiter, &self.is_heard, WELCOME_MS) != TDAD_WAIT_DONE) {
    tdad_fail_cannot_run (
        error, "%s",
        _("Auto-Pilot did not answer within 30 seconds; its process may be suspended"));
    return NULL;
  }
  tdad_channel_send (channel, kind, command);
  while (!self.is_over)
    g_main_context_iteration (g_main_context_get_thread_default (), TRUE);
  if (self.error != NULL)
    g_propagate_error (error, self.error);
  return self.sentence;
}

static gboolean
steer (const char *root, const TdadSteer *command, GError **error)
{
  g_autofree char *sentence = ask (root, TDAD_COMMAND_STEER, tdad_pack_steer (command), error);

  return sentence != NULL;
}

gboolean
tdad_request_stop (const char *root, GError **error)
{
  g_autoptr (GError) cause = NULL;

  if (steer (root, &(TdadSteer){ .kind = TDAD_STEER_STOP }, &cause)
      || (g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_CONNECTION_CLOSED)
          && !tdad_run_lock_is_held (root)))
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&cause));
  return FALSE;
}

static gboolean
check_has_work (const TdadStatus *status, const TdadNode *feature, GError **error)
{
  return !status->autopilot_is_running
         || tdad_status_get (status, feature)->activity != TDAD_ACTIVITY_NONE
         || tdad_fail_invalid (error, _("Auto-Pilot has no work left on “%s”"), feature->key);
}

gboolean
tdad_request_stop_job (const TdadStatus *status, const TdadNode *feature, GError **error)
{
  if (status->autopilot_is_running
      && tdad_status_get (status, feature)->decision != TDAD_DECISION_NONE)
    return tdad_fail_invalid (error, _("“%s” has no job to stop; it waits for your answer"),
                              feature->key);
  return check_has_work (status, feature, error)
         && steer (status->project->root,
                   &(TdadSteer){ .kind = TDAD_STEER_STOP_JOB, .key = feature->key }, error);
}

char *
tdad_request_say (const TdadStatus *status, const TdadNode *feature, const char *text,
                  GError **error)
{
  g_autofree char *plain = tdad_text_from_output (text, strlen (text));
  char *sentence = NULL;

  if (tdad_text_is_blank (plain))
    tdad_fail_invalid (error, "%s", _("the message is empty"));
  else if (check_has_work (status, feature, error))
    sentence = ask (status->project->root, TDAD_COMMAND_SAY,
                    g_variant_new ("(@ss)", tdad_pack_text (feature->key), plain), error);
  if (sentence != NULL)
    tdad_history_add_event (
        status->project->root,
        &(TdadHistoryEvent){ TDAD_HISTORY_MESSAGE, feature->key, .text = plain });
  return sentence;
}

char *
tdad_request_answer (const char *root, const char *target, TdadChoice choice, const char *note,
                     GError **error)
{
  g_autoptr (GError) cause = NULL;
  char *sentence = ask (
      root, TDAD_COMMAND_ANSWER,
      g_variant_new ("(@su@ms)", tdad_pack_text (target), choice, tdad_pack_optional_text (note)),
      &cause);

  /* An engine that closes the connection without a reply has just ended. */
  if (g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_NOT_CONNECTED)
      || (g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_CONNECTION_CLOSED)
          && !tdad_run_lock_is_held (root)))
    return tdad_question_answer (root, target, choice, note, error);
  if (cause != NULL)
    g_propagate_error (error, g_steal_pointer (&cause));
  return sentence;
}
