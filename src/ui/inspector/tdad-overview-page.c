#include "ui/inspector/tdad-overview-page.h"
#include "base/tdad-text.h"
#include "ui/editing/tdad-editor-edits.h"
#include "ui/inspector/tdad-agenda.h"
#include "ui/inspector/tdad-links-view.h"
#include "ui/inspector/tdad-pull-row.h"
#include "ui/inspector/tdad-standing.h"
#include "ui/inspector/tdad-strength-view.h"
#include "ui/tdad-field.h"
#include "ui/tdad-look.h"

struct _TdadOverviewPage {
  AdwBin parent_instance;
  TdadStanding *standing;
  TdadPullRow *pull_row;
  TdadStrengthView *strength;
  TdadAgenda *agenda;
  GtkWidget *details;
  GtkWidget *title_row;
  GtkWidget *description_view;
  double description_height;
  AdwComboRow *layers_row;
  TdadLinksView *links;
  TdadField *title;
  TdadField *description;
  guint stored_layers;
  TdadSubject *subject;
  TdadEditor *editor;
};

G_DEFINE_FINAL_TYPE (TdadOverviewPage, tdad_overview_page, ADW_TYPE_BIN)

/* In the order of the row's choices. */
static const char *const layer_choices[][3] = { { NULL }, { "ui" }, { "api" }, { "ui", "api" } };

static guint
find_layer_choice (const TdadNode *node)
{
  for (guint i = 0; node->test_layers && i < G_N_ELEMENTS (layer_choices); i++)
    if (g_strv_equal ((const char *const *)node->test_layers, layer_choices[i]))
      return i;
  return 0;
}

static void
on_layers_chosen (TdadOverviewPage *self)
{
  guint choice = adw_combo_row_get_selected (self->layers_row);

  if (self->editor && choice != self->stored_layers && choice < G_N_ELEMENTS (layer_choices)) {
    self->stored_layers = choice;
    tdad_editor_set_layers (self->editor, tdad_subject_get_node (self->subject),
                            layer_choices[choice]);
  }
}

static void
on_title_committed (TdadOverviewPage *self, const char *text)
{
  const TdadNode *node = tdad_subject_get_node (self->subject);

  if (tdad_text_is_blank (text))
    tdad_field_reset (self->title, node->title);
  else
    tdad_editor_set_title (self->editor, node, text);
}

static void
on_description_committed (TdadOverviewPage *self, const char *text)
{
  tdad_editor_set_description (self->editor, tdad_subject_get_node (self->subject), text);
}

static void
commit (TdadOverviewPage *self)
{
  tdad_field_commit (self->title);
  tdad_field_commit (self->description);
}

static void
update (TdadOverviewPage *self, gboolean is_other)
{
  const TdadNode *node = tdad_subject_get_node (self->subject);
  void (*show) (TdadField *, const char *) = is_other ? tdad_field_reset : tdad_field_follow;

  gtk_widget_set_visible (self->details, node->parent != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->layers_row), node->kind == TDAD_NODE_FEATURE);
  show (self->title, node->title ? node->title : "");
  show (self->description, node->description ? node->description : "");
  self->stored_layers = find_layer_choice (node);
  adw_combo_row_set_selected (self->layers_row, self->stored_layers);
}

GtkWidget *
tdad_overview_page_new (TdadSubject *subject, TdadEditor *editor)
{
  TdadOverviewPage *self = g_object_new (TDAD_TYPE_OVERVIEW_PAGE, NULL);

  self->subject = g_object_ref (subject);
  self->editor = g_object_ref (editor);
  self->title = tdad_field_attach (self->title_row);
  self->description = tdad_field_attach (self->description_view);
  g_signal_connect_object (self->title, "committed", G_CALLBACK (on_title_committed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->description, "committed", G_CALLBACK (on_description_committed),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_object (subject, "leaving", G_CALLBACK (commit), self, G_CONNECT_SWAPPED);
  tdad_standing_bind (self->standing, subject);
  tdad_pull_row_bind (self->pull_row, subject);
  tdad_strength_view_bind (self->strength, subject, tdad_editor_get_navigator (editor));
  tdad_agenda_bind (self->agenda, subject);
  tdad_links_view_bind (self->links, subject, editor);
  tdad_subject_watch (subject, self, G_CALLBACK (update));
  return GTK_WIDGET (self);
}

static void
tdad_overview_page_dispose (GObject *object)
{
  TdadOverviewPage *self = TDAD_OVERVIEW_PAGE (object);

  g_clear_object (&self->subject);
  g_clear_object (&self->editor);
  G_OBJECT_CLASS (tdad_overview_page_parent_class)->dispose (object);
}

static void
tdad_overview_page_class_init (TdadOverviewPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tdad_overview_page_dispose;
  g_type_ensure (TDAD_TYPE_AGENDA);
  g_type_ensure (TDAD_TYPE_LINKS_VIEW);
  g_type_ensure (TDAD_TYPE_PULL_ROW);
  g_type_ensure (TDAD_TYPE_STANDING);
  g_type_ensure (TDAD_TYPE_STRENGTH_VIEW);
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("overview-page"));
  gtk_widget_class_bind_template_child (widget_class, TdadOverviewPage, standing);
  gtk_widget_class_bind_template_child (widget_class, TdadOverviewPage, pull_row);
  gtk_widget_class_bind_template_child (widget_class, TdadOverviewPage, strength);
  gtk_widget_class_bind_template_child (widget_class, TdadOverviewPage, agenda);
  gtk_widget_class_bind_template_child (widget_class, TdadOverviewPage, details);
  gtk_widget_class_bind_template_child (widget_class, TdadOverviewPage, title_row);
  gtk_widget_class_bind_template_child (widget_class, TdadOverviewPage, description_view);
  gtk_widget_class_bind_template_child (widget_class, TdadOverviewPage, layers_row);
  gtk_widget_class_bind_template_child (widget_class, TdadOverviewPage, links);
  gtk_widget_class_bind_template_callback (widget_class, on_layers_chosen);
}

static gboolean
measure_again (GtkWidget *view, GdkFrameClock *clock, gpointer data)
{
  gtk_widget_queue_resize (view);
  return G_SOURCE_REMOVE;
}

/* A text view learns its height while it is laid out, when it can no longer ask for room. It
 * reports the height at each layout, so asking again for the same one would never end. */
static void
on_text_height_changed (TdadOverviewPage *self, GParamSpec *property, GtkAdjustment *adjustment)
{
  if (self->description_height == gtk_adjustment_get_upper (adjustment))
    return;
  self->description_height = gtk_adjustment_get_upper (adjustment);
  gtk_widget_add_tick_callback (self->description_view, measure_again, NULL, NULL);
}

static void
tdad_overview_page_init (TdadOverviewPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_object (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->description_view)),
                           "notify::upper", G_CALLBACK (on_text_height_changed), self,
                           G_CONNECT_SWAPPED);
}
