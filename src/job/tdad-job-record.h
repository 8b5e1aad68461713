#pragma once
#include "job/tdad-progress.h"
#include "proof/tdad-seal.h"
#include "workspace/tdad-change-set.h"

/* What a test writer may change. These numbers are stored. */
typedef enum {
  TDAD_REMIT_TESTS = 0,       /* the feature's tests and action, and new helpers */
  TDAD_REMIT_ACTION_ONLY = 1, /* after a dispute that the user has not seen */
  TDAD_REMIT_DISPUTED = 2,    /* after one that the user approved: shared helpers too, and the
                                 features that it names */
} TdadRemit;

/* All that Auto-Pilot must remember of a feature until it lands. It is stored after every phase in
 * the user's checkout, and not in the agent's copy. Lists are never NULL. */
typedef struct {
  char *id; /* in the Tdad-Job trailer of its commit */
  TdadProgress progress;
  char *note;          /* what the last phase found, in one line */
  char *user_note;     /* for the next prompts of the step that it stands at, or NULL */
  char *dispute;       /* the agent's words, while they wait for the user */
  char *remarks;       /* for whoever reviews its commit, or NULL */
  JsonArray *attempts; /* {step, files, notes, failure}, oldest first */

  gboolean is_in_place;
  char *base; /* the commit of the user's branch that its work is on top of */
  char *head; /* its own last commit */
  guint slot; /* where the open step runs */
  GStrv conflicts;
  JsonObject *files;     /* see tdad-change-set.h */
  JsonObject *contested; /* see tdad-contested.h */
  JsonObject *step;      /* see tdad-step-watch.h; NULL between steps */

  TdadSeal *seal;           /* NULL until its tests have been accepted */
  gboolean needs_vetting;   /* its tests have changed since */
  gboolean has_lost_helper; /* to a conflict, so its tests need their writer */
  gboolean wrote_tests;
  GStrv red_tests;      /* the titles that failed when it was sealed */
  guint remit;          /* TdadRemit */
  GStrv unlocked;       /* the keys of other features whose tests the writer may change */
  GStrv disputed_files; /* the project's own tests and settings that the dispute is about */
  GStrv approved_files; /* those that the user has allowed its agents to change */
  JsonObject *baseline; /* in place: the project's checks before its first agent; else NULL */
  gboolean has_disputed_action;
  gboolean is_diff_approved;
} TdadJobRecord;

TdadJobRecord *tdad_job_record_new (gboolean is_in_place);
void tdad_job_record_free (TdadJobRecord *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadJobRecord, tdad_job_record_free)

/* Blocks. NULL without an error if the feature has none. */
TdadJobRecord *tdad_job_record_load (const char *home, const char *key, GError **error);

/* Blocks. For a job that is not running. */
gboolean tdad_job_record_update (const TdadJobRecord *self, const char *home, const char *key,
                                 GError **error);

JsonObject *tdad_job_record_to_json (const TdadJobRecord *self);

/* Adds a sentence to the remarks, once. */
void tdad_job_record_remark (TdadJobRecord *self, const char *remark);

/* Blocks. Call it before shelving @files in the user's checkout, since a fixer's changes may
 * include what the user saved meanwhile. Copies them to where a person finds them, and remarks on
 * that. */
gboolean tdad_job_record_copy_out (TdadJobRecord *self, JsonObject *files, TdadPathFilter filter,
                                   const char *home, GError **error);
