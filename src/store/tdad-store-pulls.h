#pragma once
#include <glib.h>

/* Each feature's latest pull request, as TDAD last saw it. All calls block. */

/* These numbers are stored. */
typedef enum {
  TDAD_PULL_UNOPENED = 0, /* its branch may have been pushed */
  TDAD_PULL_OPEN = 1,
  TDAD_PULL_MERGED = 2,
  TDAD_PULL_CLOSED = 3,
} TdadPullState;

/* Text may be NULL until it is open. Lists are never NULL. */
typedef struct {
  char *key;
  TdadPullState state;
  guint number;
  char *url;
  char *branch; /* on the remote; these two without `refs/heads/` */
  char *base;
  char *head;    /* the commit that TDAD pushed last */
  char *parent;  /* of that */
  char *spec;    /* the version of the spec in the user's checkout at that time */
  GStrv offered; /* every commit that TDAD has tried to push there, oldest first */
  char *problem; /* why TDAD cannot keep it up to date, as a reason; or NULL */

  GStrv seen;       /* the ids of the feedback that a fixer has had */
  guint n_ci_fixes; /* how often a failure in CI has sent it back */

  /* For the record of its landing */
  char *job;
  char *job_branch;
  char *job_head; /* the work that was pushed */
  char *remarks;
  char *merged_in;    /* a commit of the base branch */
  gboolean is_pulled; /* the user's branch has been seen to have that */
} TdadPull;

TdadPull *tdad_pull_new (const char *key);
void tdad_pull_free (TdadPull *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadPull, tdad_pull_free)

/* `open`, `merged` or `closed`. */
const char *tdad_pull_state_get_id (TdadPullState state);

/* Feature key → TdadPull. */
GHashTable *tdad_store_read_pulls (const char *root, GError **error);
gboolean tdad_store_write_pull (const char *root, const TdadPull *pull, GError **error);
