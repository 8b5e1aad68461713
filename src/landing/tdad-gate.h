#pragma once
#include "landing/tdad-candidate.h"
#include "landing/tdad-clean-checkout.h"

/* The only way for a job's work onto the user's branch. Threads share it. */
typedef struct {
  TdadCleanCheckout *clean; /* NULL if jobs work in the user's checkout */
  GAsyncQueue *waiting;     /* TdadCandidate */
} TdadGate;

/* @repository must outlive it. */
TdadGate *tdad_gate_new (TdadRepository *repository);
void tdad_gate_free (TdadGate *self);

/* Blocks. Decides the candidate's end. Those that wait to land at the same time share one run. */
void tdad_gate_land (TdadGate *self, TdadCandidate *candidate, const TdadRunOptions *options);
