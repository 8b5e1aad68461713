#include "cli/tdad-import-output.h"

#include "cli/tdad-cli.h"
#include "import/tdad-import.h"

gboolean
tdad_cli_import_batch (TdadImportBatch *batch, const char *folder_key, GError **error)
{
  g_autoptr (TdadTransaction) edit = tdad_transaction_begin (batch->root, error);

  if (edit == NULL)
    return FALSE;
  tdad_cli_ignore_interruptions (TRUE);

  g_autoptr (TdadImportReport) report = tdad_import_in (edit, batch, folder_key, error);
  g_autoptr (TdadJournal) done = tdad_transaction_finish (edit, report != NULL);
  if (report == NULL)
    return FALSE;

  g_autofree char *summary = tdad_import_report_dup_summary (report);
  for (guint i = 0; i < report->added->len; i++)
    tdad_console_print (stdout, TDAD_INK_PLAIN, "%s\n", (char *)report->added->pdata[i]);
  tdad_console_print (stderr, TDAD_INK_BOLD, "%s.\n", summary);
  for (guint i = 0; i < report->notes->len; i++)
    tdad_console_print (stderr, TDAD_INK_PLAIN, "%s\n", (char *)report->notes->pdata[i]);
  return TRUE;
}

static gboolean
import_plans (const char *root, GArray *plans, GError **error)
{
  g_autoptr (TdadImportBatch) batch = tdad_import_batch_new (root);

  for (guint i = 0; i < plans->len; i++) {
    g_autofree char *path
        = g_build_filename (root, g_array_index (plans, TdadFoundPlan, i).path, NULL);

    if (!tdad_import_read (batch, path, error))
      return FALSE;
  }
  return tdad_cli_import_batch (batch, "", error);
}

void
tdad_cli_offer_plans (const char *root)
{
  g_autoptr (TdadProject) project = tdad_project_load (root);
  g_autoptr (GString) command = g_string_new ("tdad import");
  g_autoptr (GError) error = NULL;

  if (g_hash_table_size (project->graph->features) > 0)
    return;

  g_autoptr (GArray) plans = tdad_import_find_plans (root);
  for (guint i = 0; i < plans->len; i++) {
    const TdadFoundPlan *plan = &g_array_index (plans, TdadFoundPlan, i);
    g_autofree char *words = tdad_found_plan_describe (plan);

    tdad_console_print (stderr, TDAD_INK_PLAIN, _("Found a plan: %s\n"), words);
    g_string_append_printf (command, " %s", plan->path);
  }
  if (plans->len == 0
      || (tdad_console_ask (_("Import these features now? [y/N]"))
          && import_plans (root, plans, &error)))
    return;
  if (error != NULL)
    tdad_console_print (stderr, TDAD_INK_AMBER, "%s\n", error->message);
  tdad_console_print (stderr, TDAD_INK_PLAIN, _("`%s` adds these features.\n"), command->str);
}
