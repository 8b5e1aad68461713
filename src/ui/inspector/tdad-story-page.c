#include "ui/inspector/tdad-story-page.h"
#include "ui/story/tdad-story-view.h"
#include <glib/gi18n.h>

#define SUBJECT_KEY "tdad-subject"

static void
update (TdadStoryView *view)
{
  TdadSubject *subject = g_object_get_data (G_OBJECT (view), SUBJECT_KEY);
  const TdadNode *node = tdad_subject_get_node (subject);

  if (node->kind == TDAD_NODE_FEATURE)
    tdad_story_view_show (view, tdad_subject_get_status (subject), node);
}

GtkWidget *
tdad_story_page_new (TdadSubject *subject)
{
  GtkWidget *view = tdad_story_view_new ();
  GtkBox *column = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "valign",
                                 GTK_ALIGN_START, "css-classes",
                                 (const char *[]){ "inspector-page", NULL }, NULL);

  gtk_box_append (column, g_object_new (GTK_TYPE_LABEL, "label", _("Story"), "xalign", 0.0,
                                        "css-classes", (const char *[]){ "heading", NULL }, NULL));
  gtk_box_append (column, view);
  g_object_set_data_full (G_OBJECT (view), SUBJECT_KEY, g_object_ref (subject), g_object_unref);
  tdad_subject_watch (subject, view, G_CALLBACK (update));
  return g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER, "child",
                       column, NULL);
}
