#pragma once
#include "autopilot/tdad-single-run.h"

/* `tdad revert`: undoes a feature's commits in one new commit, and leaves the feature pending. An
 * agent resolves conflicts with later work. The commit goes through the gate like any other, so it
 * lands only if no other feature and no check newly fails. All calls block. */

/* What a revert would undo. */
typedef struct {
  char *key;
  GPtrArray *commits;    /* newest first; the data ends with NULL */
  GPtrArray *dependants; /* the keys of the features that need it */
} TdadRevertPlan;

/* @target may also be the whole key of a feature that has been removed. Fails if there is nothing
 * to undo, or the feature has unfinished work. */
TdadRevertPlan *tdad_revert_plan_new (const TdadProject *project, const char *target,
                                      GError **error);
void tdad_revert_plan_free (TdadRevertPlan *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadRevertPlan, tdad_revert_plan_free)

/* A sentence that names the dependent features, or NULL if it has none. */
char *tdad_revert_plan_dup_warning (const TdadRevertPlan *self);

/* A TdadSingleRunFunc. Reverts the run's targets in turn, until one does not land. */
gboolean tdad_revert_all (TdadSingleRun *run, GError **error);
