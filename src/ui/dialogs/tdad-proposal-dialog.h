#pragma once
#include "project/tdad-project.h"
#include <adwaita.h>

#define TDAD_TYPE_PROPOSAL_DIALOG (tdad_proposal_dialog_get_type ())
G_DECLARE_FINAL_TYPE (TdadProposalDialog, tdad_proposal_dialog, TDAD, PROPOSAL_DIALOG, AdwWindow)

/* Shows the servers and the runner that the project's files suggest, to change, try and save.
 * @parent must be inside a workbench. */
void tdad_proposal_dialog_present (GtkWidget *parent, TdadProject *project);
