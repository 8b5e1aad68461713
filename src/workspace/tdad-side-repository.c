#include "workspace/tdad-side-repository.h"

#include "base/tdad-error.h"
#include <glib/gi18n.h>

TdadRepository *
tdad_side_repository_new (const TdadProject *project, TdadLock **lock, GError **error)
{
  g_autoptr (TdadRepository) self = tdad_repository_new (project, NULL, error);

  if (self != NULL && !self->has_git)
    tdad_fail_invalid (error, "%s", _("there is no git repository"));
  /* The first free number, so that what a killed holder has left is used again. */
  for (guint number = 1; self != NULL && self->has_git; number++) {
    g_autofree char *file = g_strdup_printf (TDAD_STATE_FOLDER "/side-%u.lock", number);
    g_autoptr (GError) cause = NULL;

    if ((*lock = tdad_lock_try (project->root, file, &cause)) != NULL) {
      g_autofree char *of_runs = self->pool;

      self->pool = g_strdup_printf ("%s-side-%u", of_runs, number);
      return g_steal_pointer (&self);
    }
    if (!g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_BUSY)) {
      g_propagate_error (error, g_steal_pointer (&cause));
      break;
    }
  }
  return NULL;
}
