#pragma once
#include "forge/tdad-forge.h"
#include "landing/tdad-candidate.h"
#include "landing/tdad-clean-checkout.h"
#include "store/tdad-store-pulls.h"

/* Where finished features go when `landing.to` is `pull-request`. Each becomes one commit on a
 * branch of its own on the remote, on top of the base branch or of its prerequisite's pull request.
 * Its job's record and branch stay until that is merged. Threads share it, and all calls block. */
typedef struct {
  TdadRepository *repository;
  TdadCleanCheckout *clean;

  GMutex turn; /* to use the forge, or to change a stored TdadPull; taken before the checkout's */
  TdadForge *forge;
} TdadPullRequests;

/* @clean must outlive it. From now on, jobs start from the commit that their pull request will lie
 * on. It fetches the base branch. If that or the forge is out of reach, it adds to @notices, and
 * work can still be done. */
TdadPullRequests *tdad_pull_requests_new (TdadCleanCheckout *clean, const TdadProject *project,
                                          GCancellable *cancel, GPtrArray *notices, GError **error);
void tdad_pull_requests_free (TdadPullRequests *self);

/* Commits the candidate, gives that very commit a full run, and decides its end. If it passes, it
 * is pushed and its pull request is opened or updated, which counts as staged. */
void tdad_pull_requests_offer (TdadPullRequests *self, TdadCandidate *candidate,
                               const TdadRunOptions *options);

/* `pull request #3 is open: https://…`, or why it is left alone. A reason. */
char *tdad_pull_describe (const TdadPull *pull);
