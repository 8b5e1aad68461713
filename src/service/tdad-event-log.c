#include "service/tdad-event-log.h"

#include <glib/gi18n.h>

/* About what an event costs beside its body, which matters for output that comes byte by byte. */
#define EVENT_OVERHEAD_BYTES 128

/* Device attributes, status, modes, version, sizes and keyboard flags; colours; settings. */
#define QUERY                                                                                      \
  "\\e\\[(?:[?>=]?[0-9;]*(?:[cn]|\\$p)|>0?q|\\?u|(?:1[1345689]|2[01])t)"                           \
  "|\\e\\][0-9;]+;\\?(?:\\a|\\e\\\\)|\\eP[$+]q[^\\e]*\\e\\\\"

/* The events of one kind, and for an agent's events also of one feature. */
typedef struct {
  GQueue events;
  gsize size;
} Stream;

struct TdadEventLog {
  GTree *events;       /* position → TdadLoggedEvent */
  GHashTable *streams; /* name → Stream */
  GPtrArray *idle;     /* the keys of terminals whose agent has finished, oldest first */
  guint64 position;
};

static int
compare_positions (gconstpointer a, gconstpointer b, gpointer unused)
{
  return (*(const guint64 *)a > *(const guint64 *)b) - (*(const guint64 *)a < *(const guint64 *)b);
}

static void
free_event (gpointer event)
{
  g_variant_unref (((TdadLoggedEvent *)event)->body);
  g_free (event);
}

static void
free_stream (gpointer stream)
{
  g_queue_clear (&((Stream *)stream)->events);
  g_free (stream);
}

TdadEventLog *
tdad_event_log_new (void)
{
  TdadEventLog *self = g_new0 (TdadEventLog, 1);

  self->events = g_tree_new_full (compare_positions, NULL, NULL, free_event);
  self->streams = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_stream);
  self->idle = g_ptr_array_new_with_free_func (g_free);
  return self;
}

void
tdad_event_log_free (TdadEventLog *self)
{
  g_tree_unref (self->events);
  g_hash_table_unref (self->streams);
  g_ptr_array_unref (self->idle);
  g_free (self);
}

static Stream *
obtain_stream (TdadEventLog *self, TdadMessageKind kind, const char *key)
{
  g_autofree char *name = g_strdup_printf ("%d/%s", kind, key);
  Stream *stream = g_hash_table_lookup (self->streams, name);

  if (stream == NULL) {
    stream = g_new0 (Stream, 1);
    g_hash_table_insert (self->streams, g_steal_pointer (&name), stream);
  }
  return stream;
}

static gsize
get_size (const TdadLoggedEvent *event)
{
  return g_variant_get_size (event->body) + EVENT_OVERHEAD_BYTES;
}

static void
drop_oldest (TdadEventLog *self, Stream *stream)
{
  TdadLoggedEvent *event = g_queue_pop_head (&stream->events);

  stream->size -= get_size (event);
  g_tree_remove (self->events, &event->position);
}

/* The "output skipped" line replaces the newest event that is dropped, so only clients that missed
 * that event see the line. */
static void
replace_oldest_by_remark (Stream *stream)
{
  TdadLoggedEvent *event = g_queue_peek_head (&stream->events);
  g_autoptr (GVariant) old = g_variant_ref (event->body);
  char *text = g_strdup_printf ("\033[0;2m\r\n%s\033[0m\r\n", _("(output skipped)"));
  g_autoptr (GBytes) remark = g_bytes_new_take (text, strlen (text));
  const char *key = NULL;

  g_variant_get_child (old, 0, "&s", &key);
  stream->size -= get_size (event);
  g_variant_unref (event->body);
  event->body = g_variant_ref_sink (tdad_pack_bytes (key, remark));
  stream->size += get_size (event);
}

