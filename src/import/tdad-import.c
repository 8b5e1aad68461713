#include "import/tdad-import.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "edit/tdad-edit-nodes.h"
#include "edit/tdad-test-folder.h"
#include "graph/tdad-order.h"
#include "import/tdad-import-arrange.h"
#include "import/tdad-import-known.h"
#include "import/tdad-import-stage.h"
#include "project/tdad-config-runner.h"
#include "project/tdad-feature-files.h"
#include "project/tdad-scaffold.h"
#include "project/tdad-workflow-edit.h"
#include "store/tdad-store.h"
#include <glib/gi18n.h>

static const TdadNode *
find_node (TdadTransaction *edit, const TdadImportItem *item, GError **error)
{
  const TdadNode *node = tdad_graph_get_feature (tdad_edit_get_graph (edit), item->key);

  if (node == NULL)
    tdad_fail_invalid (
        error, _("%s: “%s” cannot be imported, since its folders would be nested too deeply"),
        item->file, item->title);
  return node;
}

/* A link between two features of an earlier import is not added again, since the user may have
 * removed it. */
static gboolean
stage_links (TdadTransaction *edit, GHashTable *firsts, GPtrArray *ordered, GError **error)
{
  for (guint i = 0; i < ordered->len; i++) {
    const TdadImportItem *item = ordered->pdata[i];

    for (guint j = 0; item->key != NULL && j < item->needs->len; j++) {
      const TdadImportItem *needed = g_hash_table_lookup (firsts, item->needs->pdata[j]);
      const TdadNode *dependant = find_node (edit, item, error);
      const TdadNode *prerequisite = dependant != NULL ? find_node (edit, needed, error) : NULL;

      if (prerequisite == NULL
          || ((item->is_new || needed->is_new) && needed != item
              && !g_ptr_array_find (dependant->prerequisites, prerequisite, NULL)
              && !tdad_workflow_link (edit, prerequisite, dependant, error)))
        return FALSE;
    }
  }
  return TRUE;
}

static gboolean
check_no_new_cycle (const TdadGraph *before, const TdadGraph *after, GError **error)
{
  g_autoptr (GPtrArray) earlier = tdad_graph_find_cycles (before);
  g_autoptr (GPtrArray) cycles = tdad_graph_find_cycles (after);

  if (cycles->len <= earlier->len)
    return TRUE;

  g_autofree char *cycle = tdad_cycle_describe (cycles->pdata[cycles->len - 1]);
  return tdad_fail_invalid (
      error,
      _("together with the existing prerequisites, the imported ones would form a cycle: %s"),
      cycle);
}

static gboolean
write_files (TdadTransaction *edit, const TdadImportItem *item, GError **error)
{
  const TdadProject *project = tdad_transaction_get_project (edit);
  TdadJournal *journal = tdad_transaction_get_journal (edit);
  const TdadNode *feature = find_node (edit, item, error);

  if (feature == NULL)
    return FALSE;

  g_autofree char *spec = tdad_feature_find_file (project, feature, TDAD_FILE_SPEC);
  return (item->spec == NULL || tdad_feature_has_real (project, feature, TDAD_FILE_SPEC)
          || tdad_journal_write (journal, spec, item->spec, error))
         && tdad_scaffold_write_in (journal, project, feature, error);
}

static gboolean
finish_features (TdadTransaction *edit, GPtrArray *ordered, TdadImportReport *report,
                 GError **error)
{
  const char *root = tdad_transaction_get_project (edit)->root;
  guint n_done = 0;

  for (guint i = 0; i < ordered->len; i++) {
    const TdadImportItem *item = ordered->pdata[i];

    if (!item->is_new)
      continue;
    if (!write_files (edit, item, error))
      return FALSE;
    g_ptr_array_add (report->added, g_strdup (item->key));
    n_done += item->is_said_done;
  }
  if (n_done > 0)
    g_ptr_array_add (
        report->notes,
        g_strdup_printf (ngettext ("%u feature was marked complete. It is pending until its tests "
                                   "pass here.",
                                   "%u features were marked complete. They are pending until their "
                                   "tests pass here.",
                                   n_done),
                         n_done));
  /* The store may still have results of a removed feature with the same key. */
  return !tdad_file_exists (root, TDAD_STORE_FILE)
         || tdad_store_forget (root, report->added, error);
}

