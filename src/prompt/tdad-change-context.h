#pragma once
#include "project/tdad-project.h"
#include "project/tdad-step.h"
#include <json-glib/json-glib.h>

/* Blocks. Tells an agent that its feature is a bug, or that the user has asked for @change, which
 * may be NULL. That goes before the user's note in @variables, so every template shows it. */
gboolean tdad_change_context_add (JsonObject *variables, const TdadProject *project,
                                  const TdadNode *feature, TdadStep step, const char *change,
                                  GError **error);
