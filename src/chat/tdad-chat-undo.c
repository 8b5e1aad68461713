#include "chat/tdad-chat-undo.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "chat/tdad-chat-bounds.h"
#include "chat/tdad-chat-change.h"
#include <glib/gi18n.h>

#define UNDO_FOLDER TDAD_STATE_FOLDER "/answers"
#define UNDO_VERSION 1
#define MOST_ANSWERS 20

char *
tdad_chat_undo_format (GPtrArray *changes)
{
  g_autoptr (JsonObject) record = json_object_new ();

  json_object_set_int_member (record, "version", UNDO_VERSION);
  for (guint i = 0; i < changes->len; i++) {
    const TdadChatChange *change = changes->pdata[i];
    JsonObject *entry = tdad_json_append_object (tdad_json_ensure_array (record, "files"));
    g_autofree char *hash = g_compute_checksum_for_string (G_CHECKSUM_SHA256, change->after, -1);

    json_object_set_string_member (entry, "path", change->path);
    json_object_set_string_member (entry, "before", change->before);
    json_object_set_string_member (entry, "afterHash", hash);
  }
  return tdad_json_format (record);
}

/* 0 if there is none. */
static gint64
find_last_number (const char *root)
{
  g_autoptr (GPtrArray) names = tdad_file_list (root, UNDO_FOLDER);
  gint64 last = 0;

  for (guint i = 0; i < names->len; i++)
    if (g_str_has_suffix (names->pdata[i], ".json"))
      last = MAX (last, g_ascii_strtoll (names->pdata[i], NULL, 10));
  return last;
}

static char *
dup_record_path (gint64 number)
{
  return g_strdup_printf (UNDO_FOLDER "/%" G_GINT64_FORMAT ".json", number);
}

gboolean
tdad_chat_undo_prepare_in (TdadTransaction *edit, GPtrArray *changes, GError **error)
{
  TdadJournal *journal = tdad_transaction_get_journal (edit);
  gint64 number = find_last_number (tdad_transaction_get_project (edit)->root) + 1;
  g_autofree char *path = dup_record_path (number);
  g_autofree char *oldest = dup_record_path (number - MOST_ANSWERS);
  g_autofree char *record = tdad_chat_undo_format (changes);

  return tdad_journal_write (journal, path, record, error)
         && tdad_journal_write (journal, oldest, NULL, error);
}

gboolean
tdad_chat_undo_check_unsealed (const TdadProject *project, const char *const *paths, GError **error)
{
  g_autoptr (TdadChatBounds) bounds = tdad_chat_bounds_new (project, error);

  for (guint i = 0; bounds != NULL && paths[i] != NULL; i++) {
    const TdadNode *feature = tdad_chat_bounds_find_seal (bounds, paths[i]);

    if (feature != NULL)
      return tdad_fail_invalid (error,
                                _("%s has come under the seal of “%s” since the answer was "
                                  "applied; edit the file yourself and accept the change"),
                                paths[i], feature->key);
  }
  return bounds != NULL;
}

static gboolean
add_unchanged (const char *root, JsonObject *entry, GPtrArray *paths, GError **error)
{
  const char *spelled = tdad_json_get_string (entry, "path");
  g_autofree char *path = tdad_path_normalize (spelled != NULL ? spelled : "");

  if (path == NULL)
    return tdad_fail_invalid (error, _("%s: is not a path inside the project"), spelled);

  g_autoptr (GBytes) now = tdad_file_read (root, path, NULL);
  g_autofree char *hash
      = now != NULL ? g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, now) : NULL;
  if (hash == NULL || g_strcmp0 (hash, tdad_json_get_string (entry, "afterHash")) != 0)
    return tdad_fail_invalid (
        error, _("%s has changed since the answer was applied, and that change would be lost"),
        path);
  g_ptr_array_add (paths, g_steal_pointer (&path));
  return TRUE;
}

GPtrArray *
tdad_chat_undo_in (TdadTransaction *edit, GError **error)
{
  const TdadProject *project = tdad_transaction_get_project (edit);
  TdadJournal *journal = tdad_transaction_get_journal (edit);
  g_autoptr (GPtrArray) paths = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  g_autofree char *path = dup_record_path (find_last_number (project->root));

  if (!tdad_file_exists (project->root, path)) {
    tdad_fail_invalid (error, "%s", _("there is no answer to undo"));
    return NULL;
  }

  g_autoptr (JsonObject) record = tdad_json_read (project->root, path, error);
  JsonArray *files = tdad_json_get_array (record, "files");
  for (guint i = 0; i < tdad_json_length (files); i++)
    if (!add_unchanged (project->root, tdad_json_object_at (files, i), paths, error))
      return NULL;
  if (record == NULL
      || !tdad_chat_undo_check_unsealed (project, (const char *const *)paths->pdata, error))
    return NULL;
  for (guint i = 0; i < paths->len; i++)
    if (!tdad_journal_write (journal, paths->pdata[i],
                             tdad_json_get_string (tdad_json_object_at (files, i), "before"),
                             error))
      return NULL;
  return tdad_journal_write (journal, path, NULL, error) && tdad_transaction_commit (edit, error)
             ? g_steal_pointer (&paths)
             : NULL;
}
