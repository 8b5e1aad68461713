#include "ui/inspector/tdad-changes-page.h"
#include "review/tdad-feature-diff.h"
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
  gboolean is_outdated;
  gboolean is_reading;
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

/* The diff has marks for the surviving mutants. */
static gpointer
read_diff (const TdadBackgroundCall *call, GError **error)
{
  g_autoptr (TdadStatus) status = (TdadStatus *)call->constant;
  g_autoptr (TdadExplanation) explanation = tdad_explain (status->project, call->node, error);
  TdadFeatureDiff *diff
      = explanation ? tdad_feature_diff_load (status, call->node, explanation) : NULL;

  if (diff && diff->text) {
    g_autofree char *unmarked = diff->text;

    diff->text = tdad_strength_mark_diff (explanation->strength, unmarked);
  }
  return diff;
}

/* @diff may be NULL. */
static void
show_diff (TdadChangesPage *self, const TdadFeatureDiff *diff)
{
  gtk_widget_set_visible (GTK_WIDGET (self->stack), TRUE);
  gtk_stack_set_visible_child_name (self->stack, diff && diff->text ? "summary" : "empty");
  if (!diff || !diff->text)
    return;

  g_autofree char *content
      = g_strconcat (tdad_subject_get_node (self->subject)->key, diff->text, NULL);
  tdad_look_set_text (self->caption, diff->caption);
  if (tdad_rows_renew (self->list, content)) {
    g_autoptr (TdadPatch) patch = tdad_patch_parse (diff->text);

    show_patch (self, patch);
  }
}

static void read_if_outdated (TdadChangesPage *self);

static void
on_read (gpointer owner, TdadBackgroundCall *call)
{
  TdadChangesPage *self = owner;

  self->is_reading = FALSE;
  if (!self->subject)
    return;
  if (g_str_equal (call->name, tdad_subject_get_node (self->subject)->key))
    show_diff (self, call->result);
  read_if_outdated (self);
}

/* The diff of a large change is slow to make, so the page reads it only while it is on screen. */
static void
read_if_outdated (TdadChangesPage *self)
{
  if (!self->is_outdated || self->is_reading || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  const TdadNode *feature = tdad_subject_get_node (self->subject);
  self->is_outdated = FALSE;
  self->is_reading = TRUE;
  tdad_background_call_start (
      self,
      &(TdadBackgroundCall){ .work = read_diff,
                             .done = on_read,
                             .free_result = (GDestroyNotify)tdad_feature_diff_free,
                             .constant = tdad_status_ref (tdad_subject_get_status (self->subject)),
                             .node = feature,
                             .name = feature->key });
}

static void
update (TdadChangesPage *self, gboolean is_other)
{
  /* The files of the last feature must not show under this feature's question. */
  if (is_other)
    gtk_widget_set_visible (GTK_WIDGET (self->stack), FALSE);
  self->is_outdated = tdad_subject_get_node (self->subject)->kind == TDAD_NODE_FEATURE;
  read_if_outdated (self);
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
  g_clear_object (&TDAD_CHANGES_PAGE (object)->subject);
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
  g_signal_connect_after (self, "map", G_CALLBACK (read_if_outdated), NULL);
}
