#include "sandbox/tdad-package-caches.h"

#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "sandbox/tdad-sandbox-data.h"
#include <linux/magic.h>
#include <sys/vfs.h>

#define PNPM_STORE "(?m)^\\s*\"?storeDir\"?: \"?(/.*?)/v\\d+\"?,?$"
#define COMPILED_TESTS "/tmp/playwright-transform-cache"

static gboolean
has_any (const TdadCachePlace *place, GStrv files)
{
  for (guint i = 0; files[i] != NULL; i++)
    if (tdad_file_exists (place->workspace, files[i]) || tdad_file_exists (place->root, files[i]))
      return TRUE;
  return FALSE;
}

/* Network file systems and overlays cannot hold the upper layer of an overlay. */
static gboolean
can_hold_layer (const char *folder)
{
  struct statfs info;

  return g_mkdir_with_parents (folder, 0700) == 0 && statfs (folder, &info) == 0
         && (info.f_type == EXT4_SUPER_MAGIC || info.f_type == BTRFS_SUPER_MAGIC
             || info.f_type == XFS_SUPER_MAGIC || info.f_type == F2FS_SUPER_MAGIC);
}

static void
add_cache (TdadMounts *mounts, const TdadCachePlace *place, const char *path, gboolean is_kept)
{
  gboolean exists = g_file_test (path, G_FILE_TEST_IS_DIR);
  g_autofree char *real = exists || is_kept ? tdad_mounts_follow (mounts, path) : NULL;
  TdadMountKind access = real != NULL ? tdad_mounts_get_access (mounts, real) : TDAD_MOUNT_WRITE;

  /* A read-only folder has no room for a mount point. */
  if (access == TDAD_MOUNT_WRITE || (!exists && access != TDAD_MOUNT_HIDE))
    return;
  /* Changes that are kept cost a sync of the disk at the sandbox's end. */
  if (place->can_layer && exists && (!is_kept || !can_hold_layer (place->kept))) {
    tdad_mounts_set (mounts, TDAD_MOUNT_THROWAWAY, real, NULL);
    return;
  }

  g_autofree char *name = g_compute_checksum_for_string (G_CHECKSUM_SHA1, real, -1);
  g_autofree char *layer = g_build_filename (place->kept, name, NULL);
  g_autofree char *files = g_build_filename (layer, TDAD_LAYER_FILES, NULL);
  g_autofree char *work = g_build_filename (layer, TDAD_LAYER_WORK, NULL);
  g_mkdir_with_parents (files, 0700);
  g_mkdir_with_parents (work, 0700);
  if (place->can_layer && exists)
    tdad_mounts_set (mounts, TDAD_MOUNT_LAYERED, real, layer);
  else
    tdad_mounts_set (mounts, TDAD_MOUNT_WRITE, real, files);
}

/* pnpm treats a store on another mount as being on another disk, and would create a new store in
 * the workspace. It then refuses to change the packages that came from the old store. */
static void
add_pnpm_store (GStrvBuilder *variables, const TdadCachePlace *place)
{
  const char *folder
      = tdad_file_exists (place->root, "pnpm-lock.yaml") ? place->root : place->workspace;

  if (!tdad_file_exists (folder, "pnpm-lock.yaml"))
    return;

  g_autofree char *installed = tdad_file_read_text (folder, "node_modules/.modules.yaml", NULL);
  g_autofree char *used = tdad_text_capture (PNPM_STORE, installed);
  g_autoptr (GPtrArray) usual = tdad_sandbox_expand ("$PNPM_HOME/store");
  const char *store = used != NULL ? used : usual->len > 0 ? usual->pdata[0] : "/tmp/pnpm-store";
  g_autofree char *variable = g_strconcat ("pnpm_config_store_dir=", store, NULL);

  /* Before version 11, it reads npm's variables. */
  g_strv_builder_add_many (variables, variable, variable + strlen ("p"), NULL);
}

