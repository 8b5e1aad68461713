#include "agent/tdad-message-pipe.h"

#include "base/tdad-error.h"
#include "base/tdad-json.h"
#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <glib/gi18n.h>
#include <sys/stat.h>

struct TdadMessagePipe {
  int fd;
  guint source_id;
  GString *unsent;
};

TdadMessagePipe *
tdad_message_pipe_new (const char *path, GError **error)
{
  unlink (path);

  /* For reading too, so that neither this nor the agent's open() waits for the other. */
  int fd = mkfifo (path, 0600) == 0 ? open (path, O_RDWR | O_NONBLOCK | O_CLOEXEC) : -1;
  if (fd < 0) {
    tdad_fail_cannot_run (error, _("cannot make the pipe %s: %s"), path, g_strerror (errno));
    return NULL;
  }

  TdadMessagePipe *self = g_new0 (TdadMessagePipe, 1);
  self->fd = fd;
  self->unsent = g_string_new (NULL);
  return self;
}

void
tdad_message_pipe_free (TdadMessagePipe *self)
{
  g_clear_handle_id (&self->source_id, g_source_remove);
  close (self->fd);
  g_string_free (self->unsent, TRUE);
  g_free (self);
}

static gboolean
on_writable (int fd, GIOCondition condition, gpointer data)
{
  TdadMessagePipe *self = data;
  gssize written = write (fd, self->unsent->str, self->unsent->len);

  g_string_erase (self->unsent, 0, MAX (written, 0));
  if (self->unsent->len > 0)
    return G_SOURCE_CONTINUE;
  self->source_id = 0;
  return G_SOURCE_REMOVE;
}

void
tdad_message_pipe_write (TdadMessagePipe *self, const char *line)
{
  g_string_append (self->unsent, line);
  if (self->source_id == 0)
    self->source_id = g_unix_fd_add (self->fd, G_IO_OUT, on_writable, self);
}

void
tdad_message_pipe_send (TdadMessagePipe *self, const char *text)
{
  g_autofree char *quoted = tdad_json_quote (text);
  g_autofree char *line = g_strdup_printf (
      "{\"type\":\"user\",\"message\":{\"role\":\"user\",\"content\":%s}}\n", quoted);

  tdad_message_pipe_write (self, line);
}
