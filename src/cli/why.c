#include "base/tdad-json.h"
#include "cli/tdad-cli.h"
#include "cli/tdad-refactor-output.h"
#include "cli/tdad-story-output.h"
#include "cli/tdad-strength-output.h"
#include "graph/tdad-lookup.h"
#include "job/tdad-change-request.h"
#include "job/tdad-question.h"
#include "job/tdad-take-over.h"
#include "prompt/tdad-quote.h"
#include "review/tdad-feature-diff.h"
#include "status/tdad-explain.h"
#include "status/tdad-node-wording.h"
#include "status/tdad-status.h"
#include "status/tdad-strength-wording.h"

static gboolean as_json;

static const GOptionEntry options[] = {
  { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_("Print JSON"), NULL },
  G_OPTION_ENTRY_NULL,
};

static void
print_time (const char *label, gint64 seconds)
{
  g_autoptr (GDateTime) time = g_date_time_new_from_unix_local (seconds);
  g_autofree char *text = g_date_time_format (time, "%F %R");

  if (seconds != 0)
    tdad_console_print (stdout, TDAD_INK_DIM, "%s %s\n", label, text);
}

static void
print_scenario (const TdadScenarioResult *scenario, gboolean is_stale)
{
  tdad_console_print (stdout, TDAD_INK_BOLD, "%s\n",
                      scenario->name != NULL ? scenario->name : _("Tests without a scenario"));
  if (scenario->tests->len == 0)
    tdad_console_print (stdout, TDAD_INK_DIM, "  · %s\n", _("no test has run for it"));
  for (guint i = 0; i < scenario->tests->len; i++) {
    const TdadTestResult *test = scenario->tests->pdata[i];
    gboolean has_passed = test->outcome == TDAD_TEST_PASSED;

    tdad_console_print (stdout,
                        !has_passed ? TDAD_INK_RED
                        : is_stale  ? TDAD_INK_DIM
                                    : TDAD_INK_GREEN,
                        "  %s ",
                        !has_passed ? "✗"
                        : is_stale  ? "◌"
                                    : "✓");
    tdad_console_print (stdout, TDAD_INK_PLAIN, "%s\n", test->title);
    if (test->error != NULL)
      tdad_console_print (stdout, TDAD_INK_DIM, "%s\n", test->error);
  }
}

static void
print_section (const char *heading, const char *text)
{
  if (text == NULL)
    return;
  tdad_console_print (stdout, TDAD_INK_BOLD, "\n%s\n", heading);
  tdad_console_print (stdout, TDAD_INK_PLAIN, "%s\n", text);
}

static void
print_flaky (JsonArray *tests)
{
  if (tdad_json_length (tests) == 0)
    return;
  tdad_console_print (stdout, TDAD_INK_BOLD, "\n%s\n", _("Flaky tests"));
  for (guint i = 0; i < tdad_json_length (tests); i++)
    tdad_console_print (stdout, TDAD_INK_AMBER, "  %s\n",
                        tdad_json_get_string (tdad_json_object_at (tests, i), "test"));
  tdad_console_print (stdout, TDAD_INK_DIM, "%s\n",
                      _("`tdad retry` has an agent make them reliable."));
}

static void
print_flags (GStrv flags)
{
  if (flags[0] != NULL)
    tdad_console_print (stdout, TDAD_INK_BOLD, "\n%s\n", _("Flagged for review"));
  for (char **flag = flags; *flag != NULL; flag++)
    tdad_console_print (stdout, TDAD_INK_AMBER, "  %s\n", *flag);
}

static void
print_changes (const TdadExplanation *why, const char *heading, const char *diff)
{
  if (diff == NULL)
    return;
  tdad_console_print (stdout, TDAD_INK_BOLD, "\n%s\n", heading);
  tdad_cli_print_marked_diff (why->strength, diff, stdout);
}

/* The command that gives each answer. */
static const char *const choice_commands[TDAD_N_CHOICES] = {
  [TDAD_CHOICE_APPROVE] = "approve", [TDAD_CHOICE_REJECT] = "reject",
  [TDAD_CHOICE_RETRY] = "retry",     [TDAD_CHOICE_RESET] = "reset",
  [TDAD_CHOICE_START] = "autopilot",
};

/* A feature can need the user without a stored question: for an agent's own dialog, or for a seal
 * that stopped its job. */
static TdadQuestion
make_question (const TdadStatus *status, const TdadNodeStatus *node, const TdadExplanation *why)
{
  TdadQuestion question = tdad_question_make (status, node->node, why);

  if (!question.is_urgent)
    question = (TdadQuestion){ 0 };
  if (question.heading == NULL && node->activity == TDAD_ACTIVITY_NEEDS_YOU)
    question.heading = _("This feature needs you");
  if (question.reason == NULL && node->condition == TDAD_CONDITION_NEEDS_YOU)
    question.reason = tdad_wording_get_reason (node);
  return question;
}

static void
print_question (const TdadQuestion *question, const TdadNode *feature, gboolean has_work)
{
  g_autofree char *target = tdad_node_dup_target (feature);
  g_autofree char *word = tdad_quote_word (target);

  if (question->heading == NULL)
    return;
  tdad_console_print (stdout, TDAD_INK_AMBER, "%s\n", question->heading);
  if (question->reason != NULL)
    tdad_console_print (stdout, TDAD_INK_PLAIN, "%s\n", question->reason);
  /* The choices are in the order of the window's buttons, where the usual answer comes last. */
  for (guint i = TDAD_N_CHOICES; i-- > 0;) {
    if (question->labels[i] == NULL)
      continue;
    tdad_console_print (stdout, TDAD_INK_PLAIN, "  tdad %-9s %s", choice_commands[i], word);
    tdad_console_print (stdout, TDAD_INK_DIM, "  # %s\n", question->labels[i]);
  }
  if (has_work) {
    tdad_console_print (stdout, TDAD_INK_PLAIN, "  tdad take-over %s", word);
    tdad_console_print (stdout, TDAD_INK_DIM, "  # %s\n", _("Finish it by hand"));
  }
  putchar ('\n');
}

