#pragma once
#include "import/formats/tdad-import-format.h"

/* Reading a plan in JSON, whose features are objects that name each other by id. A field that has
 * no place in the graph goes into the description. */
typedef struct TdadEntries TdadEntries;

typedef struct {
  const char *id;           /* begins its features' identities */
  const char *known_by;     /* the member that completes an identity; NULL for the entry's id */
  const char *title;        /* the member with the title; NULL for any of the usual ones */
  const char *strict_links; /* the member in which an unknown id is an error; may be NULL */
  gboolean has_subtasks;    /* a link to `3.2` means the entry `3` */
} TdadEntriesShape;

/* The folder of some entries. Both members may be NULL; without a title, an entry's category
 * counts. */
typedef struct {
  const char *title;
  const char *description;
} TdadEntryGroup;

/* It borrows its arguments. An id is known only within one TdadEntries. */
TdadEntries *tdad_entries_new (const TdadImportFile *file, const TdadEntriesShape *shape,
                               GPtrArray *items);
void tdad_entries_free (TdadEntries *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadEntries, tdad_entries_free)

/* An error says which entry it was. */
gboolean tdad_entries_add (TdadEntries *self, JsonObject *entry, TdadEntryGroup group,
                           GError **error);
gboolean tdad_entries_add_list (TdadEntries *self, JsonArray *list, TdadEntryGroup group,
                                GError **error);

/* Links the features. Call it last. */
TdadImportOutcome tdad_entries_finish (TdadEntries *self, GError **error);
