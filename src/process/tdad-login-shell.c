#include "process/tdad-login-shell.h"

#include "base/tdad-text.h"
#include "process/tdad-launch.h"
#include <errno.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#define TAIL_SIZE 16384
#define TIMEOUT_MS 5000
#define MARK "\nTDAD_LOGIN_PATH="
/* Through sh, because fish and others keep PATH as a list. */
#define PRINT_PATH "/bin/sh -c 'echo; echo \"TDAD_LOGIN_PATH=$PATH\"'"

/* Returns FALSE at the end of the output. */
static gboolean
read_some (int stream, GString *tail)
{
  char buffer[TAIL_SIZE];
  gssize length = TEMP_FAILURE_RETRY (read (stream, buffer, sizeof buffer));
  g_autoptr (GBytes) bytes = g_bytes_new (buffer, MAX (length, 0));

  if (length > 0)
    tdad_text_keep_tail (tail, bytes, TAIL_SIZE);
  return length > 0 || (length < 0 && errno == EAGAIN);
}

/* The output ends with the shell, since the supervisor then stops what the shell has left running.
 */
static void
read_until_timeout (int stream, GString *tail)
{
  gint64 deadline = g_get_monotonic_time () / G_TIME_SPAN_MILLISECOND + TIMEOUT_MS;

  for (gint64 left = TIMEOUT_MS; left > 0 && read_some (stream, tail);
       left = deadline - g_get_monotonic_time () / G_TIME_SPAN_MILLISECOND)
    poll (&(struct pollfd){ .fd = stream, .events = POLLIN }, 1, (int)left);
}

/* A TdadProcess would be simpler, but starting one needs the PATH that is being asked for. */
char *
tdad_login_shell_read_path (const char *shell, const char *own_path)
{
  /* Interactive too: version managers put their lines into .bashrc and .zshrc. */
  TdadLaunch launch = { .argv = (const char *[]){ shell, "-l", "-i", "-c", PRINT_PATH, NULL },
                        .folder = g_get_home_dir () };
  TdadLaunched launched = { 0 };
  g_autoptr (GString) tail = g_string_new (NULL);

  if (!tdad_launch_start (&launch, own_path, TDAD_ON_HOST, &launched, NULL))
    return NULL;
  read_until_timeout (launched.stream, tail);
  shutdown (launched.lifeline, SHUT_WR);
  tdad_child_wait (launched.supervisor);
  close (launched.lifeline);
  close (launched.stream);

  g_autofree char *text = tdad_text_from_output (tail->str, tail->len);
  const char *line = g_strrstr (text, MARK);
  return line != NULL ? g_strndup (line + strlen (MARK), strcspn (line + strlen (MARK), "\n"))
                      : NULL;
}
