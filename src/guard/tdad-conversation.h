#pragma once
#include "agent/tdad-dialect.h"
#include "base/tdad-lock.h"
#include "guard/tdad-tracked-test.h"

/* What the guard knows of one conversation of one agent: a file in TDAD_GUARD_FOLDER. Hooks run
 * in parallel, so a change is made under a lock, which is never held while tests run. */
typedef struct {
  const TdadDialect *dialect;
  char *id;
  GPtrArray *tests;     /* TdadTrackedTest */
  GPtrArray *features;  /* the keys of the features whose files it changed */
  GPtrArray *checkouts; /* the roots of the other checkouts that it has worked in */

  gint64 watched_since; /* later changes have not been seen yet; microseconds since 1970, or 0 */
  gboolean is_in_shell; /* a command has begun since then */
  guint blocked_stops;  /* in a row */
  char *settled_files;  /* a digest of the files when it last stopped with nothing red */

  char *root;
  char *stored; /* the file's text, as it was read */
  TdadLock *lock;
} TdadConversation;

/* All calls block. A file that is missing or damaged counts as a new conversation. */

TdadConversation *tdad_conversation_read (const char *root, const TdadDialect *dialect,
                                          const char *id);

/* Reads the conversation in order to change and save it. The result keeps the lock until it is
 * freed. */
TdadConversation *tdad_conversation_edit (const char *root, const TdadDialect *dialect,
                                          const char *id, GError **error);
gboolean tdad_conversation_save (TdadConversation *self, GError **error);

void tdad_conversation_free (TdadConversation *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadConversation, tdad_conversation_free)

/* NULL if the conversation has no record of that test file. */
TdadTrackedTest *tdad_conversation_get_test (const TdadConversation *self, const char *path);
TdadTrackedTest *tdad_conversation_ensure_test (TdadConversation *self, const char *path);

/* All that have not ended, the latest first, with the tests that need attention first. */
GPtrArray *tdad_conversation_list (const char *root);

void tdad_conversation_forget (const char *root, const TdadDialect *dialect, const char *id);

/* An agent that is killed never says that its conversation has ended. */
void tdad_conversation_forget_old (const char *root);
