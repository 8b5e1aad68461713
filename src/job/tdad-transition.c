#include "job/tdad-transition.h"

#include "base/tdad-reason.h"
#include "base/tdad-text.h"
#include "job/steps/tdad-step-challenge.h"
#include "stack/tdad-file-role.h"

#include <glib/gi18n.h>

#define MAX_ERRORS_IN_A_ROW 2
#define MAX_IDLE_FIXES 2
#define MAX_ATTEMPTS_KEPT 12
#define MAX_FILES_KEPT 50
#define MAX_DISPUTE_CHARS 200

#define MOVE_ON ((TdadMove){ .kind = TDAD_MOVE_ON })
#define TO_STEP(which, reason) ((TdadMove){ TDAD_MOVE_STEP, reason, .step = (which) })
#define ASK(what, reason) ((TdadMove){ TDAD_MOVE_ASK, reason, .decision = (what) })
#define END(how, reason) ((TdadMove){ TDAD_MOVE_END, reason, .ending = (how) })

const TdadStepKind *
tdad_step_get_kind (TdadStep step)
{
#define LIST_KIND(value, name, ...) &tdad_step_kind_##name,
  static const TdadStepKind *const kinds[TDAD_N_AGENT_STEPS] = { TDAD_FEATURE_STEPS (LIST_KIND) };

  g_assert (step < TDAD_N_AGENT_STEPS);
  return kinds[step];
}

/* Takes @remark. */
static void
add_remark (TdadJobState *state, char *remark)
{
  if (g_ptr_array_find_with_equal_func (state->remarks, remark, g_str_equal, NULL))
    g_free (remark);
  else
    g_ptr_array_add (state->remarks, remark);
}

static void
set_seal (TdadJobState *state, const TdadSeal *seal)
{
  g_clear_pointer (&state->tests.seal, tdad_seal_free);
  state->tests.seal = seal != NULL ? tdad_seal_copy (seal) : NULL;
}

static void
add_paragraph (char **text, const char *paragraph)
{
  g_autofree char *earlier = *text;

  *text = earlier != NULL ? g_strjoin ("\n\n", earlier, paragraph, NULL) : g_strdup (paragraph);
}

static void
forget_attempts (TdadJobState *state)
{
  for (TdadStep step = 0; step < TDAD_N_AGENT_STEPS; step++)
    state->attempts[step] = 0;
}

/* Whether there is anything that an agent could write the tests from. */
static gboolean
has_brief (const TdadJobFacts *facts)
{
  return facts->has_spec || facts->is_bug;
}

/* A change that the user asks for */

/* A requested change replaces whatever the job was doing or asking. */
static void
take_change (TdadJobState *state, const char *text)
{
  add_paragraph (&state->change.text, text);
  state->change.needs_spec = state->change.needs_tests = TRUE;
  state->tests.need_vetting = state->session.has_new_change = TRUE;
  g_clear_pointer (&state->dispute.text, g_free);
  forget_attempts (state);
}

static TdadMove
take_conflict (TdadJobState *state, const TdadStepReport *report)
{
  g_autofree char *others = report->disputed_features != NULL
                                ? tdad_text_list_strings (report->disputed_features)
                                : NULL;

  g_free (state->dispute.text);
  state->dispute.text = g_strdup (report->text);
  return ASK (TDAD_DECISION_CONFLICT,
              others != NULL ? tdad_reason_new (N_("the change conflicts with the spec of %s: %s"),
                                                others, report->text)
                             : tdad_reason_new (N_("the change conflicts with another spec: %s"),
                                                report->text));
}

/* The user's answer becomes a part of the change request, which goes into prompts, so it is in
 * English. If the other features may change, the test writer revises their specs and tests too. */
static TdadMove
settle_conflict (TdadJobState *state, const TdadJobFacts *facts, const TdadOutcome *outcome)
{
  g_autofree char *conflict = g_steal_pointer (&state->dispute.text);
  gboolean changes_others = outcome->reply == TDAD_REPLY_APPROVE;
  g_autofree char *ruling
      = g_strconcat (changes_others ? "Other features change with it, which settles this conflict: "
                                    : "Other features stay as they are, so avoid this conflict: ",
                     conflict, NULL);

  add_paragraph (&state->change.text, ruling);
  if (outcome->text != NULL)
    add_paragraph (&state->change.text, outcome->text);
  forget_attempts (state);
  if (!changes_others)
    return TO_STEP (TDAD_STEP_BDD, NULL);
  state->grants.writer = TDAD_WRITER_DISPUTED;
  tdad_text_replace_strings (&state->grants.features, outcome->list);
  return tdad_step_kind_spec.finish (state, facts, NULL);
}

