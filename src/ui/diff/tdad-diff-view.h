#pragma once
#include "proof/mutation/tdad-strength.h"
#include "ui/diff/tdad-diff-comment.h"
#include <adwaita.h>

/* A unified diff, for review: a toolbar, the list of files, and their lines with marks and
 * comments. It scrolls by itself, and should get all the room there is. Signals:
 *
 *   comments-changed ()                        the user has added, edited or deleted one
 *   open-file (const char *path, guint line)   line is one of the new file, or 0
 *
 * Its actions are diff.find, diff.next-file, diff.previous-file, diff.next-change and
 * diff.previous-change. gtk_widget_grab_focus() gives the keys to its lines. */
#define TDAD_TYPE_DIFF_VIEW (tdad_diff_view_get_type ())
G_DECLARE_FINAL_TYPE (TdadDiffView, tdad_diff_view, TDAD, DIFF_VIEW, AdwBin)

/* The lines get marks for the survivors of @strength, and for those of @flags that name a line as
 * `path:12`. Each argument may be NULL. The same diff again keeps the user's place. */
void tdad_diff_view_set_diff (TdadDiffView *self, const char *diff, const TdadStrength *strength,
                              const char *const *flags);

/* Unfolds the file and scrolls to @line of its new text, or with 0 to its heading. FALSE if the
 * diff does not have the file. */
gboolean tdad_diff_view_go_to (TdadDiffView *self, const char *path, guint line);

/* Puts @widget into the toolbar, such as a switch between two diffs. */
void tdad_diff_view_add_tool (TdadDiffView *self, GtkWidget *widget);

/* Off at first. Comments that are set show either way. */
void tdad_diff_view_set_can_comment (TdadDiffView *self, gboolean can_comment);

/* Copies these TdadLineComments; NULL is none. They stay when the diff changes. Other comments than
 * it has close the comment that is being written, so call tdad_diff_view_finish_comment() first. */
void tdad_diff_view_set_comments (TdadDiffView *self, GPtrArray *comments);

/* TdadLineComment, by path and line. */
GPtrArray *tdad_diff_view_get_comments (TdadDiffView *self);

/* Saves the comment that is being written, if there is one. */
void tdad_diff_view_finish_comment (TdadDiffView *self);
