#include "ui/diff/tdad-word-diff.h"
#include "base/tdad-visible-text.h"

/* With more pairs of words than this, everything between the first and the last difference counts
 * as changed. */
#define MOST_COMBINATIONS 40000
#define LEAST_PERCENT_KEPT 25

typedef struct {
  const char *text;
  guint length;
  gboolean is_kept;
} Word;

static gboolean
is_letter (const char *p)
{
  gunichar c = g_utf8_get_char (p);

  /* Chinese and Japanese have no spaces between words. */
  return c == '_' || (g_unichar_isalnum (c) && !g_unichar_iswide (c)) || g_unichar_ismark (c);
}

/* Names and numbers, runs of spaces, what is spelled out, and each other character. */
static GArray *
split (const char *text)
{
  GArray *words = g_array_new (FALSE, FALSE, sizeof (Word));
  gsize spelled_length = 0;
  const char *spelled = tdad_visible_text_find (text, &spelled_length);

  for (const char *p = text, *end; *p; p = end) {
    end = p + strspn (p, " \t");
    if (p == spelled) {
      end = p + spelled_length;
      spelled = tdad_visible_text_find (end, &spelled_length);
    } else if (end == p) {
      for (end = g_utf8_next_char (p); is_letter (p) && is_letter (end);)
        end = g_utf8_next_char (end);
    }

    Word word = { p, end - p, FALSE };
    g_array_append_val (words, word);
  }
  return words;
}

static gboolean
is_same (const Word *a, const Word *b)
{
  return a->length == b->length && memcmp (a->text, b->text, a->length) == 0;
}

static gboolean
is_space (const Word *word)
{
  return *word->text == ' ' || *word->text == '\t';
}

static gboolean
keep_if_same (Word *a, Word *b)
{
  return is_same (a, b) && (a->is_kept = b->is_kept = TRUE);
}

/* The longest common subsequence, in which a long word counts for more than a space. */
static void
keep_common (Word *a, guint n_a, Word *b, guint n_b)
{
  gsize stride = n_b + 1;
  g_autofree guint *best = g_new0 (guint, (n_a + 1) * stride);

  for (guint i = n_a; i-- > 0;)
    for (guint j = n_b; j-- > 0;) {
      guint *cell = &best[i * stride + j];

      *cell = is_same (&a[i], &b[j]) ? cell[stride + 1] + (is_space (&a[i]) ? 1 : a[i].length + 1)
                                     : MAX (cell[1], cell[stride]);
    }
  for (guint i = 0, j = 0; i < n_a && j < n_b;) {
    if (keep_if_same (&a[i], &b[j])) {
      i++;
      j++;
    } else if (best[i * stride + j] == best[(i + 1) * stride + j]) {
      i++;
    } else {
      j++;
    }
  }
}

static void
compare (GArray *first, GArray *second)
{
  Word *a = (Word *)first->data;
  Word *b = (Word *)second->data;
  guint n_a = first->len;
  guint n_b = second->len;

  for (; n_a > 0 && n_b > 0 && keep_if_same (a, b); n_a--, n_b--) {
    a++;
    b++;
  }
  for (; n_a > 0 && n_b > 0 && keep_if_same (&a[n_a - 1], &b[n_b - 1]); n_a--)
    n_b--;
  if ((guint64)n_a * n_b <= MOST_COMBINATIONS)
    keep_common (a, n_a, b, n_b);
}

static gboolean
keeps_enough (GArray *words)
{
  gsize n_kept = 0;
  gsize n_all = 0;

  for (guint i = 0; i < words->len; i++) {
    const Word *word = &g_array_index (words, Word, i);

    n_all += is_space (word) ? 0 : word->length;
    n_kept += is_space (word) || !word->is_kept ? 0 : word->length;
  }
  return n_kept * 100 >= n_all * LEAST_PERCENT_KEPT;
}

GArray *
tdad_word_diff (const char *text, const char *other)
{
  g_autoptr (GArray) words = split (text);
  g_autoptr (GArray) others = split (other);
  GArray *ranges = g_array_new (FALSE, FALSE, sizeof (TdadTextRange));

  /* Always in the same order, so that both lines of a pair agree on what was kept. */
  if (strcmp (text, other) < 0)
    compare (words, others);
  else
    compare (others, words);
  if (!keeps_enough (words) && !keeps_enough (others))
    return ranges;

  for (guint i = 0; i < words->len; i++) {
    const Word *word = &g_array_index (words, Word, i);
    TdadTextRange range = { word->text - text, word->text - text + word->length };
    TdadTextRange *last
        = ranges->len > 0 ? &g_array_index (ranges, TdadTextRange, ranges->len - 1) : NULL;

    if (word->is_kept)
      continue;
    /* One mark reads better than two with a space between them. */
    if (last && last->end + strspn (text + last->end, " \t") >= range.start)
      last->end = range.end;
    else
      g_array_append_val (ranges, range);
  }
  return ranges;
}
