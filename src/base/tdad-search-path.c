#include "base/tdad-search-path.h"

#include "base/tdad-wait.h"

#define TIMEOUT_MS 5000
#define MARK "\nTDAD_LOGIN_PATH="
/* Through sh, because fish and others keep PATH as a list. */
#define PRINT_PATH "/bin/sh -c 'echo; echo \"TDAD_LOGIN_PATH=$PATH\"'"

static GMutex lock;
static GCond answered;
static GThread *main_thread;
static GThread *asker; /* NULL unless the question is open */
static char *login_path;

static char *
read_login_path (const char *shell)
{
  g_autoptr (TdadWaiter) waiter = tdad_waiter_new (NULL);
  /* Interactive too: version managers put their lines into .bashrc and .zshrc. */
  g_autoptr (TdadProcess) process = tdad_process_start (
      &(TdadLaunch){ .argv = (const char *[]){ shell, "-l", "-i", "-c", PRINT_PATH, NULL },
                     .folder = g_get_home_dir () },
      NULL);

  if (process == NULL)
    return NULL;
  tdad_waiter_wait (waiter, process, TIMEOUT_MS);
  tdad_waiter_finish (waiter, process);

  g_autofree char *tail = tdad_process_dup_tail (process);
  const char *line = g_strrstr (tail, MARK);
  return line != NULL ? g_strndup (line + strlen (MARK), strcspn (line + strlen (MARK), "\n"))
                      : NULL;
}

static gpointer
ask (gpointer data)
{
  g_autofree char *shell = data;
  char *path = read_login_path (shell);
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  login_path = path;
  g_clear_pointer (&asker, g_thread_unref);
  g_cond_broadcast (&answered);
  return NULL;
}

void
tdad_search_path_ask_login_shell (void)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  const char *shell = g_getenv ("SHELL");

  if (main_thread != NULL || shell == NULL || !g_path_is_absolute (shell))
    return;
  main_thread = g_thread_self ();
  asker = g_thread_new ("login-shell", ask, g_strdup (shell));
}

static GStrv
dup_login_folders (void)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  while (asker != NULL && g_thread_self () != asker && g_thread_self () != main_thread)
    g_cond_wait (&answered, &lock);
  return g_strsplit (login_path != NULL ? login_path : "", ":", -1);
}

char *
tdad_search_path_dup (void)
{
  GString *path = g_string_new (g_getenv ("PATH") != NULL ? g_getenv ("PATH") : "/usr/bin:/bin");
  g_auto (GStrv) own = g_strsplit (path->str, ":", -1);
  g_auto (GStrv) folders = dup_login_folders ();

  /* A relative folder would find programs in whichever project is open. */
  for (guint i = 0; folders[i] != NULL; i++)
    if (g_path_is_absolute (folders[i]) && !g_strv_contains ((const char *const *)own, folders[i]))
      g_string_append_printf (path, ":%s", folders[i]);
  return g_string_free (path, FALSE);
}
