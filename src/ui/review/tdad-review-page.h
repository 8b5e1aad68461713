#pragma once
#include "review/tdad-inbox.h"
#include "ui/tdad-view-context.h"

/* One item of the inbox, with all that is needed to answer it. Signals:
 *
 *   answered (TdadInboxItem *item, const char *sentence)    which says what follows
 */
#define TDAD_TYPE_REVIEW_PAGE (tdad_review_page_get_type ())
G_DECLARE_FINAL_TYPE (TdadReviewPage, tdad_review_page, TDAD, REVIEW_PAGE, GtkBox)

void tdad_review_page_bind (TdadReviewPage *self, const TdadViewContext *context);

/* Reads in a thread. If the question that shows has changed, the user is told, and what they were
 * reading stays until they ask for the new version. */
void tdad_review_page_show (TdadReviewPage *self, TdadStatus *status, TdadInboxItem *item);

/* Scrolls the diff to @path, once the item that was last asked for is shown. */
void tdad_review_page_go_to_file (TdadReviewPage *self, const char *path);

void tdad_review_page_set_shows_back (TdadReviewPage *self, gboolean shows_back);
void tdad_review_page_find (TdadReviewPage *self);
