#include "ui/canvas/tdad-graph-actions.h"
#include "graph/tdad-lookup.h"
#include "ui/editing/tdad-name-dialog.h"
#include "ui/editing/tdad-pickers.h"
#include "ui/tdad-action-states.h"

static TdadBoard *
get_board (gpointer canvas)
{
  return tdad_canvas_get_board (canvas);
}

static TdadEditor *
get_editor (gpointer canvas)
{
  return tdad_board_get_editor (get_board (canvas));
}

static TdadNavigator *
get_navigator (gpointer canvas)
{
  return tdad_board_get_navigator (get_board (canvas));
}

static const TdadNode *
get_cursor (gpointer canvas)
{
  return tdad_board_get_cursor (get_board (canvas));
}

static const TdadNode *
find_target (gpointer canvas, const char *target)
{
  return tdad_graph_find_target (tdad_board_get_status (get_board (canvas))->project->graph, target,
                                 NULL);
}

/* Without a place, a new card goes into the selected frame, or else beside the selected card. */
static const TdadLevel *
choose_level (TdadCanvas *canvas, const TdadPoint *place, gboolean is_dependant)
{
  const TdadScene *scene = tdad_board_get_scene (get_board (canvas));
  const TdadNode *cursor = get_cursor (canvas);

  if (place)
    return tdad_scene_get_level (scene, tdad_scene_find_folder_at (scene, *place, NULL));
  if (!is_dependant && tdad_scene_get_level (scene, cursor))
    return tdad_scene_get_level (scene, cursor);
  return cursor ? tdad_scene_get_level_around (scene, cursor) : scene->levels->pdata[0];
}

static void
add_card (GSimpleAction *action, GVariant *parameter, gpointer canvas)
{
  const char *name = g_action_get_name (G_ACTION (action));
  gboolean is_dependant = g_str_has_prefix (name, "new-dependant");
  const TdadScene *scene = tdad_board_get_scene (get_board (canvas));
  TdadPoint place = { 0, 0 };

  if (parameter)
    g_variant_get (parameter, "(dd)", &place.x, &place.y);

  const TdadLevel *level = choose_level (canvas, parameter ? &place : NULL, is_dependant);
  g_autoptr (GHashTable) places = tdad_level_list_places (level);
  /* A connection ends at a card's left side; a click is in its middle. */
  TdadPoint corner
      = { place.x - (is_dependant ? 0 : TDAD_CARD_WIDTH / 2.0), place.y - TDAD_CARD_HEIGHT / 2.0 };
  TdadNewCard card = {
    .kind = g_str_has_prefix (name, "new-folder") ? TDAD_NODE_FOLDER : TDAD_NODE_FEATURE,
    .folder = level->folder,
    .prerequisite = is_dependant ? get_cursor (canvas) : NULL,
    .position = parameter ? tdad_scene_find_room (scene, level, corner)
                          : tdad_scene_find_next_room (scene, level, get_cursor (canvas)),
    .places = places,
  };

  tdad_name_dialog_add (canvas, get_editor (canvas), &card);
}

/* Without a target, the cursor's folder. */
static void
toggle_folder (GSimpleAction *action, GVariant *target, gpointer canvas)
{
  const TdadNode *folder
      = target ? find_target (canvas, g_variant_get_string (target, NULL)) : get_cursor (canvas);

  if (tdad_scene_get_rect (tdad_board_get_scene (get_board (canvas)), folder))
    tdad_canvas_toggle_folder (canvas, folder);
}

static void
set_all_expanded (GSimpleAction *action, GVariant *parameter, gpointer canvas)
{
  tdad_layout_set_expanded (tdad_board_get_layout (get_board (canvas)), NULL,
                            g_str_equal (g_action_get_name (G_ACTION (action)), "expand-all"));
  tdad_canvas_fit (canvas);
}

