#pragma once
#include "project/tdad-project.h"

/* Decides which paths a chat's answer may write, and which files are sealed or could run
 * commands. Make one TdadChatBounds for an answer, and ask it about each path. All calls block. */
typedef struct TdadChatBounds TdadChatBounds;

/* Reads the seals. @project must outlive it. */
TdadChatBounds *tdad_chat_bounds_new (const TdadProject *project, GError **error);
void tdad_chat_bounds_free (TdadChatBounds *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadChatBounds, tdad_chat_bounds_free)

/* The path below the root that @spelled leads to, through any links. Fails for a place that is not
 * the project's own: outside it, git's, TDAD's, or an installed package. */
char *tdad_chat_bounds_resolve (const TdadChatBounds *self, const char *spelled, GError **error);

/* The feature whose seal changing or adding @path would break, or NULL. */
const TdadNode *tdad_chat_bounds_find_seal (const TdadChatBounds *self, const char *path);

/* Whether the change could have git, an editor, an agent, CI or an install run a command that
 * nobody asked for. @before may be NULL. Pure. */
gboolean tdad_chat_file_may_run (const char *path, const char *before, const char *after);