/* Opening, and the user's replies */

/* Continues a stored job. An attempt that was cut short does not count. */
static TdadMove
resume (TdadJobState *state, gboolean afresh)
{
  gboolean was_at_step = state->resume == TDAD_PHASE_STEP;

  if (was_at_step && state->is_attempt_open && state->attempts[state->step] > 0)
    state->attempts[state->step]--;
  if (afresh)
    forget_attempts (state);

  /* The files may have changed since, so the tests run before anything is fixed or landed. Only the
   * BDD and Tests steps are resumed directly, because the files cannot show whether their work is
   * complete. */
  if (was_at_step && state->conflicts[0] == NULL && !state->tests.lost_a_helper
      && (state->step == TDAD_STEP_BDD
          || (state->step == TDAD_STEP_TESTS && state->tests.were_written)))
    return TO_STEP (state->step, NULL);
  return MOVE_ON;
}

/* Lets agents change the disputed files. Returns whether any of those files is a test, which a
 * fresh test writer should fix. */
static gboolean
open_disputed_files (TdadJobState *state)
{
  g_autoptr (GStrvBuilder) all = g_strv_builder_new ();
  g_autofree char *list = g_strjoinv (", ", state->dispute.files);
  gboolean has_test = FALSE;

  for (guint i = 0; state->dispute.files[i] != NULL; i++)
    has_test |= tdad_path_is_test_side (state->dispute.files[i]);
  g_strv_builder_addv (all, (const char **)state->grants.files);
  g_strv_builder_addv (all, (const char **)state->dispute.files);
  g_strfreev (state->grants.files);
  state->grants.files = g_strv_builder_end (all);
  add_remark (state, tdad_reason_new (N_("you allowed changes to %s"), list));
  return has_test;
}

static TdadMove
settle_dispute (TdadJobState *state, const TdadJobFacts *facts, const TdadOutcome *outcome)
{
  g_autofree char *dispute = g_steal_pointer (&state->dispute.text);
  gboolean is_upheld = outcome->reply == TDAD_REPLY_APPROVE;

  /* It goes into a prompt, so it is in English. */
  g_free (state->user_note);
  state->user_note
      = g_strconcat (is_upheld ? "An agent raised this dispute, and the user agrees with it. Fix "
                                 "what it names, and nothing else: "
                               : "An agent raised this dispute, and the user has rejected it, "
                                 "so what it names stands: ",
                     dispute, NULL);
  if (outcome->text != NULL)
    add_paragraph (&state->user_note, outcome->text);

  if (!is_upheld
      || (state->dispute.files[0] != NULL
          && (!open_disputed_files (state) || state->step != TDAD_STEP_FIX || !has_brief (facts))))
    return resume (state, TRUE);

  forget_attempts (state);
  if (state->step == TDAD_STEP_BDD || state->step == TDAD_STEP_TESTS)
    return TO_STEP (facts->is_bug && !facts->has_spec ? TDAD_STEP_TESTS : TDAD_STEP_BDD, NULL);
  if (!has_brief (facts))
    return ASK (TDAD_DECISION_STUCK,
                tdad_reason_new (N_("this test is your own and has no spec, so no agent rewrites "
                                    "it; fix it yourself, then retry")));

  state->grants.writer = TDAD_WRITER_DISPUTED;
  tdad_text_replace_strings (&state->grants.features, outcome->list);
  return TO_STEP (TDAD_STEP_TESTS, NULL);
}

static TdadMove
mend_flakiness (TdadJobState *state, const TdadOutcome *outcome)
{
  /* It goes into a prompt, so it is in English. */
  g_free (state->user_note);
  state->user_note = g_strdup (
      "This feature's tests are flaky: they pass and fail on the same files. Find the cause, such "
      "as "
      "a race, a clock, a random value or data left over, and remove it. They must then pass ten "
      "times in a row. If the cause is in a test or its helpers, answer DISPUTE and name it.");
  if (outcome->text != NULL)
    add_paragraph (&state->user_note, outcome->text);
  forget_attempts (state);
  state->tests.must_repeat = state->session.mends_flakiness = TRUE;
  return state->conflicts[0] != NULL
             ? MOVE_ON
             : TO_STEP (TDAD_STEP_FIX, tdad_reason_new (N_("its tests are to be made reliable")));
}

