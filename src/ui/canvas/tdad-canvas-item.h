#pragma once
#include "ui/canvas/tdad-board.h"
#include <gtk/gtk.h>

/* The base class of the widgets that stand for a feature or a folder on the canvas: TdadCard and
 * TdadTile. It handles selection marks, style classes and what a screen reader is told. An item
 * keeps no node, so it can be reused for another. */
#define TDAD_TYPE_CANVAS_ITEM (tdad_canvas_item_get_type ())
G_DECLARE_DERIVABLE_TYPE (TdadCanvasItem, tdad_canvas_item, TDAD, CANVAS_ITEM, GtkWidget)

struct _TdadCanvasItemClass {
  GtkWidgetClass parent_class;

  void (*show) (TdadCanvasItem *self, TdadBoard *board, const TdadNodeStatus *status);
};

typedef enum {
  TDAD_MARK_SELECTED = 1 << 0,
  TDAD_MARK_LIFTED = 1 << 1,
  TDAD_MARK_TARGET = 1 << 2, /* of a drag */
  TDAD_MARK_REFUSED = 1 << 3,
  TDAD_MARK_DIMMED = 1 << 4,
} TdadMarks;

/* Once, from a subclass's init. @toggle expands and collapses a folder, and connections start at
 * @handle. */
void tdad_canvas_item_set_buttons (TdadCanvasItem *self, GtkButton *toggle, GtkButton *handle);

void tdad_canvas_item_show (TdadCanvasItem *self, TdadBoard *board, const TdadNode *node);

TdadMarks tdad_canvas_item_get_marks (TdadCanvasItem *self);
void tdad_canvas_item_set_marks (TdadCanvasItem *self, TdadMarks marks);

/* `In Shop / Orders`, for a ghost. */
char *tdad_canvas_item_dup_whereabouts (const TdadNode *node);
