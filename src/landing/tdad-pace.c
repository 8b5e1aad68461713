#include "landing/tdad-pace.h"

/* A full run is due when it has at most this many features for each staged feature. So the total
 * number of test runs grows linearly with the plan. */
#define FEATURES_PER_STAGED 3

/* With slow agents, staged work should not wait for the rule above. A full run is also due after a
 * rest this many times as long as the last one. Such full runs take at most a seventh of the
 * time. */
#define REST_PER_DURATION 6

gboolean
tdad_pace_is_due (const TdadPace *self)
{
  return self->n_staged > 0
         && (self->is_idle
             || self->n_staged * FEATURES_PER_STAGED >= self->n_staged + self->n_landed
             || self->rest >= self->duration * REST_PER_DURATION);
}
