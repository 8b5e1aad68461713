#include "ops/chat/tdad-chat-apply.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "git/tdad-diff.h"
#include "ops/chat/tdad-chat-bounds.h"
#include "ops/chat/tdad-chat-secrets.h"
#include "ops/chat/tdad-chat-seen.h"
#include <glib/gi18n.h>

#define UNDO_FILE TDAD_STATE_FOLDER "/last-answer.json"
#define UNDO_VERSION 1
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

static void
free_change (gpointer data)
{
  TdadChatChange *change = data;

  g_free (change->path);
  g_free (change->before);
  g_free (change->after);
  g_free (change->diff);
  g_free (change);
}

/* The file byte for byte, or NULL if there is none. */
static gboolean
read_exactly (const char *root, const char *path, char **text, GError **error)
{
  g_autoptr (GError) cause = NULL;
  g_autoptr (GBytes) bytes = tdad_file_read (root, path, &cause);
  gsize length = 0;

  if (bytes == NULL)
    return tdad_file_is_missing (cause) || tdad_fail_invalid (error, "%s", cause->message);

  const char *data = g_bytes_get_data (bytes, &length);
  if (length > 0 && !g_utf8_validate_len (data, length, NULL))
    return tdad_fail_invalid (error, _("%s: is not UTF-8 text, so a chat cannot have seen it"),
                              path);
  *text = g_strndup (length > 0 ? data : "", length);
  return TRUE;
}

/* With the line endings and the byte order mark of @before, which may be NULL. */
static char *
lay_out_like (const char *text, const char *before)
{
  GString *after = g_string_new (text);

  if (before != NULL && strstr (before, "\r\n") != NULL)
    g_string_replace (after, "\n", "\r\n", 0);
  if (before != NULL && g_str_has_prefix (before, BYTE_ORDER_MARK))
    g_string_prepend (after, BYTE_ORDER_MARK);
  return g_string_free (after, FALSE);
}

static gboolean
is_same (const char *before, const char *after)
{
  g_autofree char *old = before != NULL ? g_strchomp (g_strdup (before)) : NULL;
  g_autofree char *new = g_strchomp (g_strdup (after));

  return g_strcmp0 (old, new) == 0;
}

static gboolean
fill_change (TdadChatChange *change, const TdadProject *project, const TdadMask *mask,
             const TdadChatFile *file, GError **error)
{
  if (!read_exactly (project->root, change->path, &change->before, error)
      || !tdad_chat_file_check_whole (file, change->before, error))
    return FALSE;
  if (tdad_text_is_blank (file->text) && !tdad_text_is_blank (change->before))
    return tdad_fail_invalid (error, _("%s: the answer leaves it empty; ask for the whole file"),
                              file->path);

  g_autofree char *text = tdad_chat_unmask (mask, file->path, file->text, change->before, error);
  change->after = text != NULL ? lay_out_like (text, change->before) : NULL;
  return text != NULL;
}

static GPtrArray *
list_changes (const TdadProject *project, const TdadChatAnswer *answer, GError **error)
{
  g_autoptr (TdadChatBounds) bounds = tdad_chat_bounds_new (project, error);
  g_autoptr (GPtrArray) changes = g_ptr_array_new_with_free_func (free_change);
  g_autoptr (GHashTable) paths = tdad_text_set_new ();
  g_autoptr (TdadMask) mask = tdad_mask_new (project->root);
  g_autoptr (JsonObject) seen = tdad_chat_seen_read (project->root);

  for (guint i = 0; bounds != NULL && i < answer->files->len; i++) {
    const TdadChatFile *file = answer->files->pdata[i];
    TdadChatChange *change = g_new0 (TdadChatChange, 1);

    g_ptr_array_add (changes, change);
    if ((change->path = tdad_chat_bounds_resolve (bounds, file->path, error)) == NULL)
      return NULL;
    if (!g_hash_table_add (paths, g_strdup (change->path))) {
      tdad_fail_invalid (error, _("%s: comes twice; ask for it once, and whole"), file->path);
      return NULL;
    }
    if (!fill_change (change, project, mask, file, error))
      return NULL;
    if (is_same (change->before, change->after))
      g_ptr_array_remove_index (changes, changes->len - 1);
    else if (!tdad_chat_bounds_check_unsealed (bounds, change->path, error)
             || !tdad_chat_seen_check (seen, change->path, change->before, error))
      return NULL;
  }
  return bounds != NULL ? g_steal_pointer (&changes) : NULL;
}

static char *
dup_hash (const char *text)
{
  return text != NULL ? g_compute_checksum_for_string (G_CHECKSUM_SHA256, text, -1) : NULL;
}

/* What it takes to undo the changes. It also tells them from any others. */
static char *
format_record (GPtrArray *changes)
{
  g_autoptr (JsonObject) record = json_object_new ();

  json_object_set_int_member (record, "version", UNDO_VERSION);
  for (guint i = 0; i < changes->len; i++) {
    const TdadChatChange *change = changes->pdata[i];
    JsonObject *entry = tdad_json_append_object (tdad_json_ensure_array (record, "files"));
    g_autofree char *hash = dup_hash (change->after);

    json_object_set_string_member (entry, "path", change->path);
    json_object_set_string_member (entry, "before", change->before);
    json_object_set_string_member (entry, "afterHash", hash);
  }
  return tdad_json_format (record);
}

