#pragma once
#include "base/tdad-json.h"

/* Builds the JSON objects that go to Slack. */

/* Takes pairs of name and text, then NULL. A text that is NULL is left out. */
JsonObject *tdad_slack_object_new (const char *first_name, ...) G_GNUC_NULL_TERMINATED;

/* A shallow copy: objects and arrays within @self are shared. */
JsonObject *tdad_slack_object_copy (JsonObject *self);
