#pragma once
#include "setup/proposal/tdad-proposal.h"

void tdad_cli_print_proposal (const TdadProposal *proposal);

/* Tries and saves it, so that Ctrl+C cancels that. With @verbose the output goes to stderr. */
gboolean tdad_cli_try_proposal (const char *root, const TdadProposal *proposal, TdadTrial trial,
                                gboolean verbose, GError **error);
