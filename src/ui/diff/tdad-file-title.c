#include "ui/diff/tdad-file-title.h"
#include "ui/diff/tdad-diff-wording.h"
#include "ui/tdad-look.h"
#include <glib/gi18n.h>

/* These are made while the user scrolls, for which a template would be too slow. */

static GtkWidget *
add (GtkWidget *box, GtkWidget *child, const char *style)
{
  gtk_widget_set_valign (child, GTK_ALIGN_CENTER);
  if (style)
    gtk_widget_add_css_class (child, style);
  gtk_box_append (GTK_BOX (box), child);
  return child;
}

static GtkWidget *
new_label (const char *text, PangoEllipsizeMode ellipsize)
{
  return g_object_new (GTK_TYPE_LABEL, "label", text, "ellipsize", ellipsize, "xalign", 0.0, NULL);
}

static GtkWidget *
new_row (const char *style)
{
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "accessible-role", GTK_ACCESSIBLE_ROLE_LIST_ITEM,
                                 "spacing", 6, "can-focus", FALSE, NULL);

  gtk_widget_add_css_class (box, style);
  return box;
}

void
tdad_file_title_show_counts (GtkLabel *added, GtkLabel *removed, guint n_added, guint n_removed)
{
  g_autofree char *plus = n_added > 0 ? g_strdup_printf ("+%u", n_added) : NULL;
  g_autofree char *minus = n_removed > 0 ? g_strdup_printf ("−%u", n_removed) : NULL;

  tdad_look_show_text (added, plus);
  tdad_look_show_text (removed, minus);
}

static void
add_tally (GtkWidget *row, const char *icon, const char *style, guint count, char *meaning)
{
  g_autofree char *tooltip = meaning;
  g_autofree char *number = g_strdup_printf ("%u", count);

  if (count == 0)
    return;

  GtkWidget *box = add (row, gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 3), style);
  add (box, gtk_image_new_from_icon_name (icon), NULL);
  add (box, gtk_label_new (number), NULL);
  gtk_widget_set_tooltip_text (box, tooltip);
}

void
tdad_file_title_add_counts (GtkWidget *row, const TdadPatchFile *file, TdadNoteCount count)
{
  add_tally (
      row, "tdad-flag-symbolic", "diff-marks", count.n_marks,
      g_strdup_printf (ngettext ("%u warning", "%u warnings", count.n_marks), count.n_marks));
  add_tally (
      row, "tdad-comment-symbolic", "diff-comments", count.n_comments,
      g_strdup_printf (ngettext ("%u comment", "%u comments", count.n_comments), count.n_comments));

  GtkWidget *added = add (row, gtk_label_new (NULL), "diff-added");
  GtkWidget *removed = add (row, gtk_label_new (NULL), "diff-removed");
  tdad_file_title_show_counts (GTK_LABEL (added), GTK_LABEL (removed), file->n_added,
                               file->n_removed);
}

static void
add_button (GtkWidget *box, const char *icon, const char *name, const char *action, guint row)
{
  GtkWidget *button = add (box, gtk_button_new_from_icon_name (icon), "flat");

  gtk_widget_set_tooltip_text (button, name);
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "u", row);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), action);
}

static const char *
get_name (const TdadPatchFile *file)
{
  const char *slash = strrchr (file->path, '/');

  return slash ? slash + 1 : file->path;
}

static GtkWidget *
new_path_label (const TdadPatchFile *file)
{
  GtkWidget *label = new_label (file->path, PANGO_ELLIPSIZE_START);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  PangoAttribute *bold = pango_attr_weight_new (PANGO_WEIGHT_BOLD);

  bold->start_index = get_name (file) - file->path;
  pango_attr_list_insert (attributes, bold);
  gtk_label_set_attributes (GTK_LABEL (label), attributes);
  gtk_widget_set_tooltip_text (label, file->path);
  return label;
}

GtkWidget *
tdad_file_title_new_heading (const TdadPatchFile *file, TdadNoteCount count, guint row,
                             gboolean is_folded, gboolean can_comment)
{
  GtkWidget *box = new_row ("diff-heading");
  g_autofree char *fate = tdad_diff_describe_fate (file);

  tdad_look_set_class (box, "folded", is_folded);
  add_button (box, is_folded ? "pan-end-symbolic" : "pan-down-symbolic",
              is_folded ? _("Unfold File") : _("Fold File"), "lines.fold", row);
  add (box, new_path_label (file), NULL);
  if (fate)
    gtk_widget_set_tooltip_text (add (box, new_label (fate, PANGO_ELLIPSIZE_MIDDLE), "diff-fate"),
                                 fate);
  gtk_widget_set_hexpand (add (box, gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0), NULL), TRUE);
  tdad_file_title_add_counts (box, file, count);
  if (can_comment)
    add_button (box, "tdad-comment-symbolic", _("Comment on File"), "lines.comment-on", row);
  if (!file->is_deleted)
    add_button (box, "adw-external-link-symbolic", _("Open File in Editor"), "lines.open", row);
  return box;
}

GtkWidget *
tdad_file_title_new_entry (const TdadPatchFile *file, TdadNoteCount count)
{
  GtkWidget *box = new_row ("diff-entry");
  GtkWidget *names = add (box, gtk_box_new (GTK_ORIENTATION_VERTICAL, 0), NULL);
  const char *name = get_name (file);
  g_autofree char *folder = g_strndup (file->path, name > file->path ? name - file->path - 1 : 0);
  g_autofree char *words = tdad_diff_describe_file (file);

  gtk_widget_set_hexpand (names, TRUE);
  add (names, new_label (name, PANGO_ELLIPSIZE_MIDDLE), file->is_deleted ? "deleted" : NULL);
  if (*folder)
    add (names, new_label (folder, PANGO_ELLIPSIZE_START), "folder");
  tdad_file_title_add_counts (box, file, count);
  gtk_widget_set_tooltip_text (box, words);
  gtk_accessible_update_property (GTK_ACCESSIBLE (box), GTK_ACCESSIBLE_PROPERTY_LABEL, words, -1);
  return box;
}
