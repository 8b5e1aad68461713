#include "project/tdad-step.h"

#include "base/tdad-error.h"
#include <glib/gi18n.h>

#define LIST_ID(value, name, id, ...) id,

static const char *const ids[] = { TDAD_FEATURE_STEPS (LIST_ID) "blueprint" };

const char *
tdad_step_get_id (TdadStep step)
{
  return ids[step];
}

const char *
tdad_step_find_title (const char *id)
{
#define LIST_TITLE(value, name, id, title, ...) title,
  static const char *const titles[] = { TDAD_FEATURE_STEPS (LIST_TITLE) N_("Planning") };

  for (guint i = 0; i < G_N_ELEMENTS (ids); i++)
    if (g_str_equal (id, ids[i]))
      return _ (titles[i]);
  return NULL;
}

const char *
tdad_step_get_template (TdadStep step)
{
#define LIST_TEMPLATE(value, name, id, title, template) template,
  static const char *const templates[] = { TDAD_FEATURE_STEPS (LIST_TEMPLATE) };

  g_assert (step < TDAD_N_AGENT_STEPS);
  return templates[step];
}

gboolean
tdad_step_parse (const char *id, TdadStep *step, GError **error)
{
  for (guint i = 0; i < TDAD_N_BUILD_STEPS; i++) {
    if (g_str_equal (id, ids[i])) {
      *step = i;
      return TRUE;
    }
  }
  return tdad_fail_invalid (error, _("“%s” is not a step; the steps are bdd, tests and fix"), id);
}

guint
tdad_steps_to_bits (const gboolean flags[TDAD_N_STEPS])
{
  guint bits = 0;

  for (guint step = 0; step < TDAD_N_STEPS; step++)
    bits |= flags[step] ? 1U << step : 0;
  return bits;
}

void
tdad_steps_from_bits (gboolean flags[TDAD_N_STEPS], guint bits)
{
  for (guint step = 0; step < TDAD_N_STEPS; step++)
    flags[step] = (bits & (1U << step)) != 0;
}

gboolean
tdad_is_called_by_agent (void)
{
  return g_getenv ("TDAD_STEP") != NULL;
}
