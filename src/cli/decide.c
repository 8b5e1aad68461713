#include "base/tdad-error.h"
#include "cli/tdad-autopilot-run.h"
#include "job/tdad-commit-message.h"
#include "job/tdad-decide.h"
#include "review/tdad-feature-diff.h"
#include "review/tdad-review-answer.h"
#include "service/tdad-request.h"
#include "workspace/tdad-review-comments.h"

static char *note;
static GStrv comments;
static char *message;

static const GOptionEntry options[] = {
  { "note", 0, 0, G_OPTION_ARG_FILENAME, &note, N_("What the next agent should know"), "TEXT" },
  G_OPTION_ENTRY_NULL,
};

static const GOptionEntry approve_options[] = {
  { "note", 0, 0, G_OPTION_ARG_FILENAME, &note, N_("What the next agent should know"), "TEXT" },
  { "message", 'm', 0, G_OPTION_ARG_FILENAME, &message, N_("The commit message to land with"),
    "TEXT" },
  G_OPTION_ENTRY_NULL,
};

static const GOptionEntry reject_options[] = {
  { "note", 0, 0, G_OPTION_ARG_FILENAME, &note, N_("What the next agent should know"), "TEXT" },
  { "comment", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &comments,
    N_("A note on one line of the change; may be repeated"), "FILE:LINE:TEXT" },
  G_OPTION_ENTRY_NULL,
};

static TdadExit
report (char *sentence)
{
  g_autofree char *owned = sentence;

  if (owned == NULL)
    return TDAD_EXIT_INVALID;
  tdad_console_print (stdout, TDAD_INK_PLAIN, "%s\n", owned);
  return TDAD_EXIT_DONE;
}

static TdadExit
approve (const char *root, GStrv arguments, GError **error)
{
  g_autoptr (TdadProject) project = tdad_project_load (root);
  const TdadNode *feature = tdad_project_find_feature (project, arguments[0], NULL);

  if (feature != NULL && !tdad_review_check_spec_unedited (root, feature->key, error))
    return TDAD_EXIT_INVALID;
  if (message != NULL && !tdad_commit_message_set (root, arguments[0], message, error))
    return TDAD_EXIT_INVALID;

  TdadExit status
      = report (tdad_request_answer (root, arguments[0], TDAD_CHOICE_APPROVE, note, error));

  if (status != TDAD_EXIT_DONE || !tdad_decide_awaits_landing (root))
    return status;
  fflush (stdout);
  return tdad_cli_run_autopilot (root, &(TdadAutopilotOptions){ .only_lands = TRUE }, error);
}

/* The comments name lines of the change that `tdad diff` prints. */
static char *
dup_note_with_comments (const char *root, const char *target, GError **error)
{
  g_autoptr (TdadStatus) status = tdad_status_load (root);
  const TdadNode *feature = tdad_project_find_feature (status->project, target, error);
  g_autoptr (TdadFeatureDiff) diff
      = feature != NULL ? tdad_feature_diff_load_waiting (status, feature) : NULL;

  if (diff == NULL)
    return NULL;
  if (diff->kind == TDAD_FEATURE_DIFF_NONE) {
    tdad_fail_invalid (error, _("“%s” has no waiting change to comment on"), feature->key);
    return NULL;
  }
  return tdad_review_comments_dup_note (status->project->root,
                                        diff->versions != NULL ? diff->versions->head : NULL, note,
                                        (const char *const *)comments, error);
}

static TdadExit
reject (const char *root, GStrv arguments, GError **error)
{
  g_autofree char *whole
      = comments != NULL ? dup_note_with_comments (root, arguments[0], error) : g_strdup (note);

  return comments == NULL || whole != NULL
             ? report (tdad_request_answer (root, arguments[0], TDAD_CHOICE_REJECT, whole, error))
             : TDAD_EXIT_INVALID;
}

static TdadExit
retry (const char *root, GStrv arguments, GError **error)
{
  return report (tdad_request_answer (root, arguments[0], TDAD_CHOICE_RETRY, note, error));
}

static TdadExit
reset (const char *root, GStrv arguments, GError **error)
{
  return report (tdad_request_answer (root, arguments[0], TDAD_CHOICE_RESET, NULL, error));
}

#define ON_ONE_FEATURE                                                                             \
  .arguments = "FEATURE", .min_arguments = 1, .max_arguments = 1, .needs_project = TRUE

const TdadCliCommand tdad_cli_approve = {
  .name = "approve",
  .summary = N_("Answer a feature’s question with yes"),
  .options = approve_options,
  .run = approve,
  ON_ONE_FEATURE,
};

const TdadCliCommand tdad_cli_reject = {
  .name = "reject",
  .summary = N_("Answer a feature’s question with no"),
  .options = reject_options,
  .run = reject,
  ON_ONE_FEATURE,
};

const TdadCliCommand tdad_cli_retry = {
  .name = "retry",
  .summary = N_("Give a stuck or flaky feature fresh attempts"),
  .options = options,
  .run = retry,
  ON_ONE_FEATURE,
};

const TdadCliCommand tdad_cli_reset = {
  .name = "reset",
  .summary = N_("Drop a feature’s unfinished work, but keep its spec"),
  .run = reset,
  ON_ONE_FEATURE,
};
