#include "process/tdad-search-path.h"

#include "process/tdad-flatpak.h"
#include "process/tdad-host.h"
#include "process/tdad-login-shell.h"

static GMutex lock;
static GCond answered;
static gboolean has_asked;
static GThread *main_thread;
static GThread *asker; /* NULL unless the question is open */
static char *login_path;

static const char *
get_given_path (void)
{
  const char *given = tdad_host_getenv ("PATH");

  return given != NULL ? given : "/usr/bin:/bin";
}

static gpointer
ask (gpointer data)
{
  g_autofree char *shell = data;
  char *path = tdad_login_shell_read_path (shell, get_given_path ());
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
  while (asker != NULL && g_thread_self () != main_thread)
    g_cond_wait (&answered, &lock);
  return g_strsplit (login_path != NULL ? login_path : "", ":", -1);
}

char *
tdad_search_path_dup (void)
{
  g_auto (GStrv) own = g_strsplit (get_given_path (), ":", -1);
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

/* Absolute, since our current folder is not the host's. */
static GStrv
dup_candidates (const char *name)
{
  g_autofree char *path = strchr (name, '/') == NULL ? tdad_search_path_dup () : NULL;
  GStrv candidates = path != NULL ? g_strsplit (path, ":", -1) : g_strdupv ((char *[]){ "", NULL });

  for (guint i = 0; candidates[i] != NULL; i++) {
    g_autofree char *folder = candidates[i];
    g_autofree char *file = g_build_filename (folder, name, NULL);
    g_autofree char *here = g_path_is_absolute (file) ? g_strdup ("") : g_get_current_dir ();

    candidates[i] = g_build_filename (here, file, NULL);
  }
  return candidates;
}

char *
tdad_search_path_find (const char *name)
{
  g_auto (GStrv) candidates = dup_candidates (name);
  int index = tdad_host_find_program ((const char *const *)candidates);

  return index >= 0 ? g_strdup (candidates[index]) : NULL;
}
