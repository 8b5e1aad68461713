#include "ui/tdad-pane.h"

typedef struct {
  GtkPaned *paned;
  GSettings *state;
  const char *key;
  gboolean is_placed;
} Memory;

static void
memory_free (gpointer data)
{
  g_object_unref (((Memory *)data)->state);
  g_free (data);
}

/* The paned's length less its handle, or 0 before it has laid out both children. */
static int
get_room (GtkPaned *paned)
{
  GtkOrientation orientation = gtk_orientable_get_orientation (GTK_ORIENTABLE (paned));

  return MAX (gtk_widget_get_size (GTK_WIDGET (paned), orientation) - 1, 0);
}

static void
place (Memory *memory)
{
  int room = get_room (memory->paned);

  if (memory->is_placed || room == 0)
    return;
  memory->is_placed = TRUE;
  gtk_paned_set_position (memory->paned,
                          MAX (room - g_settings_get_int (memory->state, memory->key), 0));
}

static void
on_moved (Memory *memory)
{
  if (!gtk_widget_get_visible (gtk_paned_get_end_child (memory->paned)))
    return;
  if (memory->is_placed)
    g_settings_set_int (memory->state, memory->key,
                        MAX (get_room (memory->paned) - gtk_paned_get_position (memory->paned), 0));
  else
    place (memory);
}

void
tdad_pane_remember (GtkPaned *paned, GSettings *state, const char *key)
{
  Memory *memory = g_new0 (Memory, 1);

  *memory = (Memory){ paned, g_object_ref (state), key, FALSE };
  g_object_set_data_full (G_OBJECT (paned), key, memory, memory_free);
  /* Placed once, at the first layout with both children. From then on GtkPaned keeps the end
   * child's size, also while that is hidden and the room changes. */
  g_signal_connect_swapped (paned, "notify::position", G_CALLBACK (on_moved), memory);
}