/* Removes every link that the arrow stands for. */
static void
remove_arrow (TdadCanvas *canvas, const TdadNode *from, const TdadNode *to)
{
  g_autoptr (GPtrArray) links
      = tdad_scene_list_links (tdad_board_get_scene (get_board (canvas)), from, to);

  if (links->len > 0)
    tdad_editor_disconnect (get_editor (canvas), to, links);
}

static void
open_cursor (GSimpleAction *action, GVariant *parameter, gpointer canvas)
{
  const TdadNode *node = get_cursor (canvas);

  if (tdad_board_is_ghost (get_board (canvas), node))
    tdad_navigator_select (get_navigator (canvas), node);
  else if (node->kind == TDAD_NODE_FOLDER)
    tdad_navigator_open (get_navigator (canvas), node);
  else
    gtk_widget_activate_action (canvas, "project.inspect", NULL);
}

static void
rename_cursor (GSimpleAction *action, GVariant *parameter, gpointer canvas)
{
  tdad_name_dialog_rename (canvas, get_editor (canvas), get_cursor (canvas));
}

static void
delete_selection (GSimpleAction *action, GVariant *parameter, gpointer canvas)
{
  g_autoptr (GPtrArray) nodes = tdad_board_list_selected (get_board (canvas), TRUE);
  const TdadNode *from, *to;

  if (tdad_board_get_link (get_board (canvas), &from, &to))
    remove_arrow (canvas, from, to);
  else
    tdad_editor_remove (get_editor (canvas), tdad_navigator_get_folder (get_navigator (canvas)),
                        nodes);
  tdad_board_select (get_board (canvas), NULL);
}

static void
add_prerequisite (GSimpleAction *action, GVariant *parameter, gpointer canvas)
{
  tdad_pick_prerequisite (canvas, get_editor (canvas), get_cursor (canvas));
}

static void
disconnect (GSimpleAction *action, GVariant *targets, gpointer canvas)
{
  const char *from, *to;

  g_variant_get (targets, "(&s&s)", &from, &to);
  if (find_target (canvas, from) && find_target (canvas, to))
    remove_arrow (canvas, find_target (canvas, from), find_target (canvas, to));
}

static void
connect_from (GSimpleAction *action, GVariant *target, gpointer canvas)
{
  const TdadNode *node = find_target (canvas, g_variant_get_string (target, NULL));

  if (node)
    tdad_pick_dependant (canvas, get_editor (canvas), node);
}

static void
move_selection (GSimpleAction *action, GVariant *parameter, gpointer canvas)
{
  g_autoptr (GPtrArray) nodes = tdad_board_list_selected (get_board (canvas), FALSE);

  tdad_pick_folder (canvas, get_editor (canvas), nodes);
}

static void
select_all (GSimpleAction *action, GVariant *parameter, gpointer canvas)
{
  tdad_board_select_area (get_board (canvas), tdad_board_get_scene (get_board (canvas))->bounds);
}

/* The selected frame, or else all that shows. */
static void
arrange (GSimpleAction *action, GVariant *parameter, gpointer canvas)
{
  TdadBoard *board = get_board (canvas);
  gboolean is_frame = g_hash_table_size (tdad_board_get_selection (board)) == 1
                      && tdad_scene_get_level (tdad_board_get_scene (board), get_cursor (canvas));

  tdad_layout_arrange (tdad_board_get_layout (board),
                       is_frame ? get_cursor (canvas)
                                : tdad_navigator_get_folder (get_navigator (canvas)));
}

static void
search (GSimpleAction *action, GVariant *parameter, gpointer canvas)
{
  tdad_pick_to_show (canvas, get_editor (canvas));
}

static void
undo (GSimpleAction *action, GVariant *parameter, gpointer canvas)
{
  tdad_editor_undo (get_editor (canvas));
}

static void
redo (GSimpleAction *action, GVariant *parameter, gpointer canvas)
{
  tdad_editor_redo (get_editor (canvas));
}

static gboolean
has_collapsed_folder (TdadBoard *board)
{
  const TdadScene *scene = tdad_board_get_scene (board);

  for (guint i = 0; i < scene->n_own; i++) {
    const TdadNode *node = scene->nodes->pdata[i];

    if (node->children && node->children->len > 0 && !tdad_scene_get_level (scene, node))
      return TRUE;
  }
  return FALSE;
}

