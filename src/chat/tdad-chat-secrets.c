#include "chat/tdad-chat-secrets.h"

#include "base/tdad-text.h"
#include "chat/tdad-chat-fault.h"
#include "stack/tdad-file-role.h"
#include <glib/gi18n.h>

#define KEY_FILE                                                                                   \
  "\\.(pem|key|p12|pfx|jks|keystore|tfvars|tfstate|env)$|(^|/)(id_(rsa|dsa|ecdsa|ed25519)|"        \
  "\\.(npmrc|pypirc|netrc|pgpass|htpasswd|envrc|git-credentials|dev\\.vars)|"                      \
  "[^/]*(credentials|secrets?|service-?account[^/]*)\\.(json|ya?ml|toml|ini))$"

/* The lines of a file that look alike once they are masked. */
typedef struct {
  GPtrArray *originals;
  guint n_wanted;
  guint n_given;
  gboolean differ;
} Alike;

gboolean
tdad_chat_is_secret_file (const char *path)
{
  static GRegex *key_file;

  if (g_once_init_enter (&key_file))
    g_once_init_leave (&key_file, g_regex_new (KEY_FILE, G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL));
  return tdad_path_holds_secrets (path) || g_regex_match (key_file, path, 0, NULL);
}

static void
free_alike (gpointer data)
{
  g_ptr_array_unref (((Alike *)data)->originals);
  g_free (data);
}

/* Masked line → Alike, without indentation. No secret spans lines, so the two texts pair up. */
static GHashTable *
index_masked_lines (const TdadMask *mask, const char *path, const char *before)
{
  GHashTable *index = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_alike);
  g_autofree char *plain = tdad_text_with_lf (before != NULL ? before : "");
  g_autofree char *masked = tdad_mask_file (mask, path, plain);
  g_auto (GStrv) originals = g_strsplit_set (plain, "\n", -1);
  g_auto (GStrv) lines = g_strsplit_set (masked, "\n", -1);

  if (g_strv_length (lines) != g_strv_length (originals))
    return index;
  for (guint i = 0; lines[i] != NULL; i++) {
    Alike *alike = g_hash_table_lookup (index, g_strstrip (lines[i]));

    if (strstr (lines[i], TDAD_MASKED) == NULL)
      continue;
    if (alike == NULL) {
      alike = g_new0 (Alike, 1);
      alike->originals = g_ptr_array_new_with_free_func (g_free);
      g_hash_table_insert (index, g_strdup (lines[i]), alike);
    }
    g_ptr_array_add (alike->originals, g_strdup (g_strstrip (originals[i])));
    alike->differ |= !g_str_equal (originals[i], alike->originals->pdata[0]);
  }
  return index;
}

static Alike *
find_alike (GHashTable *index, const char *line)
{
  g_autofree char *bare = g_strstrip (g_strdup (line));

  return g_hash_table_lookup (index, bare);
}

char *
tdad_chat_unmask (const TdadMask *mask, const char *path, const char *text, const char *before,
                  GError **error)
{
  if (strstr (text, TDAD_MASKED) == NULL)
    return g_strdup (text);

  g_autoptr (GHashTable) index = index_masked_lines (mask, path, before);
  g_auto (GStrv) lines = g_strsplit_set (text, "\n", -1);
  for (guint i = 0; lines[i] != NULL; i++) {
    Alike *alike = find_alike (index, lines[i]);
    if (alike != NULL)
      alike->n_wanted++;
  }
  for (guint i = 0; lines[i] != NULL; i++) {
    if (strstr (lines[i], TDAD_MASKED) == NULL)
      continue;

    Alike *alike = find_alike (index, lines[i]);
    if (alike == NULL || (alike->differ && alike->n_wanted != alike->originals->len)) {
      tdad_chat_fail (error,
                      _("%s: line %u has %s where TDAD cannot tell what was hidden; ask the "
                        "chat to leave such lines as they were, or put the value in yourself"),
                      path, i + 1, TDAD_MASKED);
      return NULL;
    }

    g_autofree char *indent = lines[i];
    indent[strspn (indent, " \t")] = '\0';
    lines[i]
        = g_strconcat (indent, alike->originals->pdata[alike->differ ? alike->n_given++ : 0], NULL);
  }
  return g_strjoinv ("\n", lines);
}
