#include "cli/tdad-cli.h"
#include "cli/tdad-strength-output.h"
#include "git/tdad-diff.h"
#include "git/tdad-git.h"
#include "proof/tdad-feature-commits.h"
#include "status/tdad-explain.h"

/* Captions and marks go to stderr, so that stdout is only the diff. */
static void
print_part (const TdadExplanation *why, const char *caption, const char *diff)
{
  tdad_console_print (stderr, TDAD_INK_AMBER, "%s\n", caption);
  tdad_cli_print_marked_diff (why->strength, diff, stderr);
}

static gboolean
print_landed (const TdadExplanation *why, const char *root, const TdadNode *feature, GError **error)
{
  g_autoptr (GPtrArray) commits = tdad_feature_commits_find (root, feature->key);

  if (commits->len == 0)
    tdad_console_print (stderr, TDAD_INK_PLAIN,
                        _("“%s” has no change that waits, and none on this branch.\n"),
                        feature->key);
  for (guint i = commits->len; i-- > 0;) {
    const char *commit = commits->pdata[i];
    g_autofree char *diff = tdad_diff_commit (root, commit, error);
    g_autofree char *subject = tdad_git_run (root, NULL, "log", "-1", "--no-show-signature",
                                             "--format=%s", commit, "--", NULL);
    g_autofree char *caption
        = g_strdup_printf (_("Landed as %.7s: %s"), commit, subject != NULL ? subject : "");

    if (diff == NULL)
      return FALSE;
    print_part (why, caption, diff);
  }
  return TRUE;
}

static TdadExit
run (const char *root, GStrv arguments, GError **error)
{
  g_autoptr (TdadProject) project = tdad_project_load (root);
  const TdadNode *feature = tdad_project_find_feature (project, arguments[0], error);
  g_autoptr (TdadExplanation) why = feature != NULL ? tdad_explain (project, feature, error) : NULL;

  if (why == NULL)
    return TDAD_EXIT_INVALID;
  if (why->job_diff != NULL)
    print_part (why, _("Written so far, and not landed"), why->job_diff);
  else if (why->refactor_diff != NULL)
    print_part (why, _("The proposed refactor"), why->refactor_diff);
  else if (!print_landed (why, root, feature, error))
    return TDAD_EXIT_CANNOT_RUN;
  return TDAD_EXIT_DONE;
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
