#include "store/tdad-state.h"

#include <glib/gi18n.h>

typedef struct {
  const char *id;
  const char *label;
} Name;

static const Name states[TDAD_N_STATES] = {
  /* Translators: a state is in a column of 8 characters */
  [TDAD_STATE_GREEN] = { "green", NC_("state", "green") },
  [TDAD_STATE_STALE] = { "stale", NC_("state", "stale") },
  [TDAD_STATE_PENDING] = { "pending", NC_("state", "pending") },
  [TDAD_STATE_REVIEW] = { "review", NC_("state", "review") },
  [TDAD_STATE_ERROR] = { "error", NC_("state", "error") },
  [TDAD_STATE_RED] = { "red", NC_("state", "red") },
};

static const Name activities[TDAD_N_ACTIVITIES] = {
  [TDAD_ACTIVITY_QUEUED] = { "queued", NC_("activity", "queued") },
  [TDAD_ACTIVITY_SPEC] = { "spec", NC_("activity", "writing spec") },
  [TDAD_ACTIVITY_TESTS] = { "tests", NC_("activity", "writing tests") },
  [TDAD_ACTIVITY_RUN] = { "run", NC_("activity", "running tests") },
  [TDAD_ACTIVITY_FIX] = { "fix", NC_("activity", "fixing") },
  [TDAD_ACTIVITY_CHALLENGE] = { "challenge", NC_("activity", "challenging") },
  [TDAD_ACTIVITY_REFACTOR] = { "refactor", NC_("activity", "refactoring") },
  [TDAD_ACTIVITY_LANDING] = { "landing", NC_("activity", "landing") },
  [TDAD_ACTIVITY_STAGED] = { "staged", NC_("activity", "staged") },
  [TDAD_ACTIVITY_WAITING] = { "waiting", NC_("activity", "waiting") },
  [TDAD_ACTIVITY_BLOCKED] = { "blocked", NC_("activity", "blocked") },
  [TDAD_ACTIVITY_NEEDS_YOU] = { "needs-you", NC_("activity", "needs you") },
};

static guint
find_id (const Name *names, guint count, const char *id, guint fallback)
{
  for (guint i = 0; i < count; i++)
    if (g_strcmp0 (names[i].id, id) == 0)
      return i;
  return fallback;
}

const char *
tdad_state_get_id (TdadState state)
{
  return states[state].id;
}

const char *
tdad_state_get_label (TdadState state)
{
  return g_dpgettext2 (NULL, "state", states[state].label);
}

const char *
tdad_activity_get_id (TdadActivity activity)
{
  return activities[activity].id;
}

const char *
tdad_activity_get_label (TdadActivity activity)
{
  if (activity == TDAD_ACTIVITY_NONE)
    return NULL;
  return g_dpgettext2 (NULL, "activity", activities[activity].label);
}

gboolean
tdad_activity_is_busy (TdadActivity activity)
{
  return activity >= TDAD_ACTIVITY_SPEC && activity <= TDAD_ACTIVITY_WAITING;
}

TdadState
tdad_state_from_id (const char *id)
{
  return find_id (states, TDAD_N_STATES, id, TDAD_STATE_PENDING);
}

TdadActivity
tdad_activity_from_id (const char *id)
{
  return find_id (activities, TDAD_N_ACTIVITIES, id, TDAD_ACTIVITY_NONE);
}

static const Name decisions[TDAD_N_DECISIONS] = {
  [TDAD_DECISION_SPEC] = { .id = "spec" },
  [TDAD_DECISION_DIFF] = { .id = "diff" },
  [TDAD_DECISION_DISPUTE] = { .id = "dispute" },
  [TDAD_DECISION_STUCK] = { .id = "stuck" },
  [TDAD_DECISION_FAULT] = { .id = "fault" },
  [TDAD_DECISION_REFACTOR] = { .id = "refactor" },
  [TDAD_DECISION_PROTECTED] = { .id = "protected" },
  [TDAD_DECISION_FLAKY] = { .id = "flaky" },
  [TDAD_DECISION_CONFLICT] = { .id = "conflict" },
};

const char *
tdad_decision_get_id (TdadDecision decision)
{
  return decisions[decision].id;
}

TdadDecision
tdad_decision_from_id (const char *id)
{
  return find_id (decisions, TDAD_N_DECISIONS, id, TDAD_DECISION_NONE);
}
