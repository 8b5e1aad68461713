#pragma once
#include "autopilot/tdad-plan-proposal.h"
#include <gtk/gtk.h>

/* Shows the proposed changes to the plan, for the user to accept or reject as one. After Cancel
 * the proposal goes on waiting. */
void tdad_proposal_dialog_show (GtkWidget *parent, const char *root,
                                const TdadPlanProposal *proposal);
