#pragma once
#include "autopilot/tdad-ledger.h"
#include "project/tdad-project.h"

/* Auto-Pilot's commits in the user's checkout. Nothing else of the user's, staged or not, goes into
 * them. Both calls block, and do nothing without git. */

/* Commits what changed below .tdad/, so that agents start from a plan that can be got back. */
gboolean tdad_landing_commit_plan (const char *root, GError **error);

/* Commits a green feature's work. Returns a few words on what was done, such as `commit 1a2b3c4`.
 * Fails, naming the files, where its work is mixed with other uncommitted edits. */
char *tdad_landing_commit_feature (const TdadProject *project, const TdadNode *feature,
                                   TdadLedger *ledger, const char *verdict, GError **error);
