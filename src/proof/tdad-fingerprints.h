#pragma once
#include "project/tdad-project.h"
#include "proof/tdad-snapshot.h"

/* A fingerprint tells whether a green is stale. It is stored with a test run, and compared with the
 * files later. It is a short string that changes with anything that the feature depends on: its own
 * files, its prerequisites' files, and the project's source. */
typedef struct TdadFingerprints TdadFingerprints;

typedef enum {
  TDAD_DRIFT_NONE,
  TDAD_DRIFT_SPEC,
  TDAD_DRIFT_TESTS,
  TDAD_DRIFT_PREREQUISITE,
  TDAD_DRIFT_SOURCE,
} TdadDrift;

/* @byproducts is a set of the paths that test runs write; while git does not track them, they do
 * not count. The project must outlive it. */
TdadFingerprints *tdad_fingerprints_new (const TdadProject *project, const TdadSnapshot *snapshot,
                                         GHashTable *byproducts);
void tdad_fingerprints_free (TdadFingerprints *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadFingerprints, tdad_fingerprints_free)

char *tdad_fingerprints_dup (const TdadFingerprints *self, const TdadNode *feature);

/* What has changed since the fingerprint @earlier. If several things have, the first in TdadDrift.
 */
TdadDrift tdad_fingerprints_compare (const TdadFingerprints *self, const TdadNode *feature,
                                     const char *earlier);

/* Whether a change to this file makes every green stale. */
gboolean tdad_path_is_source (const TdadProject *project, const char *path);
