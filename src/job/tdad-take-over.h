#pragma once
#include "status/tdad-status.h"

/* Take Over: moves a job's work into the user's checkout, so that the user can finish the feature
 * by hand. */

/* Whether the feature has unfinished work that is not in an open pull request. */
gboolean tdad_take_over_is_possible (const TdadNodeStatus *feature);

typedef struct {
  char *branch;   /* that keeps a copy of the work, or NULL */
  GStrv warnings; /* a sentence for each thing that the user must see to, such as a conflict */
} TdadTakenOver;

/* Blocks. Brings the job's spec, tests and code into the user's checkout, uncommitted, and ends the
 * job. The seal of its tests comes along. It fails, and changes nothing, while Auto-Pilot runs or
 * if uncommitted work is in the way. */
TdadTakenOver *tdad_take_over (const char *root, const char *target, GError **error);
void tdad_taken_over_free (TdadTakenOver *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadTakenOver, tdad_taken_over_free)
