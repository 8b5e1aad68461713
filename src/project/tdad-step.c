#include "project/tdad-step.h"

#include "base/tdad-error.h"
#include <glib/gi18n.h>

static const char *const ids[] = { "bdd", "tests", "fix", "merge", "refactor", "blueprint" };

const char *
tdad_step_get_id (TdadStep step)
{
  return ids[step];
}

gboolean
tdad_step_parse (const char *id, TdadStep *step, GError **error)
{
  for (guint i = 0; i < TDAD_N_STEPS; i++) {
    if (g_str_equal (id, ids[i])) {
      *step = i;
      return TRUE;
    }
  }
  return tdad_fail_invalid (error, _("“%s” is not a step; the steps are bdd, tests and fix"), id);
}

gboolean
tdad_is_called_by_agent (void)
{
  return g_getenv ("TDAD_STEP") != NULL;
}
