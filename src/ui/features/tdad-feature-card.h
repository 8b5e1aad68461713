#pragma once
#include "ui/features/tdad-feature-item.h"
#include <adwaita.h>

/* A feature's card on the board of the Features view. All cards have the same height. */
#define TDAD_TYPE_FEATURE_CARD (tdad_feature_card_get_type ())
G_DECLARE_FINAL_TYPE (TdadFeatureCard, tdad_feature_card, TDAD, FEATURE_CARD, GtkBox)

GtkListItemFactory *tdad_feature_card_new_factory (void);
