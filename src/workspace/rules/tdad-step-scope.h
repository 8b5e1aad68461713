#pragma once
#include "project/tdad-project.h"
#include "proof/tdad-seal.h"
#include "workspace/tdad-change-set.h"

/* All that tdad-step-rules.h needs to know of a project for one step. It is worked out before the
 * agent starts, so that the agent cannot widen it. */

typedef enum {
  TDAD_MAY_CHANGE_APP, /* and add to the project's own tests */
  TDAD_MAY_CHANGE_APP_ONLY,
  TDAD_MAY_CHANGE_SPEC,
  TDAD_MAY_CHANGE_TESTS,
  TDAD_MAY_ADD_TESTS, /* to the feature's test file, and nothing else */
} TdadStepAccess;

typedef enum {
  TDAD_WRITER_TESTS,       /* the feature's tests and action, and new helpers */
  TDAD_WRITER_ACTION_ONLY, /* after a dispute that the user has not seen */
  TDAD_WRITER_DISPUTED,    /* after one that the user approved: shared helpers too */
} TdadWriterLimit;

/* What disputes have opened to a job's agents. Lists are never NULL. */
typedef struct {
  TdadWriterLimit writer; /* what a test writer may change */
  GStrv features;         /* the keys of others whose tests it may change */
  GStrv files;            /* the project's own tests and settings */
} TdadGrants;

typedef enum {
  TDAD_SCOPE_WRITABLE, /* this step's own files */
  TDAD_SCOPE_FROZEN,   /* exceptions from those */
  TDAD_SCOPE_FEATURES, /* any feature's own files */
  TDAD_SCOPE_SHARED,   /* helpers under a seal that this step may not renew */
  TDAD_SCOPE_RUNNER,   /* the files of which all is runner configuration */
  TDAD_SCOPE_GRANTED,  /* by the user */
  TDAD_SCOPE_JOBS_OWN, /* files that this job made */
  TDAD_N_SCOPE_SETS,
} TdadScopeSet;

typedef struct {
  TdadStepAccess access;
  GHashTable *sets[TDAD_N_SCOPE_SETS]; /* of paths, each of which covers what is below it */
  GStrv checks;                        /* see proof/tdad-check-config.h */
  TdadRunnerConfig *runner;            /* as it was before the step; may be NULL */
  char *tip; /* in a merge, the commit that files are compared with; else NULL */
  gboolean may_rewrite_shared;
} TdadStepScope;

typedef struct {
  TdadStepAccess access;
  const TdadGrants *grants;
  const TdadSeal *seal; /* of the feature; may be NULL */
  const TdadChangeSet *files;
  const char *tip;
} TdadScopeRequest;

/* Blocks. */
TdadStepScope *tdad_step_scope_new (const TdadProject *project, const TdadNode *feature,
                                    const TdadScopeRequest *request);

/* Blocks. Adds the runner configuration of the files in @snapshot. tdad_step_watch_open() calls
 * this, because it has taken a snapshot anyway. */
void tdad_step_scope_add_runner (TdadStepScope *scope, const TdadProject *project,
                                 const TdadSnapshot *snapshot);

void tdad_step_scope_free (TdadStepScope *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadStepScope, tdad_step_scope_free)

/* With NULL, a fixer's scope whose sets are empty. */
TdadStepScope *tdad_step_scope_from_json (JsonObject *json);
JsonObject *tdad_step_scope_to_json (const TdadStepScope *self);

/* @path may be NULL. */
void tdad_step_scope_add (TdadStepScope *self, TdadScopeSet set, const char *path);
gboolean tdad_step_scope_covers (const TdadStepScope *self, TdadScopeSet set, const char *path);
