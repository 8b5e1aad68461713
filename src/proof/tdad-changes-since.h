#pragma once
#include "project/tdad-project.h"
#include <json-glib/json-glib.h>

/* What has changed in the user's checkout since a test last passed, for the report on a regression.
 */
typedef struct {
  char *commit;       /* the last good one; NULL without git */
  char *subject;      /* NULL if git no longer has it, and then the lists are empty */
  gboolean had_edits; /* the test passed on that commit plus edits that were never committed */
  JsonArray *commits; /* {commit, subject} of the newest since, newest first */
  guint n_commits;    /* of all commits since, also those that @commits leaves out */
  GPtrArray *paths;   /* committed or not */
} TdadChanges;

/* Blocks. The test passed on @commit with @edits, path → version. Both may be NULL. */
TdadChanges *tdad_changes_since (const char *home, const TdadProject *project, const char *commit,
                                 JsonObject *edits);
void tdad_changes_free (TdadChanges *self);
