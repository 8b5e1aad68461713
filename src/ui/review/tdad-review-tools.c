#include "ui/review/tdad-review-tools.h"
#include "process/tdad-desktop-terminal.h"
#include "review/tdad-review-copy.h"
#include "ui/diff/tdad-patch.h"
#include "ui/inspector/tdad-open-file.h"
#include "ui/model/tdad-background-call.h"
#include "ui/tdad-feedback.h"
#include <glib/gi18n.h>

/* If the call names no file, this also opens a terminal in the folder. */
static gpointer
find_folder (const TdadBackgroundCall *call, GError **error)
{
  g_autoptr (TdadReview) review = (TdadReview *)call->constant;
  char *folder = tdad_review_dup_folder (review, error);

  if (folder && !call->name)
    tdad_desktop_terminal_open (folder, error);
  return folder;
}

static void
on_folder_found (gpointer widget, TdadBackgroundCall *call)
{
  const char *folder = call->result;

  if (call->error) {
    tdad_feedback_failure (widget,
                           folder ? _("The Terminal Did Not Start") : _("Cannot Open the Change"),
                           call->error);
    return;
  }
  if (call->name)
    tdad_open_in_editor (widget, folder, call->name, (guint)call->option);
  if (!g_str_equal (folder, call->root))
    tdad_feedback_toast (widget, "%s",
                         _("Opened a copy of the change. Edits in the copy do not land."));
}

static void
start (GtkWidget *widget, TdadReview *review, const char *path, guint line)
{
  tdad_background_call_start (
      widget, &(TdadBackgroundCall){ find_folder, on_folder_found, g_free, .is_in_turn = TRUE,
                                     .root = review->status->project->root, .name = path,
                                     .option = (int)line, .constant = tdad_review_ref (review) });
}

void
tdad_review_open_editor (GtkWidget *widget, TdadReview *review, const char *path, guint line)
{
  g_autoptr (TdadPatch) patch
      = !path && review->diff->text ? tdad_patch_parse (review->diff->text) : NULL;

  for (guint i = 0; !path && patch && i < patch->files->len; i++) {
    const TdadPatchFile *file = tdad_patch_get_file (patch, i);

    if (!file->is_deleted) {
      path = file->path;
      line = tdad_patch_file_find_number (file, -1);
    }
  }
  if (path)
    start (widget, review, path, line);
  else
    tdad_feedback_toast (widget, "%s", _("The change leaves no file to open."));
}

void
tdad_review_open_terminal (GtkWidget *widget, TdadReview *review)
{
  start (widget, review, NULL, 0);
}
