#include "job/tdad-question.h"
#include "base/tdad-text.h"
#include "job/tdad-decide.h"
#include "job/tdad-reset.h"
#include <glib/gi18n.h>

static TdadQuestion
ask_to_approve (const char *heading, const char *advice, const char *page)
{
  return (TdadQuestion){
    .heading = heading,
    .advice = advice,
    .page = page,
    .labels = { [TDAD_CHOICE_REJECT] = _("Reject"), [TDAD_CHOICE_APPROVE] = _("Approve") }
  };
}

static TdadQuestion
ask_about_flakiness (void)
{
  return (TdadQuestion){
    .heading = _("Its Tests Are Flaky"),
    .advice = _("An agent can look for the cause. The tests must then pass ten times in a row."),
    .page = "results",
    .labels[TDAD_CHOICE_RETRY] = _("Make Reliable"),
    .takes_note = TRUE,
  };
}

static TdadQuestion
ask_to_decide (const TdadNodeStatus *feature)
{
  TdadQuestion question = { .page = "results", .labels[TDAD_CHOICE_RETRY] = _("Retry") };

  if (feature->decision == TDAD_DECISION_SPEC)
    question = ask_to_approve (_("Is This Spec Right?"), _("Reject it to have it written again."),
                               "spec");
  else if (feature->decision == TDAD_DECISION_DIFF)
    question = ask_to_approve (_("May This Change Land?"), _("Reject it to send it back to Fix."),
                               "changes");
  else if (feature->decision == TDAD_DECISION_DISPUTE)
    question = ask_to_approve (_("Is the Test Wrong?"),
                               _("Approve to have it rewritten. Reject to keep it."), "results");
  else if (feature->decision == TDAD_DECISION_CONFLICT)
    question = (TdadQuestion){
      .heading = _("Change the Other Features Too?"),
      .advice = _("If you keep them, the spec is revised again to fit them."),
      .page = "spec",
      .labels
      = { [TDAD_CHOICE_REJECT] = _("Keep Them"), [TDAD_CHOICE_APPROVE] = _("Change Them") },
    };
  else if (feature->decision == TDAD_DECISION_PROTECTED)
    question = (TdadQuestion){
      .heading = _("Keep the Changes to Protected Files?"),
      .advice = _("Keep them if you made them. If you restore the files, a copy is kept."),
      .page = "changes",
      .labels
      = { [TDAD_CHOICE_REJECT] = _("Restore Files"), [TDAD_CHOICE_APPROVE] = _("Keep Changes") },
    };
  else if (feature->decision == TDAD_DECISION_FLAKY)
    question = ask_about_flakiness ();
  else
    question.heading
        = feature->decision == TDAD_DECISION_FAULT ? _("It Could Not Go On") : _("It Is Stuck");
  if (feature->decision != TDAD_DECISION_SPEC && feature->decision != TDAD_DECISION_DIFF)
    question.reason = feature->activity_detail;
  question.flags = feature->decision == TDAD_DECISION_DIFF ? feature->flags : NULL;
  question.labels[TDAD_CHOICE_RESET] = feature->has_job ? _("Reset") : NULL;
  question.takes_note = question.is_urgent = TRUE;
  return question;
}

static TdadQuestion
ask_about_refactor (const TdadExplanation *explanation)
{
  gboolean is_open = explanation->refactor->state == TDAD_REFACTOR_OPEN;

  return (TdadQuestion){
    .heading = is_open ? _("A Refactor Is Proposed") : _("Its Refactor Has Not Landed Yet"),
    .reason = explanation->refactor->reason,
    .caveat = explanation->refactor_caveat,
    .advice = explanation->refactor_caveat
                  ? _("It lands only if it fits and everything stays green.")
                  : _("It kept every green feature green. Accepting checks that again."),
    .page = "changes",
    .labels = { [TDAD_CHOICE_REJECT] = _("Reject"),
                [TDAD_CHOICE_APPROVE] = is_open ? _("Accept") : _("Land") },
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
                           .advice = _("The work goes on when Auto-Pilot runs."),
                           .labels[TDAD_CHOICE_START] = _("Start Auto-Pilot…"),
                           .is_urgent = TRUE };
  if (feature->state == TDAD_STATE_REVIEW || (explanation->seal_diff && !feature->has_job))
    return (TdadQuestion){
      .heading = _("Its Files Differ From Their Seal"),
      .advice = _("Accept them as they are, or restore the sealed ones."),
      .page = "changes",
      .labels = { [TDAD_CHOICE_REJECT] = _("Restore"), [TDAD_CHOICE_APPROVE] = _("Accept") },
      .is_urgent = feature->state == TDAD_STATE_REVIEW,
    };
  if (feature->change != NULL)
    return (TdadQuestion){
      .heading = _("A Change Is Requested"),
      .reason = feature->change,
      .advice = _("The next Auto-Pilot takes it up."),
      .labels = { [TDAD_CHOICE_RESET] = _("Withdraw"),
                  [TDAD_CHOICE_START] = is_idle ? _("Start Auto-Pilot…") : NULL },
      .is_urgent = TRUE,
    };
  if (is_idle && feature->has_job
      && (feature->pull == NULL || feature->pull->state != TDAD_PULL_OPEN))
    return (TdadQuestion){
      .heading = _("Its Work Is Unfinished"),
      .advice = _("Auto-Pilot goes on from here, unless you reset it to its spec."),
      .page = "changes",
      .labels
      = { [TDAD_CHOICE_RESET] = _("Reset"), [TDAD_CHOICE_START] = _("Start Auto-Pilot…") },
    };
  if (is_idle && explanation->refactor && explanation->refactor->state == TDAD_REFACTOR_ACCEPTED)
    return ask_about_refactor (explanation);
  if (feature->built_from != NULL)
    return (TdadQuestion){
      .heading = _("Its Description Has Changed"),
      .advice = _("It was built from the earlier one. Agents can revise it to match."),
      .labels = { [TDAD_CHOICE_REJECT] = _("Keep as It Is"),
                  [TDAD_CHOICE_APPROVE] = _("Change the Feature") },
      .is_urgent = TRUE,
    };
  if (tdad_decide_can_make_reliable (feature) && !feature->is_answered)
    return ask_about_flakiness ();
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
