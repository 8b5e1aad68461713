#pragma once
#include "workspace/rules/tdad-step-scope.h"

/* What an agent may change in its step. Nothing here touches a file. */

typedef enum {
  TDAD_RULING_KEEP,
  TDAD_RULING_TAKE_BACK, /* not this step's business */
  TDAD_RULING_FORBID,    /* put back too, and the attempt has failed */
} TdadRuling;

typedef struct {
  const char *path;
  const char *before; /* versions */
  const char *after;
  GBytes *old_content; /* of a helper or a manifest, where it is a plain file; else NULL */
  GBytes *new_content;
  /* Other files show that it changes which tests run, or how: it alters the runner configuration,
   * or takes a Rust module with tests out of its crate. */
  gboolean alters_runner;
  gboolean drops_tested_module;
} TdadChange;

TdadRuling tdad_step_rules_judge (const TdadStepScope *scope, const TdadChange *change);
