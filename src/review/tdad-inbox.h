#pragma once
#include "review/tdad-inbox-rule.h"
#include "status/tdad-status.h"
#include "store/history/tdad-history-work.h"

/* The inbox: what the agents' work has left for the user to answer or to read.
 *
 * tdad_inbox_load() derives it from the status, the history and the marks for what was seen, so it
 * is the same after a restart. Loading never fails: `problem` says what could not be read. An inbox
 * and its items never change, so threads may share them. To show an item, load its TdadReview. */

/* One landing, or a feature's work that has not landed. */
typedef struct {
  char *id; /* the same in every inbox */
  TdadSection section;
  char *key;
  char *title;
  char *summary; /* one line on why it is here */
  TdadCondition condition;

  GStrv flags;
  GPtrArray *notes; /* TdadNote */
  gint64 at;        /* when it landed or was last worked on, in seconds since 1970; or 0 */
  double seconds;   /* these two are 0 where they are not known */
  double cost_usd;

  gboolean is_landing;
  gboolean is_current; /* nothing has been done to the feature since */
  gboolean is_reverted;
  char *commit; /* NULL unless it landed, with git */
} TdadInboxItem;

TdadInboxItem *tdad_inbox_item_ref (TdadInboxItem *self);
void tdad_inbox_item_unref (TdadInboxItem *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadInboxItem, tdad_inbox_item_unref)

/* The mark to store when the user approves this work. It keeps the landing that follows out of
 * Worth a Look, unless that landing has other flags or notes than the user saw. */
char *tdad_inbox_item_dup_approval (const TdadInboxItem *self);

typedef struct {
  TdadStatus *status;
  GPtrArray *items; /* TdadInboxItem, by section; in each, the most pressing or the newest first */
  guint n_in_section[TDAD_N_SECTIONS];
  gboolean has_run;
  TdadLastRun last_run;
  char *problem; /* why some of it could not be read, or NULL */

  GHashTable *works; /* private */
} TdadInbox;

/* Blocks. */
TdadInbox *tdad_inbox_load (TdadStatus *status);
void tdad_inbox_free (TdadInbox *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadInbox, tdad_inbox_free)

/* The feature's open work, or else its current landing. If the inbox has neither, it makes an item
 * with TDAD_SECTION_NONE. */
TdadInboxItem *tdad_inbox_dup_item_for (const TdadInbox *self, const TdadNode *feature);

/* `11 landed · $4.10`, for the last run. NULL if there was none. */
char *tdad_inbox_dup_headline (const TdadInbox *self);
