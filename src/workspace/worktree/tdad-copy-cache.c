#include "workspace/worktree/tdad-copy-cache.h"

#include "base/tdad-file.h"
#include <glib/gstdio.h>
#include <sys/statvfs.h>

#define MAX_UNUSED_DAYS 14
#define LEAST_FREE_BYTES ((guint64)10 * 1000 * 1000 * 1000)

char *
tdad_copy_cache_dup_place (const char *file)
{
  g_autofree char *folder = g_build_filename (g_get_user_cache_dir (), "tdad", "copies", NULL);
  g_autofree char *real = tdad_file_follow_links (folder, NULL, NULL);
  g_autofree char *hash = g_compute_checksum_for_string (G_CHECKSUM_SHA256, file, -1);

  return g_strdup_printf ("%s/%.16s", real, hash);
}

void
tdad_copy_cache_remove_place (const char *place)
{
  g_autofree char *cache = g_path_get_dirname (place);

  tdad_file_remove_tree (cache, place + strlen (cache) + 1);
}

/* A small disk needs only half of it free. */
static gboolean
has_room (const char *cache)
{
  struct statvfs disk;

  return statvfs (cache, &disk) == 0
         && ((guint64)disk.f_bavail * disk.f_frsize >= LEAST_FREE_BYTES
             || disk.f_bavail >= disk.f_blocks / 2);
}

gboolean
tdad_copy_cache_make_place (const char *place)
{
  g_autofree char *cache = g_path_get_dirname (place);
  g_autoptr (GPtrArray) names = tdad_file_list (cache, "");
  gint64 oldest = g_get_real_time () - MAX_UNUSED_DAYS * G_TIME_SPAN_DAY;

  for (guint i = 0; i < names->len; i++)
    if (tdad_file_get_change_time (cache, names->pdata[i]) < oldest)
      tdad_file_remove_tree (cache, names->pdata[i]);
  tdad_copy_cache_remove_place (place);
  return g_mkdir_with_parents (cache, 0700) == 0 && has_room (cache) && g_mkdir (place, 0700) == 0;
}
