#include "ops/chat/tdad-chat-seen.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "project/tdad-project.h"
#include "proof/tdad-sides.h"
#include <glib/gi18n.h>

#define SEEN_FILE TDAD_STATE_FOLDER "/chat-seen.json"
#define SEEN_VERSION 1
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

static char *
dup_hash (const char *text)
{
  gsize skipped = g_str_has_prefix (text, BYTE_ORDER_MARK) ? strlen (BYTE_ORDER_MARK) : 0;

  return g_compute_checksum_for_string (G_CHECKSUM_SHA256, text + skipped, -1);
}

gboolean
tdad_chat_seen_has_record (const char *root)
{
  return tdad_file_exists (root, SEEN_FILE);
}

JsonObject *
tdad_chat_seen_read (const char *root)
{
  g_autoptr (JsonObject) record = tdad_json_read (root, SEEN_FILE, NULL);
  JsonObject *files = tdad_json_get_object (record, "files");

  return files != NULL ? json_object_ref (files) : json_object_new ();
}

void
tdad_chat_seen_write (const char *root, JsonObject *seen)
{
  g_autoptr (JsonObject) record = json_object_new ();

  json_object_set_int_member (record, "version", SEEN_VERSION);
  json_object_set_object_member (record, "files", json_object_ref (seen));

  g_autofree char *text = tdad_json_format (record);
  tdad_file_write_text (root, SEEN_FILE, text, NULL);
}

void
tdad_chat_seen_add (JsonObject *seen, const char *path, const char *text)
{
  g_autofree char *hash = dup_hash (text);

  /* Moving a card is enough to rewrite a workflow file. */
  if (!tdad_path_is_workflow (path))
    json_array_add_string_element (tdad_json_ensure_array (seen, path), hash);
}

gboolean
tdad_chat_seen_check (JsonObject *seen, const char *path, const char *text, GError **error)
{
  g_auto (GStrv) hashes = tdad_json_dup_strings (seen, path);
  g_autofree char *hash = text != NULL ? dup_hash (text) : NULL;

  return hash == NULL || hashes[0] == NULL || g_strv_contains ((const char *const *)hashes, hash)
         || tdad_fail_invalid (error,
                               _("%s: has changed since the chat saw it, and that would be lost; "
                                 "copy the prompt for the chat again"),
                               path);
}