static TdadMove
take_opening (TdadJobState *state, const TdadJobFacts *facts, const TdadOutcome *outcome)
{
  gboolean is_yes = outcome->reply == TDAD_REPLY_APPROVE;

  state->session.is_worth_storing = state->kind == TDAD_JOB_BUILD;
  if (state->session.has_new_change) {
    if (outcome->text != NULL)
      add_paragraph (&state->change.text, outcome->text);
    return MOVE_ON;
  }
  if (outcome->reply != TDAD_REPLY_NONE && outcome->decision == TDAD_DECISION_FLAKY)
    return mend_flakiness (state, outcome);
  if (outcome->reply == TDAD_REPLY_NONE || state->resume == TDAD_PHASE_OPEN)
    return resume (state, FALSE);
  if (outcome->decision == TDAD_DECISION_DISPUTE)
    return settle_dispute (state, facts, outcome);
  if (outcome->decision == TDAD_DECISION_CONFLICT)
    return settle_conflict (state, facts, outcome);

  if (outcome->text != NULL) {
    g_clear_pointer (&state->user_note, g_free);
    add_paragraph (&state->user_note, outcome->text);
  }
  if (outcome->decision == TDAD_DECISION_SPEC && is_yes)
    return state->tests.were_written ? TO_STEP (TDAD_STEP_TESTS, NULL) : MOVE_ON;
  if (outcome->decision == TDAD_DECISION_DIFF && !is_yes) {
    state->attempts[TDAD_STEP_FIX] = 0;
    return TO_STEP (TDAD_STEP_FIX, tdad_reason_new (N_("the user rejected the change")));
  }
  state->is_approved |= outcome->decision == TDAD_DECISION_DIFF;
  return resume (state, outcome->decision != TDAD_DECISION_FAULT);
}

/* An agent's answer */

static void
log_attempt (TdadJobState *state, const TdadStepReport *report)
{
  TdadJobAttempt *attempt = g_new0 (TdadJobAttempt, 1);
  g_autoptr (GStrvBuilder) files = g_strv_builder_new ();

  for (guint i = 0; report->changed != NULL && report->changed[i] != NULL && i < MAX_FILES_KEPT;
       i++)
    if (g_utf8_validate (report->changed[i], -1, NULL))
      g_strv_builder_add (files, report->changed[i]);
  attempt->step = state->step;
  attempt->files = g_strv_builder_end (files);
  attempt->notes = report->text[0] != '\0' ? g_strdup (report->text) : NULL;
  attempt->is_done = report->kind == TDAD_ANSWER_DONE;
  g_ptr_array_add (state->log, attempt);
  if (state->log->len > MAX_ATTEMPTS_KEPT)
    g_ptr_array_remove_index (state->log, 0);
}

/* A dispute about only the action file goes to a fresh test writer once, without waiting for the
 * user. */
static TdadMove
take_dispute (TdadJobState *state, const TdadJobFacts *facts, const TdadStepReport *report)
{
  g_autofree char *line = tdad_text_to_line (report->text, MAX_DISPUTE_CHARS);

  if (state->step == TDAD_STEP_BDD && state->change.text != NULL)
    return take_conflict (state, report);
  if (state->step == TDAD_STEP_FIX && report->disputes_only_action
      && report->disputed_features == NULL && report->disputed_files == NULL && has_brief (facts)
      && !state->has_rewritten_action && !facts->skips[TDAD_STEP_TESTS]) {
    add_remark (state, tdad_reason_new (N_("its action file was rewritten without asking you, "
                                           "because the fixer disputed it: %s"),
                                        line));
    state->has_rewritten_action = TRUE;
    state->grants.writer = TDAD_WRITER_ACTION_ONLY;
    state->attempts[TDAD_STEP_TESTS] = 0;
    state->attempts[TDAD_STEP_FIX]--;
    return TO_STEP (
        TDAD_STEP_TESTS,
        tdad_reason_new (N_("the fixer disputes the action file or a helper: %s"), report->text));
  }

  g_free (state->dispute.text);
  state->dispute.text = g_strdup (report->text);
  tdad_text_replace_strings (&state->dispute.files, report->disputed_files);

  g_autofree char *files = g_strjoinv (", ", state->dispute.files);
  return ASK (TDAD_DECISION_DISPUTE,
              files[0] != '\0'
                  ? tdad_reason_new (N_("the agent asks to change %s: %s"), files, report->text)
                  : tdad_reason_new (N_("the agent disputes a test: %s"), report->text));
}

/* A refactor gets one attempt, and asks nothing. */
static TdadMove
take_refactor_answer (TdadJobState *state, const TdadJobFacts *facts, const TdadStepReport *report)
{
  if (report->forbidden != NULL)
    return END (TDAD_ENDING_REFUSED,
                tdad_reason_new (N_("it changes protected files: %s"), report->forbidden));
  if (report->secrets != NULL)
    return END (TDAD_ENDING_REFUSED, g_strdup (report->secrets));
  if (report->kind == TDAD_ANSWER_STUCK || report->kind == TDAD_ANSWER_DISPUTE)
    return END (TDAD_ENDING_UNFINISHED,
                tdad_reason_new (N_("the agent is stuck: %s"), report->text));
  return tdad_step_kind_refactor.finish (state, facts, report);
}

