#pragma once
#include "ui/diff/tdad-diff-comment.h"
#include <adwaita.h>

/* A comment under its line. It holds no state: its buttons and keys activate lines.edit and
 * lines.delete with its row, or in an editor lines.save and lines.cancel. */
#define TDAD_TYPE_COMMENT_CARD (tdad_comment_card_get_type ())
G_DECLARE_FINAL_TYPE (TdadCommentCard, tdad_comment_card, TDAD, COMMENT_CARD, AdwBin)

GtkWidget *tdad_comment_card_new (const TdadLineComment *comment, gboolean has_path,
                                  gboolean can_edit, guint row);
GtkWidget *tdad_comment_card_new_editor (const TdadLineComment *comment);

/* Of an editor. */
char *tdad_comment_card_dup_text (TdadCommentCard *self);
