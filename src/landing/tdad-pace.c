#include "landing/tdad-pace.h"

/* Each staged feature pays for this many of a full run's features, so their total is linear. */
#define FEATURES_PER_STAGED 3

/* Agents are slow, and their work should not wait for that. Full runs that start because of this
 * take a seventh of the time, at most. */
#define REST_PER_DURATION 6

gboolean
tdad_pace_is_due (const TdadPace *self)
{
  return self->n_staged > 0
         && (self->is_idle
             || self->n_staged * FEATURES_PER_STAGED >= self->n_staged + self->n_landed
             || self->rest >= self->duration * REST_PER_DURATION);
}
