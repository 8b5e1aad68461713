#include "runner/tdad-slot-variables.h"

#include "base/tdad-text.h"
#include "project/tdad-step.h"

GStrv
tdad_slot_dup_variables (guint number, const TdadConfig *config)
{
  g_autofree char *slot = g_strdup_printf ("%u", number);
  GStrv variables = g_new0 (char *, g_strv_length (config->worktree_env) + 1);

  for (guint i = 0; config->worktree_env[i] != NULL; i++)
    variables[i] = tdad_text_fill (config->worktree_env[i], "slot", slot, NULL);
  return g_environ_setenv (variables, TDAD_SLOT_VARIABLE, slot, TRUE);
}

GStrv
tdad_slot_dup_own_variables (const TdadConfig *config)
{
  const char *inherited = tdad_is_called_by_agent () ? g_getenv (TDAD_SLOT_VARIABLE) : NULL;
  guint64 number = TDAD_HAND_SLOT;

  if (inherited != NULL)
    g_ascii_string_to_unsigned (inherited, 10, 1, TDAD_HAND_SLOT, &number, NULL);
  return tdad_slot_dup_variables (number, config);
}
