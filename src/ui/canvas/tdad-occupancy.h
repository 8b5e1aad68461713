#pragma once
#include "ui/canvas/tdad-geometry.h"

/* Says in constant time which card lies at a place. The cards in it must not overlap. */
typedef struct TdadOccupancy TdadOccupancy;

TdadOccupancy *tdad_occupancy_new (void);
void tdad_occupancy_free (TdadOccupancy *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadOccupancy, tdad_occupancy_free)

/* Borrows @card. */
void tdad_occupancy_add (TdadOccupancy *self, const TdadRect *card);

/* A card that overlaps @area, or NULL. The time grows with the area. */
const TdadRect *tdad_occupancy_find (const TdadOccupancy *self, TdadRect area);

typedef gboolean (*TdadCardFilter) (const TdadRect *card, gpointer data);

/* The same, among the cards that @counts. */
const TdadRect *tdad_occupancy_find_where (const TdadOccupancy *self, TdadRect area,
                                           TdadCardFilter counts, gpointer data);
