#pragma once
#include "landing/pulls/tdad-pull-requests.h"
#include "landing/tdad-staging.h"

/* The gate is the only way for a job's work onto the user's branch. Create it, call
 * tdad_gate_open() once, and pass each finished candidate to tdad_gate_land(). The gate chooses
 * staging, a pull request or landing in place. Its verdict, including any error, is the candidate's
 * end. Threads share it. */
typedef struct {
  TdadCleanCheckout
      *clean; /* NULL if jobs work in the user's checkout; else it has one of the next two */
  TdadStaging *staging;
  TdadPullRequests *pull_requests;
  GAsyncQueue *refactors; /* TdadCandidates that wait to land */
} TdadGate;

/* @repository must outlive it. */
TdadGate *tdad_gate_new (TdadRepository *repository);

/* Blocks. Before any work: gets ready for pull requests, if features land by those. */
gboolean tdad_gate_open (TdadGate *self, const TdadProject *project, GCancellable *cancel,
                         GPtrArray *notices, GError **error);

void tdad_gate_free (TdadGate *self);

/* Blocks. Decides the end of the candidate for the work in @workspace. A feature's work in a
 * worktree is staged or gets a pull request, and lands later. Work in place gets a full run at
 * once, and so do refactors, on which nothing builds; those that wait at the same time share one.
 */
void tdad_gate_land (TdadGate *self, const TdadWorkspace *workspace, TdadCandidate *candidate,
                     const TdadRunOptions *options);
