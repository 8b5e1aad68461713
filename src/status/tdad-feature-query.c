#include "status/tdad-feature-query.h"

#include <glib/gi18n.h>

/* The most words that the label of a trait has in any language. */
#define LONGEST_LABEL 4

typedef enum { TERM_TEXT, TERM_IS, TERM_IN } TermKind;

typedef struct {
  TermKind kind;
  gboolean is_negated;
  gboolean is_quoted;
  char *typed;
  char *value; /* without minus, prefix and quotes */
  char *folded;
  TdadTraits traits; /* that it names, as plain text may too */
} Term;

struct TdadFeatureQuery {
  GArray *terms;
  char *unknown;
};

typedef enum { STARTS_TITLE, IN_TITLE, BY_TRAIT, ANYWHERE, N_RANKS } Rank;

/* The red tone is called `broken`, because `red` already names a condition, which does not include
 * errors. */
static const struct {
  const char *id, *label;
  TdadTone tone;
} tones[] = {
  { "amber", NC_("tone", "amber"), TDAD_TONE_AMBER },
  { "broken", NC_("tone", "broken"), TDAD_TONE_RED },
  { "blue", NC_("tone", "blue"), TDAD_TONE_BLUE },
  { "grey", NC_("tone", "grey"), TDAD_TONE_GREY },
  { "gray", NC_("tone", "grey"), TDAD_TONE_GREY },
};

TdadTraits
tdad_tone_get_traits (TdadTone tone)
{
  TdadTraits traits = 0;

  for (TdadCondition each = 0; each < TDAD_N_CONDITIONS; each++)
    if (tdad_condition_get_tone (each) == tone)
      traits |= TDAD_TRAIT_OF (each);
  return traits;
}

/* Parsing */

static gboolean
is_called (const char *name, const char *typed, gboolean may_be_start)
{
  g_autofree char *whole = g_strdelimit (tdad_text_fold (name), "-", ' ');

  return may_be_start ? g_str_has_prefix (whole, typed) : g_str_equal (whole, typed);
}

static TdadTraits
find_traits (const char *name, gboolean may_be_start)
{
  g_autofree char *typed = g_strdelimit (tdad_text_fold (name), "-_", ' ');
  TdadTraits traits = 0;

  for (guint bit = 0; bit < TDAD_N_TRAITS; bit++)
    if (is_called (tdad_trait_get_id (TDAD_TRAIT_OF (bit)), typed, may_be_start)
        || is_called (tdad_trait_get_label (TDAD_TRAIT_OF (bit)), typed, may_be_start))
      traits |= TDAD_TRAIT_OF (bit);
  for (guint i = 0; i < G_N_ELEMENTS (tones); i++)
    if (is_called (tones[i].id, typed, may_be_start)
        || is_called (g_dpgettext2 (NULL, "tone", tones[i].label), typed, may_be_start))
      traits |= tdad_tone_get_traits (tones[i].tone);
  return traits;
}

static TdadTraits
read_trait_list (TdadFeatureQuery *self, const char *list)
{
  g_auto (GStrv) names = g_strsplit (list, ",", -1);
  TdadTraits all = 0;

  for (guint i = 0; names[i] != NULL; i++) {
    TdadTraits traits = find_traits (names[i], FALSE);

    if (traits == 0 && *names[i] != '\0')
      traits = find_traits (names[i], TRUE);
    if (traits == 0 && *names[i] != '\0' && self->unknown == NULL)
      self->unknown = g_strdup (names[i]);
    all |= traits;
  }
  return all;
}

/* Reads up to the next space outside quotes, and moves @text past it. */
static Term
read_term (TdadFeatureQuery *self, const char **text)
{
  const char *start = *text, *p = start;
  GString *value = g_string_new (NULL);
  Term term = { .is_negated = *p == '-' };

  p += term.is_negated;
  if (g_ascii_strncasecmp (p, "is:", 3) == 0)
    term.kind = TERM_IS;
  else if (g_ascii_strncasecmp (p, "in:", 3) == 0)
    term.kind = TERM_IN;
  p += term.kind == TERM_TEXT ? 0 : 3;
  for (gboolean is_open = FALSE; *p && (is_open || !g_ascii_isspace (*p)); p++) {
    if (*p == '"') {
      term.is_quoted = TRUE;
      is_open = !is_open;
      continue;
    }
    p += is_open && *p == '\\' && (p[1] == '"' || p[1] == '\\');
    g_string_append_c (value, *p);
  }
  term.typed = g_strndup (start, p - start);
  term.value = g_string_free (value, FALSE);
  term.folded = tdad_text_fold (term.value);
  if (term.kind == TERM_IS)
    term.traits = read_trait_list (self, term.value);
  *text = p;
  return term;
}

