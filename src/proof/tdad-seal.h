#pragma once
#include "project/tdad-project.h"
#include "proof/mutation/tdad-strength.h"
#include "proof/tdad-runner-config.h"
#include "runner/tdad-result.h"

/* A seal records what a feature's spec and tests were when they were accepted; see docs/seals.md.
 * Make one with tdad_seal_new(), and later ask tdad_seal_list_broken() what has changed.
 *
 * The proof file, `<name>.proof.json`, stores a seal in git. Anyone can edit that file, so use
 * tdad-seal-book.h to find the seal that counts in the user's checkout. Reading fails if the file
 * is damaged, or if a newer TDAD wrote it. */
typedef struct {
  GHashTable *files; /* path → hash of its content, whatever the line endings */
  GStrv tests;       /* their titles; NULL until a run has loaded them */
  gboolean seen_red;
  TdadChallenge challenge;  /* how the tests of a challenge, if these include any, fared */
  TdadRunnerConfig *runner; /* may be NULL; tdad-runner-change.h records and compares it */
} TdadSeal;

/* Blocks. Seals the feature's files as they are now, and those paths in @also that exist. @also may
 * be NULL. */
TdadSeal *tdad_seal_new (const TdadProject *project, const TdadNode *feature, GPtrArray *also);
TdadSeal *tdad_seal_copy (const TdadSeal *self);
gboolean tdad_seal_equal (const TdadSeal *one, const TdadSeal *other);
void tdad_seal_free (TdadSeal *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadSeal, tdad_seal_free)

/* Blocks. Hashes @path again, or drops it from the seal if it is gone. */
void tdad_seal_update_file (TdadSeal *self, const char *root, const char *path);

/* Lists the tests of a complete run, and notes whether any run was red for a reason in the app. */
void tdad_seal_take_result (TdadSeal *self, const TdadResult *result);

/* Blocks. The files that have been changed, removed or added since, sorted. */
GPtrArray *tdad_seal_list_broken (const TdadSeal *self, const TdadProject *project,
                                  const TdadNode *feature);

/* The sealed titles that @result lacks. Borrows them. */
GPtrArray *tdad_seal_list_missing (const TdadSeal *self, const TdadResult *result);

/* The JSON as text, which is the same for equal seals. */
char *tdad_seal_format (const TdadSeal *self);
JsonObject *tdad_seal_to_json (const TdadSeal *self);
TdadSeal *tdad_seal_from_json (JsonObject *json, GError **error);

char *tdad_proof_dup_path (const TdadNode *feature);

/* NULL without an error if the feature has no proof file. */
TdadSeal *tdad_proof_read (const char *root, const TdadNode *feature, GError **error);
gboolean tdad_proof_write (const char *root, const TdadNode *feature, const TdadSeal *seal,
                           GError **error);
