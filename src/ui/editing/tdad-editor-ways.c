#include "ui/editing/tdad-editor-ways.h"
#include "base/tdad-file.h"
#include "chat/tdad-chat-undo.h"
#include "edit/tdad-edit-add.h"
#include "edit/tdad-graph-faults.h"
#include "edit/tdad-own-tests.h"
#include "graph/tdad-lookup.h"
#include "import/tdad-import-issues.h"
#include "import/tdad-import.h"
#include <glib/gi18n.h>

static gboolean
apply_import (TdadTransaction *edit, gpointer data, GError **error)
{
  TdadEditRequest *request = data;
  g_autoptr (TdadImportBatch) batch
      = tdad_import_batch_new (tdad_transaction_get_project (edit)->root);

  if (request->other && !tdad_import_read_issues (batch, request->other, error))
    return FALSE;
  for (GStrv path = request->list; path && *path; path++)
    if (!tdad_import_read (batch, *path, error))
      return FALSE;

  g_autoptr (TdadImportReport) report = tdad_import_in (edit, batch, request->folder, error);
  if (!report)
    return FALSE;
  request->news = tdad_import_report_dup_summary (report);
  if (report->notes->len > 0 || report->added->len == 0)
    request->remarks = g_strjoinv ("\n\n", (GStrv)report->notes->pdata);
  return TRUE;
}

void
tdad_editor_import (TdadEditor *self, const TdadNode *folder, const char *const *paths)
{
  tdad_editor_submit (self, &(TdadEditRequest){ .apply = apply_import,
                                                .failure_heading = _("Nothing Was Imported"),
                                                .summary = g_strdup (_("Import")),
                                                .folder = g_strdup (folder->key),
                                                .list = g_strdupv ((GStrv)paths) });
}

void
tdad_editor_import_issues (TdadEditor *self, const TdadNode *folder, const char *fetched)
{
  tdad_editor_submit (self, &(TdadEditRequest){ .apply = apply_import,
                                                .failure_heading = _("Nothing Was Imported"),
                                                .summary = g_strdup (_("Import")),
                                                .folder = g_strdup (folder->key),
                                                .other = g_strdup (fetched) });
}

static gboolean
apply_answer (TdadTransaction *edit, gpointer data, GError **error)
{
  const TdadEditRequest *request = data;

  return tdad_chat_apply_in (edit, request->description, request->other, error);
}

static gboolean
check_answer_unsealed (const char *root, const TdadEditRequest *request, GError **error)
{
  g_autoptr (TdadProject) project = tdad_project_load (root);

  return tdad_chat_undo_check_unsealed (project, (const char *const *)request->list, error);
}

void
tdad_editor_apply_answer (TdadEditor *self, const char *answer, const TdadChatPreview *preview)
{
  guint count = preview->changes->len;
  GStrv paths = g_new0 (char *, count + 1);

  for (guint i = 0; i < count; i++)
    paths[i] = g_strdup (((TdadChatChange *)preview->changes->pdata[i])->path);
  tdad_editor_submit (
      self, &(TdadEditRequest){ .apply = apply_answer,
                                .check_revert = check_answer_unsealed,
                                .list = paths,
                                .failure_heading = _("Nothing Was Written"),
                                .summary = g_strdup (_("Paste Answer")),
                                .news = g_strdup_printf (
                                    ngettext ("Wrote %u file", "Wrote %u files", count), count),
                                .description = g_strdup (answer),
                                .other = g_strdup (preview->fingerprint) });
}

static gboolean
apply_adopt (TdadTransaction *edit, gpointer data, GError **error)
{
  TdadEditRequest *request = data;
  g_autoptr (GPtrArray) keys = tdad_graph_adopt_strays_in (edit, error);

  if (keys)
    request->news = g_strdup_printf (
        ngettext ("Attached %u workflow file", "Attached %u workflow files", keys->len), keys->len);
  return keys != NULL;
}

void
tdad_editor_adopt_strays (TdadEditor *self)
{
  tdad_editor_submit (self, &(TdadEditRequest){ .apply = apply_adopt,
                                                .failure_heading = _("Cannot Attach the Files"),
                                                .summary = g_strdup (_("Attach Stray Files")) });
}

static gboolean
apply_add_tests (TdadTransaction *edit, gpointer data, GError **error)
{
  TdadEditRequest *request = data;

  for (GStrv file = request->list; *file; file++) {
    g_autofree char *path
        = tdad_file_resolve (tdad_transaction_get_project (edit)->root, *file, error);
    g_autofree char *title = path ? tdad_own_test_dup_title (path) : NULL;
    TdadNewFeature feature = { .title = title, .folder = request->folder, .test_file = path };

    g_clear_pointer (&request->reveal, g_free);
    if (!path || !(request->reveal = tdad_edit_add_feature_in (edit, &feature, error)))
      return FALSE;
  }
  return TRUE;
}

void
tdad_editor_add_tests (TdadEditor *self, const TdadNode *folder, const char *const *paths)
{
  tdad_editor_submit (self, &(TdadEditRequest){ .apply = apply_add_tests,
                                                .failure_heading = _("Cannot Add the Test"),
                                                .summary = g_strdup (_("Add Existing Tests")),
                                                .folder = g_strdup (folder->key),
                                                .list = g_strdupv ((GStrv)paths) });
}

static gboolean
apply_attach_test (TdadTransaction *edit, gpointer data, GError **error)
{
  const TdadEditRequest *request = data;

  return tdad_own_test_attach_in (edit, request->target, request->other, error);
}

void
tdad_editor_attach_test (TdadEditor *self, const TdadNode *feature, const char *path)
{
  tdad_editor_submit (
      self,
      &(TdadEditRequest){
          .apply = apply_attach_test,
          .failure_heading = path ? _("Cannot Attach the Test") : _("Cannot Detach the Test"),
          .summary = g_strdup (path ? _("Attach Test") : _("Detach Test")),
          .news
          = g_strdup (path ? _("Test attached") : _("Test detached. Its file was not deleted.")),
          .target = tdad_node_dup_target (feature),
          .other = g_strdup (path) });
}
