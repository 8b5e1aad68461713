#include "cli/tdad-cli.h"
#include "landing/tdad-hand-commit.h"

static char *message;

static const GOptionEntry options[] = {
  { "message", 'm', 0, G_OPTION_ARG_FILENAME, &message, N_("The commit's message"), "TEXT" },
  G_OPTION_ENTRY_NULL,
};

typedef struct {
  TdadHandCommit *plan;
  char *commit;
  char *refusal;
} Work;

static gboolean
make (gpointer data, const TdadRunOptions *run_options, GError **error)
{
  Work *work = data;

  work->commit = tdad_hand_commit_make (work->plan, run_options, &work->refusal, error);
  return work->commit != NULL || work->refusal != NULL;
}

static void
print_files (const char *heading, GPtrArray *paths)
{
  if (paths->len > 0)
    tdad_console_print (stdout, TDAD_INK_BOLD, "%s\n", heading);
  for (guint i = 0; i < paths->len; i++)
    tdad_console_print (stdout, TDAD_INK_PLAIN, "  %s\n", (char *)paths->pdata[i]);
}

/* A deleted file can be chosen too, so only its folder has to exist. */
static GStrv
list_chosen (const char *root, GStrv typed, GError **error)
{
  g_autoptr (GPtrArray) paths = g_ptr_array_new_null_terminated (1, g_free, TRUE);

  for (guint i = 0; typed[i] != NULL; i++) {
    gboolean exists = g_file_test (typed[i], G_FILE_TEST_EXISTS);
    g_autofree char *above = g_path_get_dirname (typed[i]);
    g_autofree char *name = g_path_get_basename (typed[i]);
    g_autofree char *found = tdad_cli_dup_from_root (root, exists ? typed[i] : above, error);

    if (found == NULL)
      return NULL;
    g_ptr_array_add (paths, g_build_filename (found, exists ? NULL : name, NULL));
  }
  return g_strdupv ((GStrv)paths->pdata);
}

static TdadExit
run (const char *root, GStrv arguments, GError **error)
{
  g_auto (GStrv) chosen = list_chosen (root, arguments + 1, error);
  g_autoptr (TdadHandCommit) plan
      = chosen != NULL
            ? tdad_hand_commit_new (root, arguments[0], (const char *const *)chosen, error)
            : NULL;
  Work work = { plan, NULL, NULL };

  if (plan == NULL || (message != NULL && !tdad_hand_commit_set_message (plan, message, error)))
    return TDAD_EXIT_INVALID;
  print_files (_("To commit:"), plan->paths);
  print_files (_("Left uncommitted:"), plan->left_out);
  if (tdad_console_can_ask () && !tdad_console_ask (_("Run its tests, and commit? [y/N]")))
    return TDAD_EXIT_NOT_GREEN;
  if (!tdad_cli_do_work (make, &work, NULL, error))
    return TDAD_EXIT_CANNOT_RUN;

  g_autofree char *commit = work.commit, *refusal = work.refusal;
  if (commit == NULL) {
    tdad_console_print (stderr, TDAD_INK_AMBER, _("Nothing is committed: %s\n"), refusal);
    return TDAD_EXIT_NOT_GREEN;
  }
  tdad_console_print (stdout, TDAD_INK_GREEN, _("Committed %s as %.7s.\n"), plan->feature->key,
                      commit);
  return TDAD_EXIT_DONE;
}

const TdadCliCommand tdad_cli_commit = {
  .name = "commit",
  .arguments = "FEATURE [FILE…]",
  .summary = N_("Commit a feature that you made green by hand"),
  .min_arguments = 1,
  .max_arguments = TDAD_ANY_NUMBER,
  .options = options,
  .needs_project = TRUE,
  .run = run,
};
