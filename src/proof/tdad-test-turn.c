#include "proof/tdad-test-turn.h"

#include "base/tdad-file.h"
#include "project/tdad-project.h"
#include <unistd.h>

#define TURNS TDAD_STATE_FOLDER "/turns/"
#define BYTES_PER_RUN (1536L * 1024 * 1024)
#define RETRY_US (25 * G_TIME_SPAN_MILLISECOND)

guint
tdad_test_turns_for_machine (void)
{
  long by_memory = sysconf (_SC_PHYS_PAGES) * sysconf (_SC_PAGESIZE) / BYTES_PER_RUN;

  return (guint)CLAMP (by_memory, 1, (long)g_get_num_processors ());
}

char *
tdad_test_turns_dup_folder (const char *home)
{
  return g_canonicalize_filename (TURNS, home);
}

void
tdad_test_turns_set (const char *home, guint count)
{
  g_autofree char *text = g_strdup_printf ("%u", count);

  tdad_file_write_text (home, TURNS "count", text, NULL);
}

static guint
read_count (const char *home)
{
  g_autofree char *text = tdad_file_read_text (home, TURNS "count", NULL);

  return text != NULL ? CLAMP (strtoul (text, NULL, 10), 1, tdad_test_turns_for_machine ()) : 1;
}

TdadLock *
tdad_test_turn_take (const char *home, GCancellable *cancel)
{
  for (; !g_cancellable_is_cancelled (cancel); g_usleep (RETRY_US)) {
    for (guint turn = read_count (home); turn > 0; turn--) {
      g_autofree char *path = g_strdup_printf (TURNS "%u.lock", turn);
      g_autoptr (GError) error = NULL;
      TdadLock *lock = tdad_lock_try (home, path, &error);

      if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_BUSY))
        return lock;
    }
  }
  return NULL;
}
