#include "runner/tdad-servers.h"

#include "base/tdad-error.h"
#include "base/tdad-text.h"
#include "runner/tdad-http-probe.h"
#include <glib/gi18n.h>

#define MAX_START_SECONDS 120
#define RETRY_MS 20
#define ANSWER_MS 15000 /* a dev server compiles the page before it answers */

typedef struct {
  const TdadServerConfig *config;
  char *url;
  char *port; /* NULL for a server that the user runs */
  TdadProcess *process;
} Server;

struct TdadServers {
  const TdadProject *project;
  TdadWaiter *waiter;
  guint count;
  Server *servers;
  GStrv variables;
  GSocketService *stand_in;
  char *stand_in_url;
};

/* @placeholders holds each port until all are picked, so that they differ. */
static gboolean
pick_port (Server *server, GPtrArray *placeholders, GError **error)
{
  g_autoptr (GSocketAddress) any_port = g_inet_socket_address_new_from_string ("127.0.0.1", 0);
  g_autoptr (GSocketAddress) bound = NULL;
  GSocket *socket
      = g_socket_new (G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_DEFAULT, error);

  if (socket == NULL)
    return FALSE;
  g_ptr_array_add (placeholders, socket);
  if (!g_socket_bind (socket, any_port, FALSE, error)
      || (bound = g_socket_get_local_address (socket, error)) == NULL)
    return FALSE;
  server->port
      = g_strdup_printf ("%u", g_inet_socket_address_get_port (G_INET_SOCKET_ADDRESS (bound)));
  /* By name, since some servers listen only on ::1. */
  server->url = g_strconcat ("http://localhost:", server->port, NULL);
  return TRUE;
}

TdadServers *
tdad_servers_new (const TdadProject *project, TdadWaiter *waiter, TdadStandIn stand_in,
                  GError **error)
{
  g_autoptr (TdadServers) self = g_new0 (TdadServers, 1);
  g_autoptr (GPtrArray) placeholders = g_ptr_array_new_with_free_func (g_object_unref);
  guint16 port = 0;

  self->project = project;
  self->waiter = waiter;
  self->count = project->config->servers->len;
  self->servers = g_new0 (Server, self->count);
  self->variables = g_new0 (char *, self->count + 1);
  if (stand_in != TDAD_STAND_IN_NONE) {
    if ((self->stand_in = tdad_stand_in_start (stand_in, &port, error)) == NULL)
      return NULL;
    self->stand_in_url = g_strdup_printf ("http://127.0.0.1:%u", port);
  }
  for (guint i = 0; i < self->count; i++) {
    Server *server = &self->servers[i];

    server->config = project->config->servers->pdata[i];
    server->url = g_strdup (self->stand_in != NULL ? self->stand_in_url : server->config->url);
    if (server->url == NULL && !pick_port (server, placeholders, error))
      return NULL;

    g_autofree char *name = tdad_server_config_dup_variable (server->config);
    self->variables[i] = g_strconcat (name, "=", server->url, NULL);
  }
  return g_steal_pointer (&self);
}

/* Takes @variables. @more may be NULL. */
static GStrv
set_variables (GStrv variables, const char *const *more, gboolean overwrite)
{
  for (guint i = 0; more != NULL && more[i] != NULL; i++) {
    g_auto (GStrv) parts = g_strsplit (more[i], "=", 2);
    variables = g_environ_setenv (variables, parts[0], parts[1], overwrite);
  }
  return variables;
}

static gboolean
launch (TdadServers *self, Server *server, const char *const *more, GError **error)
{
  g_autofree char *command = tdad_text_fill (server->config->command, "port", server->port, NULL);
  g_auto (GStrv) variables
      = g_environ_setenv (g_strdupv (self->variables), "PORT", server->port, TRUE);

  variables = set_variables (variables, more, TRUE);
  server->process = tdad_process_start (
      &(TdadLaunch){
          .argv = (const char *[]){ "/bin/sh", "-c", command, NULL },
          .folder = self->project->root,
          .variables = (const char *const *)variables,
          /* Some dev servers quit when their input ends. */
          .flags = TDAD_PROCESS_PTY,
      },
      error);
  return server->process != NULL;
}