static void
clear_term (gpointer data)
{
  Term *term = data;

  g_free (term->typed);
  g_free (term->value);
  g_free (term->folded);
}

static void
append_word (char **text, const char *word)
{
  g_autofree char *before = *text;

  *text = g_strjoin (" ", before, word, NULL);
}

/* Makes one term of the longest run of words from @first that names a trait: `needs you`. */
static void
join_label (GArray *terms, guint first)
{
  Term *term = &g_array_index (terms, Term, first);
  g_autoptr (GString) phrase = g_string_new (NULL);
  guint n_more = 0;

  for (guint i = 0; i < LONGEST_LABEL && first + i < terms->len; i++) {
    if (term[i].kind != TERM_TEXT || term[i].is_quoted || (i > 0 && term[i].is_negated))
      break;
    g_string_append_printf (phrase, "%s%s", i > 0 ? " " : "", term[i].value);

    TdadTraits traits = find_traits (phrase->str, FALSE);
    if (traits != 0) {
      term->traits = traits;
      n_more = i;
    }
  }
  for (guint i = 1; i <= n_more; i++) {
    append_word (&term->typed, term[i].typed);
    append_word (&term->folded, term[i].folded);
  }
  g_array_remove_range (terms, first + 1, n_more);
}

TdadFeatureQuery *
tdad_feature_query_new (const char *text)
{
  TdadFeatureQuery *self = g_new0 (TdadFeatureQuery, 1);

  self->terms = g_array_new (FALSE, FALSE, sizeof (Term));
  g_array_set_clear_func (self->terms, clear_term);
  while (*(text += strspn (text, " \t\n\r\f")) != '\0') {
    Term term = read_term (self, &text);

    if (*term.folded != '\0')
      g_array_append_val (self->terms, term);
    else
      clear_term (&term);
  }
  for (guint i = 0; i < self->terms->len; i++)
    join_label (self->terms, i);
  return self;
}

void
tdad_feature_query_free (TdadFeatureQuery *self)
{
  g_array_unref (self->terms);
  g_free (self->unknown);
  g_free (self);
}

/* Matching */

/* A trait's name is no part of another word: `ready` does not find `already`. */
static gboolean
is_in_text (const Term *term, const char *text)
{
  const char *found = strstr (text, term->folded);

  while (term->traits != 0 && found != NULL && found > text
         && g_unichar_isalnum (g_utf8_get_char (g_utf8_prev_char (found))))
    found = strstr (found + 1, term->folded);
  return found != NULL;
}

static gboolean
has_trait (const Term *term, TdadFeatureIndex *index, const TdadNode *node)
{
  return (tdad_feature_index_get_traits (index, node) & term->traits) != 0;
}

static gboolean
starts_folder_name (const Term *term, TdadFeatureIndex *index, const TdadNode *folder)
{
  /* The details start with the key. */
  return g_str_has_prefix (tdad_feature_index_get_title (index, folder), term->folded)
         || g_str_has_prefix (tdad_feature_index_get_details (index, folder), term->folded)
         || g_ascii_strncasecmp (folder->id, term->value, strlen (term->value)) == 0;
}

static gboolean
matches_term (const Term *term, TdadFeatureIndex *index, const TdadNode *node)
{
  const TdadGraph *graph = tdad_feature_index_get_status (index)->project->graph;
  const TdadNode *keyed = term->kind == TERM_IN ? tdad_graph_get_folder (graph, term->value) : NULL;

  if (term->kind == TERM_IS)
    return has_trait (term, index, node);
  if (keyed != NULL)
    return node != keyed && tdad_node_is_within (node, keyed);
  if (term->kind == TERM_TEXT
      && (has_trait (term, index, node)
          || is_in_text (term, tdad_feature_index_get_title (index, node))
          || is_in_text (term, tdad_feature_index_get_details (index, node))))
    return TRUE;
  for (const TdadNode *above = node->parent; above != NULL && above != graph->root;
       above = above->parent)
    if (term->kind == TERM_IN ? starts_folder_name (term, index, above)
                              : is_in_text (term, tdad_feature_index_get_title (index, above)))
      return TRUE;
  return FALSE;
}

