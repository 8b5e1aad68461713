#pragma once
#include "agent/tdad-preset.h"
#include "agent/tdad-task.h"
#include "base/tdad-lock.h"
#include "proof/tdad-snapshot.h"
#include <gio/gio.h>

/* Everything that tdad-blueprint.h does apart from running the agent: it sets the project up,
 * checks the agent's plan, and commits it. Call tdad_drafting_set_up() once. Then call
 * tdad_drafting_advance(), and run an agent on `task`, until `task` is NULL. */
typedef struct {
  char *root;
  char *spec_file;
  char *agent;

  TdadLock *lock;
  TdadPreset *preset;
  guint timeout_seconds;
  guint max_attempts;
  JsonObject *config; /* as it was before any agent */
  TdadSnapshot *before;
  GPtrArray *uncommitted; /* the user's own edits */

  guint attempt;
  char *faults;   /* of the last plan, a line each; NULL at first */
  TdadTask *task; /* for the next agent; NULL once the plan is committed */
  guint n_features;
} TdadDrafting;

TdadDrafting *tdad_drafting_new (const char *root, const char *spec_file, const char *agent);
void tdad_drafting_free (TdadDrafting *self);

/* Blocks. It runs none of the project's own commands. */
gboolean tdad_drafting_set_up (TdadDrafting *self, GCancellable *cancel, GError **error);

/* Blocks. @answer is NULL at first, and then the last agent's. */
gboolean tdad_drafting_advance (TdadDrafting *self, const TdadAnswer *answer, GCancellable *cancel,
                                GError **error);
