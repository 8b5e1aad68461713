#include "ui/tdad-project-button.h"
#include "base/tdad-text.h"
#include "git/tdad-git.h"
#include "ui/model/tdad-background-call.h"
#include "ui/model/tdad-wording.h"
#include "ui/tdad-count-link.h"
#include "ui/tdad-look.h"
#include "ui/tdad-meter.h"
#include <glib/gi18n.h>

#define LONGEST_BRANCH 80

struct _TdadProjectButton {
  AdwBin parent_instance;
  GtkMenuButton *button;
  GtkLabel *name;
  GtkWidget *branch_box;
  GtkLabel *branch;
  GtkLabel *count;
  TdadMeter *meter;
  GtkLabel *folder;
  GtkBox *conditions; /* a button for each, then one for all features */
};

G_DEFINE_FINAL_TYPE (TdadProjectButton, tdad_project_button, ADW_TYPE_BIN)

static gpointer
read_branch (const TdadBackgroundCall *call, GError **error)
{
  g_autofree char *branch = tdad_git_dup_branch (call->root);

  return branch ? tdad_text_to_line (tdad_git_shorten_branch (branch), LONGEST_BRANCH) : NULL;
}

static void
show_branch (gpointer owner, TdadBackgroundCall *call)
{
  TdadProjectButton *self = owner;

  tdad_look_set_text (self->branch, call->result ? call->result : "");
  gtk_widget_set_visible (self->branch_box, call->result != NULL);
}

static void
show_row (GtkWidget *button, const char *text, guint count)
{
  tdad_look_set_text (GTK_LABEL (gtk_widget_get_last_child (gtk_widget_get_first_child (button))),
                      text);
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, text, -1);
  gtk_widget_set_visible (button, count > 0);
}

static void
show_tally (TdadProjectButton *self, const TdadTally *tally)
{
  GtkWidget *row = gtk_widget_get_first_child (GTK_WIDGET (self->conditions));
  g_autofree char *all
      = g_strdup_printf (ngettext ("%u feature", "%u features", tally->total), tally->total);

  for (TdadCondition condition = 0; condition < TDAD_N_CONDITIONS; condition++) {
    g_autofree char *text = tdad_condition_dup_count (condition, tally->in_condition[condition]);

    show_row (row, text, tally->in_condition[condition]);
    row = gtk_widget_get_next_sibling (row);
  }
  show_row (row, all, 1);
}

static void
on_navigated (TdadProjectButton *self, TdadChange change, TdadNavigator *navigator)
{
  if (!(change & TDAD_CHANGE_STATUS))
    return;

  const TdadStatus *status = tdad_navigator_get_status (navigator);
  const TdadNodeStatus *root = tdad_status_get (status, status->project->graph->root);
  g_autofree char *name = tdad_wording_dup_project_name (status->project);
  g_autofree char *folder = g_filename_display_name (status->project->root);
  g_autofree char *count = tdad_wording_dup_counts (root);

  tdad_look_set_text (self->name, name);
  tdad_look_set_text (self->folder, folder);
  tdad_look_show_text (self->count, root->tally.total > 0 ? count : NULL);
  tdad_meter_show (self->meter, root);
  gtk_widget_set_visible (GTK_WIDGET (self->meter), root->tally.total > 0);
  show_tally (self, &root->tally);
  tdad_background_call_start (self, &(TdadBackgroundCall){ .work = read_branch,
                                                           .done = show_branch,
                                                           .is_in_turn = TRUE,
                                                           .free_result = g_free,
                                                           .root = status->project->root });
}

/* Returns its icon. */
static GtkImage *
add_row (TdadProjectButton *self, const TdadNode *root, TdadTraits traits)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 9);
  GtkWidget *icon = g_object_new (GTK_TYPE_IMAGE, "icon-name", "tdad-list-symbolic", "valign",
                                  GTK_ALIGN_CENTER, "width-request", 24, "accessible-role",
                                  GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "child", box, "has-frame", FALSE, NULL);

  gtk_box_append (GTK_BOX (box), icon);
  gtk_box_append (GTK_BOX (box), gtk_label_new (NULL));
  tdad_count_link_aim (GTK_ACTIONABLE (button), root, traits);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (gtk_menu_button_popdown), self->button);
  gtk_box_append (self->conditions, button);
  return GTK_IMAGE (icon);
}

void
tdad_project_button_bind (TdadProjectButton *self, TdadNavigator *navigator)
{
  const TdadNode *root = tdad_navigator_get_status (navigator)->project->graph->root;

  for (TdadCondition condition = 0; condition < TDAD_N_CONDITIONS; condition++) {
    GtkImage *icon = add_row (self, root, TDAD_TRAIT_OF (condition));

    gtk_widget_add_css_class (GTK_WIDGET (icon), "badge");
    tdad_look_show_condition (icon, condition);
  }
  add_row (self, root, 0);
  g_signal_connect_object (navigator, "changed", G_CALLBACK (on_navigated), self,
                           G_CONNECT_SWAPPED);
  on_navigated (self, TDAD_CHANGE_STATUS, navigator);
}

static void
tdad_project_button_class_init (TdadProjectButtonClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  g_type_ensure (TDAD_TYPE_METER);
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("project-button"));
  gtk_widget_class_bind_template_child (widget_class, TdadProjectButton, button);
  gtk_widget_class_bind_template_child (widget_class, TdadProjectButton, name);
  gtk_widget_class_bind_template_child (widget_class, TdadProjectButton, branch_box);
  gtk_widget_class_bind_template_child (widget_class, TdadProjectButton, branch);
  gtk_widget_class_bind_template_child (widget_class, TdadProjectButton, count);
  gtk_widget_class_bind_template_child (widget_class, TdadProjectButton, meter);
  gtk_widget_class_bind_template_child (widget_class, TdadProjectButton, folder);
  gtk_widget_class_bind_template_child (widget_class, TdadProjectButton, conditions);
}

static void
tdad_project_button_init (TdadProjectButton *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