static void
update_enabled (GActionMap *actions, TdadCanvas *canvas)
{
  TdadBoard *board = get_board (canvas);
  const TdadNode *cursor = get_cursor (canvas);
  gboolean is_writable = !tdad_navigator_get_folder (get_navigator (canvas))->is_unreadable;
  gboolean is_own = cursor && !tdad_board_is_ghost (board, cursor);
  gboolean is_alone = g_hash_table_size (tdad_board_get_selection (board)) == 1;
  gboolean has_cards = tdad_board_get_scene (board)->nodes->len > 0;
  const TdadActionState states[] = {
    { "new-feature", is_writable },
    { "new-feature-at", is_writable },
    { "new-folder", is_writable },
    { "new-folder-at", is_writable },
    { "new-dependant", is_alone },
    { "open", is_alone },
    { "toggle", is_alone && tdad_board_can_expand (board, cursor) },
    { "expand-all", has_collapsed_folder (board) },
    { "collapse-all", tdad_board_get_scene (board)->levels->len > 1 },
    { "rename", is_alone && is_own },
    { "add-prerequisite", is_alone && is_own },
    { "move", is_own },
    { "delete", cursor || tdad_board_get_link (board, NULL, NULL) },
    { "select-all", has_cards },
    { "arrange", has_cards },
    { "undo", tdad_editor_can_undo (get_editor (canvas)) },
    { "redo", tdad_editor_can_redo (get_editor (canvas)) },
  };

  tdad_action_states_apply (actions, states, G_N_ELEMENTS (states));
}

static void
on_changed (TdadCanvas *canvas)
{
  if (get_board (canvas))
    update_enabled (g_object_get_data (G_OBJECT (canvas), "tdad-actions"), canvas);
}

GSimpleActionGroup *
tdad_graph_actions_new (TdadCanvas *canvas)
{
  static const GActionEntry entries[] = {
    { .name = "new-feature", .activate = add_card },
    { .name = "new-feature-at", .activate = add_card, .parameter_type = "(dd)" },
    { .name = "new-folder", .activate = add_card },
    { .name = "new-folder-at", .activate = add_card, .parameter_type = "(dd)" },
    { .name = "new-dependant", .activate = add_card },
    { .name = "new-dependant-at", .activate = add_card, .parameter_type = "(dd)" },
    { .name = "open", .activate = open_cursor },
    { .name = "toggle", .activate = toggle_folder },
    { .name = "toggle-folder", .activate = toggle_folder, .parameter_type = "s" },
    { .name = "expand-all", .activate = set_all_expanded },
    { .name = "collapse-all", .activate = set_all_expanded },
    { .name = "rename", .activate = rename_cursor },
    { .name = "delete", .activate = delete_selection },
    { .name = "add-prerequisite", .activate = add_prerequisite },
    { .name = "disconnect", .activate = disconnect, .parameter_type = "(ss)" },
    { .name = "connect-from", .activate = connect_from, .parameter_type = "s" },
    { .name = "move", .activate = move_selection },
    { .name = "select-all", .activate = select_all },
    { .name = "arrange", .activate = arrange },
    { .name = "search", .activate = search },
    { .name = "undo", .activate = undo },
    { .name = "redo", .activate = redo },
  };
  GSimpleActionGroup *actions = g_simple_action_group_new ();

  g_action_map_add_action_entries (G_ACTION_MAP (actions), entries, G_N_ELEMENTS (entries), canvas);
  g_object_set_data_full (G_OBJECT (canvas), "tdad-actions", g_object_ref (actions),
                          g_object_unref);
  g_signal_connect_object (get_board (canvas), "changed", G_CALLBACK (on_changed), canvas,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (get_editor (canvas), "changed", G_CALLBACK (on_changed), canvas,
                           G_CONNECT_SWAPPED);
  on_changed (canvas);
  return actions;
}
