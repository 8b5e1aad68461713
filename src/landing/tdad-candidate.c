#include "landing/tdad-candidate.h"

#include "base/tdad-text.h"
#include "graph/tdad-order.h"

#define TEXTS_OF(self)                                                                             \
  { &(self)->key,     &(self)->job,    &(self)->base,    &(self)->head,                            \
    &(self)->message, &(self)->branch, &(self)->remarks, &(self)->footnote,                        \
    &(self)->commit,  &(self)->top,    &(self)->parent }

TdadCandidate *
tdad_candidate_new (const TdadWorkspace *workspace, const char *message, const TdadSeal *seal)
{
  TdadCandidate *self = g_new0 (TdadCandidate, 1);
  g_autoptr (GPtrArray) needed = tdad_node_list_needed (workspace->feature);
  g_autoptr (GPtrArray) keys = tdad_nodes_list_keys (needed);

  self->key = g_strdup (workspace->key);
  tdad_text_replace_strings (&self->needed, (const char *const *)keys->pdata);
  self->base = g_strdup (workspace->record->base);
  self->head = g_strdup (workspace->record->head);
  self->message = g_strdup (message);
  self->seal = tdad_seal_copy (seal);
  self->slot = workspace->record->slot;
  self->job = g_strdup (workspace->record->id);
  self->branch = g_strdup (workspace->branch);
  return self;
}

TdadCandidate *
tdad_candidate_new_refactor (const TdadWorkspace *workspace, const char *commit,
                             const char *message, const TdadSeal *seal)
{
  TdadCandidate *self = tdad_candidate_new (workspace, message, seal);

  g_free (self->base);
  g_free (self->head);
  self->base = g_strconcat (commit, "^", NULL);
  self->head = g_strdup (commit);
  self->is_refactor = TRUE;
  return self;
}

TdadCandidate *
tdad_candidate_new_revert (const TdadWorkspace *workspace, const char *message)
{
  TdadCandidate *self = g_new0 (TdadCandidate, 1);

  self->key = g_strdup (workspace->key);
  self->base = g_strdup (workspace->record->base);
  self->head = g_strdup (workspace->record->head);
  self->message = g_strdup (message);
  self->slot = workspace->record->slot;
  self->is_refactor = self->is_revert = TRUE;
  return self;
}

TdadCandidate *
tdad_candidate_copy (const TdadCandidate *self)
{
  TdadCandidate *copy = g_memdup2 (self, sizeof *self);
  char **texts[] = TEXTS_OF (copy);

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    *texts[i] = g_strdup (*texts[i]);
  copy->needed = g_strdupv (self->needed);
  copy->seal = tdad_seal_copy (self->seal);
  copy->end = TDAD_GATE_WAITING;
  copy->note = NULL;
  copy->failure = NULL;
  return copy;
}

void
tdad_candidate_free (TdadCandidate *self)
{
  char **texts[] = TEXTS_OF (self);

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    g_free (*texts[i]);
  g_strfreev (self->needed);
  g_clear_pointer (&self->seal, tdad_seal_free);
  g_free (self->note);
  g_clear_pointer (&self->failure, tdad_result_free);
  g_free (self);
}

GPtrArray *
tdad_candidates_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify)tdad_candidate_free);
}

void
tdad_candidate_set_top (TdadCandidate *self, const char *parent, const char *top)
{
  g_free (self->commit);
  g_free (self->top);
  g_free (self->parent);
  self->parent = g_strdup (parent);
  self->commit = g_strcmp0 (parent, top) != 0 ? g_strdup (top) : NULL;
  self->top = g_strdup (top);
}

void
tdad_candidate_decide (TdadCandidate *self, TdadGateEnd end, char *note)
{
  g_free (self->note);
  self->end = end;
  self->note = note;
}

void
tdad_candidate_decide_by_error (TdadCandidate *self, TdadGateEnd end, const GError *error)
{
  tdad_candidate_decide (
      self, g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED) ? TDAD_GATE_STOPPED : end,
      g_strdup (error->message));
}
