#include "ui/editing/tdad-pickers.h"
#include "ui/editing/tdad-picker.h"
#include "ui/model/tdad-wording.h"
#include <glib/gi18n.h>

typedef struct {
  TdadEditor *editor;
  GPtrArray *nodes; /* what the user is picking for */
} Subject;

static void
free_subject (gpointer data)
{
  Subject *subject = data;

  g_object_unref (subject->editor);
  g_ptr_array_unref (subject->nodes);
  g_free (subject);
}

static void
present (GtkWidget *parent, TdadEditor *editor, GPtrArray *nodes, TdadPickerJob job)
{
  Subject subject = { g_object_ref (editor), g_ptr_array_ref (nodes) };

  job.data = g_memdup2 (&subject, sizeof subject);
  job.free_data = free_subject;
  tdad_picker_present (parent, tdad_navigator_get_status (tdad_editor_get_navigator (editor)),
                       &job);
}

/* One that would close a cycle is offered too, since the refusal shows the cycle. */
static gboolean
could_come_before (const TdadNode *node, gpointer data)
{
  const TdadNode *dependant = ((Subject *)data)->nodes->pdata[0];

  return !tdad_node_is_within (node, dependant) && !tdad_node_is_within (dependant, node)
         && !g_ptr_array_find (dependant->prerequisites, node, NULL);
}

static void
link_picked (const TdadNode *node, gpointer data)
{
  Subject *subject = data;

  tdad_editor_link (subject->editor, node, subject->nodes->pdata[0]);
}

void
tdad_pick_prerequisite (GtkWidget *parent, TdadEditor *editor, const TdadNode *dependant)
{
  g_autoptr (GPtrArray) nodes = g_ptr_array_new ();
  g_autofree char *title = tdad_wording_dup_title (dependant);
  g_autofree char *question = g_strdup_printf (_("What must be built before “%s”?"), title);

  g_ptr_array_add (nodes, (gpointer)dependant);
  present (parent, editor, nodes,
           (TdadPickerJob){ .title = _("Add Prerequisite"),
                            .placeholder = question,
                            .is_offered = could_come_before,
                            .picked = link_picked });
}
