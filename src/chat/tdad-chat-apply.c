#include "chat/tdad-chat-apply.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-text.h"
#include "chat/tdad-chat-bounds.h"
#include "chat/tdad-chat-fault.h"
#include "chat/tdad-chat-secrets.h"
#include "chat/tdad-chat-seen.h"
#include "chat/tdad-chat-undo.h"
#include <glib/gi18n.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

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
    return tdad_chat_fail (error, _("%s: the answer leaves it empty; ask for the whole file"),
                           file->path);

  g_autofree char *text = tdad_chat_unmask (mask, file->path, file->text, change->before, error);
  change->after = text != NULL ? lay_out_like (text, change->before) : NULL;
  return text != NULL;
}

static gboolean
check_unsealed (const TdadChatBounds *bounds, const char *path, GError **error)
{
  const TdadNode *feature = tdad_chat_bounds_find_seal (bounds, path);

  return feature == NULL
         || tdad_chat_fail (
             error,
             _("%s: is under the seal of “%s”. Ask the chat to change the app only; "
               "if the test is wrong, edit it yourself and accept the change"),
             path, feature->key);
}

static gboolean
assess_risk (TdadChatChange *change, const char *spelled, const TdadChatSeen *seen, GError **error)
{
  g_autofree char *normal = tdad_path_normalize (spelled);
  TdadSight sight = tdad_chat_seen_judge (seen, change->path, change->before);

  if (sight == TDAD_SIGHT_OUTDATED)
    return tdad_fail_invalid (error,
                              _("%s: has changed since the chat saw it, and that would be lost; "
                                "copy the prompt for the chat again"),
                              change->path);

  /* If the path goes through a link, tools find the file under both names. */
  gboolean may_run = tdad_chat_file_may_run (change->path, change->before, change->after)
                     || tdad_chat_file_may_run (normal, change->before, change->after);
  change->needs_consent = may_run || sight != TDAD_SIGHT_SEEN;
  if (may_run)
    change->warning
        = _("This file can make other programs run commands later, without asking you.");
  else if (sight == TDAD_SIGHT_NEVER)
    change->warning = _("The answer replaces this file, but no prompt has shown it to the chat.");
  else if (sight == TDAD_SIGHT_UNKNOWN)
    change->warning = _("TDAD has no record of a prompt for this answer, so the answer may be "
                        "meant for another project.");
  return TRUE;
}

static GPtrArray *
list_changes (const TdadProject *project, const TdadChatAnswer *answer, const TdadChatSeen *seen,
              GError **error)
{
  g_autoptr (TdadChatBounds) bounds = tdad_chat_bounds_new (project, error);
  g_autoptr (GPtrArray) changes
      = g_ptr_array_new_with_free_func ((GDestroyNotify)tdad_chat_change_free);
  g_autoptr (GHashTable) paths = tdad_text_set_new ();
  g_autoptr (TdadMask) mask = tdad_mask_new (project->root);

  for (guint i = 0; bounds != NULL && i < answer->files->len; i++) {
    const TdadChatFile *file = answer->files->pdata[i];
    TdadChatChange *change = g_new0 (TdadChatChange, 1);

    g_ptr_array_add (changes, change);
    if ((change->path = tdad_chat_bounds_resolve (bounds, file->path, error)) == NULL)
      return NULL;
    if (!g_hash_table_add (paths, g_strdup (change->path))) {
      tdad_chat_fail (error, _("%s: comes twice; ask for it once, and whole"), file->path);
      return NULL;
    }
    if (!fill_change (change, project, mask, file, error))
      return NULL;
    if (is_same (change->before, change->after))
      g_ptr_array_remove_index (changes, changes->len - 1);
    else if (!check_unsealed (bounds, change->path, error)
             || !assess_risk (change, file->path, seen, error))
      return NULL;
  }
  return bounds != NULL ? g_steal_pointer (&changes) : NULL;
}

static char *
dup_fingerprint (GPtrArray *changes)
{
  g_autofree char *record = tdad_chat_undo_format (changes);

  return g_compute_checksum_for_string (G_CHECKSUM_SHA256, record, -1);
}

TdadChatPreview *
tdad_chat_preview (const TdadProject *project, const char *text, GError **error)
{
  g_autoptr (TdadChatAnswer) answer = tdad_chat_answer_parse (text, error);
  g_autoptr (TdadChatSeen) seen = tdad_chat_seen_read_for_answer (project->root, text);
  g_autoptr (GPtrArray) changes
      = answer != NULL ? list_changes (project, answer, seen, error) : NULL;

  if (changes == NULL)
    return NULL;
  for (guint i = 0; i < changes->len; i++)
    if (!tdad_chat_change_make_diff (changes->pdata[i], error))
      return NULL;

  char *fingerprint = dup_fingerprint (changes);
  TdadChatPreview preview = { g_steal_pointer (&changes), answer->n_unlabelled, fingerprint };
  return g_memdup2 (&preview, sizeof preview);
}

void
tdad_chat_preview_free (TdadChatPreview *self)
{
  g_ptr_array_unref (self->changes);
  g_free (self->fingerprint);
  g_free (self);
}

/* The record is written outside the journal. A later prompt rewrites it, and Undo would otherwise
 * refuse because the file has changed. */
static void
note_as_seen (TdadChatSeen *seen, GPtrArray *changes)
{
  for (guint i = 0; i < changes->len; i++) {
    const TdadChatChange *change = changes->pdata[i];

    if (change->before != NULL)
      tdad_chat_seen_add_replaced (seen, change->path, change->before);
    tdad_chat_seen_add (seen, change->path, change->after);
  }
  tdad_chat_seen_write (seen, NULL);
}

gboolean
tdad_chat_apply_in (TdadTransaction *edit, const char *text, const char *fingerprint,
                    GError **error)
{
  const TdadProject *project = tdad_transaction_get_project (edit);
  g_autoptr (TdadChatAnswer) answer = tdad_chat_answer_parse (text, error);
  g_autoptr (TdadChatSeen) seen = tdad_chat_seen_read_for_answer (project->root, text);
  g_autoptr (GPtrArray) changes
      = answer != NULL ? list_changes (project, answer, seen, error) : NULL;

  if (changes == NULL)
    return FALSE;

  g_autofree char *found = dup_fingerprint (changes);
  if (g_strcmp0 (found, fingerprint) != 0)
    return tdad_fail_cannot_run (
        error, "%s", _("a file has changed since the diff was made; paste the answer again"));
  if (changes->len > 0 && !tdad_chat_undo_prepare_in (edit, changes, error))
    return FALSE;
  for (guint i = 0; i < changes->len; i++) {
    const TdadChatChange *change = changes->pdata[i];

    if (!tdad_journal_write (tdad_transaction_get_journal (edit), change->path, change->after,
                             error))
      return FALSE;
  }
  note_as_seen (seen, changes);
  return tdad_transaction_commit (edit, error);
}
