#include "ui/model/tdad-feed.h"
#include "base/tdad-text.h"
#include "service/tdad-event-log.h"
#include "service/tdad-job-progress.h"

#define LONGEST_REMARK 1000

struct _TdadFeed {
  GObject parent_instance;
  GString *recent;
  TdadAgentTerminal *agent; /* the last one, or NULL */
  gboolean is_live;
  gsize n_agent_bytes; /* that it has printed */
  TdadAnswerKind ending;
  gint64 step_start;
};

G_DEFINE_FINAL_TYPE (TdadFeed, tdad_feed, G_TYPE_OBJECT)

enum { OUTPUT, CHANGED, N_SIGNALS };
static guint signals[N_SIGNALS];

GBytes *
tdad_feed_dup_recent (TdadFeed *self)
{
  g_autoptr (GBytes) recent = g_bytes_new_static (self->recent->str, self->recent->len);

  return tdad_scrollback_remove_queries (recent);
}

gboolean
tdad_feed_is_empty (TdadFeed *self)
{
  return self->recent->len == 0;
}

void
tdad_feed_add (TdadFeed *self, GBytes *bytes)
{
  tdad_text_keep_tail (self->recent, bytes, TDAD_FEED_BYTES);
  self->n_agent_bytes += g_bytes_get_size (bytes);
  g_signal_emit (self, signals[OUTPUT], 0, bytes);
}

static void
add_text (TdadFeed *self, const char *text)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));

  tdad_feed_add (self, bytes);
}

void
tdad_feed_add_lines (TdadFeed *self, GBytes *bytes)
{
  gsize length = 0;
  const char *lines = g_bytes_get_data (bytes, &length);
  GString *text = g_string_sized_new (length);

  for (gsize i = 0; i < length; i++) {
    if (lines[i] == '\n')
      g_string_append_c (text, '\r');
    g_string_append_c (text, lines[i]);
  }

  g_autoptr (GBytes) converted = g_string_free_to_bytes (text);
  tdad_feed_add (self, converted);
}

void
tdad_feed_add_remark (TdadFeed *self, const char *lead, const char *text)
{
  g_autofree char *safe_lead = tdad_text_to_line (lead, LONGEST_REMARK);
  g_autofree char *safe_text = tdad_text_to_line (text, LONGEST_REMARK);
  g_autofree char *line = g_strdup_printf ("\033[0;1;34m%s\033[0m%s%s\r\n", safe_lead,
                                           *safe_lead ? "  " : "", safe_text);

  if (self->is_live)
    return;
  self->step_start = g_get_real_time () / 1000;
  add_text (self, line);
}

static void
on_attention (TdadFeed *self)
{
  g_signal_emit (self, signals[CHANGED], 0);
}

static void
on_finished (TdadFeed *self, guint ending)
{
  gboolean ends_line = self->recent->len == 0 || self->recent->str[self->recent->len - 1] == '\n';

  g_signal_handlers_disconnect_by_data (self->agent, self);
  self->is_live = FALSE;
  self->ending = ending;
  self->step_start = g_get_real_time () / 1000;
  add_text (self, TDAD_TERMINAL_RESTORE_MODES TDAD_HIDE_CURSOR);
  add_text (self, ends_line ? "\033[J" : "\r\n\033[J");
  g_signal_emit (self, signals[CHANGED], 0);
}

void
tdad_feed_attach (TdadFeed *self, TdadAgentTerminal *agent)
{
  if (self->agent)
    g_signal_handlers_disconnect_by_data (self->agent, self);
  g_set_object (&self->agent, agent);
  add_text (self, TDAD_TERMINAL_RESTORE_MODES);
  self->is_live = TRUE;
  self->n_agent_bytes = 0;
  self->step_start = tdad_agent_terminal_get_info (agent)->began_at;
  g_signal_connect_object (agent, "output", G_CALLBACK (tdad_feed_add), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (agent, "finished", G_CALLBACK (on_finished), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (agent, "attention", G_CALLBACK (on_attention), self, G_CONNECT_SWAPPED);
  g_signal_emit (self, signals[CHANGED], 0);
}

TdadAgentTerminal *
tdad_feed_get_agent (TdadFeed *self)
{
  return self->is_live ? self->agent : NULL;
}

const TdadAgentInfo *
tdad_feed_get_info (TdadFeed *self)
{
  return self->agent ? tdad_agent_terminal_get_info (self->agent) : NULL;
}

TdadAnswerKind
tdad_feed_get_ending (TdadFeed *self)
{
  return self->ending;
}

gint64
tdad_feed_get_step_start (TdadFeed *self)
{
  return self->step_start;
}

char *
tdad_feed_dup_last_action (TdadFeed *self)
{
  gsize length = self->is_live ? MIN (self->n_agent_bytes, self->recent->len) : 0;

  return tdad_output_dup_last_action (self->recent->str + self->recent->len - length, length);
}

static void
tdad_feed_finalize (GObject *object)
{
  g_clear_object (&TDAD_FEED (object)->agent);
  g_string_free (TDAD_FEED (object)->recent, TRUE);
  G_OBJECT_CLASS (tdad_feed_parent_class)->finalize (object);
}

static void
tdad_feed_class_init (TdadFeedClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tdad_feed_finalize;
  signals[OUTPUT] = g_signal_new ("output", TDAD_TYPE_FEED, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 1, G_TYPE_BYTES);
  signals[CHANGED] = g_signal_new ("changed", TDAD_TYPE_FEED, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 0);
}

static void
tdad_feed_init (TdadFeed *self)
{
  self->recent = g_string_new (NULL);
}

TdadFeed *
tdad_feed_new (void)
{
  return g_object_new (TDAD_TYPE_FEED, NULL);
}
