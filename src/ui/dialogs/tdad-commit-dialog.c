#include "ui/dialogs/tdad-commit-dialog.h"
#include "landing/tdad-hand-commit.h"
#include "ui/dialogs/tdad-form-dialog.h"
#include "ui/model/tdad-wording.h"
#include "ui/tdad-feedback.h"
#include <glib/gi18n.h>

#define PLAN_KEY "tdad-plan"

/* More rows would make the dialog slow to open. The other files keep their default choice. */
#define MOST_ROWS 300

static gpointer
commit (const TdadBackgroundCall *call, GError **error)
{
  TdadHandCommit *plan = g_object_get_data (call->kept, PLAN_KEY);
  TdadRunOptions options = { .cancel = tdad_form_dialog_get_cancellable (call->kept) };
  g_autofree char *refusal = NULL;
  g_autofree char *made = tdad_hand_commit_set_message (plan, call->text, error)
                              ? tdad_hand_commit_make (plan, &options, &refusal, error)
                              : NULL;

  if (refusal)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_FAILED, refusal);
  return made ? g_strdup_printf (_("Committed as %.7s"), made) : NULL;
}

static void
on_confirmed (TdadFormDialog *dialog)
{
  g_autofree char *message = tdad_form_dialog_dup_text (dialog);

  tdad_background_call_start (dialog, &(TdadBackgroundCall){ .work = commit,
                                                             .done = tdad_form_dialog_take_news,
                                                             .free_result = g_free,
                                                             .kept = dialog,
                                                             .text = message });
}

static void
on_toggled (GtkCheckButton *button, TdadHandCommit *plan)
{
  tdad_hand_commit_choose (plan, g_object_get_data (G_OBJECT (button), "path"),
                           gtk_check_button_get_active (button));
}

static void
add_files (TdadFormDialog *dialog, TdadHandCommit *plan)
{
  GtkListBox *list = tdad_form_dialog_add_list (dialog, _("Code to Commit"), plan->code->len);

  for (guint i = 0; i < MIN (plan->code->len, MOST_ROWS); i++) {
    char *path = plan->code->pdata[i];
    g_autofree char *name = g_filename_display_name (path);
    GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", name, "xalign", 0.0, "ellipsize",
                                     PANGO_ELLIPSIZE_START, "max-width-chars", 1, "hexpand", TRUE,
                                     "margin-start", 6, NULL);
    GtkWidget *button = g_object_new (
        GTK_TYPE_CHECK_BUTTON, "child", label, "margin-start", 6, "active",
        g_ptr_array_find_with_equal_func (plan->paths, path, g_str_equal, NULL), NULL);

    gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, name,
                                    -1);
    g_object_set_data (G_OBJECT (button), "path", path);
    g_signal_connect (button, "toggled", G_CALLBACK (on_toggled), plan);
    gtk_list_box_append (list, g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", button, "activatable",
                                             FALSE, "focusable", FALSE, NULL));
  }

  guint n_hidden = plan->code->len - MIN (plan->code->len, MOST_ROWS);
  g_autofree char *hint
      = g_strdup_printf (ngettext ("%u more file is not listed, and may be committed too. To "
                                   "choose among all files, use “tdad commit”.",
                                   "%u more files are not listed, and may be committed too. To "
                                   "choose among all files, use “tdad commit”.",
                                   n_hidden),
                         n_hidden);
  if (n_hidden > 0)
    tdad_form_dialog_add_hint (dialog, hint);
}

static gpointer
make_plan (const TdadBackgroundCall *call, GError **error)
{
  return tdad_hand_commit_new (call->root, call->name, NULL, error);
}

static void
on_planned (gpointer parent, TdadBackgroundCall *call)
{
  if (!call->result || !gtk_widget_get_root (parent)) {
    tdad_feedback_failure (parent, _("Cannot Commit"), call->error);
    return;
  }

  TdadHandCommit *plan = g_steal_pointer (&call->result);
  g_autofree char *name = tdad_wording_dup_title (plan->feature);
  g_autofree char *title = g_strdup_printf (_("Commit “%s”"), name);
  g_auto (GStrv) around_trailer = g_strsplit (plan->message, "\n\nTdad-Feature: ", 2);
  TdadFormDialog *dialog = tdad_form_dialog_new (parent, title, _("Co_mmit"));

  g_object_set_data_full (G_OBJECT (dialog), PLAN_KEY, plan, (GDestroyNotify)tdad_hand_commit_free);
  tdad_form_dialog_add_text (dialog, _("M_essage"), around_trailer[0]);
  if (plan->code->len > 0)
    add_files (dialog, plan);
  tdad_form_dialog_add_hint (dialog, _("The feature’s spec and tests are committed too. The tests "
                                       "run first, and must pass with the chosen files."));
  g_signal_connect (dialog, "confirmed", G_CALLBACK (on_confirmed), NULL);
  gtk_window_present (GTK_WINDOW (dialog));
}

void
tdad_commit_dialog_show (GtkWidget *parent, const char *root, const char *key)
{
  tdad_background_call_start (
      parent, &(TdadBackgroundCall){ .work = make_plan,
                                     .done = on_planned,
                                     .free_result = (GDestroyNotify)tdad_hand_commit_free,
                                     .root = root,
                                     .name = key });
}
