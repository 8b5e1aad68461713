#include "../support/scratch.h"
#include "process/tdad-host.h"
#include "process/tdad-sandbox-hints.h"
#include <unistd.h>

static char *
dup_arguments (const TdadMounts *mounts)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  tdad_mounts_add_arguments (mounts, builder);

  g_auto (GStrv) words = g_strv_builder_end (builder);
  return g_strjoinv (" ", words);
}

static void
test_the_nearest_mount_decides (void)
{
  static const struct {
    const char *path;
    TdadMountKind access;
  } cases[] = {
    { "/opt/tool", TDAD_MOUNT_READ },        { "/opt/shop/app.js", TDAD_MOUNT_HIDE },
    { "/opt/shop/out/a", TDAD_MOUNT_WRITE }, { "/opt/shopping", TDAD_MOUNT_READ },
    { "/home/me/.ssh", TDAD_MOUNT_HIDE },    { "/srv", TDAD_MOUNT_HIDE },
  };
  g_autoptr (TdadMounts) mounts = tdad_mounts_new ();

  tdad_mounts_set (mounts, TDAD_MOUNT_WRITE, "/opt/shop/out", NULL);
  tdad_mounts_set (mounts, TDAD_MOUNT_HIDE, "/opt/shop", NULL);
  tdad_mounts_set (mounts, TDAD_MOUNT_READ, "/opt", NULL);
  tdad_mounts_set (mounts, TDAD_MOUNT_READ, "/opt/tool", NULL);
  tdad_mounts_set (mounts, TDAD_MOUNT_HIDE, "/srv", NULL);
  tdad_mounts_set (mounts, TDAD_MOUNT_WRITE, "/home/me", "/scratch");
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    g_assert_cmpint (tdad_mounts_get_access (mounts, cases[i].path), ==, cases[i].access);

  /* Folders come before what is in them, and mounts that change nothing are left out. */
  g_autofree char *arguments = dup_arguments (mounts);
  g_assert_cmpstr (arguments, ==,
                   "--proc /proc --dev /dev --bind-try /scratch /home/me --ro-bind-try /opt /opt "
                   "--tmpfs /opt/shop --bind-try /opt/shop/out /opt/shop/out --remount-ro /");
}

static char *
dup_path (const char *name)
{
  return g_build_filename (scratch_root (), name, NULL);
}

static void
test_a_link_reveals_its_target_unless_that_is_hidden (void)
{
  g_autoptr (TdadMounts) mounts = tdad_mounts_new ();
  g_autofree char *link = dup_path ("current"), *program = dup_path ("current/run");
  g_autofree char *real = dup_path ("v1/run"), *checkout = dup_path ("shop");
  g_autofree char *own = dup_path ("shop/run");

  scratch_write ("v1/run", "");
  scratch_write ("shop/run", "");
  g_assert_cmpint (symlink ("v1", link), ==, 0);
  tdad_mounts_set (mounts, TDAD_MOUNT_HIDE, checkout, NULL);
  tdad_mounts_reveal (mounts, program);
  tdad_mounts_reveal (mounts, own);
  g_assert_cmpint (tdad_mounts_get_access (mounts, real), ==, TDAD_MOUNT_READ);
  g_assert_cmpint (tdad_mounts_get_access (mounts, own), ==, TDAD_MOUNT_HIDE);

  g_autofree char *arguments = dup_arguments (mounts);
  assert_contains (arguments, "--symlink v1 ");
}

static void
test_hints (void)
{
  /* `@` is the scratch folder. */
  static const struct {
    const char *output, *hint;
  } cases[] = {
    { "Error: ENOENT: no such file or directory, open '@/my data/a.txt'",
      "hides @/my data/a.txt." },
    { "cat: @/my data/a.txt: No such file or directory", "hides @/my data/a.txt." },
    { "sh: 1: cannot create @/my data/new: Directory nonexistent", "hides @/my data." },
    { "Cannot connect to the Docker daemon at unix://@/docker.sock. Is it running?",
      "hides @/docker.sock." },
    { "touch: cannot touch '@/tools/new': Read-only file system", "changes to @/tools. " },
    { "connect ECONNREFUSED 127.0.0.1:4000", "port 4000 " },
    { "Error: SHOP_TOKEN is not set", "variable SHOP_TOKEN." },
    { "connect ECONNREFUSED 127.0.0.1:4001", NULL },
    { "Error: OTHER_TOKEN is not set", NULL },
    { "read @/my data/a.txt", NULL },
    { "cat: @/tools/missing: No such file or directory", NULL },
    { "cat: @/nowhere/at/all: No such file or directory", NULL },
    { "touch: cannot touch '@/work/app.js': Read-only file system", NULL },
    { "GET http://localhost/tmp: not found", NULL },
  };
  g_autoptr (TdadMounts) mounts = tdad_mounts_new ();
  g_autoptr (GHashTable) ports = g_hash_table_new (NULL, NULL);
  g_autofree char *tools = dup_path ("tools"), *work = dup_path ("work");
  TdadSandboxLimits limits = { mounts, work, ports, (const char *[]){ "SHOP_TOKEN", NULL } };

  scratch_write ("my data/a.txt", "");
  scratch_write ("docker.sock", "");
  scratch_write ("tools/run", "");
  tdad_mounts_add (mounts, TDAD_MOUNT_READ, tools);
  g_hash_table_add (ports, GUINT_TO_POINTER (4000));
  tdad_host_take_environment (g_strsplit ("SHOP_TOKEN=1 OTHER_TOKEN=2", " ", -1));
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (GString) output = g_string_new (cases[i].output);
    g_autoptr (GString) wanted = g_string_new (cases[i].hint);

    g_string_replace (output, "@", scratch_root (), 0);
    g_string_replace (wanted, "@", scratch_root (), 0);
    g_test_message ("%s", output->str);

    g_autoptr (GPtrArray) hints = tdad_sandbox_hints_find (output->str, &limits);
    g_assert_cmpuint (hints->len, ==, cases[i].hint != NULL);
    if (hints->len > 0)
      assert_contains (hints->pdata[0], wanted->str);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/mounts/nearest", test_the_nearest_mount_decides);
  g_test_add_func ("/mounts/links", test_a_link_reveals_its_target_unless_that_is_hidden);
  g_test_add_func ("/mounts/hints", test_hints);
  return g_test_run ();
}
