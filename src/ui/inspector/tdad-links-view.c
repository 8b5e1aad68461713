#include "ui/inspector/tdad-links-view.h"
#include "graph/tdad-lookup.h"
#include "ui/dialogs/tdad-chooser.h"
#include "ui/editing/tdad-editor-edits.h"
#include "ui/editing/tdad-pickers.h"
#include "ui/model/tdad-wording.h"
#include "ui/tdad-look.h"
#include "ui/tdad-rows.h"
#include <glib/gi18n.h>

struct _TdadLinksView {
  AdwBin parent_instance;
  GtkListBox *prerequisites;
  GtkWidget *documents_group;
  GtkListBox *documents;
  TdadSubject *subject;
  TdadEditor *editor;
};

G_DEFINE_FINAL_TYPE (TdadLinksView, tdad_links_view, ADW_TYPE_BIN)

static const TdadNode *
get_node (TdadLinksView *self)
{
  return tdad_subject_get_node (self->subject);
}

static const TdadProject *
get_project (TdadLinksView *self)
{
  return tdad_subject_get_status (self->subject)->project;
}

static void
add_prerequisite (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TdadLinksView *self = TDAD_LINKS_VIEW (widget);
  const TdadNode *node = tdad_status_find_same (
      tdad_navigator_get_status (tdad_editor_get_navigator (self->editor)), get_node (self));

  if (node)
    tdad_pick_prerequisite (widget, self->editor, node);
}

static void
remove_prerequisite (GtkWidget *widget, const char *action, GVariant *target)
{
  TdadLinksView *self = TDAD_LINKS_VIEW (widget);
  const TdadNode *prerequisite = tdad_graph_find_target (get_project (self)->graph,
                                                         g_variant_get_string (target, NULL), NULL);

  if (prerequisite)
    tdad_editor_unlink (self->editor, prerequisite, get_node (self));
}

/* Either may be NULL. */
static void
change_documents (TdadLinksView *self, const char *added, const char *removed)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) files = NULL;

  for (GStrv each = get_node (self)->context_files; each && *each; each++)
    if (g_strcmp0 (*each, removed) != 0)
      g_strv_builder_add (builder, *each);
  if (added)
    g_strv_builder_add (builder, added);
  files = g_strv_builder_end (builder);
  tdad_editor_set_context_files (self->editor, get_node (self), (const char *const *)files);
}

static void
on_document_chosen (gpointer self, const char *const *paths)
{
  if (get_node (self)->kind == TDAD_NODE_FEATURE)
    change_documents (self, paths[0], NULL);
}

static void
add_document (GtkWidget *widget, const char *action, GVariant *parameter)
{
  tdad_chooser_show (widget,
                     &(TdadFileRequest){ .title = _("Link a Document"),
                                         .folder = get_project (TDAD_LINKS_VIEW (widget))->root,
                                         .chosen = on_document_chosen });
}

static void
remove_document (GtkWidget *widget, const char *action, GVariant *path)
{
  change_documents (TDAD_LINKS_VIEW (widget), NULL, g_variant_get_string (path, NULL));
}

static void
add_placeholder (GtkListBox *list, const char *text)
{
  gtk_widget_add_css_class (GTK_WIDGET (tdad_rows_add (list, text, NULL)), "quiet");
}

static void
add_prerequisite_row (TdadLinksView *self, const TdadNodeStatus *status)
{
  const TdadNode *node = status->node;
  gboolean is_folder = node->kind == TDAD_NODE_FOLDER;
  g_autofree char *title = tdad_wording_dup_title (node);
  g_autofree char *target = tdad_node_dup_target (node);
  g_autofree char *removal = g_strdup_printf (_("Remove “%s”"), title);
  AdwActionRow *row = tdad_rows_add (self->prerequisites, title,
                                     node->parent != get_node (self)->parent ? target : NULL);

  tdad_row_add_badge (row, status->condition);
  tdad_row_set_action (row, is_folder ? "project.open-folder" : "project.show-feature",
                       g_variant_new_string (node->key));
  tdad_row_add_button (row, "list-remove-symbolic", removal, "links.remove-prerequisite",
                       g_variant_new_string (target));
}

static void
show_prerequisites (TdadLinksView *self)
{
  const TdadStatus *status = tdad_subject_get_status (self->subject);
  GPtrArray *nodes = get_node (self)->prerequisites;
  g_autoptr (GString) content = g_string_new (get_node (self)->key);

  for (guint i = 0; i < nodes->len; i++) {
    const TdadNode *node = nodes->pdata[i];

    g_string_append_printf (content, "\n%s %s %d", node->key, node->title,
                            tdad_status_get (status, node)->condition);
  }
  if (!tdad_rows_renew (self->prerequisites, content->str))
    return;
  for (guint i = 0; i < nodes->len; i++)
    add_prerequisite_row (self, tdad_status_get (status, nodes->pdata[i]));
  if (nodes->len == 0)
    add_placeholder (self->prerequisites, _("No prerequisites"));
}

static void
show_documents (TdadLinksView *self, GStrv files)
{
  g_autofree char *content = files ? g_strjoinv ("\n", files) : g_strdup ("");

  if (!tdad_rows_renew (self->documents, content))
    return;
  for (GStrv each = files; each && *each; each++) {
    g_autofree char *removal = g_strdup_printf (_("Remove “%s”"), *each);

    tdad_row_add_button (tdad_rows_add (self->documents, *each, NULL), "list-remove-symbolic",
                         removal, "links.remove-document", g_variant_new_string (*each));
  }
  if (!*content)
    add_placeholder (self->documents, _("No linked documents"));
}

static void
update (TdadLinksView *self, gboolean is_other)
{
  gtk_widget_set_visible (self->documents_group, get_node (self)->kind == TDAD_NODE_FEATURE);
  show_prerequisites (self);
  show_documents (self, get_node (self)->context_files);
}

void
tdad_links_view_bind (TdadLinksView *self, TdadSubject *subject, TdadEditor *editor)
{
  self->subject = g_object_ref (subject);
  self->editor = g_object_ref (editor);
  tdad_subject_watch (subject, self, G_CALLBACK (update));
}

static void
tdad_links_view_dispose (GObject *object)
{
  TdadLinksView *self = TDAD_LINKS_VIEW (object);

  g_clear_object (&self->subject);
  g_clear_object (&self->editor);
  G_OBJECT_CLASS (tdad_links_view_parent_class)->dispose (object);
}

static void
tdad_links_view_class_init (TdadLinksViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tdad_links_view_dispose;
  gtk_widget_class_install_action (widget_class, "links.add-prerequisite", NULL, add_prerequisite);
  gtk_widget_class_install_action (widget_class, "links.remove-prerequisite", "s",
                                   remove_prerequisite);
  gtk_widget_class_install_action (widget_class, "links.add-document", NULL, add_document);
  gtk_widget_class_install_action (widget_class, "links.remove-document", "s", remove_document);
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("links-view"));
  gtk_widget_class_bind_template_child (widget_class, TdadLinksView, prerequisites);
  gtk_widget_class_bind_template_child (widget_class, TdadLinksView, documents_group);
  gtk_widget_class_bind_template_child (widget_class, TdadLinksView, documents);
}

static void
tdad_links_view_init (TdadLinksView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
