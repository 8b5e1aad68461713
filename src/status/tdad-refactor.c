#include "status/tdad-refactor.h"

#include "base/tdad-text.h"
#include "git/tdad-git.h"
#include <glib/gi18n.h>

gboolean
tdad_refactor_is_in_git (const TdadRefactor *self, const char *root)
{
  g_autofree char *found = tdad_git_resolve (root, self->head);

  return found != NULL;
}

char *
tdad_refactor_dup_drift (const TdadRefactor *self, const char *root)
{
  g_autofree char *base = g_strconcat (self->head, "^", NULL);
  g_autoptr (GPtrArray) own = tdad_git_list_difference (root, base, self->head, NULL);
  g_autoptr (GPtrArray) since = tdad_git_list_difference (root, base, "HEAD", NULL);

  if (own == NULL || since == NULL)
    return g_strdup (_("it is out of date: git no longer has its commit"));
  for (guint i = own->len; i-- > 0;)
    if (!g_ptr_array_find_with_equal_func (since, own->pdata[i], g_str_equal, NULL))
      g_ptr_array_remove_index (own, i);

  g_autofree char *list = tdad_text_list (own);
  return own->len > 0
             ? g_strdup_printf (
                   ngettext ("it is out of date: %s has changed since it was proposed",
                             "it is out of date: %s have changed since it was proposed", own->len),
                   list)
             : NULL;
}

char *
tdad_refactor_dup_caveat (const TdadRefactor *self, const char *root)
{
  if (self->obstacle != NULL)
    return g_strdup_printf (_("it did not land: %s"), self->obstacle);
  return tdad_refactor_dup_drift (self, root);
}

gboolean
tdad_refactor_close (TdadRefactor *self, const char *root, TdadRefactorState state, GError **error)
{
  if (!tdad_store_change_refactor (root, self, state, NULL, error))
    return FALSE;

  g_autofree char *checkout = tdad_git_find_checkout (root, self->branch, NULL);
  if (tdad_text_is_blank (checkout))
    g_free (tdad_git_run (root, NULL, "update-ref", "-d", self->branch, self->head, NULL));
  return TRUE;
}
