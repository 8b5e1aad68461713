#pragma once
#include "landing/pulls/tdad-pull-requests.h"

/* What has become of the open pull requests. All calls block. */

typedef struct {
  TdadPull *pull;      /* open, merged or closed */
  GPtrArray *feedback; /* the TdadFeedback that no fixer has had; empty unless it is open */
  gboolean has_conflicts;
  gboolean has_lost_base; /* nobody closed it: the merge beneath it did, by deleting that branch */
} TdadPullNews;

/* Asks the forge about the open pull requests of the features with these @keys, which must have no
 * job at work, and fetches the base branch. The tests of those that are merged run there, and their
 * states are recorded.
 *
 * Returns a TdadPullNews for each that it could ask about, and sets @error at the first trouble. An
 * open one is stored; the caller stores the others once it has dealt with their jobs. */
GPtrArray *tdad_pull_news_gather (TdadPullRequests *requests, GPtrArray *keys,
                                  const TdadRunOptions *options, GError **error);

/* Notes which merges the user's branch has by now, so that a status need not ask git. */
void tdad_pull_news_note_pulled (const char *home);
