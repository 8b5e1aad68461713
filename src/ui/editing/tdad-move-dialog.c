#include "ui/editing/tdad-move-dialog.h"
#include "base/tdad-text.h"
#include "edit/tdad-edit-move.h"
#include "ui/editing/tdad-editor-edits.h"
#include "ui/model/tdad-titles.h"
#include "ui/model/tdad-wording.h"
#include <adwaita.h>
#include <glib/gi18n.h>

typedef struct {
  TdadEditor *editor;
  TdadStatus *status;
  GPtrArray *nodes;
  const TdadNode *folder;
  TdadPlaces *places;
} Move;

static void
free_move (gpointer data, GClosure *closure)
{
  Move *move = data;

  g_object_unref (move->editor);
  g_ptr_array_unref (move->nodes);
  tdad_status_unref (move->status);
  g_clear_pointer (&move->places, g_hash_table_unref);
  g_free (move);
}

static void
on_confirmed (Move *move)
{
  tdad_editor_move (move->editor, move->nodes, move->folder, move->places);
}

static char *
dup_warning (GPtrArray *sealed)
{
  g_autofree char *list = tdad_titles_dup_list (sealed);

  return g_strdup_printf (
      ngettext ("Moving changes the paths and imports of sealed tests. After its next test run, "
                "this feature will ask you to accept the changed tests: %s",
                "Moving changes the paths and imports of sealed tests. After their next test run, "
                "these features will ask you to accept the changed tests: %s",
                sealed->len),
      list);
}

void
tdad_confirm_move (GtkWidget *parent, TdadEditor *editor, TdadStatus *status, GPtrArray *nodes,
                   const TdadNode *folder, TdadPlaces *places)
{
  g_autoptr (GPtrArray) sealed = tdad_move_list_sealed (status, nodes);

  if (sealed->len == 0) {
    tdad_editor_move (editor, nodes, folder, places);
    return;
  }

  g_autofree char *title = tdad_wording_dup_title (folder);
  g_autofree char *heading = g_strdup_printf (_("Move to “%s”?"), title);
  g_autofree char *warning = dup_warning (sealed);
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (
      adw_message_dialog_new (GTK_WINDOW (gtk_widget_get_root (parent)), heading, warning));
  Move move = { g_object_ref (editor), tdad_status_ref (status), g_ptr_array_ref (nodes), folder,
                places ? g_hash_table_ref (places) : NULL };

  adw_message_dialog_add_responses (dialog, "close", _("_Cancel"), "move", _("_Move"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "move", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "move");
  g_signal_connect_data (dialog, "response::move", G_CALLBACK (on_confirmed),
                         g_memdup2 (&move, sizeof move), free_move, G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
}
