#pragma once
#include "project/tdad-project.h"

#include <json-glib/json-glib.h>

/* What a prompt says about the features that @feature builds on. Both block. */

/* Sets `dependencyContext` and `moreDependencies`: the specs upstream, nearest first. */
void tdad_prerequisites_add_specs (JsonObject *variables, const TdadProject *project,
                                   const TdadNode *feature);

/* Sets `dependencies` and `dependenciesContext`: how its tests call each direct prerequisite. */
void tdad_prerequisites_add_actions (JsonObject *variables, const TdadProject *project,
                                     const TdadNode *feature);
