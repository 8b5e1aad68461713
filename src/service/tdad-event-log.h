#pragma once
#include "service/tdad-protocol.h"

/* The events of a run so far, in order, and within a bounded amount of memory. Each client has only
 * a position in this log. So a late client and a slow client are served in the same way, and
 * neither costs memory or makes the run wait.
 *
 * Of each terminal, the log keeps the end of the output, after a line which says that some was
 * skipped. It keeps only the latest terminals, and the latest queue. Nothing here touches a file or
 * a process. */
typedef struct TdadEventLog TdadEventLog;

#define TDAD_SCROLLBACK_BYTES (512L * 1024)
#define TDAD_KEPT_TERMINALS 24

typedef struct {
  guint64 position; /* from 1 */
  TdadMessageKind kind;
  GVariant *body;
} TdadLoggedEvent;

TdadEventLog *tdad_event_log_new (void);
void tdad_event_log_free (TdadEventLog *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadEventLog, tdad_event_log_free)

/* Sinks @body. */
void tdad_event_log_add (TdadEventLog *self, TdadMessageKind kind, GVariant *body);

/* Of the last event; 0 before the first. */
guint64 tdad_event_log_get_position (const TdadEventLog *self);

/* The first event after @position that is still kept, or NULL. It lasts until the next is added. */
const TdadLoggedEvent *tdad_event_log_get_next (const TdadEventLog *self, guint64 position);

/* Old output without its questions to the terminal, such as where the cursor is. A terminal would
 * answer them again, and the agent would take the answers for keys. */
GBytes *tdad_scrollback_remove_queries (GBytes *output);
