#pragma once
#include "proof/tdad-snapshot.h"

/* Which files a feature's agents have changed in the user's checkout, across runs of Auto-Pilot,
 * and which of those hold someone else's uncommitted edits too. All calls block. */
typedef struct TdadLedger TdadLedger;

TdadLedger *tdad_ledger_load (const char *root, const char *key, GError **error);
void tdad_ledger_free (TdadLedger *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadLedger, tdad_ledger_free)

/* Bracket one agent. Closing returns the paths that changed meanwhile. A step that a killed
 * Auto-Pilot left open is closed when the ledger is next loaded. */
gboolean tdad_ledger_open_step (TdadLedger *self, GError **error);
GPtrArray *tdad_ledger_close_step (TdadLedger *self, GError **error);

/* Of @uncommitted, adds the agents' own files to @own and the mixed ones to @mixed. Borrows. */
gboolean tdad_ledger_sort_out (TdadLedger *self, GPtrArray *uncommitted, GPtrArray *own,
                               GPtrArray *mixed, GError **error);

/* After the work has landed. */
gboolean tdad_ledger_clear (TdadLedger *self, GError **error);
