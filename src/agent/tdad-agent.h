#pragma once
#include "agent/tdad-answer.h"
#include "agent/tdad-preset.h"
#include "agent/tdad-task.h"

/* One fresh agent doing one task, on a pty or through the Agent Client Protocol. A terminal widget
 * only shows it and sends keys back. Main thread only. Signals:
 *
 *   output (GBytes *bytes)
 *   attention ()   tdad_agent_needs_user() has changed
 *   finished ()    the agent and all that it started are gone, and its answer is known
 */
#define TDAD_TYPE_AGENT (tdad_agent_get_type ())
G_DECLARE_FINAL_TYPE (TdadAgent, tdad_agent, TDAD, AGENT, GObject)

/* No signal comes before the caller returns to the main loop. */
TdadAgent *tdad_agent_start (const TdadPreset *preset, TdadTask *task, guint timeout_seconds,
                             GError **error);

const TdadTask *tdad_agent_get_task (TdadAgent *self);

/* The preset's label. */
const char *tdad_agent_get_label (TdadAgent *self);

/* Whether it shows its own interface, or asks the user in its terminal. */
gboolean tdad_agent_is_interactive (TdadAgent *self);

/* NULL until it has finished. */
const TdadAnswer *tdad_agent_get_answer (TdadAgent *self);

/* Whether tdad_agent_say() can reach it at all while it works. */
gboolean tdad_agent_takes_messages (TdadAgent *self);

/* Passes a message to it, without control characters. Returns FALSE if it takes none now: most
 * unattended agents never do, and none does while it shows a dialog. */
gboolean tdad_agent_say (TdadAgent *self, const char *text);

/* Whether it shows a question that only the user may answer, such as for trust or permission. */
gboolean tdad_agent_needs_user (TdadAgent *self);

/* These do nothing once it has finished. */
void tdad_agent_send (TdadAgent *self, const char *bytes, gsize length);
void tdad_agent_resize (TdadAgent *self, guint columns, guint rows);
void tdad_agent_stop (TdadAgent *self);
