#include "edit/tdad-edit.h"

#include "edit/tdad-edit-link.h"
#include "edit/tdad-edit-remove.h"

static gboolean
finish (TdadTransaction *edit, gboolean has_succeeded)
{
  g_autoptr (TdadJournal) journal = tdad_transaction_finish (edit, has_succeeded);

  return journal != NULL;
}

static char *
finish_with (TdadTransaction *edit, char *result)
{
  finish (edit, result != NULL);
  return result;
}

char *
tdad_edit_add_feature (const char *root, const TdadNewFeature *feature, GError **error)
{
  g_autoptr (TdadTransaction) edit = tdad_transaction_begin (root, error);

  return edit != NULL ? finish_with (edit, tdad_edit_add_feature_in (edit, feature, error)) : NULL;
}

gboolean
tdad_edit_link (const char *root, const char *prerequisite, const char *dependant, GError **error)
{
  g_autoptr (TdadTransaction) edit = tdad_transaction_begin (root, error);

  return edit != NULL && finish (edit, tdad_edit_link_in (edit, prerequisite, dependant, error));
}

gboolean
tdad_edit_unlink (const char *root, const char *prerequisite, const char *dependant, GError **error)
{
  g_autoptr (TdadTransaction) edit = tdad_transaction_begin (root, error);

  return edit != NULL && finish (edit, tdad_edit_unlink_in (edit, prerequisite, dependant, error));
}

char *
tdad_edit_remove (const char *root, const char *target, GError **error)
{
  g_autoptr (TdadTransaction) edit = tdad_transaction_begin (root, error);
  const char *targets[] = { target, NULL };

  return edit != NULL ? finish_with (edit, tdad_edit_remove_in (edit, targets, error)) : NULL;
}
