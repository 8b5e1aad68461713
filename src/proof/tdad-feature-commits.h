#pragma once
#include <glib.h>

/* Which commits of the checked-out branch hold which feature's work. They are found by their
 * `Tdad-Feature` trailers, so the answer holds in any clone and after a rebase. A commit that has
 * been reverted does not count, unless that revert has been reverted in turn. */
typedef struct TdadFeatureCommits TdadFeatureCommits;

/* Blocks. Empty without git. */
TdadFeatureCommits *tdad_feature_commits_read (const char *root);

/* From a log, newest first, in which each commit is the byte 1, its hash, a newline and its
 * message. */
TdadFeatureCommits *tdad_feature_commits_parse (const char *log);

void tdad_feature_commits_free (TdadFeatureCommits *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadFeatureCommits, tdad_feature_commits_free)

/* Their hashes, newest first; the data ends with NULL. A moved feature had another key, which
 * @landed_in leads to. That is the commit in its record, or NULL. */
GPtrArray *tdad_feature_commits_list (const TdadFeatureCommits *self, const char *key,
                                      const char *landed_in);

/* The first of @hashes, a list from above, whose message shows that it was squashed together with
 * other work. NULL if there is none. */
const char *tdad_feature_commits_find_mixed (const TdadFeatureCommits *self, GPtrArray *hashes);

/* Whether the feature has commits, and all of them have been reverted. */
gboolean tdad_feature_commits_were_reverted (const TdadFeatureCommits *self, const char *key);

/* Blocks. tdad_feature_commits_list() for one feature, which may have left the graph. */
GPtrArray *tdad_feature_commits_find (const char *root, const char *key);