static void
remark_on_forbidden (TdadJobState *state, const TdadStepReport *report)
{
  if (report->forbidden != NULL)
    add_remark (state,
                tdad_reason_new (N_("an agent changed protected files, which were restored: %s"),
                                 report->forbidden));
}

static TdadMove
take_answer (TdadJobState *state, const TdadJobFacts *facts, const TdadStepReport *report)
{
  const TdadStepKind *kind = tdad_step_get_kind (state->step);

  log_attempt (state, report);
  state->session.was_fixed |= state->step == TDAD_STEP_FIX;
  state->change.needs_spec &= state->step != TDAD_STEP_BDD || report->changed == NULL;

  if (report->obstacle != NULL)
    return ASK (TDAD_DECISION_STUCK, g_strdup (report->obstacle));
  if (report->contested != NULL)
    return ASK (TDAD_DECISION_PROTECTED, g_strdup (report->contested));
  if (report->kind == TDAD_ANSWER_STOPPED)
    return END (TDAD_ENDING_UNFINISHED, tdad_reason_new (N_("stopped")));
  if (report->kind == TDAD_ANSWER_LIMITED)
    return (TdadMove){ .kind = TDAD_MOVE_STAY, .reason = g_strdup (report->text) };
  if (report->kind == TDAD_ANSWER_NOT_LOGGED_IN || report->kind == TDAD_ANSWER_NO_CREDIT)
    return END (TDAD_ENDING_ERROR, g_strdup (report->text));
  if (state->kind == TDAD_JOB_REFACTOR)
    return take_refactor_answer (state, facts, report);
  if (kind->is_optional) {
    remark_on_forbidden (state, report);
    return kind->finish (state, facts, report);
  }
  if (report->kind == TDAD_ANSWER_STUCK)
    return ASK (TDAD_DECISION_STUCK, tdad_reason_new (N_("the agent is stuck: %s"), report->text));
  if (report->kind == TDAD_ANSWER_DISPUTE)
    return take_dispute (state, facts, report);

  if (report->forbidden != NULL) {
    remark_on_forbidden (state, report);
    return TO_STEP (state->step,
                    tdad_reason_new (N_("the agent changed files that it may not change, which "
                                        "were restored: %s (the agent's versions are in %s)"),
                                     report->forbidden, report->aside));
  }
  if (report->secrets != NULL)
    return TO_STEP (state->step, g_strdup (report->secrets));
  /* An agent that changed files before it failed is judged by those changes, like any other
   * agent. */
  if (report->kind != TDAD_ANSWER_DONE && report->changed == NULL)
    return END (TDAD_ENDING_ERROR, g_strdup (report->text));

  if (state->step != TDAD_STEP_FIX)
    state->session.idle_fixes = 0;
  return kind->finish != NULL ? kind->finish (state, facts, report) : MOVE_ON;
}

/* A run of the job's tests */

/* Takes @reason. */
static TdadMove
take_red (const TdadJobState *state, char *reason)
{
  g_autofree char *cause = reason;

  if (state->session.idle_fixes < MAX_IDLE_FIXES)
    return TO_STEP (TDAD_STEP_FIX, g_steal_pointer (&cause));
  return ASK (TDAD_DECISION_STUCK,
              tdad_reason_new (N_("twice in a row, the agent changed nothing: %s"), cause));
}

/* No agent rewrites a test that is the user's own. */
static TdadMove
refuse_tests (const TdadJobFacts *facts, const char *fault)
{
  if (facts->has_attached_test || !has_brief (facts))
    return ASK (TDAD_DECISION_STUCK,
                tdad_reason_new (N_("fix its tests yourself, then retry: %s"), fault));
  return TO_STEP (TDAD_STEP_TESTS, g_strdup (fault));
}

/* Returns why new tests that pass on the unchanged app go back to their writer, or NULL. The app
 * may already do what a change request asks for, so the tests of a change go back only once. */
static char *
find_missing_red (TdadJobState *state, const TdadJobFacts *facts)
{
  if (!state->tests.were_written || facts->has_changed_app || state->tests.seal == NULL
      || state->tests.seal->seen_red)
    return NULL;
  if (state->change.text == NULL)
    return facts->is_bug ? tdad_reason_new (N_("the tests pass, so they do not reproduce the bug"))
                         : NULL;
  if (state->attempts[TDAD_STEP_TESTS] == 1)
    return tdad_reason_new (N_("the tests pass although the change is not built"));
  add_remark (state, tdad_reason_new (N_("its revised tests passed without a change to the app")));
  return NULL;
}

