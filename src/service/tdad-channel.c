#include "service/tdad-channel.h"

#include "base/tdad-error.h"
#include <errno.h>
#include <glib-unix.h>
#include <glib/gi18n.h>
#include <sys/socket.h>

#define CHUNK_BYTES 65536
#define MAX_BODY_BYTES (64 * 1024 * 1024)

typedef struct {
  guint16 version;
  guint16 kind;
  guint32 size; /* of the body that follows */
} Header;

struct _TdadChannel {
  GObject parent_instance;
  int fd; /* -1 once it is closed */
  GMainContext *context;
  GSource *read_source;
  GSource *write_source;
  GByteArray *unread;
  GByteArray *unsent;
};

G_DEFINE_FINAL_TYPE (TdadChannel, tdad_channel, G_TYPE_OBJECT)

enum { MESSAGE, DRAINED, CLOSED, N_SIGNALS };
static guint signals[N_SIGNALS];

static void
clear_source (GSource **source)
{
  if (*source != NULL)
    g_source_destroy (*source);
  g_clear_pointer (source, g_source_unref);
}

static GSource *
watch (TdadChannel *self, GIOCondition condition, GUnixFDSourceFunc callback)
{
  GSource *source = g_unix_fd_source_new (self->fd, condition);

  /* Below drawing, so that a flood of output cannot freeze a window. */
  g_source_set_priority (source, G_PRIORITY_DEFAULT_IDLE);
  g_source_set_callback (source, G_SOURCE_FUNC (callback), self, NULL);
  g_source_attach (source, self->context);
  return source;
}

void
tdad_channel_close (TdadChannel *self)
{
  clear_source (&self->read_source);
  clear_source (&self->write_source);
  g_byte_array_set_size (self->unsent, 0);
  if (self->fd >= 0)
    close (self->fd);
  self->fd = -1;
}

static gboolean
check_header (const Header *header, GError **error)
{
  return (header->version == TDAD_PROTOCOL_VERSION && header->kind < TDAD_N_MESSAGE_KINDS
          && header->size <= MAX_BODY_BYTES)
         || tdad_fail_cannot_run (error, "%s",
                                  _("another version of TDAD started this run; to stop it, set "
                                    "“status” to “stopped” in .tdad/automation-state.json"));
}

static gboolean
emit_messages (TdadChannel *self, GError **error)
{
  gsize start = 0;

  while (self->fd >= 0 && self->unread->len - start >= sizeof (Header)) {
    Header header;

    memcpy (&header, self->unread->data + start, sizeof header);
    if (!check_header (&header, error))
      return FALSE;
    if (self->unread->len - start - sizeof header < header.size)
      break;

    g_autoptr (GBytes) bytes
        = g_bytes_new (self->unread->data + start + sizeof header, header.size);
    g_autoptr (GVariant) body = g_variant_ref_sink (
        g_variant_new_from_bytes (tdad_message_get_type (header.kind), bytes, FALSE));
    start += sizeof header + header.size;
    g_signal_emit (self, signals[MESSAGE], 0, (guint)header.kind, body);
  }
  g_byte_array_remove_range (self->unread, 0, start);
  return TRUE;
}

static gboolean
on_readable (int fd, GIOCondition condition, gpointer data)
{
  g_autoptr (TdadChannel) self = g_object_ref (data);
  g_autoptr (GError) fault = NULL;
  guint8 chunk[CHUNK_BYTES];
  gssize length = TEMP_FAILURE_RETRY (recv (fd, chunk, sizeof chunk, MSG_DONTWAIT));

  if (length < 0 && errno == EAGAIN)
    return G_SOURCE_CONTINUE;
  if (length > 0)
    g_byte_array_append (self->unread, chunk, length);
  if (length <= 0 || !emit_messages (self, &fault)) {
    tdad_channel_close (self);
    g_signal_emit (self, signals[CLOSED], 0, fault);
  }
  return G_SOURCE_CONTINUE;
}

/* A peer that is gone is noticed by reading, after its last messages. */
static void
flush (TdadChannel *self)
{
  gssize sent = TEMP_FAILURE_RETRY (
      send (self->fd, self->unsent->data, self->unsent->len, MSG_DONTWAIT | MSG_NOSIGNAL));

  if (sent >= 0 || errno != EAGAIN)
    g_byte_array_remove_range (self->unsent, 0, sent >= 0 ? sent : self->unsent->len);
}

static gboolean
on_writable (int fd, GIOCondition condition, gpointer data)
{
  g_autoptr (TdadChannel) self = g_object_ref (data);

  flush (self);
  if (self->unsent->len == 0) {
    clear_source (&self->write_source);
    g_signal_emit (self, signals[DRAINED], 0);
  }
  return G_SOURCE_CONTINUE;
}

void
tdad_channel_send (TdadChannel *self, TdadMessageKind kind, GVariant *body)
{
  g_autoptr (GVariant) owned = g_variant_ref_sink (body);
  Header header = { TDAD_PROTOCOL_VERSION, kind, g_variant_get_size (owned) };

  g_return_if_fail (g_variant_is_of_type (owned, tdad_message_get_type (kind)));
  if (self->fd < 0)
    return;
  g_byte_array_append (self->unsent, (const guint8 *)&header, sizeof header);
  if (header.size > 0)
    g_byte_array_append (self->unsent, g_variant_get_data (owned), header.size);
  if (self->write_source != NULL)
    return;
  flush (self);
  if (self->unsent->len > 0)
    self->write_source = watch (self, G_IO_OUT, on_writable);
}

gboolean
tdad_channel_is_drained (TdadChannel *self)
{
  return self->unsent->len == 0;
}

static void
set_socket_buffer (TdadChannel *self, int bytes)
{
  setsockopt (self->fd, SOL_SOCKET, SO_SNDBUF, &bytes, sizeof bytes);
}

void
tdad_channel_send_last (TdadChannel *self, TdadMessageKind kind, GVariant *body)
{
  set_socket_buffer (self, MAX_BODY_BYTES);
  tdad_channel_send (self, kind, body);
  flush (self);
}

TdadChannel *
tdad_channel_new (int fd)
{
  TdadChannel *self = g_object_new (TDAD_TYPE_CHANNEL, NULL);

  self->fd = fd;
  self->read_source = watch (self, G_IO_IN, on_readable);
  set_socket_buffer (self, CHUNK_BYTES);
  return self;
}

static void
tdad_channel_finalize (GObject *object)
{
  TdadChannel *self = TDAD_CHANNEL (object);

  tdad_channel_close (self);
  g_main_context_unref (self->context);
  g_byte_array_unref (self->unread);
  g_byte_array_unref (self->unsent);
  G_OBJECT_CLASS (tdad_channel_parent_class)->finalize (object);
}

static void
tdad_channel_class_init (TdadChannelClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tdad_channel_finalize;
  signals[MESSAGE] = g_signal_new ("message", TDAD_TYPE_CHANNEL, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 2, G_TYPE_UINT, G_TYPE_POINTER);
  signals[DRAINED] = g_signal_new ("drained", TDAD_TYPE_CHANNEL, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 0);
  signals[CLOSED] = g_signal_new ("closed", TDAD_TYPE_CHANNEL, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static void
tdad_channel_init (TdadChannel *self)
{
  self->context = g_main_context_ref_thread_default ();
  self->unread = g_byte_array_new ();
  self->unsent = g_byte_array_new ();
}
