#include "base/tdad-error.h"
#include "cli/tdad-cli.h"
#include "cli/tdad-import-output.h"
#include "import/tdad-import-issues.h"
#include "process/tdad-program.h"

static char *folder;
static gboolean wants_issues;
static char *labels;

static const GOptionEntry options[] = {
  { "folder", 0, 0, G_OPTION_ARG_FILENAME, &folder, N_("The folder of the plan to import into"),
    "PATH" },
  { "issues", 0, 0, G_OPTION_ARG_NONE, &wants_issues,
    N_("Import GitHub issues: those with these numbers, or the open ones"), NULL },
  { "label", 0, 0, G_OPTION_ARG_FILENAME, &labels, N_("Only the open issues with this label"),
    "NAME" },
  G_OPTION_ENTRY_NULL,
};

/* Adds the offer to @error. If the user takes it, this process becomes the one that plans. */
static void
offer_planning (const char *path, gboolean may_ask, GError **error)
{
  g_autoptr (GError) cause = g_steal_pointer (error);
  g_autofree char *shown = g_filename_display_name (path);
  g_autofree char *quoted = g_shell_quote (shown);
  g_autofree char *whole = g_canonicalize_filename (path, NULL);
  g_autofree char *question
      = g_strdup_printf (_("%s.\nHave your agent plan features from it? [y/N]"), cause->message);

  if (may_ask && tdad_console_ask (question))
    tdad_program_become ((const char *[]){ "tdad", "init", "--spec", whole, NULL }, error);
  else
    tdad_fail_invalid (error, _("%s. Your agent can plan features from it: `tdad init --spec %s`"),
                       cause->message, quoted);
}

static gboolean
read_files (TdadImportBatch *batch, GStrv paths, GError **error)
{
  for (guint i = 0; paths[i] != NULL; i++) {
    if (tdad_import_read (batch, paths[i], error))
      continue;
    if (g_error_matches (*error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED))
      offer_planning (paths[i], paths[1] == NULL && folder == NULL, error);
    return FALSE;
  }
  return TRUE;
}

static gboolean
read_issues (TdadImportBatch *batch, GStrv numbers, GError **error)
{
  g_autoptr (TdadProject) project = tdad_project_load (batch->root);
  g_autofree char *fetched
      = tdad_import_fetch_issues (project, (const char *const *)numbers, labels, NULL, error);

  return fetched != NULL && tdad_import_read_issues (batch, fetched, error);
}

static TdadExit
run (const char *root, GStrv arguments, GError **error)
{
  g_autoptr (TdadImportBatch) batch = tdad_import_batch_new (root);

  if (arguments[0] != NULL ? labels != NULL : !wants_issues) {
    tdad_fail_invalid (error, _("usage: %s %s"), "tdad import",
                       "FILE… | --issues [NUMBER… | --label NAME]");
    return TDAD_EXIT_INVALID;
  }
  return (wants_issues ? read_issues : read_files) (batch, arguments, error)
                 && tdad_cli_import_batch (batch, folder != NULL ? folder : "", error)
             ? TDAD_EXIT_DONE
             : TDAD_EXIT_INVALID;
}

const TdadCliCommand tdad_cli_import = {
  .name = "import",
  .arguments = "FILE…",
  .summary = N_("Add features from other tools’ plans, or from issues"),
  .max_arguments = TDAD_ANY_NUMBER,
  .options = options,
  .needs_project = TRUE,
  .run = run,
};
