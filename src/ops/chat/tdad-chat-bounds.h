#pragma once
#include "project/tdad-project.h"

/* Which files an answer may write. All calls block. */
typedef struct TdadChatBounds TdadChatBounds;

/* Reads the seals. @project must outlive it. */
TdadChatBounds *tdad_chat_bounds_new (const TdadProject *project, GError **error);
void tdad_chat_bounds_free (TdadChatBounds *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadChatBounds, tdad_chat_bounds_free)

/* The path below the root that @spelled leads to, through any links. Fails for a place that is not
 * the project's own: outside it, git's, TDAD's, or an installed package. */
char *tdad_chat_bounds_resolve (const TdadChatBounds *self, const char *spelled, GError **error);

/* Fails if changing or adding @path would break a seal. */
gboolean tdad_chat_bounds_check_unsealed (const TdadChatBounds *self, const char *path,
                                          GError **error);