static TdadMove
take_pass (TdadJobState *state, const TdadJobFacts *facts, const TdadOutcome *outcome)
{
  gboolean is_unchanged = state->session.was_fixed && state->session.idle_fixes > 0;

  if (is_unchanged && state->session.mends_flakiness)
    return ASK (
        TDAD_DECISION_FLAKY,
        tdad_reason_new (N_("its tests are still flaky, since the agent changed nothing")));
  /* Tests that pass after a fix that changed nothing may be flaky. But the agent may also have
   * fixed an ignored file, so repeated runs decide. */
  state->tests.must_repeat |= is_unchanged && state->session.has_failed;

  if (outcome->was_red && state->session.was_fixed && !state->session.mends_flakiness
      && !facts->has_changed_more_than_tests) {
    char *reason
        = tdad_reason_new (N_("the tests pass now although no file of the app has changed: they "
                              "are flaky, or depend on something that git ignores"));

    /* In place, there is no clean checkout that could tell the two causes apart, so the user is
     * asked. */
    return facts->is_shared ? ASK (TDAD_DECISION_STUCK, reason) : take_red (state, reason);
  }
  if (outcome->text != NULL)
    return refuse_tests (facts, outcome->text);

  char *missing_red = find_missing_red (state, facts);
  if (missing_red != NULL)
    return TO_STEP (TDAD_STEP_TESTS, missing_red);

  state->tests.pass = TRUE;
  tdad_challenge_note_pass (state);
  return (TdadMove){ .kind = TDAD_MOVE_ON, .reason = g_strdup (outcome->reason) };
}

static TdadMove
take_error (TdadJobState *state, const char *reason)
{
  return (TdadMove){ ++state->session.errors_in_a_row < MAX_ERRORS_IN_A_ROW ? TDAD_MOVE_STAY
                                                                            : TDAD_MOVE_END,
                     g_strdup (reason), .ending = TDAD_ENDING_ERROR };
}

static TdadMove
take_fixed_address (const TdadJobState *state, const char *address)
{
  char *reason = tdad_reason_new (N_("the tests use the hard-coded address %s, but the app gets a "
                                     "new port for each run; use relative URLs"),
                                  address);

  return state->tests.were_written && state->tests.need_vetting ? TO_STEP (TDAD_STEP_TESTS, reason)
                                                                : END (TDAD_ENDING_ERROR, reason);
}

static TdadMove
take_failed_install (const TdadJobState *state, const TdadJobFacts *facts, const char *reason)
{
  /* The fix of an earlier Auto-Pilot run may be what broke the install. */
  gboolean has_fix
      = state->session.was_fixed
        || (facts->has_changed_app && state->tests.seal != NULL && !state->tests.need_vetting);

  return has_fix ? TO_STEP (TDAD_STEP_FIX, g_strdup (reason))
                 : END (TDAD_ENDING_ERROR, g_strdup (reason));
}

static void
take_strength (TdadJobState *state, const TdadStrength *measured)
{
  g_autoptr (TdadStrength) earlier = state->strength;

  state->strength = tdad_strength_copy (measured);
  state->strength->challenge = earlier->challenge;
  state->needs_mutation = FALSE;
}

static void
take_seal (TdadJobState *state, const TdadOutcome *outcome)
{
  g_autoptr (TdadStrength) unmeasured = tdad_strength_new ();

  /* The new tests may miss the mutants that the old ones caught. */
  if (state->strength != NULL)
    take_strength (state, unmeasured);
  if (state->tests.need_vetting)
    g_clear_pointer (&state->user_note, g_free);
  set_seal (state, outcome->seal);
  tdad_text_replace_strings (&state->tests.red, outcome->list);
  tdad_text_replace_strings (&state->grants.features, NULL);
  state->tests.need_vetting = FALSE;
  state->needs_mutation = TRUE;
  state->grants.writer = TDAD_WRITER_TESTS;
}

/* A landing */

static void
take_catch_up (TdadJobState *state, const TdadOutcome *outcome)
{
  set_seal (state, outcome->seal);
  tdad_text_replace_strings (&state->conflicts, outcome->list);
  state->tests.need_vetting |= outcome->tests_changed || outcome->lost_a_helper;
  state->tests.lost_a_helper |= outcome->lost_a_helper;
  if (outcome->lost_a_helper)
    state->attempts[TDAD_STEP_TESTS] = 0;
}

