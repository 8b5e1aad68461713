#include "cli/tdad-terminal-view.h"

#include "base/tdad-text.h"
#include "cli/tdad-console.h"
#include <glib-unix.h>
#include <glib/gi18n.h>
#include <sys/ioctl.h>
#include <termios.h>

#define MAX_PENDING_BYTES 65536

struct TdadTerminalView {
  TdadAgentTerminal *terminal; /* NULL between agents */
  gboolean is_tty;
  struct termios own_modes;
  guint keys_id;
  guint resize_id;
  GString *pending; /* the unfinished line, if it prints plain lines */
};

static void
print_lines (TdadTerminalView *self, gboolean prints_all)
{
  const char *newline = memrchr (self->pending->str, '\n', self->pending->len);
  gsize length = prints_all || self->pending->len > MAX_PENDING_BYTES ? self->pending->len
                 : newline != NULL ? (gsize)(newline + 1 - self->pending->str)
                                   : 0;
  g_autofree char *plain = tdad_text_from_output (self->pending->str, length);

  g_string_erase (self->pending, 0, (gssize)length);
  fputs (plain, stdout);
  if (plain[0] != '\0' && !g_str_has_suffix (plain, "\n"))
    fputc ('\n', stdout);
}

static void
on_output (TdadTerminalView *self, GBytes *bytes)
{
  gsize size = 0;
  const char *data = g_bytes_get_data (bytes, &size);

  if (self->is_tty) {
    fwrite (data, 1, size, stdout);
  } else {
    g_string_append_len (self->pending, data, (gssize)size);
    print_lines (self, FALSE);
  }
  fflush (stdout);
}

/* Keys that are typed between two agents reach neither. */
static gboolean
on_keys (int fd, GIOCondition condition, gpointer data)
{
  TdadTerminalView *self = data;
  char keys[BUFSIZ];
  gssize length = TEMP_FAILURE_RETRY (read (fd, keys, sizeof keys));

  if (length <= 0) {
    self->keys_id = 0;
    return G_SOURCE_REMOVE;
  }
  if (self->terminal != NULL)
    tdad_agent_terminal_send (self->terminal, keys, length);
  return G_SOURCE_CONTINUE;
}

static gboolean
send_size (gpointer data)
{
  TdadTerminalView *self = data;
  struct winsize size;

  if (self->terminal != NULL && ioctl (STDOUT_FILENO, TIOCGWINSZ, &size) == 0)
    tdad_agent_terminal_resize (self->terminal, size.ws_col, size.ws_row);
  return G_SOURCE_CONTINUE;
}

static void
release_terminal (TdadTerminalView *self)
{
  if (self->terminal == NULL)
    return;
  g_signal_handlers_disconnect_by_data (self->terminal, self);
  g_clear_object (&self->terminal);
  if (self->is_tty)
    fputs (TDAD_TERMINAL_RESTORE_MODES "\r\n", stdout);
  else
    print_lines (self, TRUE);
  fflush (stdout);
}

void
tdad_terminal_view_show (TdadTerminalView *self, TdadAgentTerminal *terminal)
{
  release_terminal (self);
  self->terminal = g_object_ref (terminal);
  g_signal_connect_swapped (terminal, "output", G_CALLBACK (on_output), self);
  g_signal_connect_swapped (terminal, "finished", G_CALLBACK (release_terminal), self);
  if (self->is_tty)
    send_size (self);
}

gboolean
tdad_terminal_view_is_live (const TdadTerminalView *self)
{
  return self->terminal != NULL;
}

void
tdad_terminal_view_remark (TdadTerminalView *self, const char *line)
{
  if (self->terminal != NULL && self->is_tty)
    return;
  tdad_console_print (stderr, TDAD_INK_BOLD, "%s", line);
  fputs (self->is_tty ? "\r\n" : "\n", stderr);
}

TdadTerminalView *
tdad_terminal_view_new (void)
{
  TdadTerminalView *self = g_new0 (TdadTerminalView, 1);

  self->pending = g_string_new (NULL);
  self->is_tty = isatty (STDOUT_FILENO) && tcgetattr (STDIN_FILENO, &self->own_modes) == 0;
  if (!self->is_tty)
    return self;

  struct termios raw = self->own_modes;
  cfmakeraw (&raw);
  raw.c_lflag |= ISIG;
  raw.c_cc[VSUSP] = raw.c_cc[VQUIT] = _POSIX_VDISABLE;
  tcsetattr (STDIN_FILENO, TCSANOW, &raw);
  self->keys_id = g_unix_fd_add (STDIN_FILENO, G_IO_IN, on_keys, self);
  self->resize_id = g_unix_signal_add (SIGWINCH, send_size, self);
  tdad_terminal_view_remark (self, _("Keys go to the agent. Ctrl+C leaves, and stops nothing."));
  return self;
}

void
tdad_terminal_view_free (TdadTerminalView *self)
{
  release_terminal (self);
  g_clear_handle_id (&self->keys_id, g_source_remove);
  g_clear_handle_id (&self->resize_id, g_source_remove);
  if (self->is_tty)
    tcsetattr (STDIN_FILENO, TCSAFLUSH, &self->own_modes);
  g_string_free (self->pending, TRUE);
  g_free (self);
}
