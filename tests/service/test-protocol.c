#include "base/tdad-text.h"
#include "service/tdad-channel.h"

#include <sys/socket.h>
#include <unistd.h>

/* Unpacking and packing again gives the same message, so no member is lost on the way. */
#define ASSERT_SURVIVES(name, Type, value)                                                         \
  do {                                                                                             \
    g_autoptr (GVariant) packed = g_variant_ref_sink (tdad_pack_##name (value));                   \
    g_autoptr (Type) copy = tdad_unpack_##name (packed);                                           \
    g_autoptr (GVariant) again = g_variant_ref_sink (tdad_pack_##name (copy));                     \
    g_assert_cmpvariant (packed, again);                                                           \
  } while (0)

static void
test_values_survive (void)
{
  const char *const texts[] = { "a", "b", NULL };
  TdadAutopilotOptions options = { .targets = texts,
                                   .agent = "claude",
                                   .skip_step = { FALSE, TRUE, FALSE },
                                   .jobs = 3,
                                   .model = "big",
                                   .permissions = "auto",
                                   .max_fixes = 4,
                                   .review = texts + 2,
                                   .awaits_reviews = TRUE,
                                   .stop_after = 5,
                                   .budget_usd = 1.5 };
  TdadSteer steer = { TDAD_STEER_MOVE, "a", "b", 7, texts };
  g_autoptr (TdadQueue) queue = tdad_queue_new ();
  g_autoptr (TdadSummary) summary = tdad_summary_new ();

  tdad_queue_add (queue, "a", "A")->error = g_strdup ("stuck");
  tdad_queue_add (queue, "b", "B")->status = TDAD_ITEM_SKIPPED;
  queue->problem = g_strdup ("cut off");

  TdadSummaryEntry *entry
      = tdad_summary_add (summary->entries, "a", TDAD_ENDING_GREEN, "a file called \xff", TRUE);
  entry->has_landed = TRUE;
  tdad_text_replace_strings (&entry->agent_notes, (const char *[]){ "I assumed so", NULL });
  tdad_summary_add (summary->refactors, "a", TDAD_ENDING_REFACTORED, NULL, FALSE);
  g_ptr_array_add (summary->refused, g_strdup ("rm"));
  summary->input_tokens = G_MAXINT64;

  ASSERT_SURVIVES (options, TdadAutopilotOptions, &options);
  ASSERT_SURVIVES (options, TdadAutopilotOptions, &(TdadAutopilotOptions){ 0 });
  ASSERT_SURVIVES (steer, TdadSteer, &steer);
  ASSERT_SURVIVES (queue, TdadQueue, queue);
  ASSERT_SURVIVES (summary, TdadSummary, summary);
}

static void
keep_body (GVariant **place, guint kind, GVariant *body)
{
  *place = g_variant_ref (body);
}

static void
test_a_message_larger_than_the_socket_arrives_whole (void)
{
  int ends[2];
  g_autofree char *line = g_strnfill (1024L * 1024, 'x');
  g_autoptr (GVariant) sent = g_variant_ref_sink (g_variant_new ("(mss)", NULL, line));
  g_autoptr (GVariant) received = NULL;

  g_assert_no_errno (socketpair (AF_UNIX, SOCK_STREAM, 0, ends));

  g_autoptr (TdadChannel) sender = tdad_channel_new (ends[0]);
  g_autoptr (TdadChannel) receiver = tdad_channel_new (ends[1]);
  g_signal_connect_swapped (receiver, "message", G_CALLBACK (keep_body), &received);
  tdad_channel_send (sender, TDAD_MESSAGE_PROGRESS, sent);
  g_assert_false (tdad_channel_is_drained (sender));
  while (received == NULL)
    g_main_context_iteration (NULL, TRUE);
  g_assert_cmpvariant (sent, received);
}

static void
keep_fault (GError **place, const GError *fault)
{
  *place = g_error_copy (fault);
}

static void
test_another_version_is_named (void)
{
  int ends[2];
  const guint16 header[] = { TDAD_PROTOCOL_VERSION + 1, TDAD_MESSAGE_WELCOME, 0, 0 };
  g_autoptr (GError) fault = NULL;

  g_assert_no_errno (socketpair (AF_UNIX, SOCK_STREAM, 0, ends));
  g_assert_cmpint (write (ends[0], header, sizeof header), ==, sizeof header);

  g_autoptr (TdadChannel) channel = tdad_channel_new (ends[1]);
  g_signal_connect_swapped (channel, "closed", G_CALLBACK (keep_fault), &fault);
  while (fault == NULL)
    g_main_context_iteration (NULL, TRUE);
  g_assert_nonnull (strstr (fault->message, "another version"));
  close (ends[0]);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/protocol/values", test_values_survive);
  g_test_add_func ("/protocol/large", test_a_message_larger_than_the_socket_arrives_whole);
  g_test_add_func ("/protocol/version", test_another_version_is_named);
  return g_test_run ();
}
