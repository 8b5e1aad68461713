#include "slack/tdad-slack-pace.h"

#include <time.h>

#define FIRST_BACK_OFF 1000
#define LONGEST_BACK_OFF 60000

/* For each method, a burst followed by a minute of calls at the interval stays within Slack's
 * limit. */
static const struct {
  const char *prefix;
  guint interval;
  guint burst;
} limits[] = {
  { "views.open", 0, 0 }, /* a delay would let the click's trigger expire */
  { "views.", 700, 10 },
  { "chat.postMessage", 1100, 3 },
  { "", 1400, 5 },
};

gint64
tdad_slack_now (void)
{
  struct timespec now;

  clock_gettime (CLOCK_BOOTTIME, &now);
  return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

guint
tdad_slack_scale_wait (guint wait)
{
  const char *pace = g_getenv ("TDAD_SLACK_PACE");
  double factor = pace != NULL ? g_ascii_strtod (pace, NULL) : 1;

  return factor > 0 && factor < 1 ? (guint)(wait * factor) : wait;
}

guint
tdad_slack_back_off (guint n_failures)
{
  int wait = MIN (FIRST_BACK_OFF << (CLAMP (n_failures, 1, 10) - 1), LONGEST_BACK_OFF);

  return tdad_slack_scale_wait (wait + g_random_int_range (0, wait / 4));
}

gint64
tdad_slack_rate_book (TdadSlackRate *self, const char *method)
{
  guint i = 0;

  while (!g_str_has_prefix (method, limits[i].prefix))
    i++;

  gint64 interval = tdad_slack_scale_wait (limits[i].interval);
  self->paid_until = MAX (self->paid_until, tdad_slack_now ()) + interval;
  return self->paid_until - interval * limits[i].burst;
}
