#pragma once
#include "forge/tdad-forge.h"
#include "landing/tdad-candidate.h"
#include "landing/tdad-clean-checkout.h"
#include "store/tdad-store-pulls.h"

/* The gate's way of landing when `landing.to` is `pull-request`. Each finished feature becomes one
 * commit on its own branch on the remote, on top of the base branch or of its prerequisite's pull
 * request. The job's record and branch stay until the pull request is merged. A failure is reported
 * as the candidate's end. Threads share it, and all calls block. */
typedef struct {
  TdadRepository *repository;
  TdadCleanCheckout *clean;

  GMutex turn; /* to use the forge, or to change a stored TdadPull; taken before the checkout's */
  TdadForge *forge;
} TdadPullRequests;

/* @clean must outlive it. From now on, each job starts from the commit on which its pull request
 * will be based. This call fetches the base branch. If the remote or the forge cannot be reached,
 * it only adds to @notices, because jobs can still work. */
TdadPullRequests *tdad_pull_requests_new (TdadCleanCheckout *clean, const TdadProject *project,
                                          GCancellable *cancel, GPtrArray *notices, GError **error);
void tdad_pull_requests_free (TdadPullRequests *self);

/* Commits the candidate, gives that very commit a full run, and decides its end. If it passes, it
 * is pushed and its pull request is opened or updated, which counts as staged. */
void tdad_pull_requests_offer (TdadPullRequests *self, TdadCandidate *candidate,
                               const TdadRunOptions *options);

/* A reason like `pull request #3: https://…`, with why TDAD leaves it alone if it does. */
char *tdad_pull_describe (const TdadPull *pull);
