#include "status/tdad-tone.h"

#include <glib/gi18n.h>

static const struct {
  const char *id;
  const char *label;
  TdadTone tone;
} conditions[TDAD_N_CONDITIONS] = {
  [TDAD_CONDITION_NEEDS_YOU] = { "needs-you", NC_("state", "needs you"), TDAD_TONE_AMBER },
  [TDAD_CONDITION_RED] = { "red", NC_("state", "red"), TDAD_TONE_RED },
  [TDAD_CONDITION_ERROR] = { "error", NC_("state", "error"), TDAD_TONE_RED },
  [TDAD_CONDITION_WORKING] = { "working", NC_("state", "working"), TDAD_TONE_BLUE },
  [TDAD_CONDITION_STAGED] = { "staged", NC_("state", "staged"), TDAD_TONE_BLUE },
  [TDAD_CONDITION_IN_REVIEW] = { "in-review", NC_("state", "in review"), TDAD_TONE_BLUE },
  [TDAD_CONDITION_QUEUED] = { "queued", NC_("state", "queued"), TDAD_TONE_GREY },
  [TDAD_CONDITION_BLOCKED] = { "blocked", NC_("state", "blocked"), TDAD_TONE_GREY },
  [TDAD_CONDITION_UNFINISHED] = { "unfinished", NC_("state", "unfinished"), TDAD_TONE_GREY },
  [TDAD_CONDITION_STALE] = { "stale", NC_("state", "stale"), TDAD_TONE_GREY },
  [TDAD_CONDITION_PENDING] = { "pending", NC_("state", "pending"), TDAD_TONE_GREY },
  [TDAD_CONDITION_GREEN] = { "green", NC_("state", "green"), TDAD_TONE_GREEN },
};

TdadCondition
tdad_condition_derive (const TdadConditionFacts *facts)
{
  gboolean fails = facts->state == TDAD_STATE_RED || facts->state == TDAD_STATE_ERROR;

  if (facts->activity == TDAD_ACTIVITY_NEEDS_YOU)
    return TDAD_CONDITION_NEEDS_YOU;
  if (facts->has_open_pull && facts->has_job
      && (facts->activity == TDAD_ACTIVITY_NONE || facts->activity == TDAD_ACTIVITY_STAGED))
    return TDAD_CONDITION_IN_REVIEW;
  if (facts->activity == TDAD_ACTIVITY_STAGED)
    return TDAD_CONDITION_STAGED;
  if (tdad_activity_is_busy (facts->activity))
    return TDAD_CONDITION_WORKING;
  if (facts->state == TDAD_STATE_REVIEW)
    return TDAD_CONDITION_NEEDS_YOU;
  /* The tests of a feature that is half built are meant to fail. */
  if (fails && (!facts->has_job || facts->has_regressed))
    return facts->state == TDAD_STATE_RED ? TDAD_CONDITION_RED : TDAD_CONDITION_ERROR;
  if (facts->state == TDAD_STATE_GREEN && !facts->has_job)
    return TDAD_CONDITION_GREEN;
  if (facts->activity != TDAD_ACTIVITY_NONE)
    return facts->activity == TDAD_ACTIVITY_QUEUED ? TDAD_CONDITION_QUEUED : TDAD_CONDITION_BLOCKED;
  if (facts->has_job)
    return TDAD_CONDITION_UNFINISHED;
  return facts->state == TDAD_STATE_STALE ? TDAD_CONDITION_STALE : TDAD_CONDITION_PENDING;
}

TdadTone
tdad_condition_get_tone (TdadCondition condition)
{
  return conditions[condition].tone;
}

const char *
tdad_condition_get_id (TdadCondition condition)
{
  return conditions[condition].id;
}

const char *
tdad_condition_get_label (TdadCondition condition)
{
  return g_dpgettext2 (NULL, "state", conditions[condition].label);
}

char *
tdad_condition_dup_count (TdadCondition condition, guint count)
{
  if (condition == TDAD_CONDITION_NEEDS_YOU)
    return g_strdup_printf (ngettext ("%u needs you", "%u need you", count), count);
  if (condition == TDAD_CONDITION_ERROR)
    return g_strdup_printf (ngettext ("%u error", "%u errors", count), count);
  return g_strdup_printf ("%u %s", count, tdad_condition_get_label (condition));
}

void
tdad_tally_add (TdadTally *self, TdadCondition condition)
{
  self->total++;
  self->in_condition[condition]++;
  self->in_tone[tdad_condition_get_tone (condition)]++;
}

TdadCondition
tdad_tally_get_condition (const TdadTally *self)
{
  /* A folder with features that are yet to be built is not merely stale. */
  for (TdadCondition each = 0; each < TDAD_CONDITION_STALE; each++)
    if (self->in_condition[each] > 0)
      return each;
  if (self->total == 0 || self->in_condition[TDAD_CONDITION_PENDING] > 0)
    return TDAD_CONDITION_PENDING;
  return self->in_condition[TDAD_CONDITION_STALE] > 0 ? TDAD_CONDITION_STALE : TDAD_CONDITION_GREEN;
}

static char *
join_counts (const TdadTally *self, guint n_conditions, const char *first, const char *separator)
{
  GString *text = g_string_new (NULL);

  for (TdadCondition each = 0; each < n_conditions; each++)
    if (self->in_condition[each] > 0) {
      g_autofree char *count = tdad_condition_dup_count (each, self->in_condition[each]);

      g_string_append_printf (text, "%s%s", text->len > 0 ? separator : first, count);
    }
  return g_string_free (text, FALSE);
}

char *
tdad_tally_dup_text (const TdadTally *self)
{
  return join_counts (self, TDAD_N_CONDITIONS, "", " · ");
}

char *
tdad_tally_dup_others (const TdadTally *self, const char *separator)
{
  return join_counts (self, TDAD_CONDITION_GREEN, separator, separator);
}