static void
shorten (TdadEventLog *self, Stream *stream, TdadMessageKind kind)
{
  gboolean is_state = kind == TDAD_MESSAGE_QUEUE || kind == TDAD_MESSAGE_AGENT_ATTENTION;
  gboolean is_output = kind == TDAD_MESSAGE_AGENT_OUTPUT || kind == TDAD_MESSAGE_TEST_OUTPUT;

  while (stream->events.length > 1 && (is_state || stream->size > TDAD_SCROLLBACK_BYTES)) {
    if (is_output
        && stream->size - get_size (g_queue_peek_head (&stream->events)) <= TDAD_SCROLLBACK_BYTES) {
      replace_oldest_by_remark (stream);
      return;
    }
    drop_oldest (self, stream);
  }
}

/* The "finished" events are kept, because a slow client may still show one of these agents as
 * working. */
static void
forget_terminal (TdadEventLog *self, const char *key)
{
  for (TdadMessageKind kind = TDAD_MESSAGE_AGENT_STARTED; kind < TDAD_MESSAGE_AGENT_FINISHED;
       kind++)
    for (Stream *stream = obtain_stream (self, kind, key); stream->events.length > 0;)
      drop_oldest (self, stream);
}

static void
note_idleness (TdadEventLog *self, const char *key, gboolean is_idle)
{
  guint index = 0;

  if (g_ptr_array_find_with_equal_func (self->idle, key, g_str_equal, &index))
    g_ptr_array_remove_index (self->idle, index);
  if (is_idle)
    g_ptr_array_add (self->idle, g_strdup (key));
  if (self->idle->len > TDAD_KEPT_TERMINALS) {
    forget_terminal (self, self->idle->pdata[0]);
    g_ptr_array_remove_index (self->idle, 0);
  }
}

void
tdad_event_log_add (TdadEventLog *self, TdadMessageKind kind, GVariant *body)
{
  TdadLoggedEvent *event = g_new (TdadLoggedEvent, 1);
  const char *key = "";

  *event = (TdadLoggedEvent){ ++self->position, kind, g_variant_ref_sink (body) };
  /* Serialised, it is one block of memory, whose size is known. */
  g_variant_get_data (body);
  if (kind >= TDAD_MESSAGE_AGENT_STARTED && kind <= TDAD_MESSAGE_AGENT_FINISHED)
    g_variant_get_child (body, 0, "&s", &key);

  Stream *stream = obtain_stream (self, kind, key);
  g_tree_insert (self->events, &event->position, event);
  g_queue_push_tail (&stream->events, event);
  stream->size += get_size (event);
  shorten (self, stream, kind);
  if (kind == TDAD_MESSAGE_AGENT_STARTED || kind == TDAD_MESSAGE_AGENT_FINISHED)
    note_idleness (self, key, kind == TDAD_MESSAGE_AGENT_FINISHED);
}

guint64
tdad_event_log_get_position (const TdadEventLog *self)
{
  return self->position;
}

const TdadLoggedEvent *
tdad_event_log_get_next (const TdadEventLog *self, guint64 position)
{
  GTreeNode *node = g_tree_upper_bound (self->events, &position);

  return node != NULL ? g_tree_node_value (node) : NULL;
}

GBytes *
tdad_scrollback_remove_queries (GBytes *output)
{
  static GRegex *query;
  gsize size = 0;
  const char *text = g_bytes_get_data (output, &size);
  g_autoptr (GMatchInfo) match = NULL;
  GString *kept = g_string_sized_new (size);
  int from = 0;

  if (g_once_init_enter (&query))
    g_once_init_leave (&query, g_regex_new (QUERY, G_REGEX_RAW, 0, NULL));
  if (size == 0)
    return g_string_free_to_bytes (kept);
  for (g_regex_match_full (query, text, (gssize)size, 0, 0, &match, NULL);
       g_match_info_matches (match); g_match_info_next (match, NULL)) {
    int start = 0, end = 0;

    g_match_info_fetch_pos (match, 0, &start, &end);
    g_string_append_len (kept, text + from, start - from);
    from = end;
  }
  g_string_append_len (kept, text + from, (gssize)size - from);
  return g_string_free_to_bytes (kept);
}
