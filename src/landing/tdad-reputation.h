#pragma once
#include <glib.h>

/* What is known about a feature before the gate runs its tests. tdad-blame.h uses it to choose how
 * often a failure must repeat. */
typedef struct {
  gboolean is_failing;      /* its last run did not pass */
  gboolean is_marked_flaky; /* in the history, which may have been misled by the order */
  gboolean is_shown_flaky;  /* by an experiment of this run */
  char *fails_after;        /* a list of features for people, as an experiment found; or NULL */
} TdadReputation;

/* Feature key → TdadReputation. */
GHashTable *tdad_reputations_new (void);

/* Adds a blank one if need be. */
TdadReputation *tdad_reputations_get (GHashTable *reputations, const char *key);

/* Blocks. Takes in what the store in @home says of these features now. */
gboolean tdad_reputations_update (GHashTable *reputations, const char *home,
                                  const char *const *keys, GError **error);
