#include "store/tdad-logs.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "project/tdad-own-files.h"
#include <glib/gi18n.h>

#define TEST_LOGS_FOLDER TDAD_LOGS_FOLDER "/.tests"

static void
log_free (gpointer data)
{
  TdadLog *log = data;

  g_free (log->path);
  g_free (log->feature_key);
  g_free (log->step);
  g_free (log);
}

static void
collect (const char *root, const char *key, GRegex *pattern, GPtrArray *logs)
{
  g_autofree char *folder = g_build_filename (TDAD_LOGS_FOLDER, key, NULL);
  g_autoptr (GPtrArray) names = tdad_file_list (root, folder);

  for (guint i = 0; i < names->len; i++) {
    g_autofree char *path = g_build_filename (folder, names->pdata[i], NULL);
    g_autofree char *absolute = g_build_filename (root, path, NULL);
    g_autoptr (GMatchInfo) match = NULL;

    if (!g_utf8_validate (path, -1, NULL) || g_file_test (absolute, G_FILE_TEST_IS_SYMLINK))
      continue;
    if (g_regex_match (pattern, names->pdata[i], 0, &match)) {
      g_autofree char *attempt = g_match_info_fetch (match, 2);
      TdadLog log = { g_strdup (path), g_strdup (key), g_match_info_fetch (match, 1),
                      g_ascii_strtoull (attempt, NULL, 10),
                      tdad_file_get_change_time (root, path) / G_USEC_PER_SEC };

      g_ptr_array_add (logs, g_memdup2 (&log, sizeof log));
    } else if (g_file_test (absolute, G_FILE_TEST_IS_DIR)) {
      collect (root, path + strlen (TDAD_LOGS_FOLDER "/"), pattern, logs);
    }
  }
}

static int
compare_newest_first (gconstpointer a, gconstpointer b)
{
  const TdadLog *first = *(TdadLog *const *)a, *second = *(TdadLog *const *)b;

  if (first->changed_at != second->changed_at)
    return first->changed_at > second->changed_at ? -1 : 1;
  return strcmp (second->path, first->path);
}

GPtrArray *
tdad_logs_list (const char *root, guint most)
{
  g_autoptr (GRegex) pattern = g_regex_new ("^[0-9-]+-([a-z]+)-([0-9]+)\\.log$", 0, 0, NULL);
  GPtrArray *logs = g_ptr_array_new_with_free_func (log_free);

  collect (root, "", pattern, logs);
  g_ptr_array_sort (logs, compare_newest_first);
  g_ptr_array_set_size (logs, MIN (logs->len, most));
  return logs;
}

/* Not through tdad_file_read(), whose limit a log may exceed. */
GBytes *
tdad_logs_read_tail (const char *root, const char *path, gsize most, GError **error)
{
  if (!tdad_file_exists (root, path)) {
    tdad_fail_cannot_run (error, _("%s is gone; the oldest logs are removed to save space"), path);
    return NULL;
  }

  g_autoptr (GFile) file = g_file_new_build_filename (root, path, NULL);
  g_autoptr (GFileInputStream) stream
      = tdad_file_check_inside (root, path, error) ? g_file_read (file, NULL, error) : NULL;

  if (stream == NULL)
    return NULL;
  /* Fails in a shorter file, which is then read from its start. */
  g_seekable_seek (G_SEEKABLE (stream), -(goffset)most, G_SEEK_END, NULL, NULL);
  return g_input_stream_read_bytes (G_INPUT_STREAM (stream), most, NULL, error);
}

char *
tdad_logs_keep_test_output (const char *root, const GString *output)
{
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  g_autofree char *path = g_date_time_format (now, TEST_LOGS_FOLDER "/%F-%H%M%S.%f.log");
  g_autoptr (GBytes) content = g_bytes_new_static (output->str, output->len);

  return output->len > 0 && tdad_own_files_ignore_local (root, NULL)
                 && tdad_file_write (root, path, content, NULL)
             ? g_steal_pointer (&path)
             : NULL;
}