void
tdad_package_caches_add (TdadMounts *mounts, GStrvBuilder *variables, const TdadCachePlace *place)
{
  JsonObject *caches = tdad_json_get_object (tdad_sandbox_data_get (), "caches");
  g_autoptr (GList) patterns = json_object_get_members (caches);

  for (GList *pattern = patterns; pattern != NULL; pattern = pattern->next) {
    g_autoptr (GPtrArray) paths = tdad_sandbox_expand (pattern->data);
    g_auto (GStrv) manifests = tdad_json_dup_strings (caches, pattern->data);

    for (guint i = 0; i < paths->len; i++)
      add_cache (mounts, place, paths->pdata[i], has_any (place, manifests));
  }
  add_pnpm_store (variables, place);
}

void
tdad_package_caches_add_compiled_tests (TdadMounts *mounts, GStrvBuilder *variables,
                                        const char *kept, const char *owner)
{
  g_autofree char *folder = g_build_filename (kept, "playwright", NULL);
  g_autofree char *last_owner = tdad_file_read_text (kept, "playwright-owner", NULL);

  if (g_strcmp0 (owner, last_owner) != 0) {
    tdad_file_remove_tree (kept, "playwright");
    if (tdad_file_exists (kept, "playwright") || g_mkdir_with_parents (kept, 0700) != 0
        || !tdad_file_write_text (kept, "playwright-owner", owner, NULL))
      return;
  }

  g_mkdir_with_parents (folder, 0700);
  tdad_mounts_set (mounts, TDAD_MOUNT_WRITE, COMPILED_TESTS, folder);
  g_strv_builder_add (variables, "PWTEST_CACHE_DIR=" COMPILED_TESTS);
}

char *
tdad_package_settings_strip (const char *text)
{
  g_autoptr (GRegex) secret = g_regex_new (
      /* A line, a login in an address, and a member of a table on one line. */
      "^[^=\\n]*?(_auth|auth_?(token|ident)|token|password|secret|\\bkey)\\b[\"']?\\s*[=: ].*\\R?"
      "|(?<=://)[^/\\s]*@"
      "|\\b(token|password) *= *\"[^\"]*\", *|(, *)?\\b(token|password) *= *\"[^\"]*\"",
      G_REGEX_CASELESS | G_REGEX_MULTILINE, 0, NULL);

  return g_regex_replace_literal (secret, text, -1, 0, "", 0, NULL);
}

/* The folder may be a link, as dotfiles are, which the sandbox then has too. */
static void
put_copy (TdadMounts *mounts, const char *path, const char *text, const char *private_home)
{
  g_autofree char *home = tdad_file_follow_links (tdad_sandbox_get_home (), NULL, NULL);
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *real_folder = tdad_mounts_follow (mounts, folder);
  g_autofree char *place = g_build_filename (real_folder, strrchr (path, '/'), NULL);
  gboolean is_in_home = tdad_path_is_within (place, home);
  const char *name = place + (is_in_home ? strlen (home) : 0) + 1;
  g_autofree char *copy = g_build_filename (private_home, name, NULL);

  if (tdad_mounts_get_access (mounts, real_folder) == TDAD_MOUNT_HIDE
      && tdad_file_write_text (private_home, name, text, NULL) && !is_in_home)
    tdad_mounts_set (mounts, TDAD_MOUNT_READ, place, copy);
}

void
tdad_package_settings_add (TdadMounts *mounts, const char *private_home)
{
  g_autoptr (GPtrArray) paths = tdad_sandbox_expand_all (tdad_sandbox_data_get (), "settings");

  for (guint i = 0; i < paths->len; i++) {
    g_autofree char *real = tdad_file_follow_links (paths->pdata[i], NULL, NULL);
    g_autofree char *folder = g_path_get_dirname (real);
    g_autofree char *text = tdad_mounts_get_access (mounts, real) == TDAD_MOUNT_HIDE
                                ? tdad_file_read_text (folder, strrchr (real, '/') + 1, NULL)
                                : NULL;
    g_autofree char *stripped = text != NULL ? tdad_package_settings_strip (text) : NULL;

    if (stripped != NULL)
      put_copy (mounts, paths->pdata[i], stripped, private_home);
  }
}
