#pragma once
#include "landing/pulls/tdad-pull-requests.h"

/* Asks the forge what has happened to the open pull requests: merges, closes, comments, failed CI
 * jobs and conflicts. All calls block. */

typedef struct {
  TdadPull *pull;      /* open, merged or closed */
  GPtrArray *feedback; /* the TdadFeedback that no fixer has had; empty unless it is open */
  gboolean has_conflicts;
  gboolean has_lost_base; /* the forge closed it, because its base branch was merged and deleted */
} TdadPullNews;

/* Asks about the open pull requests of the features with these @keys, which must have no running
 * job, and fetches the base branch. The tests of merged features run on that branch, and their
 * states are recorded.
 *
 * Returns a TdadPullNews for each pull request that it could ask about, even if it also sets
 * @error. Open pull requests are stored. The caller stores the others, once it has dealt with their
 * jobs. */
GPtrArray *tdad_pull_news_gather (TdadPullRequests *requests, GPtrArray *keys,
                                  const TdadRunOptions *options, GError **error);

/* Notes which merges the user's branch has by now, so that a status need not ask git. */
void tdad_pull_news_note_pulled (const char *home);
