#pragma once
#include "import/tdad-import-items.h"
#include "project/tdad-transaction.h"

/* Recognising the features that an earlier import brought, so that none is added twice. */

/* Sets the keys of the known items, counts them in @n_known, and marks the others as new. Fills
 * @firsts, which maps each item to itself, or to the earlier one that it is a copy of. */
gboolean tdad_import_recognise (TdadTransaction *edit, GPtrArray *ordered, GHashTable *firsts,
                                guint *n_known, GPtrArray *notes, GError **error);

/* Stores in a node's JSON what it will be recognised by. */
void tdad_import_mark (JsonObject *json, const TdadImportItem *item);

/* A node has this member until its links, place and files are there. If the import is killed
 * before that, the next one finishes it. */
#define TDAD_IMPORT_UNFINISHED "importing"

gboolean tdad_import_is_unfinished (TdadTransaction *edit, const TdadNode *node);
