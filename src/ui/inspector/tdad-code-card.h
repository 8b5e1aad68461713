#pragma once
#include "runner/evidence/tdad-excerpt.h"
#include <adwaita.h>

/* The code around a failing line, under a button that activates `results.edit`. */
#define TDAD_TYPE_CODE_CARD (tdad_code_card_get_type ())
G_DECLARE_FINAL_TYPE (TdadCodeCard, tdad_code_card, TDAD, CODE_CARD, AdwBin)

/* @excerpt must have code. */
GtkWidget *tdad_code_card_new (const TdadExcerpt *excerpt);
