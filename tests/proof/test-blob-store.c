#include "../support/scratch.h"
#include "base/tdad-file.h"
#include "proof/tdad-blob-store.h"
#include <glib/gstdio.h>
#include <utime.h>

static guint
get_mode (const char *path)
{
  g_autofree char *file = g_build_filename (scratch_root (), path, NULL);
  GStatBuf info;

  g_assert_cmpint (g_stat (file, &info), ==, 0);
  return info.st_mode & 0777;
}

static void
keep_and_restore (const char *path)
{
  const char *root = scratch_root ();

  scratch_write (path, path);

  g_autofree char *version = tdad_version_of_path (root, path);
  g_assert_true (tdad_blob_store_keep (root, root, path, version, NULL));
  scratch_write (path, "changed");
  g_assert_true (tdad_blob_store_restore (root, root, path, version, NULL));

  g_autofree char *text = scratch_read (path);
  g_assert_cmpstr (text, ==, path);
}

static void
test_secrets_come_back_private (void)
{
  keep_and_restore (".env");
  keep_and_restore ("app.js");
  g_assert_cmphex (get_mode (".env"), ==, 0600);
  g_assert_cmphex (get_mode ("app.js"), ==, 0644);
}

static void
test_a_restored_file_looks_changed (void)
{
  const char *root = scratch_root ();
  g_autofree char *file = g_build_filename (root, "app.js", NULL);
  GStatBuf info;

  scratch_write ("app.js", "old");
  g_assert_cmpint (g_utime (file, &(struct utimbuf){ 1000, 1000 }), ==, 0);

  g_autofree char *version = tdad_version_of_path (root, "app.js");
  g_assert_true (tdad_blob_store_keep (root, root, "app.js", version, NULL));
  g_assert_true (tdad_blob_store_restore (root, root, "app.js", version, NULL));
  g_assert_cmpint (g_stat (file, &info), ==, 0);
  g_assert_cmpint (info.st_mtime, >, 1000);
}

static void
test_a_rewritten_file_keeps_its_mode (void)
{
  g_autofree char *file = g_build_filename (scratch_root (), "shared", NULL);

  scratch_write ("shared", "old");
  g_assert_cmpint (g_chmod (file, 0664), ==, 0);
  g_assert_true (tdad_file_write_text (scratch_root (), "shared", "new", NULL));
  g_assert_cmphex (get_mode ("shared"), ==, 0664);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  umask (022);
  g_test_add_func ("/blob store/secrets-come-back-private", test_secrets_come_back_private);
  g_test_add_func ("/blob store/a-restored-file-looks-changed", test_a_restored_file_looks_changed);
  g_test_add_func ("/blob store/a-rewritten-file-keeps-its-mode",
                   test_a_rewritten_file_keeps_its_mode);
  return g_test_run ();
}
