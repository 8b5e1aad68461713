#pragma once
#include "ops/tdad-status.h"
#include <gtk/gtk.h>

/* A feature or a folder on the canvas. It keeps nothing of what it shows, so it can be reused. */
#define TDAD_TYPE_CARD (tdad_card_get_type ())
G_DECLARE_FINAL_TYPE (TdadCard, tdad_card, TDAD, CARD, GtkWidget)

TdadCard *tdad_card_new (void);
void tdad_card_show (TdadCard *self, const TdadNodeStatus *status);
void tdad_card_set_selected (TdadCard *self, gboolean is_selected);
