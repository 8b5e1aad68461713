#include "job/tdad-question.h"
#include "base/tdad-text.h"
#include "job/tdad-decide.h"
#include "job/tdad-reset.h"
#include <glib/gi18n.h>

static const struct {
  const char *heading;
  const char *advice;
  const char *page;
  const char *approve, *reject, *retry;
} decisions[TDAD_N_DECISIONS] = {
  [TDAD_DECISION_SPEC] = { N_("Is This Spec Right?"),
                           N_("If you approve it, tests are written from it. If you request "
                              "changes, it is written again."),
                           "spec", N_("Approve"), N_("Request Changes") },
  [TDAD_DECISION_DIFF] = { N_("May This Change Land?"),
                           N_("If you request changes, it goes back to an agent with your note."),
                           "changes", N_("Approve"), N_("Request Changes") },
  [TDAD_DECISION_DISPUTE]
  = { N_("Is the Test Wrong?"),
      N_("A fresh agent can rewrite the test. If you keep it, the fixer tries again."), "results",
      N_("Rewrite Test"), N_("Keep Test") },
  [TDAD_DECISION_STUCK]
  = { N_("The Agent Is Stuck"), N_("Retry gives a fresh agent new attempts, with your note."),
      "results", .retry = N_("Retry") },
  [TDAD_DECISION_FAULT]
  = { N_("An Error Stopped the Work"), NULL, "results", .retry = N_("Retry") },
  [TDAD_DECISION_REFACTOR] = { N_("A Refactor Is Proposed") },
  [TDAD_DECISION_PROTECTED]
  = { N_("Keep the Changes to Protected Files?"),
      N_("Keep them if you made them. If you restore the files, a copy is kept."), "changes",
      N_("Keep Changes"), N_("Restore Files") },
  [TDAD_DECISION_FLAKY]
  = { N_("Its Tests Are Flaky"),
      N_("An agent can look for the cause. The tests must then pass ten times in a row."),
      "results", .retry = N_("Make Reliable") },
  [TDAD_DECISION_CONFLICT] = { N_("Change the Other Features Too?"),
                               N_("If you keep the other features as they are, this feature’s "
                                  "spec is revised again to fit them."),
                               "spec", N_("Change Them"), N_("Keep Them") },
};

static const char *
translate (const char *text)
{
  return text != NULL ? _ (text) : NULL;
}

static TdadQuestion
ask (TdadDecision decision)
{
  return (TdadQuestion){
    .heading = _ (decisions[decision].heading),
    .advice = translate (decisions[decision].advice),
    .page = decisions[decision].page,
    .labels = { [TDAD_CHOICE_REJECT] = translate (decisions[decision].reject),
                [TDAD_CHOICE_APPROVE] = translate (decisions[decision].approve),
                [TDAD_CHOICE_RETRY] = translate (decisions[decision].retry) },
    .takes_note = TRUE,
  };
}

static TdadQuestion
ask_to_decide (const TdadNodeStatus *feature)
{
  TdadQuestion question = ask (feature->decision);

  if (feature->decision != TDAD_DECISION_SPEC && feature->decision != TDAD_DECISION_DIFF)
    question.reason = feature->activity_detail;
  question.flags = feature->decision == TDAD_DECISION_DIFF ? feature->flags : NULL;
  question.labels[TDAD_CHOICE_RESET] = feature->has_job ? _("Reset") : NULL;
  /* The error may be a commit hook that refuses the message, so the user may edit the message. */
  question.has_commit_message = feature->decision == TDAD_DECISION_DIFF
                                || (feature->decision == TDAD_DECISION_FAULT && feature->has_job);
  question.is_urgent = TRUE;
  return question;
}

const char *
tdad_question_get_heading (const TdadNodeStatus *feature)
{
  if (feature->decision != TDAD_DECISION_NONE)
    return _ (decisions[feature->decision].heading);
  return feature->state == TDAD_STATE_REVIEW ? _("Its Files Differ From Their Seal") : NULL;
}

