#pragma once
#include "review/tdad-review.h"
#include <gtk/gtk.h>

/* The note for the agent, and a button for each answer. The buttons use the action `review.answer`,
 * whose target is a choice's id. Signals:
 *
 *   edited ()    the note
 */
#define TDAD_TYPE_ANSWER_BAR (tdad_answer_bar_get_type ())
G_DECLARE_FINAL_TYPE (TdadAnswerBar, tdad_answer_bar, TDAD, ANSWER_BAR, GtkBox)

/* For `approve`, `reject` and `retry`. */
TdadChoice tdad_choice_from_id (const char *id);

void tdad_answer_bar_show (TdadAnswerBar *self, const TdadReview *review);
void tdad_answer_bar_set_comment_count (TdadAnswerBar *self, guint count);

/* @note may be NULL. */
void tdad_answer_bar_set_note (TdadAnswerBar *self, const char *note);
const char *tdad_answer_bar_get_note (TdadAnswerBar *self);

/* Prepares that answer, which Enter then gives. The user can type a note in between, and no single
 * key press answers by accident. */
void tdad_answer_bar_choose (TdadAnswerBar *self, TdadChoice choice);
