#pragma once
#include "workspace/worktree/tdad-slot.h"

/* A worktree that no agent has touched, in which the gate runs tests and checks on commits. Threads
 * share it, so some calls take its lock, and others need the caller to hold it. All calls block. */
typedef struct TdadCleanCheckout TdadCleanCheckout;

struct TdadCleanCheckout {
  TdadRepository *repository;
  TdadCleanCheckout *first; /* itself, or the one whose results of checks it shares */
  GMutex checks_lock;
  GHashTable *checks; /* commit → its TdadCheckResults */

  GMutex lock; /* of all below */
  TdadSlot *slot;
  char *last_landed;       /* a commit at which every feature that was green has just run */
  GHashTable *failures;    /* key → the TdadResult of each that failed there */
  GHashTable *reputations; /* see tdad-reputation.h */
};

/* @repository must outlive it. */
TdadCleanCheckout *tdad_clean_checkout_new (TdadRepository *repository);

/* A second checkout, for use while @first is busy. @first must outlive it. */
TdadCleanCheckout *tdad_clean_checkout_new_spare (TdadCleanCheckout *first);

/* Also removes its worktree. */
void tdad_clean_checkout_free (TdadCleanCheckout *self);

/* These work at the tip of the user's branch, and take the lock themselves. */

/* Checks out the tip, installs its packages, and returns the project. */
TdadProject *tdad_clean_checkout_open_tip (TdadCleanCheckout *self, GCancellable *cancel,
                                           GError **error);

/* Runs the features with these keys, and records their states. */
gboolean tdad_clean_checkout_run_tip (TdadCleanCheckout *self, const char *const *keys,
                                      const TdadRunOptions *options, GError **error);

/* Returns their runs instead, and records nothing. Sets @project, which the runs need. */
GPtrArray *tdad_clean_checkout_try_tip (TdadCleanCheckout *self, const char *const *keys,
                                        const TdadRunOptions *options, TdadProject **project,
                                        GError **error);

/* The TdadCheckResults. They are kept as the baseline for the next landing. */
GPtrArray *tdad_clean_checkout_check_tip (TdadCleanCheckout *self, const TdadRunOptions *options,
                                          GError **error);

/* Runs every feature that was green, and records their states, unless the last landing has just
 * done that. */
gboolean tdad_clean_checkout_run_proven (TdadCleanCheckout *self, const TdadRunOptions *options,
                                         GError **error);

/* These work at any commit. The caller holds the lock. */

/* Checks out @commit, and installs nothing. */
gboolean tdad_clean_checkout_reset (TdadCleanCheckout *self, const char *commit, GError **error);

/* Checks out @commit, and installs its packages. */
TdadProject *tdad_clean_checkout_open (TdadCleanCheckout *self, const char *commit,
                                       GCancellable *cancel, GError **error);

GPtrArray *tdad_clean_checkout_run_at (TdadCleanCheckout *self, const char *commit,
                                       const char *const *keys, const TdadRunOptions *options,
                                       TdadProject **project, GError **error);

/* @project is @commit, as it was last opened. The results are kept. */
GPtrArray *tdad_clean_checkout_run_checks (TdadCleanCheckout *self, const TdadProject *project,
                                           const char *commit, const TdadRunOptions *options,
                                           GError **error);

/* The results that are kept, or NULL. These two need no lock. */
GPtrArray *tdad_clean_checkout_recall_checks (TdadCleanCheckout *self, const char *commit);
void tdad_clean_checkout_keep_checks (TdadCleanCheckout *self, const char *commit,
                                      GPtrArray *results);

/* The branch has moved through @commits, and @runs are those of the full run on the last. */
void tdad_clean_checkout_note_landing (TdadCleanCheckout *self, GPtrArray *commits,
                                       GPtrArray *runs);

/* tdad_regressions_list_protected(), without the features that are green only with the user's
 * uncommitted code. They would fail here, and be recorded as red. */
GHashTable *tdad_clean_checkout_list_protected (TdadCleanCheckout *self, const TdadProject *project,
                                                const char *const *among, GError **error);
