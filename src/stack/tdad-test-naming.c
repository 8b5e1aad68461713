#include "stack/tdad-test-naming.h"

#include "base/tdad-text.h"

/* A mark before the name, the name, and a mark with the ending. */
#define PARTS "^(test[-_])?(.+?)((?:[._-](?:test|spec)|Tests?)?\\.\\w+)$"

static GHashTable *
votes_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

/* Takes @choice. */
static void
vote (GHashTable *votes, char *choice)
{
  g_hash_table_replace (
      votes, choice, GUINT_TO_POINTER (GPOINTER_TO_UINT (g_hash_table_lookup (votes, choice)) + 1));
}

/* A tie goes to the first in the alphabet. NULL without votes. */
static const char *
find_winner (GHashTable *votes)
{
  const char *winner = NULL;
  gpointer choice, count, most = NULL;
  GHashTableIter iter;

  for (g_hash_table_iter_init (&iter, votes); g_hash_table_iter_next (&iter, &choice, &count);) {
    if (count > most || (count == most && g_strcmp0 (choice, winner) < 0)) {
      winner = choice;
      most = count;
    }
  }
  return winner;
}

char *
tdad_test_naming_choose_folder (const char *const *paths)
{
  g_autoptr (GHashTable) votes = votes_new ();

  for (guint i = 0; paths[i] != NULL; i++)
    vote (votes, g_path_get_dirname (paths[i]));

  /* The fullest folder may be about one topic. One above it that has tests too is more general. */
  char *chosen = g_strdup (find_winner (votes));
  g_autofree char *above = g_strdup (chosen);
  for (char *slash; above != NULL && (slash = strrchr (above, '/')) != NULL;) {
    *slash = '\0';
    if (g_hash_table_contains (votes, above))
      chosen[slash - above] = '\0';
  }
  return chosen;
}

char *
tdad_test_naming_find_topic (const char *const *paths, const char *topic)
{
  g_auto (GStrv) words = g_regex_split_simple ("[^[:alnum:]]+", topic, 0, 0);
  g_autofree char *joined = g_strjoinv ("[-_]?", words);
  g_autofree char *pattern = g_strdup_printf ("(?i)(^|[/_-])%s/[^/]*$", joined);
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_RAW, 0, NULL);
  char *found = NULL;

  for (guint i = 0; joined[0] != '\0' && paths[i] != NULL; i++) {
    g_autofree char *folder
        = g_regex_match (regex, paths[i], 0, NULL) ? g_path_get_dirname (paths[i]) : NULL;

    if (folder != NULL && (found == NULL || strlen (folder) < strlen (found))) {
      g_free (found);
      found = g_steal_pointer (&folder);
    }
  }
  return found;
}

/* What stands between the words of a name, with `^` for a capital letter. NULL for one word. */
static const char *
find_separator (const char *name)
{
  return strchr (name, '-')                                ? "-"
         : strchr (name, '_')                              ? "_"
         : g_regex_match_simple ("[a-z][A-Z]", name, 0, 0) ? "^"
                                                           : NULL;
}

static char *
join_words (const char *name, const char *separator, gboolean starts_with_capital)
{
  g_auto (GStrv) words = g_strsplit_set (name, "-_", -1);
  gboolean has_capitals = g_str_equal (separator, "^");

  for (guint i = 0; words[i] != NULL; i++)
    if (i == 0 ? starts_with_capital : has_capitals)
      words[i][0] = g_ascii_toupper (words[i][0]);
  return g_strjoinv (has_capitals ? "" : separator, words);
}

char *
tdad_test_naming_follow (const char *const *samples, const char *name)
{
  g_autoptr (GRegex) parts = g_regex_new (PARTS, G_REGEX_RAW, 0, NULL);
  g_autoptr (GHashTable) patterns = votes_new ();
  g_autoptr (GHashTable) separators = votes_new ();
  int capitals = 0;

  for (guint i = 0; samples[i] != NULL; i++) {
    g_autoptr (GMatchInfo) match = NULL;

    if (!g_regex_match (parts, samples[i], 0, &match))
      continue;

    g_autofree char *own = g_match_info_fetch (match, 2);
    vote (patterns, g_match_info_expand_references (match, "\\1{name}\\3", NULL));
    if (find_separator (own) != NULL)
      vote (separators, g_strdup (find_separator (own)));
    capitals += g_ascii_isupper (own[0]) ? 1 : -1;
  }

  const char *pattern = find_winner (patterns), *separator = find_winner (separators);
  if (pattern == NULL)
    return NULL;
  if (separator == NULL)
    separator = capitals > 0                                                 ? "^"
                : strchr (pattern, '_') || g_str_has_suffix (pattern, ".rs") ? "_"
                                                                             : "-";

  g_autofree char *words = join_words (name, separator, capitals > 0);
  return tdad_text_fill (pattern, "name", words, NULL);
}
