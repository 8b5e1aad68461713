#pragma once
#include <adwaita.h>
#include <json-glib/json-glib.h>

/* A card with a title, a legend and rows, or in their place a hint on how to get some. Its
 * properties `title`, `hint` and `button` are for templates. */
#define TDAD_TYPE_INSIGHT_CARD (tdad_insight_card_get_type ())
G_DECLARE_FINAL_TYPE (TdadInsightCard, tdad_insight_card, TDAD, INSIGHT_CARD, AdwBin)

/* Empties the card and returns TRUE, unless it already shows @content. */
gboolean tdad_insight_card_renew (TdadInsightCard *self, JsonNode *content);

/* A few dim words beside the title. */
void tdad_insight_card_set_note (TdadInsightCard *self, const char *note);
GtkBox *tdad_insight_card_get_legend (TdadInsightCard *self);
GtkListBox *tdad_insight_card_get_list (TdadInsightCard *self);

typedef struct {
  const char *name;
  const char *subtitle; /* may be NULL */
  const char *value;
  const char *details; /* on hover, and for a screen reader; may be NULL */
} TdadBarRow;

/* Adds a row named `name: value`, and returns it. Takes @bar. */
GtkWidget *tdad_insight_card_add_bar (TdadInsightCard *self, const TdadBarRow *row, GtkWidget *bar);
