#include "prompt/tdad-override.h"

#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-text.h"

#define HASHES_FILE TDAD_PROMPTS_FOLDER "/.applied-hashes.json"

static GPrivate thread_draft;

void
tdad_override_set_draft (const TdadOverrideDraft *draft)
{
  g_private_set (&thread_draft, (gpointer)draft);
}

static gboolean
has_hash (const char *text, const char *hash)
{
  g_autofree char *marked = g_strconcat ("\xef\xbb\xbf", text, NULL);
  g_autofree char *plain_hash = g_compute_checksum_for_string (G_CHECKSUM_MD5, text, -1);
  g_autofree char *marked_hash = g_compute_checksum_for_string (G_CHECKSUM_MD5, marked, -1);

  return g_ascii_strcasecmp (hash, plain_hash) == 0 || g_ascii_strcasecmp (hash, marked_hash) == 0;
}

/* Git and editors convert line endings, so the hash may be of another form than the file has. */
static gboolean
is_stock (const char *text, const char *hash)
{
  g_autofree char *with_lf = tdad_text_with_lf (text);
  g_auto (GStrv) lines = g_strsplit (with_lf, "\n", -1);
  g_autofree char *with_crlf = g_strjoinv ("\r\n", lines);

  return has_hash (text, hash) || has_hash (with_lf, hash) || has_hash (with_crlf, hash);
}

char *
tdad_override_read (const char *root, const char *name, GError **error)
{
  g_autofree char *path = g_strconcat (TDAD_PROMPTS_FOLDER "/", name, NULL);
  g_autofree char *text = NULL;
  g_autoptr (JsonObject) hashes = NULL;
  const TdadOverrideDraft *draft = g_private_get (&thread_draft);
  const char *hash;

  if (draft && g_str_equal (draft->name, name))
    return tdad_text_is_blank (draft->text) ? NULL : tdad_text_with_lf (draft->text);
  if (!tdad_file_exists (root, path))
    return NULL;
  text = tdad_file_read_text (root, path, error);
  if (tdad_text_is_blank (text))
    return NULL;

  /* Without the hashes we could only guess whose template this is. */
  if (tdad_file_exists (root, HASHES_FILE)) {
    hashes = tdad_json_read (root, HASHES_FILE, error);
    if (!hashes)
      return NULL;
  }
  hash = tdad_json_get_string (hashes, name);
  return hash && is_stock (text, hash) ? NULL : tdad_text_with_lf (text);
}
