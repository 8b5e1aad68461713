#include "process/tdad-process.h"

#include "base/tdad-text.h"
#include "process/tdad-confinement.h"
#include "process/tdad-search-path.h"
#include <errno.h>
#include <glib-unix.h>
#include <sys/ioctl.h>
#include <sys/socket.h>

#define CHUNK_SIZE 65536
#define TAIL_SIZE 16384
#define MAX_FINAL_CHUNKS 64 /* more than a pipe holds */
#define NOT_EXITED (-1)

struct _TdadProcess {
  GObject parent_instance;
  GMainContext *context;
  TdadChild supervisor;
  gboolean has_supervisor;
  TdadSandbox *sandbox; /* until it has finished; NULL if it is not confined */
  int stream;           /* the pty's master, or our end of the pipe */
  int errors;           /* -1 unless stderr is kept apart */
  int lifeline;
  GSource *output_source;
  GSource *errors_source;
  GSource *input_source;
  GSource *exit_source;
  TdadOutputFunc on_output;
  gpointer output_data;
  GString *unsent;
  GString *tail;
  GString *errors_tail;
  int exit_code;
  gboolean is_on_pty;
  gboolean is_finished;
};

G_DEFINE_FINAL_TYPE (TdadProcess, tdad_process, G_TYPE_OBJECT)

enum { FINISHED, N_SIGNALS };
static guint signals[N_SIGNALS];

static void
clear_source (GSource **source)
{
  if (*source != NULL)
    g_source_destroy (*source);
  g_clear_pointer (source, g_source_unref);
}

static void
clear_fd (int *fd)
{
  if (*fd >= 0)
    close (*fd);
  *fd = -1;
}

static void
disconnect (TdadProcess *self)
{
  clear_source (&self->output_source);
  clear_source (&self->errors_source);
  clear_source (&self->input_source);
  clear_source (&self->exit_source);
  clear_fd (&self->errors);
  clear_fd (&self->stream);
  clear_fd (&self->lifeline);
}

static GSource *
watch_fd (TdadProcess *self, int fd, GIOCondition condition, GUnixFDSourceFunc callback)
{
  GSource *source = g_unix_fd_source_new (fd, condition);

  /* Below drawing, so that a flood of output cannot freeze a window. */
  g_source_set_priority (source, G_PRIORITY_DEFAULT_IDLE);
  g_source_set_callback (source, G_SOURCE_FUNC (callback), self, NULL);
  g_source_attach (source, self->context);
  return source;
}

static void
pass_on (TdadProcess *self, GBytes *bytes)
{
  tdad_text_keep_tail (self->tail, bytes, TAIL_SIZE);
  if (self->on_output != NULL)
    self->on_output (bytes, self->output_data);
}

/* NULL if there is nothing now. Clears @source when the stream has ended. */
static GBytes *
read_chunk (int fd, GSource **source)
{
  char buffer[CHUNK_SIZE];
  gssize length = TEMP_FAILURE_RETRY (read (fd, buffer, sizeof buffer));

  /* A pty ends with EIO. */
  if (length == 0 || (length < 0 && errno != EAGAIN))
    clear_source (source);
  return length > 0 ? g_bytes_new (buffer, length) : NULL;
}

/* These two return whether there may be more right now. */
static gboolean
read_output (TdadProcess *self)
{
  g_autoptr (GBytes) bytes = read_chunk (self->stream, &self->output_source);

  if (bytes != NULL)
    pass_on (self, bytes);
  return bytes != NULL;
}

static gboolean
read_errors (TdadProcess *self)
{
  g_autoptr (GBytes) bytes = read_chunk (self->errors, &self->errors_source);

  if (bytes != NULL)
    tdad_text_keep_tail (self->errors_tail, bytes, TAIL_SIZE);
  return bytes != NULL;
}

static gboolean
on_errors_readable (int fd, GIOCondition condition, gpointer data)
{
  read_errors (data);
  return G_SOURCE_CONTINUE;
}

static gboolean
on_readable (int fd, GIOCondition condition, gpointer data)
{
  read_output (data);
  return G_SOURCE_CONTINUE;
}

static gboolean
on_writable (int fd, GIOCondition condition, gpointer data)
{
  TdadProcess *self = data;
  gssize written = write (fd, self->unsent->str, self->unsent->len);

  if (written >= 0)
    g_string_erase (self->unsent, 0, written);
  else if (errno != EAGAIN || (condition & G_IO_HUP) != 0)
    g_string_truncate (self->unsent, 0);
  if (self->unsent->len == 0)
    clear_source (&self->input_source);
  return G_SOURCE_CONTINUE;
}

/* The hints become part of the output, so that whoever reads the failure also reads the cause. */
static void
explain_sandbox (TdadProcess *self)
{
  g_autofree char *output = tdad_process_dup_tail (self);
  g_autofree char *hints = tdad_sandbox_explain (self->sandbox, output);

  /* On a terminal, as agents are, the exit code says little. */
  if (hints == NULL || (self->exit_code == 0 && !self->is_on_pty))
    return;

  char *lines = g_strconcat ("\r\n", hints, "\r\n", NULL);
  g_autoptr (GBytes) bytes = g_bytes_new_take (lines, strlen (lines));
  pass_on (self, bytes);
}

