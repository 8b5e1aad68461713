#include "ui/inspector/tdad-changes-page.h"
#include "git/tdad-diff.h"
#include "status/tdad-strength-wording.h"
#include "ui/diff/tdad-diff-wording.h"
#include "ui/diff/tdad-file-title.h"
#include "ui/model/tdad-background-call.h"
#include "ui/tdad-look.h"
#include "ui/tdad-rows.h"
#include <glib/gi18n.h>

#define MOST_ROWS 9

struct _TdadChangesPage {
  AdwBin parent_instance;
  GtkStack *stack;
  GtkLabel *caption;
  GtkLabel *size;
  GtkLabel *added;
  GtkLabel *removed;
  GtkActionable *review_button;
  GtkListBox *list;
  TdadSubject *subject;
  char *commit; /* the one that shows or is being read, or NULL */
  char *landed; /* its diff, once that is read */
};

G_DEFINE_FINAL_TYPE (TdadChangesPage, tdad_changes_page, ADW_TYPE_BIN)

/* Review goes to the file that follows the key. @path may be NULL. */
static GVariant *
new_target (TdadChangesPage *self, const char *path)
{
  g_autofree char *place = g_strjoin ("\n", tdad_subject_get_node (self->subject)->key, path, NULL);

  return g_variant_new ("(ss)", "review", place);
}

static AdwActionRow *
add_row (TdadChangesPage *self, const char *title, const char *subtitle, const char *path)
{
  AdwActionRow *row = tdad_rows_add (self->list, title, subtitle);

  tdad_row_limit_lines (row, 1, 1);
  tdad_row_set_action (row, "view.go", new_target (self, path));
  return row;
}

static void
add_file (TdadChangesPage *self, const TdadPatchFile *file)
{
  g_autofree char *name = g_path_get_basename (file->path);
  g_autofree char *folder = strchr (file->path, '/') ? g_path_get_dirname (file->path) : NULL;
  g_autofree char *fate = tdad_diff_describe_fate (file);
  g_autofree char *subtitle = fate ? g_strjoin (" · ", fate, folder, NULL) : g_strdup (folder);
  GtkWidget *counts = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);

  tdad_file_title_add_counts (counts, file, (TdadNoteCount){ .n_marks = file->marks->len });
  adw_action_row_add_suffix (add_row (self, name, subtitle, file->path), counts);
}

static void
show_patch (TdadChangesPage *self, const TdadPatch *patch)
{
  g_autofree char *size = tdad_diff_describe_size (patch);
  guint n_listed = patch->files->len > MOST_ROWS ? MOST_ROWS - 1 : patch->files->len;
  guint n_left = patch->files->len - n_listed;
  g_autofree char *rest
      = g_strdup_printf (ngettext ("%u more file", "%u more files", n_left), n_left);

  tdad_look_set_text (self->size, size);
  tdad_file_title_show_counts (self->added, self->removed, patch->n_added, patch->n_removed);
  gtk_actionable_set_action_target_value (self->review_button, new_target (self, NULL));
  gtk_actionable_set_action_name (self->review_button, "view.go");
  for (guint i = 0; i < n_listed; i++)
    add_file (self, tdad_patch_get_file (patch, i));
  if (n_left > 0)
    add_row (self, rest, NULL, tdad_patch_get_file (patch, n_listed)->path);
}

/* @diff may be NULL. */
static void
show_diff (TdadChangesPage *self, const char *diff, const char *caption)
{
  const TdadExplanation *explanation = tdad_subject_get_explanation (self->subject);

  gtk_stack_set_visible_child_name (self->stack, diff && *diff ? "summary" : "empty");
  tdad_look_set_text (self->caption, caption);
  if (!diff || !explanation)
    return;

  g_autofree char *marked = tdad_strength_mark_diff (explanation->strength, diff);
  g_autofree char *content = g_strconcat (tdad_subject_get_node (self->subject)->key, marked, NULL);
  if (tdad_rows_renew (self->list, content)) {
    g_autoptr (TdadPatch) patch = tdad_patch_parse (marked);

    show_patch (self, patch);
  }
}

