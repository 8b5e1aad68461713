#pragma once
#include <glib.h>

/* What the user has seen and written in Review. It is a file of its own in the state folder, and no
 * feature's state depends on it. All calls block. */

/* Id → when it was marked, as a gint64 in seconds since 1970. */
GHashTable *tdad_store_read_seen (const char *root, GError **error);
gboolean tdad_store_write_seen (const char *root, const char *const *ids, gboolean is_seen,
                                GError **error);

/* A piece of work has one text of each kind. */
typedef enum {
  TDAD_REVIEW_TEXT_DRAFT,    /* what the user has written, and not sent yet */
  TDAD_REVIEW_TEXT_REVIEWED, /* the versions that the user last answered */
} TdadReviewText;

/* NULL without an error if there is none. */
char *tdad_store_read_review_text (const char *root, const char *work, TdadReviewText kind,
                                   GError **error);

/* A NULL @text removes it. */
gboolean tdad_store_write_review_text (const char *root, const char *work, TdadReviewText kind,
                                       const char *text, GError **error);
