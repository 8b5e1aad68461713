#include "ui/editing/tdad-pickers.h"
#include "ui/editing/tdad-editor-edits.h"
#include "ui/editing/tdad-move-dialog.h"
#include "ui/editing/tdad-picker.h"
#include "ui/model/tdad-wording.h"
#include <glib/gi18n.h>

typedef struct {
  GtkWidget *parent; /* the dialog is modal, and ends with its window */
  TdadEditor *editor;
  TdadStatus *status; /* the dialog holds it */
  GPtrArray *nodes;   /* what the user is picking for */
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
  TdadStatus *status = tdad_navigator_get_status (tdad_editor_get_navigator (editor));
  Subject subject = { parent, g_object_ref (editor), status, g_ptr_array_ref (nodes) };

  job.data = g_memdup2 (&subject, sizeof subject);
  job.free_data = free_subject;
  tdad_picker_present (parent, status, &job);
}

/* A link that would make a cycle is offered too, because the error then shows the user that cycle.
 */
static gboolean
could_link (const TdadNode *prerequisite, const TdadNode *dependant)
{
  return !tdad_node_is_within (prerequisite, dependant)
         && !tdad_node_is_within (dependant, prerequisite)
         && !g_ptr_array_find (dependant->prerequisites, prerequisite, NULL);
}

static gboolean
could_come_before (const TdadNode *node, gpointer data)
{
  return could_link (node, ((Subject *)data)->nodes->pdata[0]);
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

static gboolean
could_come_after (const TdadNode *node, gpointer data)
{
  return could_link (((Subject *)data)->nodes->pdata[0], node);
}

static void
link_to_picked (const TdadNode *node, gpointer data)
{
  Subject *subject = data;

  tdad_editor_link (subject->editor, subject->nodes->pdata[0], node);
}

void
tdad_pick_dependant (GtkWidget *parent, TdadEditor *editor, const TdadNode *prerequisite)
{
  g_autoptr (GPtrArray) nodes = g_ptr_array_new ();
  g_autofree char *title = tdad_wording_dup_title (prerequisite);
  g_autofree char *question = g_strdup_printf (_("What depends on “%s”?"), title);

  g_ptr_array_add (nodes, (gpointer)prerequisite);
  present (parent, editor, nodes,
           (TdadPickerJob){ .title = _("Connect"),
                            .placeholder = question,
                            .is_offered = could_come_after,
                            .picked = link_to_picked });
}

static gboolean
is_card (const TdadNode *node, gpointer data)
{
  return node->parent != NULL;
}

static void
show_picked (const TdadNode *node, gpointer data)
{
  Subject *subject = data;
  TdadNavigator *navigator = tdad_editor_get_navigator (subject->editor);

  /* The selection is cleared first, so that the canvas moves to the card even if it was selected.
   */
  tdad_navigator_select (navigator, NULL);
  tdad_navigator_select (navigator,
                         tdad_status_find_same (tdad_navigator_get_status (navigator), node));
  gtk_widget_grab_focus (subject->parent);
}

void
tdad_pick_to_show (GtkWidget *parent, TdadEditor *editor)
{
  g_autoptr (GPtrArray) nodes = g_ptr_array_new ();

  present (parent, editor, nodes,
           (TdadPickerJob){ .title = _("Find"),
                            .placeholder = _("Search all folders by name or state"),
                            .is_offered = is_card,
                            .picked = show_picked });
}

static gboolean
could_hold (const TdadNode *folder, gpointer data)
{
  GPtrArray *nodes = ((Subject *)data)->nodes;
  gboolean moves_any = FALSE;

  if (folder->kind != TDAD_NODE_FOLDER)
    return FALSE;
  for (guint i = 0; i < nodes->len; i++) {
    const TdadNode *node = nodes->pdata[i];

    if (tdad_node_is_within (folder, node))
      return FALSE;
    moves_any |= node->parent != folder;
  }
  return moves_any;
}

static void
move_to_picked (const TdadNode *folder, gpointer data)
{
  Subject *subject = data;

  tdad_confirm_move (subject->parent, subject->editor, subject->status, subject->nodes, folder,
                     NULL);
}

void
tdad_pick_folder (GtkWidget *parent, TdadEditor *editor, GPtrArray *nodes)
{
  present (parent, editor, nodes,
           (TdadPickerJob){ .title = _("Move to Folder"),
                            .placeholder = _("Search folders"),
                            .is_offered = could_hold,
                            .picked = move_to_picked });
}
