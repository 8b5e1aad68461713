#include "ui/story/tdad-story-view.h"
#include "status/tdad-node-wording.h"
#include "ui/model/tdad-background-call.h"
#include "ui/story/tdad-story-row.h"
#include "ui/tdad-look.h"
#include <glib/gi18n.h>

/* The view is inside another widget's scroller, where even a GtkListView would make every row. So
 * it shows a page of entries at a time. */
#define PAGE_ENTRIES 60

struct _TdadStoryView {
  AdwBin parent_instance;
  GtkLabel *totals;
  GtkButton *earlier_button;
  GtkBox *rows;

  TdadStatus *status; /* as last asked for */
  const TdadNode *feature;
  gboolean is_outdated;
  gboolean is_reading;

  TdadStory *story; /* the one that is shown, or NULL */
  guint first;      /* of its entries that have a row */
};

G_DEFINE_FINAL_TYPE (TdadStoryView, tdad_story_view, ADW_TYPE_BIN)

/* NULL if its time is not known. */
static char *
dup_day (const TdadStoryEntry *entry)
{
  g_autoptr (GDateTime) at = entry->at ? g_date_time_new_from_unix_local (entry->at) : NULL;

  /* Translators: a day, for g_date_time_format(). */
  return at ? g_date_time_format (at, _("%A, %-d %b %Y")) : NULL;
}

static void
append_rows (TdadStoryView *self, guint from)
{
  GPtrArray *entries = self->story->entries;
  g_autofree char *title = tdad_wording_dup_title (self->feature);

  for (guint i = from; i < entries->len; i++) {
    g_autofree char *day = dup_day (entries->pdata[i]);
    g_autofree char *day_before = i > self->first ? dup_day (entries->pdata[i - 1]) : NULL;

    if (day && g_strcmp0 (day, day_before) != 0)
      gtk_box_append (
          self->rows,
          g_object_new (GTK_TYPE_LABEL, "label", day, "xalign", 0.0, "wrap", TRUE, "css-classes",
                        (const char *[]){ "day", "caption-heading", "quiet", NULL }, NULL));
    gtk_box_append (self->rows, tdad_story_row_new (entries->pdata[i], title));
  }
}

static void
show_from (TdadStoryView *self, guint first)
{
  g_autofree char *label = g_strdup_printf (
      ngettext ("Show %u Earlier Entry", "Show %u Earlier Entries", MIN (first, PAGE_ENTRIES)),
      MIN (first, PAGE_ENTRIES));

  self->first = first;
  gtk_button_set_label (self->earlier_button, label);
  gtk_widget_set_visible (GTK_WIDGET (self->earlier_button), first > 0);
  tdad_look_clear_box (self->rows);
  append_rows (self, first);
}

static void
on_earlier_clicked (TdadStoryView *self)
{
  show_from (self, self->first - MIN (self->first, PAGE_ENTRIES));
}

/* Whether the rows that are there can stay, and with them the focus and any selected text. */
static gboolean
continues (const TdadStory *story, const TdadStory *before)
{
  if (!before || before->entries->len == 0 || before->entries->len > story->entries->len)
    return FALSE;
  for (guint i = 0; i < before->entries->len; i++)
    if (!tdad_story_entry_equal (before->entries->pdata[i], story->entries->pdata[i]))
      return FALSE;
  return TRUE;
}

/* Takes @story. */
static void
set_story (TdadStoryView *self, TdadStory *story)
{
  g_autoptr (TdadStory) before = self->story;
  g_autofree char *totals = tdad_story_dup_totals (story);
  guint count = story->entries->len;

  self->story = story;
  tdad_look_show_text (
      self->totals, count > 0 ? totals
                              : _("Nothing has happened yet. Each step, note, answer and commit "
                                  "will be listed here."));
  if (continues (story, before))
    append_rows (self, before->entries->len);
  else
    show_from (self, count - MIN (count, PAGE_ENTRIES));
}

static void
clear (TdadStoryView *self, const char *message)
{
  g_clear_pointer (&self->story, tdad_story_free);
  tdad_look_clear_box (self->rows);
  tdad_look_show_text (self->totals, message);
  gtk_widget_set_visible (GTK_WIDGET (self->earlier_button), FALSE);
}

static gpointer
read_story (const TdadBackgroundCall *call, GError **error)
{
  g_autoptr (TdadStatus) status = (TdadStatus *)call->constant;

  return tdad_story_load (status, call->node, error);
}

static void read_if_outdated (TdadStoryView *self);

static void
on_read (gpointer owner, TdadBackgroundCall *call)
{
  TdadStoryView *self = owner;

  self->is_reading = FALSE;
  if (!self->status)
    return;
  if (g_str_equal (call->name, self->feature->key) && call->error)
    clear (self, call->error->message);
  else if (g_str_equal (call->name, self->feature->key))
    set_story (self, g_steal_pointer (&call->result));
  read_if_outdated (self);
}

static void
read_if_outdated (TdadStoryView *self)
{
  if (!self->is_outdated || self->is_reading || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  self->is_outdated = FALSE;
  self->is_reading = TRUE;
  tdad_background_call_start (self,
                              &(TdadBackgroundCall){ .work = read_story,
                                                     .done = on_read,
                                                     .free_result = (GDestroyNotify)tdad_story_free,
                                                     .constant = tdad_status_ref (self->status),
                                                     .node = self->feature,
                                                     .name = self->feature->key });
}

void
tdad_story_view_show (TdadStoryView *self, TdadStatus *status, const TdadNode *feature)
{
  g_autoptr (TdadStatus) before = self->status;

  if (before && !g_str_equal (self->feature->key, feature->key))
    clear (self, NULL);
  self->is_outdated |= before != status || self->feature != feature;
  self->status = tdad_status_ref (status);
  self->feature = feature;
  read_if_outdated (self);
}

static void
tdad_story_view_dispose (GObject *object)
{
  TdadStoryView *self = TDAD_STORY_VIEW (object);

  self->is_outdated = FALSE;
  g_clear_pointer (&self->status, tdad_status_unref);
  g_clear_pointer (&self->story, tdad_story_free);
  G_OBJECT_CLASS (tdad_story_view_parent_class)->dispose (object);
}

static void
tdad_story_view_class_init (TdadStoryViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tdad_story_view_dispose;
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("story-view"));
  gtk_widget_class_bind_template_child (widget_class, TdadStoryView, totals);
  gtk_widget_class_bind_template_child (widget_class, TdadStoryView, earlier_button);
  gtk_widget_class_bind_template_child (widget_class, TdadStoryView, rows);
  gtk_widget_class_bind_template_callback (widget_class, on_earlier_clicked);
}

static void
tdad_story_view_init (TdadStoryView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_after (self, "map", G_CALLBACK (read_if_outdated), NULL);
}

GtkWidget *
tdad_story_view_new (void)
{
  return g_object_new (TDAD_TYPE_STORY_VIEW, NULL);
}
