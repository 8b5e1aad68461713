#pragma once
#include "runner/tdad-runner.h"

/* `tdad commit`: commits a feature that the user has made green in their checkout. The commit
 * contains the feature's own files, the plan, and the chosen code. Create it, let the user adjust
 * the files and the message, and call tdad_hand_commit_make(). The user's hooks run, and no file is
 * changed. All calls block. */
typedef struct {
  TdadProject *project;
  const TdadNode *feature;
  GPtrArray *code;     /* the files between which the user can choose */
  GPtrArray *paths;    /* that it takes; the data of these lists ends with NULL */
  GPtrArray *left_out; /* the other uncommitted files outside the plan */
  GPtrArray *others;   /* other features' uncommitted actions and helpers, which wait too */
  char *message;
} TdadHandCommit;

/* Chooses the files. The code is what lies within @chosen, which may be NULL or empty; else what
 * the user has staged; else all uncommitted source. Fails if there is nothing to commit. */
TdadHandCommit *tdad_hand_commit_new (const char *root, const char *target,
                                      const char *const *chosen, GError **error);
void tdad_hand_commit_free (TdadHandCommit *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadHandCommit, tdad_hand_commit_free)

/* Adds one of the files in `code` to the commit, or leaves it out. */
void tdad_hand_commit_choose (TdadHandCommit *self, const char *path, gboolean is_taken);

/* Replaces the message. TDAD's trailer is added to @text. */
gboolean tdad_hand_commit_set_message (TdadHandCommit *self, const char *text, GError **error);

/* Runs the feature's tests, also without the files that are left out, and commits if they pass.
 * Returns the commit. If they do not pass, it sets @refusal to the reason instead of @error. */
char *tdad_hand_commit_make (TdadHandCommit *self, const TdadRunOptions *options, char **refusal,
                             GError **error);
