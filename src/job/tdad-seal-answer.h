#pragma once
#include "status/tdad-status.h"

/* Carries out the user's answer when a feature's files, or the runner configuration, differ from
 * its seal. Approving seals them as they are. Rejecting restores the sealed versions, and keeps the
 * changed ones in .tdad/state/put-back/. An answer on the runner configuration also applies to the
 * other features that are in review for the same change.
 *
 * Blocks. Returns a sentence for the user, or fails if nothing differs. */
char *tdad_seal_answer (const TdadStatus *status, const TdadNode *feature, TdadReply reply,
                        GError **error);
