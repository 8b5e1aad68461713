#pragma once
#include "proof/tdad-snapshot.h"
#include "workspace/rules/tdad-step-scope.h"

/* What TDAD remembers about a job's files between Auto-Pilot runs. The record is part of the
 * job's JSON in the store. That store is in the user's checkout, where the job's agent cannot
 * change it. */

/* What an agent's work is compared with. */
typedef struct {
  TdadStepScope *scope;
  TdadSnapshot *before;    /* NULL in a stored step, until tdad_open_step_load() */
  JsonNode *stored_before; /* the name of its file; in the first release, the snapshot itself */
  char *commit;            /* HEAD then; NULL without git */
  GHashTable *uncommitted; /* the paths that differed from it */
  char *log_file;          /* is touched for as long as the agent runs */
  char *runner;            /* a stamp of the installed test runner, or NULL */
  double last_edit;        /* when the user had last edited the graph */
} TdadOpenStep;

void tdad_open_step_free (TdadOpenStep *self);

/* Blocks. Returns whether the snapshot of a stored step is still there. */
gboolean tdad_open_step_load (TdadOpenStep *self, const char *home);

typedef struct {
  char *id; /* of the job: in the Tdad-Job trailer of its commit, and in folders of kept files */
  gboolean is_in_place;
  guint slot;
  char *base; /* the commit of the user's branch that its work is on top of */
  char *head; /* its own last commit */
  TdadChangeSet *files;
  TdadChangeSet *contested; /* see tdad-contested.h */
  TdadChangeSet *challenge; /* these two: see tdad-challenge-files.h */
  gboolean is_trying_challenge;
  TdadOpenStep *step;  /* NULL between steps */
  GPtrArray *baseline; /* in place: the TdadCheckResults before its first agent; else NULL */

  /* These two are stored reasons, which wait here until the job collects them. */
  GPtrArray *remarks; /* for a reviewer */
  char *obstacle;     /* that a killed step has left, or NULL */
} TdadWorkspaceRecord;

/* With NULL, that of a new job. */
TdadWorkspaceRecord *tdad_workspace_record_from_json (JsonObject *job);
void tdad_workspace_record_write (const TdadWorkspaceRecord *self, JsonObject *job);
void tdad_workspace_record_free (TdadWorkspaceRecord *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadWorkspaceRecord, tdad_workspace_record_free)

/* Whether its agents have changed anything, or may have. */
gboolean tdad_workspace_record_has_work (const TdadWorkspaceRecord *self);

/* Blocks. NULL if the feature has no job, or it cannot be read. */
TdadWorkspaceRecord *tdad_workspace_record_load (const char *home, const char *key);

/* Blocks. Stores it, and leaves the rest of the stored job as it is. */
gboolean tdad_workspace_record_update (const TdadWorkspaceRecord *self, const char *home,
                                       const char *key, GError **error);
