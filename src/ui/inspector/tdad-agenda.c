#include "ui/inspector/tdad-agenda.h"
#include "base/tdad-text.h"
#include "status/tdad-readiness.h"
#include "ui/model/tdad-wording.h"
#include "ui/tdad-count-link.h"
#include "ui/tdad-rows.h"
#include <glib/gi18n.h>

typedef enum { NEEDS_YOU, FAILING, AT_WORK, READY, N_SECTIONS } Section;

static const struct {
  const char *heading;
  guint most_rows;
  guint longest_note;
} sections[N_SECTIONS] = {
  [NEEDS_YOU] = { N_("Needs You"), 10, 120 },
  [FAILING] = { N_("Failing"), 10, 80 },
  [AT_WORK] = { N_("Working"), 10, 80 },
  [READY] = { N_("Ready to Build"), 5, 80 },
};

struct _TdadAgenda {
  GtkBox parent_instance;
  GtkListBox *lists[N_SECTIONS];
  TdadSubject *subject;
};

G_DEFINE_FINAL_TYPE (TdadAgenda, tdad_agenda, GTK_TYPE_BOX)

/* N_SECTIONS for a feature that is in none. */
static Section
find_section (const TdadNodeStatus *feature, gboolean is_ready)
{
  if (feature->tone == TDAD_TONE_AMBER)
    return NEEDS_YOU;
  if (feature->tone == TDAD_TONE_RED)
    return FAILING;
  if (feature->tone == TDAD_TONE_BLUE)
    return AT_WORK;
  return is_ready ? READY : N_SECTIONS;
}

static TdadTraits
get_traits (Section section)
{
  static const TdadTone tones[]
      = { [NEEDS_YOU] = TDAD_TONE_AMBER, [FAILING] = TDAD_TONE_RED, [AT_WORK] = TDAD_TONE_BLUE };

  return section == READY ? TDAD_TRAIT_READY : tdad_tone_get_traits (tones[section]);
}

/* A card's note leaves out how many tests failed, since the card shows that elsewhere. A row has no
 * such place, so it shows the whole reason. */
static char *
dup_note (const TdadNodeStatus *feature)
{
  if (feature->tone == TDAD_TONE_BLUE)
    return tdad_wording_dup_word (feature);
  return feature->tone == TDAD_TONE_GREY
             ? tdad_wording_dup_note (feature)
             : tdad_wording_dup_capitalized (tdad_wording_get_reason (feature));
}

static char *
dup_content (const TdadNode *folder, GPtrArray *features, guint n_rows)
{
  GString *content = g_string_new (NULL);

  g_string_append_printf (content, "%s %u\n", folder->key, features->len);
  for (guint i = 0; i < n_rows; i++) {
    const TdadNodeStatus *each = features->pdata[i];
    g_autofree char *note = dup_note (each);

    g_string_append_printf (content, "%s %s %d %s\n", each->node->key, each->node->title,
                            each->condition, note);
  }
  return g_string_free (content, FALSE);
}

static void
add_row (GtkListBox *list, const TdadNodeStatus *feature, guint longest_note)
{
  g_autofree char *title = tdad_wording_dup_title (feature->node);
  g_autofree char *note = dup_note (feature);
  /* The text is cut here, because libadwaita 1.2 mismeasures a row in a pane if the row limits its
   * own lines. */
  g_autofree char *short_note = tdad_text_to_line (note, longest_note);
  AdwActionRow *row = tdad_rows_add (list, title, short_note);

  tdad_row_add_badge (row, feature->condition);
  tdad_row_set_action (row, "project.show-feature", g_variant_new_string (feature->node->key));
}

static void
show_section (TdadAgenda *self, Section section, GPtrArray *features)
{
  GtkListBox *list = self->lists[section];
  const TdadNode *folder = tdad_subject_get_node (self->subject);
  guint n_rows = MIN (features->len, sections[section].most_rows), n_more = features->len - n_rows;
  g_autofree char *content = dup_content (folder, features, n_rows);
  g_autofree char *more = g_strdup_printf (ngettext ("%u more", "%u more", n_more), n_more);

  gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (list)), n_rows > 0);
  if (!tdad_rows_renew (list, content))
    return;
  for (guint i = 0; i < n_rows; i++)
    add_row (list, features->pdata[i], sections[section].longest_note);
  if (n_more > 0) {
    AdwActionRow *row = tdad_rows_add (list, more, NULL);

    adw_action_row_add_suffix (row, g_object_new (GTK_TYPE_IMAGE, "icon-name", "go-next-symbolic",
                                                  "accessible-role",
                                                  GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL));
    gtk_list_box_row_set_activatable (GTK_LIST_BOX_ROW (row), TRUE);
    tdad_count_link_aim (GTK_ACTIONABLE (row), folder, get_traits (section));
  }
}

static void
update (TdadAgenda *self, gboolean is_other)
{
  const TdadStatus *status = tdad_subject_get_status (self->subject);
  const TdadNode *node = tdad_subject_get_node (self->subject);
  g_autofree gboolean *is_ready = tdad_status_find_ready (status, node);
  g_autoptr (GPtrArray) features = g_ptr_array_new ();
  guint n_listed = 0;

  if (node->kind == TDAD_NODE_FOLDER)
    tdad_node_collect_features (node, features);
  for (Section section = 0; section < N_SECTIONS; section++) {
    g_autoptr (GPtrArray) members = g_ptr_array_new ();

    for (guint i = 0; i < features->len; i++) {
      const TdadNodeStatus *each = tdad_status_get (status, features->pdata[i]);

      if (find_section (each, is_ready[each->node->index]) == section)
        g_ptr_array_add (members, (gpointer)each);
    }
    show_section (self, section, members);
    n_listed += members->len;
  }
  gtk_widget_set_visible (GTK_WIDGET (self), n_listed > 0);
}

void
tdad_agenda_bind (TdadAgenda *self, TdadSubject *subject)
{
  self->subject = g_object_ref (subject);
  tdad_subject_watch (subject, self, G_CALLBACK (update));
}

static void
tdad_agenda_dispose (GObject *object)
{
  g_clear_object (&TDAD_AGENDA (object)->subject);
  G_OBJECT_CLASS (tdad_agenda_parent_class)->dispose (object);
}

static void
tdad_agenda_class_init (TdadAgendaClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = tdad_agenda_dispose;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_GROUP);
}

static GtkListBox *
add_section (TdadAgenda *self, const char *heading)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  GtkWidget *list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);

  gtk_widget_add_css_class (list, "boxed-list");
  gtk_accessible_update_property (GTK_ACCESSIBLE (list), GTK_ACCESSIBLE_PROPERTY_LABEL, heading,
                                  -1);
  gtk_box_append (GTK_BOX (box),
                  g_object_new (GTK_TYPE_LABEL, "label", heading, "xalign", 0.0, "css-classes",
                                (const char *[]){ "heading", "list-heading", NULL }, NULL));
  gtk_box_append (GTK_BOX (box), list);
  gtk_box_append (GTK_BOX (self), box);
  return GTK_LIST_BOX (list);
}

static void
tdad_agenda_init (TdadAgenda *self)
{
  g_object_set (self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 12, NULL);
  for (Section section = 0; section < N_SECTIONS; section++)
    self->lists[section] = add_section (self, _ (sections[section].heading));
}