static gboolean
describe (TdadChatChange *change, GError **error)
{
  const char *old = change->before;
  g_autoptr (GBytes) before = old != NULL ? g_bytes_new_static (old, strlen (old)) : NULL;
  g_autoptr (GBytes) after = g_bytes_new_static (change->after, strlen (change->after));

  if ((change->diff = tdad_diff_file (change->path, before, after, error)) == NULL)
    return FALSE;
  for (const char *p = strstr (change->diff, "\n@@"); p != NULL; p = strchr (p + 1, '\n')) {
    change->n_added += p[1] == '+';
    change->n_removed += p[1] == '-';
  }
  return TRUE;
}

TdadChatPreview *
tdad_chat_preview (const TdadProject *project, const char *text, GError **error)
{
  g_autoptr (TdadChatAnswer) answer = tdad_chat_answer_parse (text, error);
  g_autoptr (GPtrArray) changes = answer != NULL ? list_changes (project, answer, error) : NULL;

  if (changes == NULL)
    return NULL;
  for (guint i = 0; i < changes->len; i++)
    if (!describe (changes->pdata[i], error))
      return NULL;

  g_autofree char *record = format_record (changes);
  TdadChatPreview preview = { g_steal_pointer (&changes), answer->n_unlabelled, dup_hash (record) };
  return g_memdup2 (&preview, sizeof preview);
}

void
tdad_chat_preview_free (TdadChatPreview *self)
{
  g_ptr_array_unref (self->changes);
  g_free (self->fingerprint);
  g_free (self);
}

/* Beside the journal: a later prompt rewrites the record, which must not stand in Undo's way. */
static void
note_as_seen (const char *root, GPtrArray *changes)
{
  g_autoptr (JsonObject) seen = tdad_chat_seen_read (root);

  for (guint i = 0; i < changes->len; i++) {
    const TdadChatChange *change = changes->pdata[i];

    if (change->before != NULL)
      tdad_chat_seen_add (seen, change->path, change->before);
    tdad_chat_seen_add (seen, change->path, change->after);
  }
  /* Without a prompt, there would be none to copy again. */
  if (tdad_chat_seen_has_record (root))
    tdad_chat_seen_write (root, seen);
}

gboolean
tdad_chat_apply_in (TdadTransaction *edit, const char *text, const char *fingerprint,
                    GError **error)
{
  TdadJournal *journal = tdad_transaction_get_journal (edit);
  g_autoptr (TdadChatAnswer) answer = tdad_chat_answer_parse (text, error);
  g_autoptr (GPtrArray) changes
      = answer != NULL ? list_changes (tdad_transaction_get_project (edit), answer, error) : NULL;
  g_autofree char *record = changes != NULL ? format_record (changes) : NULL;
  g_autofree char *hash = dup_hash (record);

  if (changes == NULL)
    return FALSE;
  if (g_strcmp0 (hash, fingerprint) != 0)
    return tdad_fail_cannot_run (error, "%s",
                                 _("a file has changed since the diff was made; paste again"));
  if (changes->len > 0 && !tdad_journal_write (journal, UNDO_FILE, record, error))
    return FALSE;
  for (guint i = 0; i < changes->len; i++) {
    const TdadChatChange *change = changes->pdata[i];

    if (!tdad_journal_write (journal, change->path, change->after, error))
      return FALSE;
  }
  note_as_seen (tdad_transaction_get_project (edit)->root, changes);
  return tdad_transaction_commit (edit, error);
}

static gboolean
take_back (TdadTransaction *edit, JsonObject *entry, GPtrArray *paths, GError **error)
{
  const char *spelled = tdad_json_get_string (entry, "path");
  g_autofree char *path = tdad_path_normalize (spelled != NULL ? spelled : "");
  g_autofree char *now = NULL;

  if (path == NULL)
    return tdad_fail_invalid (error, _("%s: is not a path inside the project"), spelled);
  if (!read_exactly (tdad_transaction_get_project (edit)->root, path, &now, error))
    return FALSE;

  g_autofree char *hash = dup_hash (now);
  if (g_strcmp0 (hash, tdad_json_get_string (entry, "afterHash")) != 0)
    return tdad_fail_invalid (error, _("%s has been changed since, and that would be lost"), path);
  g_ptr_array_add (paths, g_strdup (path));
  return tdad_journal_write (tdad_transaction_get_journal (edit), path,
                             tdad_json_get_string (entry, "before"), error);
}

GPtrArray *
tdad_chat_undo_in (TdadTransaction *edit, GError **error)
{
  const char *root = tdad_transaction_get_project (edit)->root;
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);

  if (!tdad_file_exists (root, UNDO_FILE)) {
    tdad_fail_invalid (error, "%s", _("there is no answer to undo"));
    return NULL;
  }

  g_autoptr (JsonObject) record = tdad_json_read (root, UNDO_FILE, error);
  JsonArray *files = tdad_json_get_array (record, "files");
  for (guint i = 0; i < tdad_json_length (files); i++)
    if (!take_back (edit, tdad_json_object_at (files, i), paths, error))
      return NULL;
  return record != NULL
                 && tdad_journal_write (tdad_transaction_get_journal (edit), UNDO_FILE, NULL, error)
                 && tdad_transaction_commit (edit, error)
             ? g_steal_pointer (&paths)
             : NULL;
}
