#pragma once
#include "git/tdad-git-status.h"
#include "proof/tdad-version.h"
#include <json-glib/json-glib.h>

/* A snapshot has the version of each of a project's files at one moment. Compare two snapshots to
 * learn what an agent or a test run has changed. What git ignores is left out, except for .tdad/
 * and the runner's config; so are installed packages and our local files. */
typedef struct {
  GHashTable *versions;  /* path → version */
  GHashTable *untracked; /* the paths that git does not know; without git, all */
  GPtrArray *folders;    /* those in which a new file would count; some end with a slash */
  TdadGitStatus *git;    /* NULL without git */
  gint64 taken_at;       /* by the clock of stamps */
} TdadSnapshot;

/* Blocks. It reads only the files that neither git nor an earlier snapshot knows. Files of
 * @earlier, which may be NULL, are looked at even if git ignores them now. */
TdadSnapshot *tdad_snapshot_take (const char *root, const TdadSnapshot *earlier, GError **error);
TdadSnapshot *tdad_snapshot_new_empty (void);
void tdad_snapshot_free (TdadSnapshot *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadSnapshot, tdad_snapshot_free)

const char *tdad_snapshot_get (const TdadSnapshot *self, const char *path);

/* The paths that were added, changed or removed, sorted. */
GPtrArray *tdad_snapshot_compare (const TdadSnapshot *before, const TdadSnapshot *after);

/* The versions, as the first release stored them in a job's record. */
TdadSnapshot *tdad_snapshot_from_json (JsonObject *json);
