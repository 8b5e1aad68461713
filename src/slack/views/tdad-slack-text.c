#include "slack/views/tdad-slack-text.h"

#include "base/tdad-text.h"

#define DIGEST_LENGTH 16

static gsize
count_units (const char *character)
{
  return g_utf8_get_char (character) > 0xffff ? 2 : 1;
}

gsize
tdad_slack_text_length (const char *text)
{
  gsize length = 0;

  for (const char *p = text; *p != '\0'; p = g_utf8_next_char (p))
    length += count_units (p);
  return length;
}

const char *
tdad_slack_text_skip (const char *text, gsize limit)
{
  for (; *text != '\0' && count_units (text) <= limit; text = g_utf8_next_char (text))
    limit -= count_units (text);
  return text;
}

char *
tdad_slack_text_clean (const TdadMask *mask, const char *text)
{
  g_autofree char *plain = tdad_text_from_output (text, strlen (text));

  return mask != NULL ? tdad_mask_text (mask, plain) : g_steal_pointer (&plain);
}

char *
tdad_slack_text_fit (const TdadMask *mask, const char *text, gsize limit)
{
  g_autofree char *clean = g_strstrip (tdad_slack_text_clean (mask, text));

  if (*tdad_slack_text_skip (clean, limit) == '\0')
    return g_steal_pointer (&clean);
  return g_strdup_printf ("%.*s…", (int)(tdad_slack_text_skip (clean, limit - 1) - clean), clean);
}

char *
tdad_slack_text_escape (const char *text)
{
  GString *escaped = g_string_new (text);

  g_string_replace (escaped, "&", "&amp;", 0);
  g_string_replace (escaped, "<", "&lt;", 0);
  g_string_replace (escaped, ">", "&gt;", 0);
  return g_string_free (escaped, FALSE);
}

/* Slack turns a typed `example.com` into `<http://example.com|example.com>`. A link with a label of
 * its own keeps both parts. */
static gboolean
append_link (const GMatchInfo *match, GString *result, gpointer data)
{
  g_autofree char *target = g_match_info_fetch (match, 1);
  g_autofree char *label = g_match_info_fetch (match, 2);

  if (tdad_text_is_blank (label))
    g_string_append (result, target);
  else if (g_str_has_suffix (target, label) || strchr (target, ':') == NULL)
    g_string_append (result, label);
  else
    g_string_append_printf (result, "%s (%s)", label, target);
  return FALSE;
}

char *
tdad_slack_text_decode (const char *text)
{
  g_autoptr (GRegex) link = g_regex_new ("<([^<>|]*+)\\|?([^<>]*+)>", 0, 0, NULL);
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  g_autofree char *unlinked = g_regex_replace_eval (link, valid, -1, 0, 0, append_link, NULL, NULL);
  GString *plain = g_string_new (unlinked);

  g_string_replace (plain, "&lt;", "<", 0);
  g_string_replace (plain, "&gt;", ">", 0);
  g_string_replace (plain, "&amp;", "&", 0);
  return g_string_free (plain, FALSE);
}

char *
tdad_slack_text_dup_typed (JsonObject *values, const char *name)
{
  const char *text = tdad_json_get_string (values, name);

  return tdad_slack_text_clean (NULL, text != NULL ? text : "");
}

char *
tdad_slack_text_unmask (const char *stored, const char *shown, const char *typed)
{
  g_auto (GStrv) stored_lines = g_strsplit (stored, "\n", -1);
  g_auto (GStrv) shown_lines = g_strsplit (shown, "\n", -1);
  g_auto (GStrv) lines = g_strsplit (typed, "\n", -1);
  g_autoptr (GHashTable) originals = g_hash_table_new (g_str_hash, g_str_equal);

  if (g_strv_length (stored_lines) != g_strv_length (shown_lines))
    return NULL;
  for (guint i = 0; shown_lines[i] != NULL; i++) {
    const char *earlier = g_hash_table_lookup (originals, g_strstrip (shown_lines[i]));

    if (earlier != NULL && !g_str_equal (earlier, stored_lines[i]))
      return NULL;
    if (strstr (shown_lines[i], TDAD_MASKED) != NULL)
      g_hash_table_insert (originals, shown_lines[i], stored_lines[i]);
  }
  for (guint i = 0; lines[i] != NULL; i++) {
    if (strstr (lines[i], TDAD_MASKED) == NULL)
      continue;

    const char *original = g_hash_table_lookup (originals, g_strstrip (lines[i]));
    if (original == NULL)
      return NULL;
    g_free (lines[i]);
    lines[i] = g_strdup (original);
  }
  return g_strjoinv ("\n", lines);
}

char *
tdad_slack_text_digest (const char *first, ...)
{
  g_autoptr (GChecksum) sum = g_checksum_new (G_CHECKSUM_SHA256);
  va_list rest;

  va_start (rest, first);
  for (const char *text = first; text != NULL; text = va_arg (rest, const char *))
    g_checksum_update (sum, (const guchar *)text, (gssize)strlen (text) + 1);
  va_end (rest);
  return g_strndup (g_checksum_get_string (sum), DIGEST_LENGTH);
}
