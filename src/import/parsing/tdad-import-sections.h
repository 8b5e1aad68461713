#pragma once
#include "import/formats/tdad-import-format.h"
#include "import/parsing/tdad-import-criteria.h"

/* Reading a plan in Markdown, whose features are sections. The features of a file share a folder,
 * which the rest of the file describes. */

typedef struct {
  const char *id; /* begins its features' identities */

  /* Matches the heading of a feature. It may have the groups `id` and `title`. Without a title, the
   * feature is named after its user story, else after the folder. */
  const char *heading;
  const char *withdrawn; /* matches a heading below which features are left out; may be NULL */
  const char *name;      /* its first group finds the folder's title in a heading; may be NULL */
  TdadCriteriaStyle criteria;
} TdadSectionsShape;

/* @category is the folder's title. With NULL, and if the shape finds none, the path gives it. */
TdadImportOutcome tdad_import_read_sections (const TdadImportFile *file,
                                             const TdadSectionsShape *shape, const char *category,
                                             GPtrArray *items, GError **error);