/* Places the new features and the new folders around them, and stages them as finished. */
static gboolean
stage_finish (TdadTransaction *edit, GPtrArray *keys, GError **error)
{
  g_autoptr (GHashTable) added = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < keys->len; i++) {
    const TdadNode *node = tdad_graph_get_feature (tdad_edit_get_graph (edit), keys->pdata[i]);

    for (; tdad_import_is_unfinished (edit, node); node = node->parent) {
      json_object_remove_member (tdad_workflow_open_node (edit, node, NULL),
                                 TDAD_IMPORT_UNFINISHED);
      g_hash_table_add (added, (gpointer)node);
    }
  }
  return tdad_import_arrange (edit, added, error);
}

static gboolean
add_items (TdadTransaction *edit, const char *folder_key, GPtrArray *items,
           TdadImportReport *report, GError **error)
{
  g_autoptr (TdadProject) before
      = tdad_project_ref ((TdadProject *)tdad_transaction_get_project (edit));
  g_autoptr (GHashTable) firsts = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) ordered = tdad_import_items_order (items, error);
  /* Other runners can run a test in .tdad/ until Auto-Pilot gives the feature its file. */
  gboolean finds_own_tests = tdad_config_get_runner (before->config)->tests.choose_folder == NULL;

  return ordered != NULL
         && tdad_import_recognise (edit, ordered, firsts, &report->n_known, report->notes, error)
         && tdad_import_stage (edit, folder_key, ordered, error)
         && tdad_transaction_commit (edit, error) && stage_links (edit, firsts, ordered, error)
         && tdad_transaction_commit (edit, error)
         && check_no_new_cycle (before->graph, tdad_edit_get_graph (edit), error)
         && finish_features (edit, ordered, report, error)
         && stage_finish (edit, report->added, error) && tdad_transaction_commit (edit, error)
         && (finds_own_tests || tdad_test_folder_assign_in (edit, NULL, error));
}

TdadImportReport *
tdad_import_in (TdadTransaction *edit, TdadImportBatch *batch, const char *folder_key,
                GError **error)
{
  g_autoptr (TdadImportReport) report = g_new0 (TdadImportReport, 1);

  report->added = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  report->notes = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  if (tdad_edit_find_folder (edit, folder_key, error) == NULL)
    return NULL;
  /* First, since the runner decides which skeletons a feature gets. */
  for (guint i = 0; i < batch->sources->len; i++) {
    const TdadImportSource *source = batch->sources->pdata[i];

    if (source->format->take_settings != NULL
        && !source->format->take_settings (edit, source->path, report->notes, error))
      return NULL;
  }
  if (!add_items (edit, folder_key, batch->items, report, error))
    return NULL;
  tdad_import_omissions_explain (batch->omissions, report->notes);
  return g_steal_pointer (&report);
}

char *
tdad_import_report_dup_summary (const TdadImportReport *self)
{
  guint count = self->added->len;
  g_autofree char *added
      = count > 0 ? g_strdup_printf (
                        ngettext ("Imported %u feature", "Imported %u features", count), count)
                  : g_strdup (_("Imported nothing new"));

  if (self->n_known == 0)
    return g_steal_pointer (&added);
  return g_strdup_printf (
      ngettext ("%s; %u was there already", "%s; %u were there already", self->n_known), added,
      self->n_known);
}

void
tdad_import_report_free (TdadImportReport *self)
{
  g_ptr_array_unref (self->added);
  g_ptr_array_unref (self->notes);
  g_free (self);
}
