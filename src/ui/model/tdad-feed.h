#pragma once
#include "service/tdad-agent-terminal.h"

/* What one terminal has to show: a job's agents, tests and progress, one after another. It keeps
 * the recent output, so that a terminal may be made late, or never. Signals:
 *
 *   output (GBytes *bytes)
 *   changed ()                its agent has started or finished, or begun or ceased to ask
 */
#define TDAD_TYPE_FEED (tdad_feed_get_type ())
G_DECLARE_FINAL_TYPE (TdadFeed, tdad_feed, TDAD, FEED, GObject)

#define TDAD_HIDE_CURSOR "\033[?25l"

/* About so many of the last bytes are kept, and a terminal takes so many at once. */
#define TDAD_FEED_BYTES (512L * 1024)

TdadFeed *tdad_feed_new (void);

/* The recent output, without the escape sequences that ask a terminal for a reply. No program is
 * waiting for those replies any more. */
GBytes *tdad_feed_dup_recent (TdadFeed *self);
gboolean tdad_feed_is_empty (TdadFeed *self);

void tdad_feed_add (TdadFeed *self, GBytes *bytes);

/* For output that did not come through a pty, and so has LF line endings. */
void tdad_feed_add_lines (TdadFeed *self, GBytes *bytes);

/* Our own words on one line, with @lead in bold. Control characters in them have no effect. It is
 * dropped while an agent has the screen. */
void tdad_feed_add_remark (TdadFeed *self, const char *lead, const char *text);

/* Adds @agent's output, until it finishes. */
void tdad_feed_attach (TdadFeed *self, TdadAgentTerminal *agent);

/* The agent that is working now, or NULL. */
TdadAgentTerminal *tdad_feed_get_agent (TdadFeed *self);

/* Of the last agent, also once it has finished; NULL if there was none. */
const TdadAgentInfo *tdad_feed_get_info (TdadFeed *self);
TdadAnswerKind tdad_feed_get_ending (TdadFeed *self);

/* When its agent started, or else when the last remark came. In milliseconds since 1970, or 0. */
gint64 tdad_feed_get_step_start (TdadFeed *self);

/* Empty unless an agent is working. */
char *tdad_feed_dup_last_action (TdadFeed *self);
