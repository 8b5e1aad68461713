#include "import/parsing/tdad-import-pattern.h"

GRegex *
tdad_import_get_regex (const char *pattern)
{
  static GMutex mutex;
  static GHashTable *compiled;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);

  if (compiled == NULL)
    compiled = g_hash_table_new (NULL, NULL);

  GRegex *regex = g_hash_table_lookup (compiled, pattern);
  if (regex == NULL)
    g_hash_table_insert (compiled, (gpointer)pattern, regex = g_regex_new (pattern, 0, 0, NULL));
  g_assert (regex != NULL);
  return regex;
}

gboolean
tdad_import_matches (const char *pattern, const char *text)
{
  return g_regex_match (tdad_import_get_regex (pattern), text, 0, NULL);
}

char *
tdad_import_capture (const char *pattern, const char *text)
{
  g_autoptr (GMatchInfo) match = NULL;

  if (!g_regex_match (tdad_import_get_regex (pattern), text, 0, &match))
    return NULL;

  char *group = g_match_info_fetch (match, 1);
  return group != NULL ? group : g_strdup ("");
}

char *
tdad_import_replace (const char *pattern, const char *text, const char *replacement)
{
  char *replaced
      = g_regex_replace (tdad_import_get_regex (pattern), text, -1, 0, replacement, 0, NULL);

  /* Matching gives up on text that would take too long. */
  return replaced != NULL ? replaced : g_strdup (text);
}
