#include "autopilot/tdad-options.h"

void
tdad_autopilot_options_choose_steps (TdadAutopilotOptions *self, const char *const *ids)
{
  for (guint step = 0; step < TDAD_N_STEPS; step++)
    self->skip_step[step] = !g_strv_contains (ids, tdad_step_get_id (step));
  self->refactors = g_strv_contains (ids, tdad_step_get_id (TDAD_STEP_REFACTOR));
}

void
tdad_autopilot_options_choose_refactor_only (TdadAutopilotOptions *self)
{
  tdad_autopilot_options_choose_steps (
      self, (const char *[]){ tdad_step_get_id (TDAD_STEP_REFACTOR), NULL });
}

gboolean
tdad_autopilot_options_build_nothing (const TdadAutopilotOptions *self)
{
  for (guint step = 0; step < TDAD_N_BUILD_STEPS; step++)
    if (!self->skip_step[step])
      return self->only_lands;
  return TRUE;
}

TdadAutopilotOptions *
tdad_autopilot_options_copy (const TdadAutopilotOptions *self)
{
  TdadAutopilotOptions *copy = g_memdup2 (self, sizeof *self);

  copy->targets = (const char *const *)g_strdupv ((GStrv)self->targets);
  copy->agent = g_strdup (self->agent);
  copy->model = g_strdup (self->model);
  copy->permissions = g_strdup (self->permissions);
  copy->review = (const char *const *)g_strdupv ((GStrv)self->review);
  return copy;
}

void
tdad_autopilot_options_free (TdadAutopilotOptions *self)
{
  g_strfreev ((GStrv)self->targets);
  g_free ((char *)self->agent);
  g_free ((char *)self->model);
  g_free ((char *)self->permissions);
  g_strfreev ((GStrv)self->review);
  g_free (self);
}
