#include "job/tdad-contested.h"

#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "project/tdad-feature-files.h"
#include "proof/tdad-blob-store.h"
#include "proof/tdad-seal-book.h"
#include "workspace/tdad-change-set.h"
#include <glib/gi18n.h>

static GPtrArray *
list_still_changed (TdadJobRecord *record, const char *home)
{
  GPtrArray *paths = tdad_change_set_list (record->contested, NULL);

  for (guint i = paths->len; i-- > 0;) {
    g_autofree char *now = tdad_version_of_path (home, paths->pdata[i]);

    if (g_str_equal (now != NULL ? now : TDAD_VERSION_ABSENT,
                     tdad_change_set_get_before (record->contested, paths->pdata[i]))) {
      json_object_remove_member (record->contested, paths->pdata[i]);
      g_ptr_array_remove_index (paths, i);
    }
  }
  return paths;
}

char *
tdad_contested_dup_question (TdadJobRecord *record, const char *home)
{
  g_autoptr (GPtrArray) paths = list_still_changed (record, home);
  g_autofree char *list = tdad_text_list (paths);

  return paths->len > 0 ? g_strdup_printf (_("protected files changed while its agent worked: %s; "
                                             "approve to keep the changes, or reject to restore "
                                             "the files"),
                                           list)
                        : NULL;
}

static gboolean
renew_seal (JsonObject *contested, const TdadProject *project, const TdadNode *feature,
            GError **error)
{
  const char *home = project->root;
  g_autoptr (TdadSeal) seal = tdad_seal_book_find (home, project, feature, NULL);
  g_autoptr (GPtrArray) broken
      = seal != NULL ? tdad_seal_list_broken (seal, project, feature) : g_ptr_array_new ();
  g_autofree char *spec = tdad_feature_find_file (project, feature, TDAD_FILE_SPEC);
  g_autofree char *test = tdad_feature_find_file (project, feature, TDAD_FILE_TEST);
  gboolean has_changed = FALSE;

  for (guint i = 0; i < broken->len; i++) {
    const char *path = broken->pdata[i];

    if (!json_object_has_member (contested, path) || g_str_equal (path, spec))
      continue;
    tdad_seal_update_file (seal, home, path);
    /* The next run lists the titles again. */
    if (g_str_equal (path, test))
      g_clear_pointer (&seal->tests, g_strfreev);
    has_changed = TRUE;
  }
  return !has_changed
         || (tdad_seal_book_enter (home, home, feature->key, seal, error)
             && tdad_proof_write (home, feature, seal, error));
}

static void
close_question (TdadJobRecord *record, const char *remark)
{
  tdad_job_record_remark (record, remark);
  json_object_unref (record->contested);
  record->contested = json_object_new ();
}

gboolean
tdad_contested_accept (TdadJobRecord *record, const char *home, GError **error)
{
  g_autoptr (GPtrArray) paths = list_still_changed (record, home);
  g_autoptr (TdadProject) project = tdad_project_load (home);
  g_autofree char *list = tdad_text_list (paths);
  g_autofree char *remark = g_strdup_printf (_("you accepted changes to %s"), list);

  if (paths->len == 0)
    return TRUE;
  for (guint i = 0; i < project->graph->nodes->len; i++) {
    const TdadNode *node = project->graph->nodes->pdata[i];

    if (node->kind == TDAD_NODE_FEATURE && !renew_seal (record->contested, project, node, error))
      return FALSE;
  }
  for (guint i = 0; i < paths->len; i++) {
    const char *path = paths->pdata[i];
    JsonObject *entry = tdad_json_get_object (record->contested, path);
    g_autofree char *now = tdad_version_of_path (home, path);

    if (now == NULL)
      continue;
    if (!tdad_blob_store_keep (home, home, path, now, error))
      return FALSE;
    tdad_change_set_enter (record->files, path, tdad_json_get_string (entry, "before"), now,
                           tdad_json_get_boolean (entry, "mixed"));
  }
  close_question (record, remark);
  return TRUE;
}

gboolean
tdad_contested_restore (TdadJobRecord *record, const char *home, GError **error)
{
  g_autoptr (GPtrArray) paths = list_still_changed (record, home);
  g_autofree char *aside = tdad_blob_store_dup_aside_folder ();
  g_autofree char *list = tdad_text_list (paths);
  g_autofree char *remark
      = g_strdup_printf (_("you had %s restored; the changed versions are in %s"), list, aside);

  for (guint i = 0; i < paths->len; i++) {
    const char *path = paths->pdata[i];

    if (!tdad_blob_store_set_aside (home, aside, home, path, error)
        || !tdad_blob_store_restore (home, home, path,
                                     tdad_change_set_get_before (record->contested, path), error))
      return FALSE;
  }
  if (paths->len > 0)
    close_question (record, remark);
  return TRUE;
}