static gboolean
matches (const TdadFeatureQuery *self, TdadFeatureIndex *index, const TdadNode *node)
{
  for (guint i = 0; i < self->terms->len; i++) {
    const Term *term = &g_array_index (self->terms, Term, i);

    if ((term->kind == TERM_IS && node->kind == TDAD_NODE_FOLDER)
        || matches_term (term, index, node) == term->is_negated)
      return FALSE;
  }
  return TRUE;
}

static GPtrArray *
list_matches (const TdadFeatureQuery *self, TdadFeatureIndex *index, gboolean with_folders)
{
  GPtrArray *nodes = tdad_feature_index_get_status (index)->project->graph->nodes;
  GPtrArray *found = g_ptr_array_new ();

  for (guint i = 0; i < nodes->len; i++) {
    TdadNode *node = nodes->pdata[i];

    if ((with_folders || node->kind == TDAD_NODE_FEATURE) && matches (self, index, node))
      g_ptr_array_add (found, node);
  }
  return found;
}

GPtrArray *
tdad_feature_query_filter (const TdadFeatureQuery *self, TdadFeatureIndex *index)
{
  return list_matches (self, index, FALSE);
}

/* A match is as good as its worst term. */
static Rank
rank (const TdadFeatureQuery *self, TdadFeatureIndex *index, const TdadNode *node)
{
  const char *title = tdad_feature_index_get_title (index, node), *rest = title;
  Rank worst = STARTS_TITLE;

  for (guint i = 0; i < self->terms->len; i++) {
    const Term *term = &g_array_index (self->terms, Term, i);

    if (term->kind != TERM_TEXT || term->is_negated)
      continue;
    if (g_str_has_prefix (rest, term->folded)) {
      rest += strlen (term->folded);
      rest += *rest == ' ';
    } else if (is_in_text (term, title)) {
      worst = MAX (worst, IN_TITLE);
    } else {
      worst = MAX (worst, has_trait (term, index, node) ? BY_TRAIT : ANYWHERE);
    }
  }
  return worst;
}

GPtrArray *
tdad_feature_query_find (const TdadFeatureQuery *self, TdadFeatureIndex *index)
{
  g_autoptr (GPtrArray) found = list_matches (self, index, TRUE);
  GPtrArray *by_rank[N_RANKS];

  for (Rank each = 0; each < N_RANKS; each++)
    by_rank[each] = g_ptr_array_new ();
  for (guint i = 0; i < found->len; i++)
    g_ptr_array_add (by_rank[rank (self, index, found->pdata[i])], found->pdata[i]);
  for (Rank each = 1; each < N_RANKS; each++)
    g_ptr_array_extend_and_steal (by_rank[0], by_rank[each]);
  return by_rank[0];
}

/* Back to text */

static gboolean
asks_for_traits (const Term *term)
{
  return term->kind == TERM_IS && !term->is_negated;
}

TdadTraits
tdad_feature_query_get_traits (const TdadFeatureQuery *self)
{
  TdadTraits traits = 0;

  for (guint i = 0; i < self->terms->len; i++)
    if (asks_for_traits (&g_array_index (self->terms, Term, i)))
      traits |= g_array_index (self->terms, Term, i).traits;
  return traits;
}

const char *
tdad_feature_query_get_unknown (const TdadFeatureQuery *self)
{
  return self->unknown;
}

char *
tdad_feature_query_dup_with_traits (const TdadFeatureQuery *self, TdadTraits traits)
{
  GString *text = g_string_new (NULL);

  for (guint bit = 0; bit < TDAD_N_TRAITS; bit++)
    if (traits & TDAD_TRAIT_OF (bit))
      g_string_append_printf (text, "%s%s",
                              text->len > 0 ? "," : "is:", tdad_trait_get_id (TDAD_TRAIT_OF (bit)));
  for (guint i = 0; i < self->terms->len; i++) {
    const Term *term = &g_array_index (self->terms, Term, i);

    if (!asks_for_traits (term))
      g_string_append_printf (text, "%s%s", text->len > 0 ? " " : "", term->typed);
  }
  return g_string_free (text, FALSE);
}

char *
tdad_feature_query_spell (const TdadNode *folder, TdadTraits traits)
{
  g_autoptr (GString) term = g_string_new (folder->key);

  if (strpbrk (folder->key, " \t\n\r\f\"") != NULL) {
    g_string_replace (term, "\\", "\\\\", 0);
    g_string_replace (term, "\"", "\\\"", 0);
    g_string_append_c (g_string_prepend_c (term, '"'), '"');
  }

  g_autoptr (TdadFeatureQuery) query = tdad_feature_query_new (g_string_prepend (term, "in:")->str);
  return tdad_feature_query_dup_with_traits (query, traits);
}
