#pragma once
#include "status/tdad-status.h"
#include <gtk/gtk.h>

/* A feature or a folder on the canvas. It keeps no node, so it can be reused. */
#define TDAD_TYPE_CARD (tdad_card_get_type ())
G_DECLARE_FINAL_TYPE (TdadCard, tdad_card, TDAD, CARD, GtkWidget)

typedef enum {
  TDAD_MARK_SELECTED = 1 << 0,
  TDAD_MARK_LIFTED = 1 << 1,
  TDAD_MARK_TARGET = 1 << 2, /* of a drag */
  TDAD_MARK_REFUSED = 1 << 3,
} TdadMarks;

TdadCard *tdad_card_new (void);
void tdad_card_show (TdadCard *self, const TdadNodeStatus *status, gboolean is_ghost,
                     gboolean is_ready);

TdadMarks tdad_card_get_marks (TdadCard *self);
void tdad_card_set_marks (TdadCard *self, TdadMarks marks);
