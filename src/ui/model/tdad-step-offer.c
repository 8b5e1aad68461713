#include "ui/model/tdad-step-offer.h"
#include <glib/gi18n.h>

static TdadStepOffer
offer_nothing (const char *advice)
{
  TdadStepOffer offer = { .next = -1, .advice = advice };

  for (guint i = 0; i < TDAD_N_OFFERS; i++)
    offer.obstacle[i] = _("Select a feature first");
  return offer;
}

static int
choose_next (const TdadNodeStatus *feature)
{
  if (!feature->has_tests)
    return feature->has_spec ? TDAD_OFFER_TESTS : TDAD_OFFER_BDD;
  if (feature->state == TDAD_STATE_GREEN)
    return -1;
  return feature->state == TDAD_STATE_RED ? TDAD_OFFER_FIX : TDAD_OFFER_RUN;
}

static const char *
get_advice (int next)
{
  switch (next) {
  case TDAD_OFFER_BDD:
    return _("It needs a spec first. Step 1 copies a prompt for your agent.");
  case TDAD_OFFER_TESTS:
    return _("It needs tests before it can run. Step 2 copies a prompt for your agent.");
  case TDAD_OFFER_RUN:
    return _("Run its tests to see where it stands.");
  case TDAD_OFFER_FIX:
    return _("Step 4 copies the failure and its evidence for your agent.");
  default:
    return _("Every test passed.");
  }
}

TdadStepOffer
tdad_step_offer_make (const TdadNodeStatus *selected, TdadRunning running)
{
  TdadStepOffer offer = { 0 };

  if (!selected)
    return offer_nothing (
        _("Select a feature to take it through the steps, or start Auto-Pilot."));
  if (selected->node->kind == TDAD_NODE_FOLDER)
    return offer_nothing (_("Double-click the folder or press Enter to open it."));

  offer.is_done[TDAD_OFFER_BDD] = selected->has_spec;
  offer.is_done[TDAD_OFFER_TESTS] = selected->has_tests;
  offer.is_done[TDAD_OFFER_RUN] = selected->state == TDAD_STATE_GREEN;
  offer.next = choose_next (selected);
  offer.advice = get_advice (offer.next);

  if (!selected->has_spec)
    offer.obstacle[TDAD_OFFER_TESTS] = _("Needs a spec: do step 1 first");
  if (!selected->has_tests)
    offer.obstacle[TDAD_OFFER_RUN] = offer.obstacle[TDAD_OFFER_FIX]
        = _("Needs tests: do step 2 first");
  if (running != TDAD_RUNNING_NOTHING) {
    offer.next = -1;
    offer.advice = offer.obstacle[TDAD_OFFER_RUN]
        = running == TDAD_RUNNING_TESTS ? _("Tests are running.") : _("Auto-Pilot is running.");
  }
  return offer;
}