static TdadQuestion
ask_about_refactor (const TdadExplanation *explanation)
{
  gboolean is_open = explanation->refactor->state == TDAD_REFACTOR_OPEN;

  return (TdadQuestion){
    .heading = is_open ? _("A Refactor Is Proposed") : _("Its Refactor Has Not Landed Yet"),
    .reason = explanation->refactor->reason,
    .caveat = explanation->refactor_caveat,
    .advice = explanation->refactor_caveat ? _("The refactor lands only if it has no conflict and "
                                               "every green feature still passes.")
                                           : _("Every green feature passed with this refactor. "
                                               "TDAD tests that again when you accept."),
    .page = "changes",
    .labels = { [TDAD_CHOICE_REJECT] = _("Reject"),
                [TDAD_CHOICE_APPROVE] = is_open ? _("Accept") : _("Land") },
    .has_commit_message = is_open,
    .takes_note = TRUE,
    .is_urgent = TRUE,
  };
}

TdadQuestion
tdad_question_make (const TdadStatus *status, const TdadNode *node,
                    const TdadExplanation *explanation)
{
  const TdadNodeStatus *feature = tdad_status_get (status, node);
  gboolean is_idle = !status->autopilot_is_running;

  if (!explanation)
    return (TdadQuestion){ 0 };
  /* The explanation may be a moment newer than the status. */
  if (feature->decision == TDAD_DECISION_REFACTOR)
    return explanation->refactor ? ask_about_refactor (explanation) : (TdadQuestion){ 0 };
  if (feature->decision != TDAD_DECISION_NONE)
    return ask_to_decide (feature);
  if (is_idle && explanation->record->reply != TDAD_REPLY_NONE)
    return (TdadQuestion){ .heading = _("You Have Answered"),
                           .advice = _("The work continues when you start Auto-Pilot."),
                           .labels[TDAD_CHOICE_START] = _("Start Auto-Pilot…"),
                           .is_urgent = TRUE };
  if (feature->state == TDAD_STATE_REVIEW || (explanation->seal_diff && !feature->has_job))
    return (TdadQuestion){
      .heading = _("Its Files Differ From Their Seal"),
      .advice
      = explanation->has_runner_diff
            ? _("The test runner’s configuration has changed, which can make failing tests pass. "
                "Accept it or restore it, for all features at once.")
            : _("Accept the files as they are now, or restore the versions that were sealed."),
      .page = "changes",
      .labels = { [TDAD_CHOICE_REJECT] = _("Restore"), [TDAD_CHOICE_APPROVE] = _("Accept") },
      .is_urgent = feature->state == TDAD_STATE_REVIEW,
    };
  if (feature->change != NULL)
    return (TdadQuestion){
      .heading = _("A Change Is Requested"),
      .reason = feature->change,
      .advice = _("The next Auto-Pilot run makes the change."),
      .labels = { [TDAD_CHOICE_RESET] = _("Withdraw"),
                  [TDAD_CHOICE_START] = is_idle ? _("Start Auto-Pilot…") : NULL },
      .is_urgent = TRUE,
    };
  if (is_idle && feature->has_job
      && (feature->pull == NULL || feature->pull->state != TDAD_PULL_OPEN))
    return (TdadQuestion){
      .heading = _("Its Work Is Unfinished"),
      .advice = _(
          "The next Auto-Pilot run continues this work. Reset drops the work, and keeps the spec."),
      .page = "changes",
      .labels
      = { [TDAD_CHOICE_RESET] = _("Reset"), [TDAD_CHOICE_START] = _("Start Auto-Pilot…") },
    };
  if (is_idle && explanation->refactor && explanation->refactor->state == TDAD_REFACTOR_ACCEPTED)
    return ask_about_refactor (explanation);
  if (feature->built_from != NULL)
    return (TdadQuestion){
      .heading = _("Its Description Has Changed"),
      .advice = _("The feature was built from its earlier description. Agents can revise it to "
                  "match the new one."),
      .labels = { [TDAD_CHOICE_REJECT] = _("Keep as It Is"),
                  [TDAD_CHOICE_APPROVE] = _("Change the Feature") },
      .is_urgent = TRUE,
    };
  if (tdad_decide_can_make_reliable (feature) && !feature->is_answered)
    return ask (TDAD_DECISION_FLAKY);
  return (TdadQuestion){ 0 };
}

char *
tdad_question_answer (const char *root, const char *target, TdadChoice choice, const char *note,
                      GError **error)
{
  if (tdad_text_is_blank (note))
    note = NULL;
  if (choice == TDAD_CHOICE_RESET)
    return tdad_reset_job (root, target, error);
  if (choice == TDAD_CHOICE_RETRY)
    return tdad_decide_retry (root, target, note, error);
  return tdad_decide (root, target,
                      choice == TDAD_CHOICE_APPROVE ? TDAD_REPLY_APPROVE : TDAD_REPLY_REJECT, note,
                      error);
}
