#pragma once
#include "ui/canvas/tdad-layout.h"

/* The model behind the canvas: the layout of its cards, and what is selected. It does not know
 * the zoom or the scroll position.
 *
 * The selection is either one link or a set of cards. One of those cards is the *cursor*, which
 * has the keyboard focus. A *ghost* is a dashed card for a prerequisite outside the open folder.
 * The navigator's selection follows the cursor, unless the cursor is a ghost.
 *
 * Signals:
 *
 *   changed (TdadBoardChange change)
 */
#define TDAD_TYPE_BOARD (tdad_board_get_type ())
G_DECLARE_FINAL_TYPE (TdadBoard, tdad_board, TDAD, BOARD, GObject)

typedef enum {
  TDAD_BOARD_SCENE = 1 << 0,
  TDAD_BOARD_FOLDER = 1 << 1,
  TDAD_BOARD_ARRANGED = 1 << 2,
  TDAD_BOARD_SELECTION = 1 << 3,
  TDAD_BOARD_LED = 1 << 4, /* something other than the canvas moved the cursor */
} TdadBoardChange;

TdadBoard *tdad_board_new (TdadEditor *editor);

TdadEditor *tdad_board_get_editor (TdadBoard *self);
TdadNavigator *tdad_board_get_navigator (TdadBoard *self);
TdadLayout *tdad_board_get_layout (TdadBoard *self);
TdadScene *tdad_board_get_scene (TdadBoard *self);
TdadStatus *tdad_board_get_status (TdadBoard *self);

gboolean tdad_board_is_ghost (TdadBoard *self, const TdadNode *node);
gboolean tdad_board_is_ready (TdadBoard *self, const TdadNode *node);
gboolean tdad_board_can_expand (TdadBoard *self, const TdadNode *node);

/* While one card is selected that has connections, TdadReach flags by the node's index; else NULL.
 */
const guint8 *tdad_board_get_reach (TdadBoard *self);

/* The set of selected nodes. */
GHashTable *tdad_board_get_selection (TdadBoard *self);

/* The selected nodes in the scene's order, without those in a selected frame. */
GPtrArray *tdad_board_list_selected (TdadBoard *self, gboolean with_ghosts);

const TdadNode *tdad_board_get_cursor (TdadBoard *self);

/* Whether a link is selected. Either out parameter may be NULL. */
gboolean tdad_board_get_link (TdadBoard *self, const TdadNode **from, const TdadNode **to);

/* NULL selects nothing. */
void tdad_board_select (TdadBoard *self, const TdadNode *node);
void tdad_board_select_also (TdadBoard *self, const TdadNode *node);
void tdad_board_toggle (TdadBoard *self, const TdadNode *node);
void tdad_board_select_link (TdadBoard *self, guint link);

/* Adds what a band around @area takes in. */
void tdad_board_select_area (TdadBoard *self, TdadRect area);

/* While the board is held, it does not pass its selection on to the navigator. That keeps panes
 * from opening or closing in the middle of a drag. */
void tdad_board_set_held (TdadBoard *self, gboolean is_held);
