#include "ui/tdad-breadcrumbs.h"
#include "ui/model/tdad-wording.h"
#include "ui/tdad-look.h"

/* Besides the root. Those between are folded into one button. */
#define MOST_FOLDERS 3

struct _TdadBreadcrumbs {
  GtkBox parent_instance;
  char *shown; /* tells whether a new status changed any key or title on the way */
};

G_DEFINE_FINAL_TYPE (TdadBreadcrumbs, tdad_breadcrumbs, GTK_TYPE_BOX)

static char *
dup_title (const TdadProject *project, const TdadNode *folder)
{
  return folder->parent ? tdad_wording_dup_title (folder) : tdad_wording_dup_project_name (project);
}

static void
prepend_crumb (TdadBreadcrumbs *self, const TdadProject *project, const TdadNode *folder,
               gboolean is_folded)
{
  g_autofree char *title = dup_title (project, folder);
  gboolean is_open = !gtk_widget_get_first_child (GTK_WIDGET (self));
  GtkWidget *button = gtk_button_new_with_label (is_folded ? "…" : title);
  GtkLabel *label = GTK_LABEL (gtk_button_get_child (GTK_BUTTON (button)));

  gtk_label_set_ellipsize (label, PANGO_ELLIPSIZE_END);
  gtk_label_set_max_width_chars (label, 24);
  gtk_widget_set_tooltip_text (button, is_folded ? title : NULL);
  gtk_widget_set_focus_on_click (button, FALSE);
  gtk_widget_add_css_class (button, "flat");
  gtk_widget_add_css_class (button, is_open ? "open" : "above");
  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "s", folder->key);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "project.open-folder");
  if (!is_open)
    gtk_box_prepend (GTK_BOX (self),
                     g_object_new (GTK_TYPE_IMAGE, "icon-name", "go-next-symbolic",
                                   "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL));
  gtk_box_prepend (GTK_BOX (self), button);
}

static char *
describe_way (const TdadNode *folder)
{
  GString *way = g_string_new ("");

  for (; folder->parent; folder = folder->parent)
    g_string_append_printf (way, "%s\n%s\n", folder->key, folder->title);
  return g_string_free (way, FALSE);
}

static void
on_navigated (TdadBreadcrumbs *self, TdadChange change, TdadNavigator *navigator)
{
  const TdadProject *project = tdad_navigator_get_status (navigator)->project;
  const TdadNode *folder = tdad_navigator_get_folder (navigator);
  g_autofree char *before = g_steal_pointer (&self->shown);

  self->shown = describe_way (folder);
  if (g_strcmp0 (before, self->shown) == 0)
    return;
  tdad_look_clear_box (GTK_BOX (self));
  for (guint n = 1; folder; folder = folder->parent, n++)
    if (n <= MOST_FOLDERS || !folder->parent)
      prepend_crumb (self, project, folder,
                     n == MOST_FOLDERS && folder->parent && folder->parent->parent);
}

void
tdad_breadcrumbs_bind (TdadBreadcrumbs *self, TdadNavigator *navigator)
{
  g_signal_connect_object (navigator, "changed", G_CALLBACK (on_navigated), self,
                           G_CONNECT_SWAPPED);
  on_navigated (self, TDAD_CHANGE_STATUS, navigator);
}

static void
tdad_breadcrumbs_finalize (GObject *object)
{
  g_free (TDAD_BREADCRUMBS (object)->shown);
  G_OBJECT_CLASS (tdad_breadcrumbs_parent_class)->finalize (object);
}

static void
tdad_breadcrumbs_class_init (TdadBreadcrumbsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tdad_breadcrumbs_finalize;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "tdad-breadcrumbs");
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_GROUP);
}

static void
tdad_breadcrumbs_init (TdadBreadcrumbs *self)
{
}
