#include "slack/tdad-slack-add.h"

#include "base/tdad-text.h"
#include "edit/tdad-edit-add.h"
#include "edit/tdad-edit-fields.h"
#include "edit/tdad-edit-undo.h"
#include "slack/views/tdad-slack-text.h"
#include <glib/gi18n.h>

typedef struct {
  TdadNewFeature node;
  gboolean is_folder;
  char *target;
} Addition;

TdadSlackPage *
tdad_slack_add_form_new (const TdadSlackScene *scene, const TdadNode *folder)
{
  const char *kinds[] = { "feature", _("Feature"), "folder", _("Folder"), NULL };
  const TdadSlackInput inputs[] = {
    { "title", _("Title"), .limit = TDAD_MAX_TITLE_CHARS },
    { "description", _("Description"), .limit = TDAD_SLACK_TEXT_LIMIT, .is_optional = TRUE },
    { "kind", _("Kind"), .value = "feature", .choices = kinds },
  };
  TdadSlackPage *page = tdad_slack_page_new (scene->mask, _("Add"));
  g_autofree char *title = tdad_slack_scene_dup_title (scene, folder);
  g_autofree char *place = g_strdup_printf (_("In “%s”"), title);

  tdad_slack_page_add_note (page, place);
  for (guint i = 0; i < G_N_ELEMENTS (inputs); i++)
    tdad_slack_page_add_input (page, &inputs[i]);
  tdad_slack_scene_set_submit (scene, page, folder,
                               (TdadSlackButton){ _("Add"), .action = TDAD_SLACK_CREATE });
  return page;
}

static gboolean
add (TdadTransaction *edit, gpointer data, GError **error)
{
  Addition *self = data;
  g_autofree char *key = self->is_folder ? tdad_edit_add_folder_in (edit, self->node.folder,
                                                                    self->node.title, NULL, error)
                                         : tdad_edit_add_feature_in (edit, &self->node, error);

  if (key == NULL)
    return FALSE;
  self->target = g_strconcat (key, self->is_folder ? "/" : "", NULL);
  return !self->is_folder || tdad_text_is_blank (self->node.description)
         || tdad_edit_set_description_in (edit, self->target, self->node.description, error);
}

char *
tdad_slack_add_save (const TdadSlackScene *scene, const TdadNode *folder, JsonObject *values,
                     GError **error)
{
  g_autofree char *title = tdad_slack_text_dup_typed (values, "title");
  g_autofree char *description = tdad_slack_text_dup_typed (values, "description");
  Addition addition = {
    .node = { .title = title, .folder = folder->key, .description = description },
    .is_folder = g_strcmp0 (tdad_json_get_string (values, "kind"), "folder") == 0,
  };
  g_autoptr (TdadUndo) done = tdad_edit_run (scene->status->project->root, add, &addition, error);

  if (done == NULL)
    g_clear_pointer (&addition.target, g_free);
  return addition.target;
}
