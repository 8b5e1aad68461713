#pragma once
#include "base/tdad-json.h"

/* Takes pairs of name and text, then NULL. A text that is NULL is left out. */
JsonObject *tdad_slack_object_new (const char *first_name, ...) G_GNUC_NULL_TERMINATED;

/* Objects and arrays within it are shared. */
JsonObject *tdad_slack_object_copy (JsonObject *self);