static TdadMove
take_return (const TdadJobState *state, const TdadOutcome *outcome)
{
  /* No fixer may change the feature's tests, so a fault in them goes to their writer. */
  return TO_STEP (outcome->faults_tests && state->tests.were_written ? TDAD_STEP_TESTS
                                                                     : TDAD_STEP_FIX,
                  g_strdup (outcome->reason));
}

/* Choosing a move, and making it */

static TdadMove
choose_move (TdadJobState *state, const TdadJobFacts *facts, const TdadOutcome *outcome)
{
  switch (outcome->kind) {
  case TDAD_OUTCOME_STOPPED:
    return END (TDAD_ENDING_UNFINISHED, tdad_reason_new (N_("stopped")));
  case TDAD_OUTCOME_BROKE:
    return END (TDAD_ENDING_ERROR, g_strdup (outcome->reason));
  case TDAD_OUTCOME_COULD_NOT_RUN:
    return take_error (state, outcome->reason);

  case TDAD_OUTCOME_OPENED:
    return take_opening (state, facts, outcome);
  case TDAD_OUTCOME_CONTESTED:
    state->session.is_worth_storing = TRUE;
    return ASK (TDAD_DECISION_PROTECTED, g_strdup (outcome->reason));
  case TDAD_OUTCOME_OBSTRUCTED:
    state->session.is_worth_storing = TRUE;
    return ASK (TDAD_DECISION_STUCK, g_strdup (outcome->reason));
  case TDAD_OUTCOME_SPEC_CHANGED:
    state->session.is_worth_storing = TRUE;
    if (state->session.has_new_change)
      return MOVE_ON;
    return TO_STEP (TDAD_STEP_TESTS,
                    tdad_reason_new (N_("the spec has changed since its tests were written")));
  case TDAD_OUTCOME_SEAL_BROKEN:
    return ASK (TDAD_DECISION_NONE,
                tdad_reason_new (N_("changed since the seal: %s; approve to accept the changes, "
                                    "or reject to restore the sealed files"),
                                 outcome->text));

  case TDAD_OUTCOME_ANSWERED:
    return take_answer (state, facts, outcome->report);

  case TDAD_OUTCOME_TESTS_PASSED:
    return take_pass (state, facts, outcome);
  case TDAD_OUTCOME_TESTS_FAILED:
    return take_red (state, g_strdup (outcome->reason));
  case TDAD_OUTCOME_TESTS_ERRED:
    /* A test run that ends in an error costs an attempt only if the last fix caused the error. */
    return state->session.was_fixed && outcome->could_run
               ? take_red (state, g_strdup (outcome->reason))
               : take_error (state, outcome->reason);
  case TDAD_OUTCOME_TESTS_REFUSED:
    return refuse_tests (facts, outcome->reason);
  case TDAD_OUTCOME_TESTS_FLAKY:
    state->tests.must_repeat = TRUE;
    return ASK (TDAD_DECISION_FLAKY, g_strdup (outcome->reason));
  case TDAD_OUTCOME_FIXED_ADDRESS:
    return take_fixed_address (state, outcome->text);
  case TDAD_OUTCOME_NOT_INSTALLED:
    return take_failed_install (state, facts, outcome->reason);
  case TDAD_OUTCOME_FILES_CHANGED:
    state->tests.pass = FALSE;
    return MOVE_ON;

  case TDAD_OUTCOME_MUTATED:
    take_strength (state, outcome->strength);
    return MOVE_ON;
  case TDAD_OUTCOME_CHALLENGE_PASSED:
  case TDAD_OUTCOME_CHALLENGE_FAILED:
  case TDAD_OUTCOME_CHALLENGE_WITHDRAWN:
    set_seal (state, outcome->seal);
    return tdad_challenge_take_outcome (state, outcome);
  case TDAD_OUTCOME_CHALLENGE_REFUSED:
    return tdad_challenge_take_outcome (state, outcome);

  case TDAD_OUTCOME_SENT_BACK:
    state->tests.pass = FALSE;
    if (outcome->is_from_review)
      forget_attempts (state);
    return take_return (state, outcome);
  case TDAD_OUTCOME_REVIEWABLE:
    return ASK (TDAD_DECISION_DIFF,
                tdad_reason_new (N_("its tests pass, and its change waits for your approval")));
  case TDAD_OUTCOME_NOT_COMMITTED:
    return ASK (
        TDAD_DECISION_FAULT,
        tdad_reason_new (N_("its tests pass, but it is not committed: %s"), outcome->reason));
  case TDAD_OUTCOME_FINISHED:
    return END (outcome->ending, g_strdup (outcome->reason));
  default:
    g_assert_not_reached ();
  }
}

