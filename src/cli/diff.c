#include "cli/tdad-cli.h"
#include "cli/tdad-strength-output.h"
#include "git/tdad-git.h"
#include "proof/tdad-feature-commits.h"
#include "review/tdad-feature-diff.h"

/* Captions and marks go to stderr, so that stdout is only the diff. Returns FALSE if the diff could
 * not be made. */
static gboolean
print_part (const TdadExplanation *why, const char *caption, const TdadFeatureDiff *diff)
{
  tdad_console_print (stderr, TDAD_INK_AMBER, "%s\n", caption);
  if (diff->warning != NULL)
    tdad_console_print (stderr, TDAD_INK_AMBER, "%s\n", diff->warning);
  if (diff->text != NULL)
    tdad_cli_print_marked_diff (why->strength, diff->text, stderr);
  return diff->text != NULL || diff->warning == NULL;
}

static gboolean
print_landed (const TdadExplanation *why, const char *root, const TdadNode *feature)
{
  g_autoptr (GPtrArray) commits = tdad_feature_commits_find (root, feature->key);

  if (commits->len == 0)
    tdad_console_print (stderr, TDAD_INK_PLAIN,
                        _("“%s” has no change that waits, and none on this branch.\n"),
                        feature->key);
  for (guint i = commits->len; i-- > 0;) {
    const char *commit = commits->pdata[i];
    g_autoptr (TdadFeatureDiff) diff = tdad_feature_diff_load_landing (root, commit);
    g_autofree char *subject = tdad_git_run (root, NULL, "log", "-1", "--no-show-signature",
                                             "--format=%s", commit, "--", NULL);
    g_autofree char *caption
        = g_strdup_printf (_("Landed as %.7s: %s"), commit, subject != NULL ? subject : "");

    if (!print_part (why, caption, diff))
      return FALSE;
  }
  return TRUE;
}

static TdadExit
run (const char *root, GStrv arguments, GError **error)
{
  g_autoptr (TdadStatus) status = tdad_status_load (root);
  const TdadProject *project = status->project;
  const TdadNode *feature = tdad_project_find_feature (project, arguments[0], error);
  g_autoptr (TdadExplanation) why = feature != NULL ? tdad_explain (project, feature, error) : NULL;

  if (why == NULL)
    return TDAD_EXIT_INVALID;

  g_autoptr (TdadFeatureDiff) waiting = tdad_feature_diff_load_waiting (status, feature);
  gboolean is_printed = waiting->text != NULL || waiting->warning != NULL
                            ? print_part (why, waiting->caption, waiting)
                            : print_landed (why, root, feature);
  return is_printed ? TDAD_EXIT_DONE : TDAD_EXIT_CANNOT_RUN;
}

const TdadCliCommand tdad_cli_diff = {
  .name = "diff",
  .arguments = "FEATURE",
  .summary = N_("Print a feature’s change, waiting or landed"),
  .min_arguments = 1,
  .max_arguments = 1,
  .needs_project = TRUE,
  .run = run,
};
