#pragma once
#include "ui/model/tdad-subject.h"
#include <adwaita.h>

/* What a feature asks of the user, with the ways to answer. */
#define TDAD_TYPE_QUESTION_CARD (tdad_question_card_get_type ())
G_DECLARE_FINAL_TYPE (TdadQuestionCard, tdad_question_card, TDAD, QUESTION_CARD, AdwBin)

void tdad_question_card_bind (TdadQuestionCard *self, TdadSubject *subject);

/* Tells it which of the inspector's pages is showing. */
void tdad_question_card_set_page (TdadQuestionCard *self, const char *page);