/* Takes @note, unless it is NULL. */
static void
set_note (TdadJobState *state, char *note)
{
  if (note != NULL) {
    g_free (state->note);
    state->note = note;
  }
}

static void
end (TdadJobState *state, TdadEnding ending, TdadDecision decision)
{
  state->phase = TDAD_PHASE_ENDED;
  state->session.ending = ending;
  state->session.decision = ending == TDAD_ENDING_ERROR ? TDAD_DECISION_FAULT : decision;
}

/* Tells the next prompt of the same step why the last attempt did not count. */
static void
explain_last_attempt (TdadJobState *state)
{
  TdadJobAttempt *last = NULL;

  /* A fix can fail in its challenge, so the challenger's entries are skipped to find that fix. */
  for (guint i = state->log->len; i-- > 0;) {
    last = state->log->pdata[i];
    if (last->step == state->step || last->step != TDAD_STEP_CHALLENGE)
      break;
  }
  if (last != NULL && last->failure == NULL && state->resume == TDAD_PHASE_STEP
      && last->step == state->step)
    last->failure = g_strdup (state->note);
}

static gboolean
skips_all_from (const TdadJobFacts *facts, TdadStep step)
{
  for (TdadStep later = step; later < TDAD_N_BUILD_STEPS; later++)
    if (!facts->skips[later])
      return FALSE;
  return TRUE;
}

static void
begin_step (TdadJobState *state, const TdadJobFacts *facts, TdadStep step)
{
  const TdadStepKind *kind = tdad_step_get_kind (step);
  gboolean is_left_out = step < TDAD_N_STEPS && facts->skips[step];

  state->resume = TDAD_PHASE_STEP;
  state->step = step;
  state->tests.pass &= kind->is_optional;
  explain_last_attempt (state);

  if (is_left_out && !state->session.has_run && skips_all_from (facts, step)) {
    set_note (state, tdad_reason_new (N_("the chosen steps are done")));
    end (state, TDAD_ENDING_PREPARED, TDAD_DECISION_NONE);
  } else if (is_left_out) {
    end (state, TDAD_ENDING_UNFINISHED, TDAD_DECISION_NONE);
  } else if (!kind->is_optional && state->attempts[step] >= facts->max_fixes + kind->extra_tries) {
    set_note (state, tdad_reason_new (N_("no attempts left: %s"), state->note));
    end (state, TDAD_ENDING_NEEDS_YOU, TDAD_DECISION_STUCK);
  } else {
    state->phase = TDAD_PHASE_STEP;
    state->attempts[step]++;
    state->is_attempt_open = TRUE;
    state->is_approved &= kind->keeps_approval;
  }
}

static TdadMove
find_needed_step (const TdadJobState *state, const TdadJobFacts *facts, gboolean is_urgent)
{
  for (TdadStep step = 0; step < TDAD_N_AGENT_STEPS; step++) {
    const TdadStepKind *kind = tdad_step_get_kind (step);
    gboolean applies = (state->kind == TDAD_JOB_REFACTOR) == (step == TDAD_STEP_REFACTOR);
    char *need = applies && kind->is_urgent == is_urgent && kind->find_need != NULL
                     ? kind->find_need (state, facts)
                     : NULL;

    if (need != NULL)
      return TO_STEP (step, need);
  }
  return is_urgent ? find_needed_step (state, facts, FALSE) : MOVE_ON;
}

/* Whether tests would be written, or sealed, without our knowing all scenarios that they must
 * cover. */
static gboolean
lacks_readable_spec (const TdadJobState *state, const TdadJobFacts *facts, TdadMove move)
{
  gboolean is_unsealed = state->tests.seal == NULL || state->tests.need_vetting;

  return facts->spec_problem != NULL && state->kind == TDAD_JOB_BUILD
         && (move.kind == TDAD_MOVE_STEP ? move.step == TDAD_STEP_TESTS
                                         : move.kind == TDAD_MOVE_ON && is_unsealed);
}

static TdadPhase
choose_phase (const TdadJobState *state, const TdadJobFacts *facts)
{
  if (!state->tests.pass)
    return TDAD_PHASE_RUN;
  if (tdad_challenge_awaits_trying (state, facts))
    return TDAD_PHASE_CHALLENGE;
  return tdad_challenge_awaits_mutation (state, facts) ? TDAD_PHASE_MUTATE : TDAD_PHASE_LAND;
}

