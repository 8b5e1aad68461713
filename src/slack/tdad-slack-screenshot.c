#include "slack/tdad-slack-screenshot.h"

#include "base/tdad-file.h"
#include "store/tdad-store.h"

#define MAX_SCREENSHOT_BYTES (10L * 1024 * 1024)
#define DEBUG_FOLDER TDAD_FOLDER "/debug"
#define PNG_START "\x89PNG"

/* The path comes from a test's report, which could name any file. So only a PNG in the debug folder
 * is read. */
static GBytes *
read_picture (const char *root, const char *named)
{
  g_autofree char *path = named != NULL ? tdad_file_resolve (root, named, NULL) : NULL;
  g_autoptr (GBytes) picture = path != NULL && tdad_path_is_within (path, DEBUG_FOLDER)
                                   ? tdad_file_read (root, path, NULL)
                                   : NULL;
  gsize size = picture != NULL ? g_bytes_get_size (picture) : 0;

  return size > strlen (PNG_START) && size <= MAX_SCREENSHOT_BYTES
                 && memcmp (g_bytes_get_data (picture, NULL), PNG_START, strlen (PNG_START)) == 0
             ? g_steal_pointer (&picture)
             : NULL;
}

GBytes *
tdad_slack_screenshot_read (const char *root, const char *key)
{
  g_autoptr (TdadResult) result = tdad_store_read_result (root, key, NULL);
  GBytes *picture = NULL;

  for (guint i = 0; result != NULL && picture == NULL && i < result->tests->len; i++) {
    const TdadTestResult *test = result->tests->pdata[i];

    if (test->outcome != TDAD_TEST_PASSED)
      picture = read_picture (root, test->capture.screenshot_file);
  }
  return picture;
}
