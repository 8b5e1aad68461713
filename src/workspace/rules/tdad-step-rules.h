#pragma once
#include "workspace/rules/tdad-step-scope.h"

/* Decides whether an agent may make one change to one file in its step; see
 * docs/protected-files.md. The scope comes from tdad-step-scope.h, and tdad-step-watch.h finds the
 * changes. Nothing here touches a file. */

typedef enum {
  TDAD_RULING_KEEP,
  TDAD_RULING_TAKE_BACK, /* undo it, but the attempt stands */
  TDAD_RULING_FORBID,    /* undo it, and the attempt has failed */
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
