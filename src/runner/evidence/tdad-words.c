#include "runner/evidence/tdad-words.h"

#define SHORTEST 3
#define LONGEST 30

/* What tests, errors and code say whatever they are about. */
static const char *const fillers[]
    = { "the",    "and",    "for",   "with",    "not",   "should", "expect", "receiv", "test",
        "action", "tdad",   "await", "async",   "const", "error",  "equal",  "deep",   "return",
        "src",    "import", "from",  "perform", "true",  "fals",   NULL };

GHashTable *
tdad_words_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

static void
drop_ending (char *word)
{
  static const char *const endings[] = { "s", "ing", "ed", "e" };

  for (guint i = 0; i < G_N_ELEMENTS (endings); i++)
    if (g_str_has_suffix (word, endings[i]) && strlen (word) >= strlen (endings[i]) + SHORTEST)
      word[strlen (word) - strlen (endings[i])] = '\0';
}

/* NULL if it says nothing. */
static char *
dup_stem (const char *start, gsize length)
{
  if (length < SHORTEST || length > LONGEST)
    return NULL;

  g_autofree char *word = g_ascii_strdown (start, length);
  drop_ending (word);
  return g_strv_contains (fillers, word) ? NULL : g_steal_pointer (&word);
}

static void
raise_weight (GHashTable *bag, const char *word, guint weight)
{
  if (tdad_words_get (bag, word) < weight)
    g_hash_table_insert (bag, g_strdup (word), GUINT_TO_POINTER (weight));
}

static gboolean
is_in_word (char c)
{
  return g_ascii_isalnum (c) || (guchar)c >= 0x80;
}

static void
add_text (GHashTable *bag, const char *text, gssize length, guint weight, gboolean with_pairs)
{
  const char *end = text != NULL ? text + (length < 0 ? strlen (text) : (gsize)length) : NULL;
  g_autofree char *previous = NULL;

  for (const char *p = text; p != end;) {
    const char *start = p++;

    if (*start == '\n')
      g_clear_pointer (&previous, g_free);
    if (!is_in_word (*start))
      continue;
    while (p != end && is_in_word (*p) && !(g_ascii_isupper (*p) && g_ascii_islower (p[-1])))
      p++;

    char *word = dup_stem (start, p - start);
    if (word == NULL)
      continue;
    raise_weight (bag, word, weight);
    if (with_pairs && previous != NULL) {
      g_autofree char *pair = g_strconcat (previous, " ", word, NULL);
      raise_weight (bag, pair, weight);
    }
    g_free (previous);
    previous = word;
  }
}

void
tdad_words_add (GHashTable *bag, const char *text, gssize length, guint weight)
{
  add_text (bag, text, length, weight, FALSE);
}

void
tdad_words_add_with_pairs (GHashTable *bag, const char *text, gssize length, guint weight)
{
  add_text (bag, text, length, weight, TRUE);
}

guint
tdad_words_get (GHashTable *bag, const char *word)
{
  return GPOINTER_TO_UINT (g_hash_table_lookup (bag, word));
}
