#pragma once
#include "project/tdad-transaction.h"

/* The settings of the tool that wrote a plan, as far as TDAD has their like. */

/* Fills what config.json leaves unset from the .tdd/config.json beside @plan, if there is one. */
gboolean tdad_plan_take_settings (TdadTransaction *edit, const char *plan, GPtrArray *notes,
                                  GError **error);
