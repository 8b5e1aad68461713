#include "ui/tdad-rows.h"
#include "ui/model/tdad-wording.h"
#include "ui/tdad-look.h"
#include <glib/gi18n.h>

#define ELLIPSIS_CHARS 3

static char *
dup_markup (const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text ? text : "", -1);

  return g_markup_escape_text (valid, -1);
}

AdwActionRow *
tdad_rows_add (GtkListBox *list, const char *title, const char *subtitle)
{
  g_autofree char *title_markup = dup_markup (title);
  AdwActionRow *row = g_object_new (ADW_TYPE_ACTION_ROW, "title", title_markup, NULL);

  tdad_row_set_subtitle (row, subtitle);
  gtk_list_box_append (list, GTK_WIDGET (row));
  return row;
}

void
tdad_rows_clear (GtkListBox *list)
{
  GtkListBoxRow *row;

  while ((row = gtk_list_box_get_row_at_index (list, 0)))
    gtk_list_box_remove (list, GTK_WIDGET (row));
}

gboolean
tdad_rows_renew (GtkListBox *list, const char *content)
{
  if (g_strcmp0 (g_object_get_data (G_OBJECT (list), "tdad-content"), content) == 0)
    return FALSE;
  g_object_set_data_full (G_OBJECT (list), "tdad-content", g_strdup (content), g_free);
  tdad_rows_clear (list);
  return TRUE;
}

void
tdad_row_set_subtitle (AdwActionRow *row, const char *subtitle)
{
  g_autofree char *markup = dup_markup (subtitle);

  adw_action_row_set_subtitle (row, markup);
}

GtkWidget *
tdad_row_add_badge (AdwActionRow *row, TdadCondition condition)
{
  GtkWidget *badge = g_object_new (GTK_TYPE_IMAGE, "valign", GTK_ALIGN_CENTER, "accessible-role",
                                   GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);

  gtk_widget_add_css_class (badge, "badge");
  tdad_look_show_condition (GTK_IMAGE (badge), condition);
  adw_action_row_add_prefix (row, badge);
  return badge;
}

/* GTK 4.8 mismeasures a label that wraps and may be cut, if its text is narrower than “…”. */
static void
leave_room_for_ellipses (GtkWidget *widget)
{
  if (GTK_IS_LABEL (widget) && gtk_label_get_lines (GTK_LABEL (widget)) > 0)
    gtk_label_set_width_chars (GTK_LABEL (widget), ELLIPSIS_CHARS);
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child;
       child = gtk_widget_get_next_sibling (child))
    leave_room_for_ellipses (child);
}

void
tdad_row_limit_lines (AdwActionRow *row, int title_lines, int subtitle_lines)
{
  g_object_set (row, "title-lines", title_lines, "subtitle-lines", subtitle_lines, NULL);
  leave_room_for_ellipses (GTK_WIDGET (row));
}

void
tdad_row_set_action (AdwActionRow *row, const char *action, GVariant *target)
{
  g_object_set (row, "activatable", TRUE, "action-target", target, "action-name", action, NULL);
}

void
tdad_row_add_button (AdwActionRow *row, const char *icon, const char *name, const char *action,
                     GVariant *target)
{
  GtkWidget *button
      = g_object_new (GTK_TYPE_BUTTON, "icon-name", icon, "tooltip-text", name, "valign",
                      GTK_ALIGN_CENTER, "action-target", target, "action-name", action, NULL);

  gtk_widget_add_css_class (button, "flat");
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
  adw_action_row_add_suffix (row, button);
}

static GtkWidget *
append_flag_row (GtkBox *box)
{
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *icon = g_object_new (
      GTK_TYPE_IMAGE, "icon-name", "tdad-flag-symbolic", "valign", GTK_ALIGN_START, "margin-top", 1,
      "tooltip-text", _("A flag: something to look at when you review the change."), NULL);

  gtk_widget_add_css_class (icon, "warning");
  gtk_box_append (GTK_BOX (row), icon);
  gtk_box_append (GTK_BOX (row),
                  g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "wrap", TRUE,
                                "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL));
  gtk_box_append (box, row);
  return row;
}

void
tdad_rows_show_flags (GtkBox *box, GStrv flags)
{
  GtkWidget *row = gtk_widget_get_next_sibling (gtk_widget_get_first_child (GTK_WIDGET (box)));

  gtk_widget_set_visible (GTK_WIDGET (box), flags && flags[0]);
  for (; flags && *flags; flags++, row = gtk_widget_get_next_sibling (row)) {
    g_autofree char *text = tdad_wording_dup_capitalized (*flags);

    row = row ? row : append_flag_row (box);
    tdad_look_set_text (GTK_LABEL (gtk_widget_get_last_child (row)), text);
  }
  for (GtkWidget *next; row; row = next) {
    next = gtk_widget_get_next_sibling (row);
    gtk_box_remove (box, row);
  }
}
