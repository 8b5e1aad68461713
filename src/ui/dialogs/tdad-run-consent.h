/* Asks for the two permissions that an Auto-Pilot run needs: to run the project's commands, and to
 * use any remote database that its .env files name. A permission that the user has given before is
 * not asked for again.
 *
 * @proceed gets a copy of @options as its data, which lasts until it returns. It is never called if
 * the user declines, if the answer cannot be saved, or if @widget's window closes first. */

#pragma once
#include "autopilot/tdad-options.h"
#include "ui/dialogs/tdad-trust-dialog.h"

void tdad_run_consent_ask (GtkWidget *widget, TdadNavigator *navigator, TdadTrustedFunc proceed,
                           const TdadAutopilotOptions *options);