static void
make_move (TdadJobState *state, const TdadJobFacts *facts, TdadMove move)
{
  set_note (state, move.reason);
  if (move.kind == TDAD_MOVE_ON) {
    move = facts->unreadable != NULL ? END (TDAD_ENDING_ERROR, g_strdup (facts->unreadable))
                                     : find_needed_step (state, facts, TRUE);
    set_note (state, move.reason);
  }

  if (lacks_readable_spec (state, facts, move)) {
    move = ASK (TDAD_DECISION_STUCK,
                tdad_reason_new (N_("fix its spec yourself, then retry: %s: %s"), facts->spec_path,
                                 facts->spec_problem));
    set_note (state, move.reason);
  }

  gboolean is_cut_short
      = move.kind == TDAD_MOVE_STAY
        || (move.kind == TDAD_MOVE_END
            && (move.ending == TDAD_ENDING_UNFINISHED || move.ending == TDAD_ENDING_ERROR));
  state->is_attempt_open &= is_cut_short;

  if (move.kind == TDAD_MOVE_ON)
    state->phase = state->resume = choose_phase (state, facts);
  else if (move.kind == TDAD_MOVE_STEP)
    begin_step (state, facts, move.step);
  else if (move.kind != TDAD_MOVE_STAY)
    end (state, move.kind == TDAD_MOVE_ASK ? TDAD_ENDING_NEEDS_YOU : move.ending, move.decision);

  if (move.kind == TDAD_MOVE_ASK
      || (move.kind == TDAD_MOVE_END && move.ending == TDAD_ENDING_ERROR))
    explain_last_attempt (state);
}

/* Returns whether the outcome is one of those that leave the job where it is. */
static gboolean
take_news (TdadJobState *state, const TdadOutcome *outcome)
{
  switch (outcome->kind) {
  case TDAD_OUTCOME_REMARK:
    add_remark (state, g_strdup (outcome->reason));
    return TRUE;
  case TDAD_OUTCOME_MESSAGE:
    add_paragraph (&state->user_note, outcome->text);
    return TRUE;
  case TDAD_OUTCOME_CHANGE_ASKED:
    take_change (state, outcome->text);
    return TRUE;
  case TDAD_OUTCOME_SEAL_FOUND:
    set_seal (state, outcome->seal);
    return TRUE;
  case TDAD_OUTCOME_STEP_BEGUN:
    state->needs_mutation |= !tdad_step_get_kind (state->step)->is_optional;
    if (tdad_step_get_kind (state->step)->begin != NULL)
      tdad_step_get_kind (state->step)->begin (state);
    return TRUE;
  case TDAD_OUTCOME_TESTS_EDITED:
    state->tests.need_vetting = TRUE;
    return TRUE;
  case TDAD_OUTCOME_SEALED:
    take_seal (state, outcome);
    return TRUE;
  case TDAD_OUTCOME_CAUGHT_UP:
    take_catch_up (state, outcome);
    return TRUE;
  default:
    return FALSE;
  }
}

void
tdad_job_state_advance (TdadJobState *state, const TdadJobFacts *facts, const TdadOutcome *outcome)
{
  TdadJobSession *session = &state->session;
  gboolean has_run = state->phase == TDAD_PHASE_RUN;
  guint errors = session->errors_in_a_row;

  if (take_news (state, outcome)
      || (state->phase == TDAD_PHASE_ENDED && outcome->kind != TDAD_OUTCOME_BROKE))
    return;

  TdadMove move = choose_move (state, facts, outcome);

  session->has_run |= has_run;
  session->was_fixed &= !has_run;
  if (has_run)
    session->has_failed = outcome->kind == TDAD_OUTCOME_TESTS_FAILED;
  if (session->errors_in_a_row == errors)
    session->errors_in_a_row = 0;
  make_move (state, facts, move);

  if (facts->is_skipped && state->phase != TDAD_PHASE_ENDED)
    make_move (state, facts, END (TDAD_ENDING_UNFINISHED, tdad_reason_new (N_("skipped"))));
}

char *
tdad_job_state_describe_step (const TdadJobState *state, guint max_fixes)
{
  const TdadStepKind *kind = tdad_step_get_kind (state->step);
  guint attempt = state->attempts[state->step];

  if (kind->doing_again == NULL || (kind->doing != NULL && attempt == 1))
    return tdad_reason_new_plural (kind->doing, NULL, 0);
  return tdad_reason_new_plural (kind->doing_again, NULL, 0, attempt,
                                 max_fixes + kind->extra_tries);
}

gboolean
tdad_job_state_has_setback (const TdadJobState *state)
{
  return state->session.errors_in_a_row > 0
         || (state->phase == TDAD_PHASE_STEP
             && (state->step == TDAD_STEP_FIX || state->attempts[state->step] > 1));
}