static void
print_json (const TdadNodeStatus *node, const TdadExplanation *why, const TdadQuestion *question,
            const TdadStory *story)
{
  g_autoptr (JsonObject) json = json_object_new ();

  json_object_set_string_member (json, "feature", node->node->key);
  json_object_set_null_member (json, "question");
  if (question->heading != NULL) {
    JsonObject *asked = json_object_new ();
    JsonArray *commands = tdad_json_ensure_array (asked, "commands");

    json_object_set_string_member (asked, "decision", tdad_decision_get_id (node->decision));
    json_object_set_string_member (asked, "heading", question->heading);
    json_object_set_string_member (asked, "reason", question->reason);
    for (guint i = 0; i < TDAD_N_CHOICES; i++)
      if (question->labels[i] != NULL)
        json_array_add_string_element (commands, choice_commands[i]);
    json_object_set_object_member (json, "question", asked);
  }
  json_object_set_string_member (json, "state", tdad_state_get_id (node->state));
  json_object_set_string_member (json, "reason", node->reason);
  json_object_set_string_member (json, "commit", why->record->commit);
  tdad_notes_write (node->notes, json);
  tdad_json_set_strings (json, "flags", (const char *const *)node->flags);
  json_object_set_object_member (json, "strength", tdad_strength_to_public_json (why->strength));
  json_object_set_array_member (json, "story", tdad_story_to_json (story));

  g_autofree char *text = tdad_json_format (json);
  puts (text);
}

static void
print_evidence (const TdadNodeStatus *node, const TdadExplanation *why,
                const TdadQuestion *question)
{
  const TdadNode *feature = node->node;
  /* A question may have given it already. */
  const char *reason
      = question->reason != tdad_wording_get_reason (node) ? tdad_wording_get_reason (node) : NULL;

  tdad_console_print_condition (node->condition, 0);
  tdad_console_print (stdout, TDAD_INK_PLAIN, "%s%s%s\n", feature->key, reason != NULL ? " · " : "",
                      reason != NULL ? reason : "");
  if (node->is_outdated)
    tdad_console_print (stdout, TDAD_INK_DIM, "%s\n", _("Files have changed since that run."));
  print_time (_("Last run:"), why->record->ran_at);
  print_time (_("Seen red:"), why->record->seen_red_at);
  if (why->record->commit != NULL)
    tdad_console_print (stdout, TDAD_INK_DIM, "%s %.7s\n", _("Commit:"), why->record->commit);
  if (node->pull != NULL)
    tdad_console_print (stdout, TDAD_INK_DIM, "%s %s\n", _("Pull request:"), node->pull->url);
  putchar ('\n');
  for (guint i = 0; i < why->scenarios->len; i++)
    print_scenario (why->scenarios->pdata[i], tdad_results_are_stale (node));
  print_flaky (why->flaky);
  if (tdad_strength_is_worth_showing (why->strength, node->state)) {
    tdad_console_print (stdout, TDAD_INK_BOLD, "\n%s\n", _("Strength"));
    tdad_cli_print_strength (why->strength);
  }
  print_flags (node->flags);

  g_autofree char *offer = tdad_change_dup_offer (node);
  print_section (_("Requested change"), question->reason != node->change ? node->change : NULL);
  print_section (_("Its description has changed"), offer);
  print_changes (why, _("Changed since the seal"), why->seal_diff);
}

static void
print_job (const TdadStatus *status, const TdadNode *feature, const TdadExplanation *why)
{
  g_autoptr (TdadFeatureDiff) diff = tdad_feature_diff_load_waiting (status, feature);

  print_changes (why, diff->caption, diff->text);
  if (diff->warning != NULL)
    tdad_console_print (stdout, TDAD_INK_AMBER, "%s\n", diff->warning);
}

static TdadExit
run (const char *root, GStrv arguments, GError **error)
{
  g_autoptr (TdadStatus) status = tdad_status_load (root);
  const TdadNode *feature = tdad_project_find_feature (status->project, arguments[0], error);
  g_autoptr (TdadExplanation) why
      = feature != NULL ? tdad_explain (status->project, feature, error) : NULL;

  if (why == NULL)
    return TDAD_EXIT_INVALID;

  const TdadNodeStatus *node = tdad_status_get (status, feature);
  TdadQuestion question = make_question (status, node, why);
  g_autoptr (GError) cause = NULL;
  g_autoptr (TdadStory) story = tdad_story_load (status, feature, &cause);

  /* No state depends on the history, so everything else can be shown without it. */
  if (story == NULL) {
    tdad_console_print (stderr, TDAD_INK_AMBER, "%s\n", cause->message);
    story = tdad_story_new ();
  }
  if (as_json) {
    print_json (node, why, &question, story);
    return TDAD_EXIT_DONE;
  }
  print_question (&question, feature, tdad_take_over_is_possible (node));
  print_evidence (node, why, &question);
  if (node->has_job)
    print_job (status, feature, why);
  tdad_cli_print_refactor (status->project, feature);
  tdad_cli_print_story (story);
  return TDAD_EXIT_DONE;
}

const TdadCliCommand tdad_cli_why = {
  .name = "why",
  .arguments = "FEATURE",
  .summary = N_("Show a feature’s question, evidence and history"),
  .min_arguments = 1,
  .max_arguments = 1,
  .options = options,
  .needs_project = TRUE,
  .run = run,
};
