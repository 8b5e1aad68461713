#pragma once
#include "status/tdad-feature-query.h"
#include <gtk/gtk.h>

/* Makes @actionable open the Features view at those features below @folder that have one of
 * @traits. */
void tdad_count_link_aim (GtkActionable *actionable, const TdadNode *folder, TdadTraits traits);
