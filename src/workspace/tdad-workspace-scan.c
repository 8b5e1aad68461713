#include "workspace/tdad-workspace-scan.h"

#include "base/tdad-file.h"
#include "base/tdad-text.h"
#include "proof/scan/tdad-scan.h"
#include "proof/tdad-blob-store.h"
#include "proof/tdad-test-sources.h"
#include "stack/tdad-file-role.h"

/* @texts keeps it alive. */
static const char *
read_version (const TdadWorkspace *self, const char *version, GStringChunk *texts)
{
  g_autoptr (GBytes) bytes = tdad_blob_store_read (self->home, version);

  if (bytes == NULL || g_bytes_get_size (bytes) == 0)
    return "";

  g_autofree char *valid
      = g_utf8_make_valid (g_bytes_get_data (bytes, NULL), (gssize)g_bytes_get_size (bytes));
  g_autofree char *text = tdad_text_with_lf (tdad_text_skip_bom (valid));
  return g_string_chunk_insert (texts, text);
}

static char *
read_tests (const TdadWorkspace *self)
{
  g_autoptr (TdadTestSources) sources = tdad_test_sources_find (self->project, self->feature);
  g_autoptr (GPtrArray) paths = tdad_text_set_list (sources->files);
  GString *all = g_string_new (NULL);

  for (guint i = 0; i < paths->len; i++) {
    g_autofree char *text = tdad_path_is_code (paths->pdata[i])
                                ? tdad_file_read_text (self->root, paths->pdata[i], NULL)
                                : NULL;
    if (text != NULL)
      g_string_append_printf (all, "%s\n", text);
  }
  return g_string_free (all, FALSE);
}

/* A TdadScanFile for each changed file of the app. @texts keeps their strings alive. */
static GArray *
read_app_files (const TdadWorkspace *self, GStringChunk *texts)
{
  g_autoptr (GPtrArray) paths = tdad_change_set_list (self->record->files, tdad_scan_wants);
  GArray *files = g_array_new (FALSE, FALSE, sizeof (TdadScanFile));

  for (guint i = 0; i < paths->len; i++) {
    const TdadChangedFile *changed = tdad_change_set_get (self->record->files, paths->pdata[i]);
    TdadScanFile file = { g_string_chunk_insert (texts, paths->pdata[i]),
                          read_version (self, changed->before, texts),
                          read_version (self, changed->after, texts) };

    g_array_append_val (files, file);
  }
  return files;
}

char *
tdad_workspace_scan (const TdadWorkspace *self)
{
  g_autoptr (GStringChunk) texts = g_string_chunk_new (4096);
  g_autoptr (GArray) files = read_app_files (self, texts);
  g_autofree char *tests = files->len > 0 ? read_tests (self) : NULL;

  return tests != NULL ? tdad_scan ((TdadScanFile *)files->data, files->len, tests) : NULL;
}

gboolean
tdad_workspace_needs_review (const TdadWorkspace *self)
{
  g_autoptr (GStringChunk) texts = g_string_chunk_new (4096);
  g_autoptr (GArray) files = read_app_files (self, texts);

  return tdad_scan_needs_review ((TdadScanFile *)files->data, files->len);
}
