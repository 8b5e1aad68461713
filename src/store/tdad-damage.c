#include "store/tdad-damage.h"

#include "base/tdad-file.h"
#include "project/tdad-problem.h"
#include "store/tdad-store-files.h"
#include <glib/gi18n.h>

#define MARK ".damaged-"
#define JOURNAL "-journal"

static gboolean
move (const char *root, const char *from, const char *to, GError **error)
{
  g_autoptr (GFile) source = g_file_new_build_filename (root, from, NULL);
  g_autoptr (GFile) target = g_file_new_build_filename (root, to, NULL);

  return g_file_move (source, target, G_FILE_COPY_NOFOLLOW_SYMLINKS, NULL, NULL, NULL, error);
}

gboolean
tdad_damage_set_aside (const char *root, const char *file, GError **error)
{
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  g_autofree char *time = g_date_time_format (now, "%F-%H%M%S-%f");
  g_autofree char *aside = g_strconcat (file, MARK, time, NULL);
  g_autofree char *journal = g_strconcat (file, JOURNAL, NULL);
  g_autofree char *journal_aside = g_strconcat (aside, JOURNAL, NULL);

  /* SQLite would apply a leftover journal to the new database. */
  if ((tdad_file_exists (root, journal) && !move (root, journal, journal_aside, error))
      || !move (root, file, aside, error))
    return FALSE;
  /* Any command may find the damage, and most commands do not list the project's problems. */
  g_printerr (_("%s was damaged; TDAD renamed it to %s, and starts a new one\n"), file, aside);
  return TRUE;
}

static GPtrArray *
list_paths (const char *root)
{
  g_autoptr (GPtrArray) names = tdad_file_list (root, TDAD_STATE_FOLDER);
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < names->len; i++)
    if (strstr (names->pdata[i], MARK) != NULL && !g_str_has_suffix (names->pdata[i], JOURNAL))
      g_ptr_array_add (paths, g_build_filename (TDAD_STATE_FOLDER, names->pdata[i], NULL));
  return paths;
}

gboolean
tdad_damage_has_struck (const char *root, const char *file)
{
  g_autoptr (GPtrArray) paths = list_paths (root);

  for (guint i = 0; i < paths->len; i++)
    if (g_str_has_prefix (paths->pdata[i], file))
      return TRUE;
  return FALSE;
}

void
tdad_damage_list (const char *root, GPtrArray *problems)
{
  g_autoptr (GPtrArray) paths = list_paths (root);

  for (guint i = 0; i < paths->len; i++)
    tdad_problems_add (
        problems, TDAD_SEVERITY_WARNING, paths->pdata[i], "%s",
        g_str_has_prefix (paths->pdata[i], TDAD_STORE_FILE)
            ? _("this database was damaged, so TDAD started a new one without its test results "
                "and unfinished jobs; run the tests again, then delete this file")
            : _("this database was damaged, so TDAD started a new one; delete this file to end "
                "this warning"));
}
