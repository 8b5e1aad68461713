#pragma once
#include "workspace/worktree/tdad-slot.h"

/* The gate's worktree, which no agent has touched. It runs tests and checks on commits. Threads
 * share it. All calls block. */
typedef struct {
  TdadRepository *repository;
  GMutex lock; /* of all below */
  TdadSlot *slot;
  char *last_landed; /* a commit at which every proven feature has just run */
  char *checked_commit;
  GPtrArray *check_results; /* at that commit */
} TdadCleanCheckout;

/* @repository must outlive it. */
TdadCleanCheckout *tdad_clean_checkout_new (TdadRepository *repository);

/* Also removes its worktree. */
void tdad_clean_checkout_free (TdadCleanCheckout *self);

/* These work at the tip of the user's branch, and take the lock themselves. */

/* The project, with its dependencies. */
TdadProject *tdad_clean_checkout_open_tip (TdadCleanCheckout *self, GCancellable *cancel,
                                           GError **error);

/* Runs the features with these keys, and records their states. */
gboolean tdad_clean_checkout_run_tip (TdadCleanCheckout *self, const char *const *keys,
                                      const TdadRunOptions *options, GError **error);

/* Returns their runs instead, and records nothing. Sets @project, which the runs need. */
GPtrArray *tdad_clean_checkout_try_tip (TdadCleanCheckout *self, const char *const *keys,
                                        const TdadRunOptions *options, TdadProject **project,
                                        GError **error);

/* The TdadCheckResults. They are kept as the baseline for the next landing; with @afresh, the kept
 * ones are not used. */
GPtrArray *tdad_clean_checkout_check_tip (TdadCleanCheckout *self, gboolean afresh,
                                          const TdadRunOptions *options, GError **error);

/* Runs every proven feature and records their states, unless the last landing has done just that.
 */
gboolean tdad_clean_checkout_run_proven (TdadCleanCheckout *self, const TdadRunOptions *options,
                                         GError **error);

/* These work at any commit. The caller holds the lock. */

TdadProject *tdad_clean_checkout_open (TdadCleanCheckout *self, const char *commit,
                                       GCancellable *cancel, GError **error);

GPtrArray *tdad_clean_checkout_run_at (TdadCleanCheckout *self, const char *commit,
                                       const char *const *keys, const TdadRunOptions *options,
                                       TdadProject **project, GError **error);

/* @project is @commit, as it was last opened. */
GPtrArray *tdad_clean_checkout_run_checks (TdadCleanCheckout *self, const TdadProject *project,
                                           const char *commit, const TdadRunOptions *options,
                                           GError **error);

/* Results that are kept are not made again. */
GPtrArray *tdad_clean_checkout_check_at (TdadCleanCheckout *self, const char *commit,
                                         const TdadRunOptions *options, GError **error);
void tdad_clean_checkout_keep_checks (TdadCleanCheckout *self, const char *commit,
                                      GPtrArray *results);

/* Removes from @runs, after the @first, the features that are green only with the user's
 * uncommitted code. They would fail here, and be recorded as red. */
void tdad_clean_checkout_drop_built_by_hand (TdadCleanCheckout *self, GPtrArray *runs, guint first);
