#pragma once
#include "ui/model/tdad-navigator.h"
#include "ui/model/tdad-start-offer.h"
#include <adwaita.h>

/* Asks what Auto-Pilot should work on, with which agent, and within which limits. Signals:
 *
 *   chosen (const TdadAutopilotOptions *options)
 */
#define TDAD_TYPE_START_DIALOG (tdad_start_dialog_get_type ())
G_DECLARE_FINAL_TYPE (TdadStartDialog, tdad_start_dialog, TDAD, START_DIALOG, AdwWindow)

/* Takes @offer. */
GtkWindow *tdad_start_dialog_new (GtkWindow *parent, TdadNavigator *navigator,
                                  TdadStartOffer *offer);
