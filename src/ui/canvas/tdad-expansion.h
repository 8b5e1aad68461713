#pragma once
#include "graph/tdad-graph.h"
#include <json-glib/json-glib.h>

/* Decides which folders the canvas shows expanded, as frames around their cards. By default,
 * folders are expanded down to the depth at which the whole plan can still be read. The user's
 * own choices override that. */
typedef struct TdadExpansion TdadExpansion;

/* @saved is what tdad_expansion_save() wrote; NULL or anything else gives the default. */
TdadExpansion *tdad_expansion_new (JsonObject *saved);
void tdad_expansion_free (TdadExpansion *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadExpansion, tdad_expansion_free)

/* Sets members of @json. */
void tdad_expansion_save (const TdadExpansion *self, JsonObject *json);

void tdad_expansion_set (TdadExpansion *self, const TdadNode *folder, gboolean is_expanded);

/* Also holds for folders that are added later. */
void tdad_expansion_set_all (TdadExpansion *self, gboolean is_expanded);

/* The set of expanded folders that show when the canvas is in @top. */
GHashTable *tdad_expansion_list (const TdadExpansion *self, const TdadNode *top);
