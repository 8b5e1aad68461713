#include "edit/tdad-edit-link.h"

#include "base/tdad-error.h"
#include "edit/tdad-edit-nodes.h"
#include "graph/tdad-order.h"
#include "project/tdad-workflow-edit.h"
#include <glib/gi18n.h>

static gboolean
stage_link (TdadTransaction *edit, const TdadNode *prerequisite, const TdadNode *dependant,
            GError **error)
{
  if (g_ptr_array_find (dependant->prerequisites, prerequisite, NULL))
    return TRUE;

  g_autoptr (GPtrArray) cycle
      = tdad_graph_find_cycle_with (tdad_edit_get_graph (edit), prerequisite, dependant);
  if (cycle == NULL)
    return tdad_workflow_link (edit, prerequisite, dependant, error);

  g_autofree char *path = tdad_cycle_describe (cycle);
  return tdad_fail_invalid (error, _("that would make a cycle: %s"), path);
}

static gboolean
stage_unlink (TdadTransaction *edit, const TdadNode *prerequisite, const TdadNode *dependant,
              GError **error)
{
  if (!g_ptr_array_find (dependant->prerequisites, prerequisite, NULL))
    return tdad_fail_invalid (error, _("“%s” does not depend on “%s”"), dependant->key,
                              prerequisite->key);
  return tdad_workflow_unlink (edit, prerequisite, dependant, error);
}

static gboolean
change_link (TdadTransaction *edit, const char *prerequisite, const char *dependant,
             gboolean is_wanted, GError **error)
{
  const TdadNode *to = tdad_edit_find (edit, dependant, error);
  g_autoptr (GPtrArray) dependants = g_ptr_array_new ();

  if (to == NULL)
    return FALSE;
  g_ptr_array_add (dependants, (gpointer)to);
  if (!is_wanted && tdad_workflow_drop_dangling (edit, prerequisite, to))
    return tdad_edit_commit (edit, dependants, error);

  const TdadNode *from = tdad_edit_find (edit, prerequisite, error);
  return from != NULL && (is_wanted ? stage_link : stage_unlink) (edit, from, to, error)
         && tdad_edit_commit (edit, dependants, error);
}

gboolean
tdad_edit_link_in (TdadTransaction *edit, const char *prerequisite, const char *dependant,
                   GError **error)
{
  return change_link (edit, prerequisite, dependant, TRUE, error);
}

gboolean
tdad_edit_unlink_in (TdadTransaction *edit, const char *prerequisite, const char *dependant,
                     GError **error)
{
  return change_link (edit, prerequisite, dependant, FALSE, error);
}
