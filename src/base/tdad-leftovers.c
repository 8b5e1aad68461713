#include "base/tdad-leftovers.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#define PREFIX "TDAD_OWNER_"
#define ROUND_MS 50
#define TERM_ROUND 100
#define KILL_ROUND 140
#define LAST_ROUND 200 /* one that is stuck in the kernel never goes */

const char *
tdad_leftovers_get_mark (void)
{
  static char *mark;

  if (g_once_init_enter (&mark))
    g_once_init_leave (
        &mark, g_strdup_printf (PREFIX "%d_%08X%08X", getpid (), g_random_int (), g_random_int ()));
  return mark;
}

static gboolean
has_variable (const char *pid, const char *assignment)
{
  g_autofree char *file = g_build_filename ("/proc", pid, "environ", NULL);
  g_autofree char *all = NULL;
  gsize length = 0;

  g_file_get_contents (file, &all, &length, NULL);
  for (gsize at = 0; at < length; at += strlen (all + at) + 1)
    if (g_str_equal (all + at, assignment))
      return TRUE;
  return FALSE;
}

/* Returns whether there were any. */
static gboolean
signal_marked (const char *assignment, int number)
{
  g_autoptr (GDir) processes = g_dir_open ("/proc", 0, NULL);
  gboolean has_any = FALSE;

  for (const char *name; processes != NULL && (name = g_dir_read_name (processes)) != NULL;) {
    pid_t pid = (pid_t)strtol (name, NULL, 10);
    if (pid > 0 && has_variable (name, assignment))
      has_any |= kill (pid, number) == 0;
  }
  return has_any;
}

static gboolean
is_alive (const char *mark)
{
  /* A process that has ended, but has not been waited for, has no program. */
  g_autofree char *program
      = g_strdup_printf ("/proc/%ld/exe", strtol (mark + strlen (PREFIX), NULL, 10));

  return g_file_test (program, G_FILE_TEST_EXISTS);
}

void
tdad_leftovers_end (const char *mark)
{
  if (!g_regex_match_simple ("^" PREFIX "\\d+_[0-9A-F]{16}$", mark, 0, 0) || is_alive (mark)
      || g_getenv (mark) != NULL)
    return;

  g_autofree char *assignment = g_strconcat (mark, "=1", NULL);
  for (guint round = 0; round < LAST_ROUND; round++) {
    if (!signal_marked (assignment, round >= KILL_ROUND   ? SIGKILL
                                    : round == TERM_ROUND ? SIGTERM
                                                          : 0))
      return;
    g_usleep (ROUND_MS * G_TIME_SPAN_MILLISECOND);
  }
}
