#include "review/tdad-inbox-rule.h"

#include <glib/gi18n.h>

const char *
tdad_section_get_label (TdadSection section)
{
  static const char *const labels[TDAD_N_SECTIONS] = {
    [TDAD_SECTION_NEEDS_YOU] = N_("Needs You"),
    [TDAD_SECTION_PULL_REQUESTS] = N_("Pull Requests"),
    [TDAD_SECTION_WORTH_A_LOOK] = N_("Worth a Look"),
    [TDAD_SECTION_LANDED] = N_("Landed"),
    [TDAD_SECTION_WAITING] = N_("Waiting for Auto-Pilot"),
    [TDAD_SECTION_SEEN] = N_("Seen"),
  };

  return _ (labels[section]);
}

TdadSection
tdad_section_for_open_work (const TdadOpenWorkFacts *facts)
{
  if (facts->condition == TDAD_CONDITION_NEEDS_YOU)
    return TDAD_SECTION_NEEDS_YOU;
  if (facts->condition == TDAD_CONDITION_WORKING)
    return TDAD_SECTION_NONE;
  if (facts->has_answer || facts->condition == TDAD_CONDITION_UNFINISHED)
    return TDAD_SECTION_WAITING;
  return facts->condition == TDAD_CONDITION_IN_REVIEW ? TDAD_SECTION_PULL_REQUESTS
                                                      : TDAD_SECTION_NONE;
}

TdadSection
tdad_section_for_landing (const TdadLandingFacts *facts)
{
  if (facts->is_seen || facts->is_reverted)
    return TDAD_SECTION_SEEN;
  return !facts->was_approved && facts->n_flags + facts->n_notes + facts->n_survivors > 0
             ? TDAD_SECTION_WORTH_A_LOOK
             : TDAD_SECTION_LANDED;
}
