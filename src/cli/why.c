#include "base/tdad-json.h"
#include "cli/tdad-cli.h"
#include "cli/tdad-refactor-output.h"
#include "cli/tdad-strength-output.h"
#include "job/tdad-change-request.h"
#include "status/tdad-explain.h"
#include "status/tdad-status.h"
#include "status/tdad-strength-wording.h"

static void
print_time (const char *label, gint64 seconds)
{
  g_autoptr (GDateTime) time = g_date_time_new_from_unix_local (seconds);
  g_autofree char *text = g_date_time_format (time, "%F %R");

  if (seconds != 0)
    tdad_console_print (stdout, TDAD_INK_DIM, "%s %s\n", label, text);
}

static void
print_scenario (const TdadScenarioResult *scenario)
{
  tdad_console_print (stdout, TDAD_INK_BOLD, "%s\n",
                      scenario->name != NULL ? scenario->name : _("Tests without a scenario"));
  if (scenario->tests->len == 0)
    tdad_console_print (stdout, TDAD_INK_DIM, "  · %s\n", _("no test has run for it"));
  for (guint i = 0; i < scenario->tests->len; i++) {
    const TdadTestResult *test = scenario->tests->pdata[i];
    gboolean has_passed = test->outcome == TDAD_TEST_PASSED;

    tdad_console_print (stdout, has_passed ? TDAD_INK_GREEN : TDAD_INK_RED, "  %s ",
                        has_passed ? "✓" : "✗");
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
  tdad_console_print_state (node->state);
  tdad_console_print (stdout, TDAD_INK_PLAIN, "%s%s%s\n", feature->key,
                      node->reason != NULL ? " · " : "", node->reason != NULL ? node->reason : "");
  print_time (_("Last run:"), why->record->ran_at);
  print_time (_("Seen red:"), why->record->seen_red_at);
  if (why->record->commit != NULL)
    tdad_console_print (stdout, TDAD_INK_DIM, "%s %.7s\n", _("Commit:"), why->record->commit);
  if (node->pull != NULL)
    tdad_console_print (stdout, TDAD_INK_DIM, "%s %s\n", _("Pull request:"), node->pull->url);
  putchar ('\n');
  for (guint i = 0; i < why->scenarios->len; i++)
    print_scenario (why->scenarios->pdata[i]);
  print_flaky (why->flaky);
  if (tdad_strength_is_worth_showing (why->strength, node->state)) {
    tdad_console_print (stdout, TDAD_INK_BOLD, "\n%s\n", _("Strength"));
    tdad_cli_print_strength (why->strength);
  }
  print_flags (node->flags);

  g_autofree char *offer = tdad_change_dup_offer (node);
  print_section (_("Requested change"), node->change);
  print_section (_("Its description has changed"), offer);
  print_changes (why, _("Changed since the seal"), why->seal_diff);
  print_changes (why, _("Written so far, and not landed"), why->job_diff);
  print_section (_("It needs you"), node->activity == TDAD_ACTIVITY_NEEDS_YOU
                                            && node->decision != TDAD_DECISION_REFACTOR
                                        ? node->activity_detail
                                        : NULL);
  tdad_cli_print_refactor (status->project, feature);
  return TDAD_EXIT_DONE;
}

const TdadCliCommand tdad_cli_why = {
  .name = "why",
  .arguments = "FEATURE",
  .summary = N_("Show the evidence for its state, and what it asks"),
  .min_arguments = 1,
  .max_arguments = 1,
  .needs_project = TRUE,
  .run = run,
};
