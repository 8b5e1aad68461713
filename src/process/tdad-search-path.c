#include "process/tdad-search-path.h"

#include "process/tdad-flatpak.h"
#include "process/tdad-host.h"
#include "process/tdad-wait.h"

#define TIMEOUT_MS 5000
#define MARK "\nTDAD_LOGIN_PATH="
/* Through sh, because fish and others keep PATH as a list. */
#define PRINT_PATH "/bin/sh -c 'echo; echo \"TDAD_LOGIN_PATH=$PATH\"'"

static GMutex lock;
static GCond answered;
static gboolean has_asked;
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

static void
ask_once (void)
{
  const char *shell = tdad_host_getenv ("SHELL");

  if (!has_asked && shell != NULL && g_path_is_absolute (shell))
    asker = g_thread_new ("login-shell", ask, g_strdup (shell));
  has_asked = TRUE;
}

void
tdad_search_path_ask_login_shell (void)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  main_thread = g_thread_self ();
  ask_once ();
}

static GStrv
dup_login_folders (void)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  if (tdad_flatpak_has_lost_path ())
    ask_once ();
  while (asker != NULL && g_thread_self () != asker && g_thread_self () != main_thread)
    g_cond_wait (&answered, &lock);
  return g_strsplit (login_path != NULL ? login_path : "", ":", -1);
}

char *
tdad_search_path_dup (void)
{
  const char *given = tdad_host_getenv ("PATH");
  g_auto (GStrv) own = g_strsplit (given != NULL ? given : "/usr/bin:/bin", ":", -1);
  g_auto (GStrv) login = dup_login_folders ();
  g_autoptr (GStrvBuilder) all = g_strv_builder_new ();
  gboolean is_login_first = tdad_flatpak_has_lost_path ();

  if (!is_login_first)
    g_strv_builder_addv (all, (const char **)own);
  /* A relative folder would find programs in whichever project is open. */
  for (guint i = 0; login[i] != NULL; i++)
    if (g_path_is_absolute (login[i])
        && (is_login_first || !g_strv_contains ((const char *const *)own, login[i])))
      g_strv_builder_add (all, login[i]);
  if (is_login_first)
    g_strv_builder_addv (all, (const char **)own);

  g_auto (GStrv) folders = g_strv_builder_end (all);
  return g_strjoinv (":", folders);
}
