#pragma once
#include "ui/canvas/tdad-geometry.h"

/* Says in constant time which card lies at a place. The cards in it must not overlap. */
typedef struct TdadOccupancy TdadOccupancy;

TdadOccupancy *tdad_occupancy_new (void);
void tdad_occupancy_free (TdadOccupancy *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadOccupancy, tdad_occupancy_free)

/* Borrows @card. */
void tdad_occupancy_add (TdadOccupancy *self, const TdadRect *card);

/* A card that overlaps @area, which should be about a card's size or less; or NULL. */
const TdadRect *tdad_occupancy_find (const TdadOccupancy *self, TdadRect area);

/* The same, apart from the cards in the set @ignored. */
const TdadRect *tdad_occupancy_find_other (const TdadOccupancy *self, TdadRect area,
                                           GHashTable *ignored);
