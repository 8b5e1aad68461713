#pragma once
#include "status/tdad-explain.h"
#include "status/tdad-status.h"
#include "workspace/tdad-change-versions.h"

/* The diff that the user is shown for a feature. Review, the inspector, Slack, `tdad why` and
 * `tdad diff` all get it from here, so that they show the same files and lines.
 *
 * Each load function blocks, and never returns NULL. If git cannot make the diff, `text` is NULL
 * and `warning` says why. */

typedef enum {
  TDAD_FEATURE_DIFF_NONE,
  TDAD_FEATURE_DIFF_JOB,      /* Auto-Pilot's work that has not landed */
  TDAD_FEATURE_DIFF_REFACTOR, /* a proposed refactor */
  TDAD_FEATURE_DIFF_SEAL,     /* how the files in the user's checkout differ from their seal */
  TDAD_FEATURE_DIFF_LANDING,  /* a commit on the user's branch */
} TdadFeatureDiffKind;

/* Each pointer may be NULL. */
typedef struct {
  TdadFeatureDiffKind kind;
  char *id;                      /* of the job; for a refactor or a landing, the commit */
  char *caption;                 /* says what the diff shows */
  char *text;                    /* a unified diff; NULL if nothing differs */
  char *warning;                 /* a sentence on what is wrong with the diff */
  TdadChangeVersions *versions;  /* the two sides; NULL for a seal and for protected files */
  gboolean has_untested_commits; /* the user has added commits to the job's branch */
} TdadFeatureDiff;

/* The diff that the feature's question is about. Without a question, it is the work that waits, or
 * else the feature's last landing. */
TdadFeatureDiff *tdad_feature_diff_load (const TdadStatus *status, const TdadNode *feature,
                                         const TdadExplanation *explanation);

/* Only the work that waits: the feature's job, or else its proposed refactor. */
TdadFeatureDiff *tdad_feature_diff_load_waiting (const TdadStatus *status, const TdadNode *feature);

/* @commit is NULL for a landing in a project without git. */
TdadFeatureDiff *tdad_feature_diff_load_landing (const char *root, const char *commit);

void tdad_feature_diff_free (TdadFeatureDiff *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadFeatureDiff, tdad_feature_diff_free)
