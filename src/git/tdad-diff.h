#pragma once
#include <glib.h>

/* Makes diffs for people to read, and merges text files, both with git. */

/* In these diffs, control characters and bytes that are not UTF-8 are spelled out; see
 * base/tdad-visible-text.h. */

/* Blocks. A unified diff of one file, which needs no repository. NULL content is an absent file.
 * Line endings do not count. */
char *tdad_diff_file (const char *path, GBytes *before, GBytes *after, GError **error);

/* The same for many files, with one run of git. */
typedef struct TdadDiffBatch TdadDiffBatch;

TdadDiffBatch *tdad_diff_batch_new (void);
void tdad_diff_batch_free (TdadDiffBatch *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadDiffBatch, tdad_diff_batch_free)

void tdad_diff_batch_add (TdadDiffBatch *self, const char *path, GBytes *before, GBytes *after);

/* Blocks. A diff for each file, in the order in which they were added. */
GPtrArray *tdad_diff_batch_run (TdadDiffBatch *self, GError **error);

/* Blocks. What @commit changed below @root, as git shows it. */
char *tdad_diff_commit (const char *root, const char *commit, GError **error);

/* Blocks. How two commits differ below @root. */
char *tdad_diff_commits (const char *root, const char *from, const char *to, GError **error);

/* Blocks. Merges what @yours and @incoming have each changed in @base, which may be NULL, with
 * git's conflict markers where they clash. NULL if git cannot merge them, as with binary files. */
GBytes *tdad_diff_merge (GBytes *base, GBytes *yours, GBytes *incoming, gboolean *has_conflicts);

/* Blocks. @onto with the edits that made @after of @before. Where they clash, @onto stays as it is.
 * NULL if git cannot merge them, as with binary files. */
GBytes *tdad_diff_carry_over (GBytes *before, GBytes *after, GBytes *onto);
