#include "status/tdad-feature-index.h"

#include "base/tdad-text.h"
#include "status/tdad-readiness.h"
#include <glib/gi18n.h>

typedef struct {
  TdadTraits traits;
  char *title, *details;
} Entry;

struct TdadFeatureIndex {
  const TdadStatus *status;
  Entry *entries; /* by the node's index */
  guint n_entries;
};

/* In the order of their bits. */
static const struct {
  const char *id, *label;
} other_traits[TDAD_N_TRAITS - TDAD_N_CONDITIONS] = {
  { "ready", NC_("condition", "ready") },
  { "flagged", NC_("condition", "flagged") },
  { "regressed", NC_("condition", "regressed") },
  { "flaky", NC_("condition", "flaky") },
  { "bug", NC_("condition", "bug") },
};

const char *
tdad_trait_get_id (TdadTraits trait)
{
  int bit = g_bit_nth_lsf (trait, -1);

  return bit < TDAD_N_CONDITIONS ? tdad_condition_get_id (bit)
                                 : other_traits[bit - TDAD_N_CONDITIONS].id;
}

const char *
tdad_trait_get_label (TdadTraits trait)
{
  int bit = g_bit_nth_lsf (trait, -1);

  return bit < TDAD_N_CONDITIONS
             ? tdad_condition_get_label (bit)
             : g_dpgettext2 (NULL, "condition", other_traits[bit - TDAD_N_CONDITIONS].label);
}

static void
append_folded (GString *folded, const char *text, gssize length)
{
  g_autofree char *valid = g_utf8_make_valid (text, length);
  g_autofree char *split = g_utf8_normalize (valid, -1, G_NORMALIZE_ALL);
  g_autofree char *lower = g_utf8_casefold (split, -1);

  for (const char *p = lower; *p; p = g_utf8_next_char (p))
    if (!g_unichar_ismark (g_utf8_get_char (p)))
      g_string_append_unichar (folded, g_utf8_get_char (p));
}

/* Unicode folding is a hundred times slower than ASCII folding, so only the characters outside
 * ASCII go through it. */
char *
tdad_text_fold (const char *text)
{
  GString *folded = g_string_sized_new (strlen (text));

  while (*text) {
    gssize length = 0;

    while (text[length] & 0x80)
      length++;
    if (length > 0)
      append_folded (folded, text, length);
    else
      g_string_append_c (folded, g_ascii_tolower (*text));
    text += MAX (length, 1);
  }
  return g_string_free (folded, FALSE);
}

static TdadTraits
find_traits (const TdadNodeStatus *feature, gboolean is_ready)
{
  return TDAD_TRAIT_OF (feature->condition) | (is_ready ? TDAD_TRAIT_READY : 0)
         | (feature->flags != NULL && feature->flags[0] != NULL ? TDAD_TRAIT_FLAGGED : 0)
         | (feature->n_regressions > 0 ? TDAD_TRAIT_REGRESSED : 0)
         | (feature->n_flaky > 0 ? TDAD_TRAIT_FLAKY : 0)
         | (feature->node->is_bug ? TDAD_TRAIT_BUG : 0);
}

TdadFeatureIndex *
tdad_feature_index_new (const TdadStatus *status)
{
  const TdadGraph *graph = status->project->graph;
  g_autofree gboolean *is_ready = tdad_status_find_ready (status, graph->root);
  TdadFeatureIndex *self = g_new0 (TdadFeatureIndex, 1);

  self->status = status;
  self->n_entries = graph->nodes->len;
  self->entries = g_new0 (Entry, self->n_entries);
  for (guint i = 0; i < self->n_entries; i++)
    if (status->nodes[i].node->kind == TDAD_NODE_FEATURE)
      self->entries[i].traits = find_traits (&status->nodes[i], is_ready[i]);
  return self;
}

void
tdad_feature_index_free (TdadFeatureIndex *self)
{
  for (guint i = 0; i < self->n_entries; i++) {
    g_free (self->entries[i].title);
    g_free (self->entries[i].details);
  }
  g_free (self->entries);
  g_free (self);
}

const TdadStatus *
tdad_feature_index_get_status (TdadFeatureIndex *self)
{
  return self->status;
}

TdadTraits
tdad_feature_index_get_traits (TdadFeatureIndex *self, const TdadNode *node)
{
  return self->entries[node->index].traits;
}

const char *
tdad_feature_index_get_title (TdadFeatureIndex *self, const TdadNode *node)
{
  Entry *entry = &self->entries[node->index];

  if (entry->title == NULL)
    entry->title = tdad_text_fold (tdad_text_is_blank (node->title) ? node->id : node->title);
  return entry->title;
}

const char *
tdad_feature_index_get_details (TdadFeatureIndex *self, const TdadNode *node)
{
  Entry *entry = &self->entries[node->index];

  if (entry->details == NULL) {
    const char *word
        = node->kind == TDAD_NODE_FEATURE ? tdad_status_get (self->status, node)->word : NULL;
    g_autofree char *details = g_strjoin ("\n", node->key, node->description, word, NULL);

    entry->details = tdad_text_fold (details);
  }
  return entry->details;
}
