#pragma once
#include "job/tdad-work.h"
#include <glib/gi18n.h>

/* The phases, a file each. Each returns its event, and leaves a note on it in the record. */
TdadEvent tdad_work_begin (TdadWork *self, const TdadRunOptions *options);
gboolean tdad_work_write_task (TdadWork *self, GError **error);
TdadEvent tdad_work_judge_answer (TdadWork *self, const TdadAnswer *answer);
TdadEvent tdad_work_run (TdadWork *self, const TdadRunOptions *options);
TdadEvent tdad_work_land (TdadWork *self, const TdadRunOptions *options);

/* A refactor's own. */
TdadEvent tdad_work_begin_refactor (TdadWork *self, const TdadRunOptions *options);
TdadEvent tdad_work_judge_refactor (TdadWork *self, const TdadAnswer *answer, GPtrArray *forbidden,
                                    const char *secrets);
TdadEvent tdad_work_try_refactor (TdadWork *self, const TdadRunOptions *options);
TdadEvent tdad_work_land_refactor (TdadWork *self, const TdadRunOptions *options);

/* Fills @candidate in with the refactor, and has the gate decide it. */
void tdad_work_submit_refactor (TdadWork *self, TdadCandidate *candidate,
                                const TdadRunOptions *options);
char *tdad_work_dup_refactor_message (const TdadWork *self);

/* The first line of a conventional commit of that @type. */
char *tdad_work_dup_subject (const TdadWork *self, const char *type);

/* Sets the note, and returns @event. */
TdadEvent tdad_work_found (TdadWork *self, TdadEvent event, const char *format, ...)
    G_GNUC_PRINTF (3, 4);
TdadEvent tdad_work_broke (TdadWork *self, const GError *error);

/* Ends with that question to the user. The note is its text. */
TdadEvent tdad_work_ask (TdadWork *self, TdadDecision decision, const char *format, ...)
    G_GNUC_PRINTF (3, 4);

/* Stores the record, with what the feature is doing now. */
gboolean tdad_work_store (TdadWork *self, TdadActivity activity, const char *detail,
                          GError **error);

/* Loads the job's copy of the project again. */
gboolean tdad_work_reload (TdadWork *self, GError **error);

/* In a worktree, commits what is there to the job's branch. */
gboolean tdad_work_save (TdadWork *self, GError **error);

/* The first step whose files are missing, else ready to run. */
TdadEvent tdad_work_look_at_files (TdadWork *self);

gboolean tdad_work_wants_review (const TdadWork *self, const char *point);

/* Merges the branch's tip into the job. Conflicts in the app are left in the record. */
gboolean tdad_work_catch_up (TdadWork *self, GError **error);

/* Seals the tests as they are, given a run of them. */
gboolean tdad_work_seal (TdadWork *self, const TdadResult *result, GError **error);

/* Brings other features' seals up to date with the shared helpers that this job has extended. */
gboolean tdad_work_reseal_sharers (TdadWork *self, GError **error);

/* Writes a feature's proof file in the job's copy. */
gboolean tdad_work_write_proof (TdadWork *self, const TdadNode *feature, const TdadSeal *seal,
                                GError **error);