static gpointer
read_commit (const TdadBackgroundCall *call, GError **error)
{
  return tdad_diff_commit (call->root, call->name, error);
}

static void
show_landed (TdadChangesPage *self)
{
  g_autofree char *caption = g_strdup_printf (_("Landed as commit %.7s"), self->commit);

  show_diff (self, self->landed, caption);
}

static void
on_commit_read (gpointer owner, TdadBackgroundCall *call)
{
  TdadChangesPage *self = owner;

  if (!self->subject || g_strcmp0 (self->commit, call->name) != 0)
    return;
  /* A commit that a rebase has dropped leaves the page empty. */
  g_free (self->landed);
  self->landed = g_steal_pointer (&call->result);
  show_landed (self);
}

static void
show_commit (TdadChangesPage *self, const char *commit)
{
  if (g_strcmp0 (commit, self->commit) == 0) {
    /* Its survivors may have changed. */
    if (self->landed)
      show_landed (self);
    return;
  }
  g_clear_pointer (&self->landed, g_free);
  g_free (self->commit);
  self->commit = g_strdup (commit);
  if (commit)
    tdad_background_call_start (
        self, &(TdadBackgroundCall){ .work = read_commit,
                                     .done = on_commit_read,
                                     .free_result = g_free,
                                     .root = tdad_subject_get_status (self->subject)->project->root,
                                     .name = commit });
}

static void
update (TdadChangesPage *self, gboolean is_other)
{
  const TdadExplanation *explanation = tdad_subject_get_explanation (self->subject);
  const TdadNodeStatus *status = tdad_subject_get_node_status (self->subject);
  const char *of_seal = explanation ? explanation->seal_diff : NULL;
  const char *of_job = explanation && !(status->state == TDAD_STATE_REVIEW && of_seal)
                           ? explanation->job_diff
                           : NULL;
  const char *of_refactor = explanation && (!of_seal || status->decision == TDAD_DECISION_REFACTOR)
                                ? explanation->refactor_diff
                                : NULL;
  const char *commit
      = explanation && !of_job && !of_seal && !of_refactor ? explanation->record->commit : NULL;

  show_commit (self, commit);
  if (of_job)
    show_diff (self, of_job, _("Auto-Pilot’s work, not yet landed"));
  else if (of_refactor)
    show_diff (self, of_refactor, _("The proposed refactor"));
  else if (!commit)
    show_diff (self, of_seal, _("Since the tests were sealed"));
}

GtkWidget *
tdad_changes_page_new (TdadSubject *subject)
{
  TdadChangesPage *self = g_object_new (TDAD_TYPE_CHANGES_PAGE, NULL);

  self->subject = g_object_ref (subject);
  tdad_subject_watch (subject, self, G_CALLBACK (update));
  return GTK_WIDGET (self);
}

static void
tdad_changes_page_dispose (GObject *object)
{
  TdadChangesPage *self = TDAD_CHANGES_PAGE (object);

  g_clear_object (&self->subject);
  g_clear_pointer (&self->landed, g_free);
  g_clear_pointer (&self->commit, g_free);
  G_OBJECT_CLASS (tdad_changes_page_parent_class)->dispose (object);
}

static void
tdad_changes_page_class_init (TdadChangesPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tdad_changes_page_dispose;
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("changes-page"));
  gtk_widget_class_bind_template_child (widget_class, TdadChangesPage, stack);
  gtk_widget_class_bind_template_child (widget_class, TdadChangesPage, caption);
  gtk_widget_class_bind_template_child (widget_class, TdadChangesPage, size);
  gtk_widget_class_bind_template_child (widget_class, TdadChangesPage, added);
  gtk_widget_class_bind_template_child (widget_class, TdadChangesPage, removed);
  gtk_widget_class_bind_template_child (widget_class, TdadChangesPage, review_button);
  gtk_widget_class_bind_template_child (widget_class, TdadChangesPage, list);
}

static void
tdad_changes_page_init (TdadChangesPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