static gboolean
await_answer (TdadServers *self, Server *server, GError **error)
{
  guint seconds = MIN (self->project->config->test_timeout_seconds, MAX_START_SECONDS);

  for (gint64 left = seconds * (gint64)1000; left > 0;) {
    gint64 began_at = g_get_monotonic_time ();

    if (tdad_http_probe (self->waiter, server->url, server->config->ready_path,
                         MIN (left, ANSWER_MS)))
      return TRUE;
    if (tdad_waiter_wait (self->waiter, server->process, RETRY_MS) == TDAD_WAIT_DONE)
      return tdad_fail_cannot_run (
          error, _("the server “%s” exited with code %d before it answered"), server->config->name,
          tdad_process_get_exit_code (server->process));
    if (g_cancellable_set_error_if_cancelled (tdad_waiter_get_cancellable (self->waiter), error))
      return FALSE;
    /* A round can only take longer than this if the machine was suspended meanwhile. */
    left -= CLAMP ((g_get_monotonic_time () - began_at) / 1000, 1, ANSWER_MS + RETRY_MS);
  }
  return tdad_fail_cannot_run (
      error, _("the server “%s” did not answer within %u s; it must listen on the port in PORT"),
      server->config->name, seconds);
}

gboolean
tdad_servers_launch (TdadServers *self, const char *const *variables, TdadOutputFunc on_output,
                     gpointer data, GError **error)
{
  for (guint i = 0; i < self->count; i++) {
    if (self->servers[i].port == NULL)
      continue;
    if (!launch (self, &self->servers[i], variables, error))
      return FALSE;
    tdad_process_forward_output (self->servers[i].process, on_output, data);
  }
  return TRUE;
}

gboolean
tdad_servers_await (TdadServers *self, GError **error)
{
  for (guint i = 0; i < self->count; i++)
    if (self->servers[i].port != NULL && !await_answer (self, &self->servers[i], error))
      return FALSE;
  return TRUE;
}

gboolean
tdad_servers_start (TdadServers *self, GError **error)
{
  return tdad_servers_launch (self, NULL, NULL, NULL, error) && tdad_servers_await (self, error);
}

gboolean
tdad_servers_keep_running (TdadServers *self, GError **error)
{
  static const gboolean never = FALSE;

  while (tdad_waiter_wait_for_flag (self->waiter, &never, TDAD_TIME_SLICE_MS)
         != TDAD_WAIT_CANCELLED) {
    for (const Server *server = self->servers; server < self->servers + self->count; server++)
      if (server->process != NULL
          && tdad_waiter_wait (self->waiter, server->process, 1) == TDAD_WAIT_DONE)
        return tdad_fail_cannot_run (error, _("the server “%s” exited with code %d"),
                                     server->config->name,
                                     tdad_process_get_exit_code (server->process));
  }
  return TRUE;
}

void
tdad_servers_drain (TdadServers *self)
{
  for (guint i = 0; i < self->count; i++)
    if (self->servers[i].process != NULL)
      tdad_process_drain (self->servers[i].process);
}

void
tdad_servers_stop (TdadServers *self)
{
  for (guint i = 0; i < self->count; i++)
    if (self->servers[i].process != NULL)
      tdad_process_stop (self->servers[i].process);
  for (guint i = 0; i < self->count; i++)
    if (self->servers[i].process != NULL)
      tdad_waiter_finish (self->waiter, self->servers[i].process);
}

void
tdad_servers_free (TdadServers *self)
{
  tdad_servers_stop (self);
  for (guint i = 0; i < self->count; i++) {
    g_free (self->servers[i].url);
    g_free (self->servers[i].port);
    g_clear_object (&self->servers[i].process);
  }
  g_clear_pointer (&self->stand_in, tdad_stand_in_stop);
  g_free (self->stand_in_url);
  g_free (self->servers);
  g_strfreev (self->variables);
  g_free (self);
}

const char *
tdad_servers_get_url (TdadServers *self, const TdadServerConfig *config)
{
  for (guint i = 0; i < self->count; i++)
    if (self->servers[i].config == config)
      return self->servers[i].url;
  return NULL;
}

const char *const *
tdad_servers_get_variables (TdadServers *self)
{
  return (const char *const *)self->variables;
}

char *
tdad_servers_dup_output (TdadServers *self)
{
  g_autoptr (GString) output = g_string_new (NULL);

  for (guint i = 0; i < self->count; i++) {
    const Server *server = &self->servers[i];
    g_autofree char *tail
        = server->process != NULL ? tdad_process_dup_tail (server->process) : NULL;

    if (tdad_text_is_blank (tail))
      continue;
    if (self->count > 1)
      g_string_append_printf (output, "[%s]\n", server->config->name);
    g_string_append_printf (output, "%s\n", tail);
  }
  return output->len > 0 ? g_strdup (output->str) : NULL;
}

const char *
tdad_servers_get_stand_in_url (TdadServers *self)
{
  return self->stand_in_url;
}

void
tdad_servers_add_variables (TdadServers *self, const char *const *variables)
{
  self->variables = set_variables (self->variables, variables, FALSE);
}