static void
finish (TdadProcess *process)
{
  g_autoptr (TdadProcess) self = g_object_ref (process);

  tdad_child_wait (self->supervisor);
  self->has_supervisor = FALSE;
  /* With no code, the supervisor itself was killed. */
  if (self->exit_code == NOT_EXITED)
    self->exit_code = 128 + SIGKILL;
  for (int i = 0; i < MAX_FINAL_CHUNKS && read_output (self); i++)
    continue;
  for (int i = 0; i < MAX_FINAL_CHUNKS && self->errors >= 0 && read_errors (self); i++)
    continue;
  disconnect (self);
  if (self->sandbox != NULL)
    explain_sandbox (self);
  g_clear_object (&self->sandbox);
  self->is_finished = TRUE;
  g_signal_emit (self, signals[FINISHED], 0);
}

/* The lifeline delivers the exit code, and closes when the supervisor exits. */
static gboolean
on_lifeline (int fd, GIOCondition condition, gpointer data)
{
  TdadProcess *self = data;
  guchar code = 0;
  gssize length = TEMP_FAILURE_RETRY (recv (fd, &code, 1, MSG_DONTWAIT));

  if (length == 1)
    self->exit_code = code;
  else if (length == 0 || errno != EAGAIN)
    finish (self);
  return G_SOURCE_CONTINUE;
}

TdadProcess *
tdad_process_start (const TdadLaunch *launch, GError **error)
{
  g_autoptr (TdadProcess) self = g_object_new (TDAD_TYPE_PROCESS, NULL);
  g_autofree char *path = tdad_search_path_dup ();
  TdadLaunched launched = { 0 };

  if (launch->sandbox != NULL)
    self->sandbox = g_object_ref (launch->sandbox);
  else if ((launch->flags & TDAD_PROCESS_UNCONFINED) == 0
           && !tdad_confinement_open (&(TdadSandboxRequest){ .folder = launch->folder },
                                      &self->sandbox, error))
    return NULL;
  if (!(self->sandbox != NULL ? tdad_sandbox_launch (self->sandbox, launch, path, &launched, error)
                              : tdad_launch_start (launch, path, TDAD_ON_HOST, &launched, error)))
    return NULL;
  self->has_supervisor = TRUE;
  self->is_on_pty = (launch->flags & TDAD_PROCESS_PTY) != 0;
  self->supervisor = launched.supervisor;
  self->stream = launched.stream;
  self->lifeline = launched.lifeline;
  self->output_source = watch_fd (self, self->stream, G_IO_IN, on_readable);
  self->errors = launched.errors;
  if (self->errors >= 0)
    self->errors_source = watch_fd (self, self->errors, G_IO_IN, on_errors_readable);
  self->exit_source = watch_fd (self, self->lifeline, G_IO_IN, on_lifeline);
  return g_steal_pointer (&self);
}

void
tdad_process_forward_output (TdadProcess *self, TdadOutputFunc on_output, gpointer data)
{
  self->on_output = on_output;
  self->output_data = data;
}

void
tdad_process_drain (TdadProcess *self)
{
  for (int i = 0; i < MAX_FINAL_CHUNKS && self->output_source != NULL && read_output (self); i++)
    continue;
}

void
tdad_process_stop (TdadProcess *self)
{
  if (!self->is_finished)
    shutdown (self->lifeline, SHUT_WR);
}

gboolean
tdad_process_has_exited (TdadProcess *self)
{
  return self->exit_code != NOT_EXITED;
}

gboolean
tdad_process_is_finished (TdadProcess *self)
{
  return self->is_finished;
}

int
tdad_process_get_exit_code (TdadProcess *self)
{
  return self->exit_code;
}

char *
tdad_process_dup_tail (TdadProcess *self)
{
  return g_strchomp (tdad_text_from_output (self->tail->str, self->tail->len));
}

char *
tdad_process_dup_errors (TdadProcess *self)
{
  return g_strchomp (tdad_text_from_output (self->errors_tail->str, self->errors_tail->len));
}

void
tdad_process_send (TdadProcess *self, const char *bytes, gsize length)
{
  if (self->is_finished)
    return;
  g_string_append_len (self->unsent, bytes, length);
  if (self->input_source == NULL)
    self->input_source = watch_fd (self, self->stream, G_IO_OUT, on_writable);
}

void
tdad_process_resize (TdadProcess *self, guint columns, guint rows)
{
  struct winsize size = { .ws_row = rows, .ws_col = columns };

  if (!self->is_finished)
    ioctl (self->stream, TIOCSWINSZ, &size);
}

static void
tdad_process_finalize (GObject *object)
{
  TdadProcess *self = TDAD_PROCESS (object);

  disconnect (self);
  if (self->has_supervisor)
    tdad_child_abandon (self->supervisor);
  g_clear_object (&self->sandbox);
  g_main_context_unref (self->context);
  g_string_free (self->unsent, TRUE);
  g_string_free (self->tail, TRUE);
  g_string_free (self->errors_tail, TRUE);
  G_OBJECT_CLASS (tdad_process_parent_class)->finalize (object);
}

static void
tdad_process_class_init (TdadProcessClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tdad_process_finalize;
  signals[FINISHED] = g_signal_new ("finished", TDAD_TYPE_PROCESS, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                    NULL, G_TYPE_NONE, 0);
}

static void
tdad_process_init (TdadProcess *self)
{
  self->context = g_main_context_ref_thread_default ();
  self->stream = -1;
  self->errors = -1;
  self->lifeline = -1;
  self->unsent = g_string_new (NULL);
  self->tail = g_string_new (NULL);
  self->errors_tail = g_string_new (NULL);
  self->exit_code = NOT_EXITED;
}
