#include "ui/model/tdad-step-offer.h"
#include "job/tdad-take-over.h"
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
  return feature->state == TDAD_STATE_RED && !feature->is_outdated ? TDAD_OFFER_FIX
                                                                   : TDAD_OFFER_RUN;
}

static const char *
get_advice (const TdadNodeStatus *feature, int next)
{
  switch (next) {
  case TDAD_OFFER_BDD:
    return _("Next, copy the prompt that writes the spec.");
  case TDAD_OFFER_TESTS:
    return _("Next, copy the prompt that writes the tests.");
  case TDAD_OFFER_RUN:
    return feature->is_outdated ? _("Files have changed. Run the tests again.")
                                : _("Next, run the tests.");
  case TDAD_OFFER_FIX:
    return _("Next, copy the prompt for the fix.");
  default:
    return _("Every test passed.");
  }
}

static TdadStepOffer
offer_for_folder (const TdadStatus *status, const TdadNode *folder)
{
  TdadStepOffer offer = offer_nothing (_("Double-click the folder to open it."));
  g_autoptr (GPtrArray) runnable = tdad_list_runnable (status, folder, FALSE);

  offer.obstacle[TDAD_OFFER_RUN]
      = runnable->len > 0 ? NULL : _("No feature in this folder has tests");
  return offer;
}

/* The steps work on the user's checkout, which does not have these files. */
static TdadStepOffer
offer_for_job (const TdadNodeStatus *feature)
{
  TdadStepOffer offer = { .next = -1, .can_take_over = tdad_take_over_is_possible (feature) };

  if (!offer.can_take_over)
    offer.advice = _("The feature’s changes are in a pull request.");
  else if (feature->condition == TDAD_CONDITION_NEEDS_YOU)
    offer.advice = _("Answer the question, or take over and finish by hand.");
  else
    offer.advice = _("Auto-Pilot will continue this feature, unless you take over.");
  for (guint i = 0; i < TDAD_N_OFFERS; i++)
    offer.obstacle[i] = _("The feature’s files are on Auto-Pilot’s branch");
  return offer;
}

static TdadStepOffer
offer_for_feature (const TdadNodeStatus *selected)
{
  TdadStepOffer offer = { 0 };

  if (selected->is_on_job_branch)
    return offer_for_job (selected);
  offer.is_done[TDAD_OFFER_BDD] = selected->has_spec;
  offer.is_done[TDAD_OFFER_TESTS] = selected->has_tests;
  offer.is_done[TDAD_OFFER_RUN] = selected->state == TDAD_STATE_GREEN;
  offer.next = choose_next (selected);
  offer.advice = get_advice (selected, offer.next);

  if (!selected->has_spec)
    offer.obstacle[TDAD_OFFER_TESTS] = _("Needs a spec: do step 1 first");
  if (!selected->has_tests)
    offer.obstacle[TDAD_OFFER_RUN] = offer.obstacle[TDAD_OFFER_FIX]
        = _("Needs tests: do step 2 first");
  if (selected->condition == TDAD_CONDITION_NEEDS_YOU) {
    offer.next = -1;
    offer.advice = _("Answer the question in the inspector.");
  } else if (selected->awaits_pull) {
    offer.next = -1;
    offer.advice = _("The pull request is merged. Run git pull to get the files.");
  }
  return offer;
}

TdadStepOffer
tdad_step_offer_make (const TdadStatus *status, const TdadNode *selected, TdadRunning running)
{
  TdadStepOffer offer;

  if (!selected)
    offer = offer_nothing (_("Select a feature to take it through the steps."));
  else if (selected->kind == TDAD_NODE_FOLDER)
    offer = offer_for_folder (status, selected);
  else
    offer = offer_for_feature (tdad_status_get (status, selected));
  if (running != TDAD_RUNNING_NOTHING) {
    offer.next = -1;
    offer.can_take_over = FALSE;
    offer.advice = offer.obstacle[TDAD_OFFER_RUN] = tdad_running_get_obstacle (running);
  }
  return offer;
}

const char *
tdad_running_get_obstacle (TdadRunning running)
{
  switch (running) {
  case TDAD_RUNNING_NOTHING:
    return NULL;
  case TDAD_RUNNING_TESTS:
    return _("Tests are running.");
  case TDAD_RUNNING_AGENT:
    return _("An agent is working.");
  default:
    return _("Auto-Pilot is running.");
  }
}
