#pragma once
#include "graph/tdad-graph.h"

/* Finds nodes by words of their title, key or description, whatever the case and the accents. */
typedef struct TdadSearch TdadSearch;

TdadSearch *tdad_search_new (void);
void tdad_search_free (TdadSearch *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadSearch, tdad_search_free)

/* Borrows @node. */
void tdad_search_add (TdadSearch *self, const TdadNode *node);

/* The nodes that have every word, those with them in the title first. */
GPtrArray *tdad_search_find (const TdadSearch *self, const char *query);

/* The folders that @node is in: `Shop › Auth`. */
char *tdad_search_dup_path (const TdadNode *node);
