#pragma once
#include "job/tdad-job-record.h"

/* What an agent may change in its step. The scope is worked out before the agent starts, and is
 * JSON so that it is stored with the job. */

typedef enum {
  TDAD_RULING_KEEP,
  TDAD_RULING_TAKE_BACK, /* not this step's business */
  TDAD_RULING_FORBID,    /* put back too, and the attempt has failed */
} TdadRuling;

/* Blocks. */
JsonObject *tdad_step_scope_new (const TdadProject *project, const TdadNode *feature, TdadStep step,
                                 const TdadJobRecord *record);

typedef struct {
  const char *path;
  const char *before; /* versions */
  const char *after;
  GBytes *old_content; /* of a helper or a manifest, where it is a plain file; else NULL */
  GBytes *new_content;
} TdadChange;

TdadRuling tdad_step_rules_judge (JsonObject *scope, const TdadChange *change);
