#pragma once
#include "agent/tdad-agent.h"
#include "autopilot/tdad-options.h"
#include "autopilot/tdad-summary.h"
#include <gio/gio.h>

/* What all agents of a run share: which preset does each step, the pauses for usage limits, the
 * budget, and the user's messages to them. A job asks for a preset and a pause before each step,
 * and hands in the answer afterwards. Any thread may use the pool, unless a function says
 * otherwise. */
typedef struct TdadAgentPool TdadAgentPool;

/* Blocks. It cancels @stop when the run must end: a login has failed, there is no credit, or the
 * budget is spent. Adds to @notices what the user should know before the first step. */
TdadAgentPool *tdad_agent_pool_new (const TdadProject *project, const TdadAutopilotOptions *options,
                                    GCancellable *stop, GPtrArray *notices, GError **error);
void tdad_agent_pool_free (TdadAgentPool *self);

const TdadPreset *tdad_agent_pool_get_preset (const TdadAgentPool *self, TdadStep step);

/* When that step's agent may work again, in seconds since 1970; 0 if it may now. */
gint64 tdad_agent_pool_get_pause (TdadAgentPool *self, TdadStep step);

/* Main thread only. Lets messages reach @agent until it has finished. */
void tdad_agent_pool_add (TdadAgentPool *self, TdadAgent *agent);

/* Counts the cost of @answer, and acts on a usage limit, a failed login or a lack of credit. It
 * changes an outage in @answer to a usage limit, or to a crash once the outage has lasted too
 * long. */
void tdad_agent_pool_take_answer (TdadAgentPool *self, TdadStep step, TdadAnswer *answer);

/* Main thread only. Returns TRUE if the feature's agent got the text now, and FALSE if the text
 * waits for the next step. */
gboolean tdad_agent_pool_say (TdadAgentPool *self, const char *key, const char *text);

/* The user's messages that wait for that feature's next step, or NULL. */
char *tdad_agent_pool_steal_messages (TdadAgentPool *self, const char *key);

/* Moves to @warnings what the user should know and has not been told yet. */
void tdad_agent_pool_take_warnings (TdadAgentPool *self, gboolean is_run_over, GPtrArray *warnings);

void tdad_agent_pool_report (const TdadAgentPool *self, TdadSummary *summary);
