#include "cli/tdad-cli.h"
#include "edit/tdad-graph-faults.h"
#include "edit/tdad-own-tests.h"

static TdadExit
finish (TdadTransaction *edit, gboolean has_succeeded)
{
  g_autoptr (TdadJournal) done
      = edit != NULL ? tdad_transaction_finish (edit, has_succeeded) : NULL;

  return done != NULL ? TDAD_EXIT_DONE : TDAD_EXIT_INVALID;
}

static TdadExit
run_attach (const char *root, GStrv arguments, GError **error)
{
  g_autofree char *file = NULL;
  g_autoptr (TdadTransaction) edit = NULL;

  if (arguments[1] != NULL && (file = tdad_cli_dup_from_root (root, arguments[1], error)) == NULL)
    return TDAD_EXIT_INVALID;
  edit = tdad_transaction_begin (root, error);
  return finish (edit, edit != NULL && tdad_own_test_attach_in (edit, arguments[0], file, error));
}

static TdadExit
run_adopt (const char *root, GStrv arguments, GError **error)
{
  g_autoptr (TdadTransaction) edit = tdad_transaction_begin (root, error);
  g_autoptr (GPtrArray) keys = edit != NULL ? tdad_graph_adopt_strays_in (edit, error) : NULL;

  for (guint i = 0; keys != NULL && i < keys->len; i++)
    tdad_console_print (stdout, TDAD_INK_PLAIN, "%s/\n", (char *)keys->pdata[i]);
  if (keys != NULL && keys->len == 0)
    tdad_console_print (stderr, TDAD_INK_PLAIN, "%s\n",
                        _("Every workflow file belongs to the plan already."));
  return finish (edit, keys != NULL);
}

const TdadCliCommand tdad_cli_attach = {
  .name = "attach",
  .arguments = "FEATURE FILE",
  .summary = N_("Make an existing test file the feature’s test"),
  .min_arguments = 2,
  .max_arguments = 2,
  .needs_project = TRUE,
  .run = run_attach,
};

const TdadCliCommand tdad_cli_detach = {
  .name = "detach",
  .arguments = "FEATURE",
  .summary = N_("Take that test off the feature, and keep its file"),
  .min_arguments = 1,
  .max_arguments = 1,
  .needs_project = TRUE,
  .run = run_attach,
};

const TdadCliCommand tdad_cli_adopt = {
  .name = "adopt",
  .arguments = "",
  .summary = N_("Add workflow files that belong to no folder yet"),
  .needs_project = TRUE,
  .run = run_adopt,
};
