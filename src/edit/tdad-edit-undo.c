#include "edit/tdad-edit-undo.h"

#include "base/tdad-error.h"
#include <glib/gi18n.h>

struct TdadUndo {
  TdadJournal *journal;
  guint n_fixed; /* problems that the edit removed, and that an undo brings back */
};

static guint
count_problems (TdadTransaction *edit)
{
  return tdad_transaction_get_project (edit)->problems->len;
}

TdadUndo *
tdad_edit_run (const char *root, TdadEditFunc func, gpointer data, GError **error)
{
  g_autoptr (TdadTransaction) edit = tdad_transaction_begin (root, error);

  if (edit == NULL)
    return NULL;

  guint n_problems = count_problems (edit);
  TdadJournal *journal = tdad_transaction_finish (edit, func (edit, data, error));
  if (journal == NULL)
    return NULL;

  TdadUndo *self = g_new0 (TdadUndo, 1);
  self->journal = journal;
  self->n_fixed = n_problems - MIN (n_problems, count_problems (edit));
  return self;
}

/* The journal refuses if one of its own files has changed since. A later edit to another file can
 * still depend on this edit, such as a link to a feature that the undo removes. That shows as a new
 * problem. */
static gboolean
revert (TdadTransaction *edit, gpointer data, GError **error)
{
  const TdadUndo *self = data;
  guint n_expected = count_problems (edit) + self->n_fixed;

  if (!tdad_journal_revert (tdad_transaction_get_journal (edit), self->journal, error)
      || !tdad_transaction_commit (edit, error))
    return FALSE;
  return count_problems (edit) <= n_expected
         || tdad_fail_cannot_run (error, "%s",
                                  _("a later change to the plan depends on this edit"));
}

TdadUndo *
tdad_undo_apply (const TdadUndo *self, const char *root, GError **error)
{
  return tdad_edit_run (root, revert, (gpointer)self, error);
}

gboolean
tdad_undo_is_empty (const TdadUndo *self)
{
  return tdad_journal_is_empty (self->journal);
}

void
tdad_undo_free (TdadUndo *self)
{
  tdad_journal_free (self->journal);
  g_free (self);
}
