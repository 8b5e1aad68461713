#include "service/tdad-event-log.h"

#define CHUNK 4096

static void
add_output (TdadEventLog *log, const char *key, const char *text)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));

  tdad_event_log_add (log, TDAD_MESSAGE_AGENT_OUTPUT, tdad_pack_bytes (key, bytes));
}

static void
start_agent (TdadEventLog *log, const char *key)
{
  tdad_event_log_add (
      log, TDAD_MESSAGE_AGENT_STARTED,
      tdad_pack_agent (&(TdadAgentInfo){ .key = key, .title = key, .label = "", .folder = "" }));
}

static char *
read_output (const TdadEventLog *log, guint64 position, const char *wanted)
{
  GString *text = g_string_new (NULL);

  for (const TdadLoggedEvent *event; (event = tdad_event_log_get_next (log, position)) != NULL;) {
    const char *key = NULL;
    g_autoptr (GBytes) bytes
        = event->kind == TDAD_MESSAGE_AGENT_OUTPUT ? tdad_unpack_bytes (event->body, &key) : NULL;

    position = event->position;
    if (g_strcmp0 (key, wanted) == 0)
      g_string_append_len (text, g_bytes_get_data (bytes, NULL), (gssize)g_bytes_get_size (bytes));
  }
  return g_string_free (text, FALSE);
}

static guint
count (const TdadEventLog *log, TdadMessageKind kind)
{
  guint found = 0;

  for (const TdadLoggedEvent *event = tdad_event_log_get_next (log, 0); event != NULL;
       event = tdad_event_log_get_next (log, event->position))
    found += event->kind == kind;
  return found;
}

static void
test_a_flood_keeps_its_end_and_spares_other_terminals (void)
{
  g_autoptr (TdadEventLog) log = tdad_event_log_new ();
  g_autofree char *chunk = g_strnfill (CHUNK, 'x');

  add_output (log, "quiet", "hello");
  for (guint i = 0; i < 4 * TDAD_SCROLLBACK_BYTES / CHUNK; i++)
    add_output (log, "loud", chunk);

  guint64 recent = tdad_event_log_get_position (log);
  add_output (log, "loud", "the end");

  g_autofree char *quiet = read_output (log, 0, "quiet");
  g_autofree char *late = read_output (log, 0, "loud");
  g_autofree char *prompt = read_output (log, recent, "loud");
  g_assert_cmpstr (quiet, ==, "hello");
  g_assert_cmpstr (prompt, ==, "the end");
  g_assert_cmpuint (strlen (late), <=, TDAD_SCROLLBACK_BYTES);
  g_assert_cmpuint (strlen (late), >, TDAD_SCROLLBACK_BYTES * 9 / 10);
  g_assert_true (g_regex_match_simple ("^[^x]*output skipped[^x]*x+the end$", late, 0, 0));
}

static void
test_only_the_latest_queue_and_terminals_are_kept (void)
{
  g_autoptr (TdadEventLog) log = tdad_event_log_new ();
  g_autoptr (TdadQueue) queue = tdad_queue_new ();

  start_agent (log, "at work");
  add_output (log, "at work", "still here");
  for (guint i = 0; i <= TDAD_KEPT_TERMINALS; i++) {
    g_autofree char *key = g_strdup_printf ("%u", i);

    start_agent (log, key);
    add_output (log, key, "done");
    tdad_event_log_add (log, TDAD_MESSAGE_AGENT_FINISHED, g_variant_new ("(su)", key, 0));
    tdad_event_log_add (log, TDAD_MESSAGE_QUEUE, tdad_pack_queue (queue));
  }

  g_autofree char *oldest = read_output (log, 0, "0");
  g_autofree char *next = read_output (log, 0, "1");
  g_autofree char *live = read_output (log, 0, "at work");
  g_assert_cmpstr (oldest, ==, "");
  g_assert_cmpstr (next, ==, "done");
  g_assert_cmpstr (live, ==, "still here");
  g_assert_cmpuint (count (log, TDAD_MESSAGE_QUEUE), ==, 1);
  g_assert_cmpuint (count (log, TDAD_MESSAGE_AGENT_STARTED), ==, TDAD_KEPT_TERMINALS + 1);
}

static void
test_scrollback_asks_the_terminal_nothing (void)
{
  static const char *const cases[][2] = {
    { "a\033[6nb\033[c\033[>0c\033[?u\033[>q", "ab" },
    { "\033]11;?\033\\a\033]10;?\ab\033[?2026$p\033[18t", "ab" },
    { "\033P+q544e\033\\a", "a" },
    { "\033[1;31mred\033[0m\033[2J\033[>1u\033]0;title\a\xff", NULL },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    const char *wanted = cases[i][1] != NULL ? cases[i][1] : cases[i][0];
    g_autoptr (GBytes) output = g_bytes_new (cases[i][0], strlen (cases[i][0]));
    g_autoptr (GBytes) kept = tdad_scrollback_remove_queries (output);

    g_assert_cmpmem (g_bytes_get_data (kept, NULL), g_bytes_get_size (kept), wanted,
                     strlen (wanted));
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/event-log/flood", test_a_flood_keeps_its_end_and_spares_other_terminals);
  g_test_add_func ("/event-log/latest", test_only_the_latest_queue_and_terminals_are_kept);
  g_test_add_func ("/event-log/queries", test_scrollback_asks_the_terminal_nothing);
  return g_test_run ();
}
