/* Targets for what reads git's files, TDAD's own records, and the engine's messages. */
#include "base/tdad-json-merge.h"
#include "base/tdad-json.h"
#include "base/tdad-reason.h"
#include "forge/tdad-forge-address.h"
#include "git/tdad-git-config.h"
#include "git/tdad-index-file.h"
#include "job/tdad-job-record.h"
#include "runner/tdad-check-command.h"
#include "service/tdad-protocol.h"
#include "status/tdad-feature-query.h"
#include "targets.h"

void
fuzz_git (GBytes *bytes, const char *text)
{
  g_autoptr (TdadIndexFile) index = tdad_index_file_parse (bytes, G_CHECKSUM_SHA1);
  g_autoptr (GPtrArray) named_files = g_ptr_array_new_with_free_func (g_free);
  g_auto (TdadForgeAddress) address = { 0 };

  for (guint i = 0; index != NULL && i < index->entries->len; i++) {
    const TdadIndexEntry *entry = tdad_index_file_get (index, i);

    tdad_index_file_find (index, entry->path);
    g_free (tdad_index_file_dup_object (index, entry->object));
  }
  g_free (tdad_git_config_rewrite (bytes, g_bytes_get_size (bytes) % 2 == 0, named_files));
  tdad_forge_address_parse (&address, text);
}

void
fuzz_records (GBytes *bytes, const char *text)
{
  g_autofree char *reason = tdad_reason_word (text);
  g_autoptr (TdadFeatureQuery) query = tdad_feature_query_new (text);
  g_autoptr (JsonObject) json = tdad_json_parse (text, NULL);

  g_assert_true (g_utf8_validate (reason, -1, NULL));
  g_strfreev (tdad_reason_word_each (text));
  g_free (tdad_feature_query_dup_with_traits (query, 0));
  if (json == NULL)
    return;

  g_autoptr (GError) error = NULL;
  g_autoptr (TdadJobState) state = tdad_job_record_read (json, &error);
  g_autoptr (GPtrArray) checks = tdad_check_results_from_json (json);
  g_autoptr (JsonObject) empty = json_object_new ();
  g_autoptr (JsonObject) merged = tdad_json_merge (empty, json, json);

  g_assert_true ((state == NULL) == (error != NULL));
  if (state != NULL)
    tdad_job_record_write (state, empty);
}

static GVariant *
read_message (TdadMessageKind kind, GBytes *bytes)
{
  return g_variant_ref_sink (g_variant_new_from_bytes (tdad_message_get_type (kind), bytes, FALSE));
}

void
fuzz_protocol (GBytes *bytes, const char *text)
{
  g_autoptr (GVariant) start = read_message (TDAD_COMMAND_START, bytes);
  g_autoptr (GVariant) packed_options = g_variant_get_child_value (start, 1);
  g_autoptr (GVariant) packed_steer = read_message (TDAD_COMMAND_STEER, bytes);
  g_autoptr (GVariant) packed_queue = read_message (TDAD_MESSAGE_QUEUE, bytes);
  g_autoptr (GVariant) packed_summary = read_message (TDAD_MESSAGE_ENDED, bytes);
  g_autoptr (GVariant) packed_reply = read_message (TDAD_MESSAGE_REPLY, bytes);
  g_autoptr (TdadAutopilotOptions) options = tdad_unpack_options (packed_options);
  g_autoptr (TdadSteer) steer = tdad_unpack_steer (packed_steer);
  g_autoptr (TdadQueue) queue = tdad_unpack_queue (packed_queue);
  g_autoptr (TdadSummary) summary = tdad_unpack_summary (packed_summary);
  g_autoptr (GError) error = NULL;

  g_free (tdad_unpack_reply (packed_reply, &error));
  /* Packing again reads every member, as a client would. */
  g_variant_unref (g_variant_ref_sink (tdad_pack_queue (queue)));
  g_variant_unref (g_variant_ref_sink (tdad_pack_summary (summary)));
}
