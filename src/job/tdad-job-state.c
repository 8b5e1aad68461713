#include "job/tdad-job-state.h"

#include "base/tdad-reason.h"
#include "store/tdad-notes.h"

static void
free_attempt (gpointer data)
{
  TdadJobAttempt *attempt = data;

  g_strfreev (attempt->files);
  g_free (attempt->notes);
  g_free (attempt->failure);
  g_free (attempt);
}

#define LISTS_OF(state)                                                                            \
  { &(state)->tests.red,    &(state)->dispute.files, &(state)->grants.features,                    \
    &(state)->grants.files, &(state)->conflicts,     &(state)->challenge.tests }

TdadJobState *
tdad_job_state_new (TdadJobKind kind)
{
  TdadJobState *self = g_new0 (TdadJobState, 1);
  GStrv *lists[] = LISTS_OF (self);

  self->kind = kind;
  self->log = g_ptr_array_new_with_free_func (free_attempt);
  self->remarks = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  for (guint i = 0; i < G_N_ELEMENTS (lists); i++)
    *lists[i] = g_new0 (char *, 1);
  return self;
}

void
tdad_job_state_free (TdadJobState *self)
{
  GStrv *lists[] = LISTS_OF (self);

  for (guint i = 0; i < G_N_ELEMENTS (lists); i++)
    g_strfreev (*lists[i]);
  g_ptr_array_unref (self->log);
  g_free (self->note);
  g_ptr_array_unref (self->remarks);
  g_free (self->user_note);
  g_free (self->change.text);
  g_free (self->dispute.text);
  g_free (self->challenge.finding);
  g_clear_pointer (&self->strength, tdad_strength_free);
  g_clear_pointer (&self->tests.seal, tdad_seal_free);
  g_free (self);
}

char *
tdad_job_state_dup_remarks (const TdadJobState *self)
{
  char *all = NULL;

  for (guint i = 0; i < self->remarks->len; i++)
    all = tdad_reason_join (all, g_strdup (self->remarks->pdata[i]));
  return all;
}

GPtrArray *
tdad_job_state_list_notes (const TdadJobState *self)
{
  GPtrArray *notes = tdad_notes_new ();

  for (guint i = 0; i < self->log->len; i++) {
    const TdadJobAttempt *attempt = self->log->pdata[i];

    if (attempt->is_done && attempt->notes != NULL)
      tdad_notes_add (notes, tdad_step_get_id (attempt->step), attempt->notes);
  }
  return notes;
}

const char *
tdad_job_state_get_agent_notes (const TdadJobState *self)
{
  const char *notes = NULL;

  for (guint i = self->log->len; notes == NULL && i-- > 0;) {
    const TdadJobAttempt *attempt = self->log->pdata[i];

    notes = attempt->step != TDAD_STEP_CHALLENGE ? attempt->notes : NULL;
  }
  return notes;
}
