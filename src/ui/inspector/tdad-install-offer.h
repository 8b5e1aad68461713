#pragma once
#include "project/tdad-project.h"
#include <adwaita.h>

/* Shows the commands that would install a missing runner or browser, and runs them on request.
 * Closing its window stops them. Signals:
 *
 *   installed ()
 */
#define TDAD_TYPE_INSTALL_OFFER (tdad_install_offer_get_type ())
G_DECLARE_FINAL_TYPE (TdadInstallOffer, tdad_install_offer, TDAD, INSTALL_OFFER, AdwBin)

/* NULL @commands hide it. Does nothing while it installs. */
void tdad_install_offer_show (TdadInstallOffer *self, TdadProject *project, const char *commands);
