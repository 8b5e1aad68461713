#include "agent/tdad-agent-kinds.h"

#include "base/tdad-error.h"
#include <glib/gi18n.h>

/* Each line registers the descriptor tdad_agent_NAME, from kinds/tdad-agent-NAME.c. */
#define EACH_AGENT(AGENT)                                                                          \
  AGENT (claude)                                                                                   \
  AGENT (gemini)                                                                                   \
  AGENT (codex)                                                                                    \
  AGENT (copilot)                                                                                  \
  AGENT (cursor)                                                                                   \
  AGENT (opencode)                                                                                 \
  AGENT (aider)

#define DECLARE(name) extern const TdadAgentKind tdad_agent_##name;
#define ADDRESS(name) &tdad_agent_##name,

EACH_AGENT (DECLARE)

const TdadAgentKind *const tdad_agent_kinds[] = { EACH_AGENT (ADDRESS) NULL };

const TdadEventFormat *
tdad_event_format_find (const char *name)
{
  for (const TdadAgentKind *const *kind = tdad_agent_kinds; name != NULL && *kind != NULL; kind++)
    if (g_strcmp0 ((*kind)->events.name, name) == 0)
      return &(*kind)->events;
  return NULL;
}

guint
tdad_dialect_count (void)
{
  guint count = 0;

  for (const TdadAgentKind *const *kind = tdad_agent_kinds; *kind != NULL; kind++)
    count += (*kind)->hooks.id != NULL;
  return count;
}

const TdadDialect *
tdad_dialect_get (guint index)
{
  for (const TdadAgentKind *const *kind = tdad_agent_kinds; *kind != NULL; kind++)
    if ((*kind)->hooks.id != NULL && index-- == 0)
      return &(*kind)->hooks;
  g_return_val_if_reached (NULL);
}

const TdadDialect *
tdad_dialect_find (const char *id, GError **error)
{
  g_autoptr (GString) ids = g_string_new (NULL);

  for (guint i = 0; i < tdad_dialect_count (); i++) {
    const TdadDialect *dialect = tdad_dialect_get (i);

    if (g_str_equal (dialect->id, id))
      return dialect;
    g_string_append_printf (ids, "%s%s", i > 0 ? ", " : "", dialect->id);
  }
  tdad_fail_invalid (error, _("the guard has no hooks for “%s”; it has them for %s"), id,
                     ids->str);
  return NULL;
}
