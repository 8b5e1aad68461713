#pragma once
#include "agent/tdad-agent.h"

/* Undoes what an agent that was killed may have left on: the alternate screen, mouse and focus
 * reports, and bracketed paste. A real reset would drop output that is not yet drawn. */
#define TDAD_TERMINAL_RESTORE_MODES "\033[?1047l\033[?1000;1002;1003;1004;1006;2004l\033[!p"

typedef struct {
  const char *key; /* the feature's; "" for a step on the whole project */
  const char *title;
  const char *label; /* the preset's */
  TdadStep step;
  guint attempt;
  gboolean is_interactive;
  gboolean takes_messages; /* while it works; else they wait for the next prompt */
  gint64 began_at;         /* in milliseconds since 1970 */
  const char *folder;      /* that it works in */
} TdadAgentInfo;

/* For an agent that has just started. Its texts are borrowed from @agent. */
TdadAgentInfo tdad_agent_describe (TdadAgent *agent);

/* `Fix, attempt 2` */
char *tdad_agent_info_dup_task (const TdadAgentInfo *info);

/* The terminal of one agent, for whoever shows it. The agent may run in the engine or in this
 * process. Main thread only. Signals:
 *
 *   output (GBytes *bytes)
 *   attention ()    tdad_agent_terminal_needs_user() has changed
 *   finished (TdadAnswerKind ending)
 *
 * and for whoever made it:
 *
 *   keys (GBytes *bytes)
 *   resized (guint columns, guint rows)
 */
#define TDAD_TYPE_AGENT_TERMINAL (tdad_agent_terminal_get_type ())
G_DECLARE_FINAL_TYPE (TdadAgentTerminal, tdad_agent_terminal, TDAD, AGENT_TERMINAL, GObject)

/* The terminal of an agent in this process. It belongs to @agent. */
TdadAgentTerminal *tdad_agent_obtain_terminal (TdadAgent *agent);

const TdadAgentInfo *tdad_agent_terminal_get_info (TdadAgentTerminal *self);
gboolean tdad_agent_terminal_needs_user (TdadAgentTerminal *self);
void tdad_agent_terminal_send (TdadAgentTerminal *self, const char *bytes, gsize length);
void tdad_agent_terminal_resize (TdadAgentTerminal *self, guint columns, guint rows);

/* For the client, which makes and feeds the terminals of the engine's agents. */
TdadAgentTerminal *tdad_agent_terminal_new (const TdadAgentInfo *info);
void tdad_agent_terminal_feed (TdadAgentTerminal *self, GBytes *bytes);
void tdad_agent_terminal_set_needs_user (TdadAgentTerminal *self, gboolean needs_user);
void tdad_agent_terminal_finish (TdadAgentTerminal *self, TdadAnswerKind ending);
