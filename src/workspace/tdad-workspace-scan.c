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

char *
tdad_workspace_scan (const TdadWorkspace *self)
{
  g_autoptr (GPtrArray) paths = tdad_change_set_list (self->record->files, tdad_scan_wants);

  if (paths->len == 0)
    return NULL;

  g_autoptr (GStringChunk) texts = g_string_chunk_new (4096);
  g_autofree TdadScanFile *files = g_new (TdadScanFile, paths->len);
  g_autofree char *tests = read_tests (self);
  for (guint i = 0; i < paths->len; i++) {
    const TdadChangedFile *file = tdad_change_set_get (self->record->files, paths->pdata[i]);

    files[i] = (TdadScanFile){ paths->pdata[i], read_version (self, file->before, texts),
                               read_version (self, file->after, texts) };
  }
  return tdad_scan (files, paths->len, tests);
}
