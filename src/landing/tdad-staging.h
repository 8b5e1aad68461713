#pragma once
#include "landing/tdad-candidate.h"
#include "landing/tdad-clean-checkout.h"

/* The finished features that wait for a full run. They are a row of commits on top of the user's
 * branch, and jobs start from the topmost. Jobs call tdad_staging_offer(). The scheduler starts
 * full runs, and collects their verdicts with tdad_staging_take_decided(). A full run lands all
 * staged commits, or finds the commit to blame and takes it out.
 *
 * The row lasts only as long as the Auto-Pilot run. Each feature's work stays on its job's branch
 * until it has landed, so a later run stages it again. Errors are reported as a candidate's end.
 * Threads share it, and all calls block. */
typedef struct TdadStaging TdadStaging;

/* Full runs use @clean, which must outlive it. The repository's jobs start from its tip. */
TdadStaging *tdad_staging_new (TdadCleanCheckout *clean);
void tdad_staging_free (TdadStaging *self);

/* Puts the candidate on the tip in a clean checkout, runs its tests, those that it is likely to
 * break and the project's checks, and decides its end. A copy of it is staged if they pass, unless
 * it is only tried. */
void tdad_staging_offer (TdadStaging *self, TdadCandidate *candidate,
                         const TdadRunOptions *options);

guint tdad_staging_count (TdadStaging *self);
gboolean tdad_staging_has (TdadStaging *self, const char *key);

/* Whether one of these features was staged, and has been taken out since. */
gboolean tdad_staging_misses_any (TdadStaging *self, const char *const *keys);

/* Stops counting a feature as taken out. Use it if the feature will not be staged again in this
 * run, and the features that depend on it may start without it. */
void tdad_staging_stop_missing (TdadStaging *self, const char *key);

/* The keys of the features whose commits are in the past of @commit, but not on the user's branch.
 */
GStrv tdad_staging_list_beneath (const TdadRepository *repository, const char *commit);

/* Whether a full run is due; see tdad-pace.h. If so, the caller must call
 * tdad_staging_do_full_run(). */
gboolean tdad_staging_claim_full_run (TdadStaging *self, gboolean is_idle);
void tdad_staging_do_full_run (TdadStaging *self, const TdadRunOptions *options);

/* What the full run is doing, as a reason; NULL if there is none. */
char *tdad_staging_dup_progress (TdadStaging *self);

/* The TdadCandidates that have landed or were taken out since the last call, in that order. */
GPtrArray *tdad_staging_take_decided (TdadStaging *self);
