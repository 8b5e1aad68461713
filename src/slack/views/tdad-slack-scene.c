#include "slack/views/tdad-slack-scene.h"

#include "base/tdad-text.h"
#include "slack/views/tdad-slack-text.h"
#include "status/tdad-node-wording.h"

TdadSlackScene *
tdad_slack_scene_new (TdadStatus *status, const TdadSlackSetup *setup, const char *run_id)
{
  TdadSlackScene *self = g_new0 (TdadSlackScene, 1);

  self->status = tdad_status_ref (status);
  self->run_id = g_strdup (run_id);
  self->mask = tdad_mask_new (status->project->root);
  tdad_mask_add_values (self->mask, (const char *[]){ setup->tokens[TDAD_TOKEN_APP],
                                                      setup->tokens[TDAD_TOKEN_BOT], NULL });
  return self;
}

void
tdad_slack_scene_free (TdadSlackScene *self)
{
  tdad_status_unref (self->status);
  tdad_mask_free (self->mask);
  g_free (self->run_id);
  g_free (self);
}

char *
tdad_slack_scene_dup_id (const TdadSlackScene *self, const TdadNode *node)
{
  return tdad_slack_text_digest (self->status->project->root,
                                 node->kind == TDAD_NODE_FOLDER ? "folder" : "feature", node->key,
                                 NULL);
}

const TdadNode *
tdad_slack_scene_find (const TdadSlackScene *self, const char *id)
{
  GPtrArray *nodes = self->status->project->graph->nodes;

  for (guint i = 0; id != NULL && i < nodes->len; i++) {
    g_autofree char *own = tdad_slack_scene_dup_id (self, nodes->pdata[i]);

    if (g_str_equal (own, id))
      return nodes->pdata[i];
  }
  return NULL;
}

/* The window's title function is not used. It shortens the title, which could cut a secret in half
 * before it is masked. */
char *
tdad_slack_scene_dup_title (const TdadSlackScene *self, const TdadNode *node)
{
  if (node->parent == NULL)
    return tdad_wording_dup_project_name (self->status->project);
  return g_strdup (tdad_text_is_blank (node->title) ? node->id : node->title);
}

TdadSlackPage *
tdad_slack_scene_new_page (const TdadSlackScene *self, const TdadNode *node)
{
  g_autofree char *title = tdad_slack_scene_dup_title (self, node);

  return tdad_slack_page_new (self->mask, title);
}

void
tdad_slack_scene_add_button (const TdadSlackScene *self, TdadSlackPage *page, const TdadNode *node,
                             TdadSlackButton button)
{
  g_autofree char *id = tdad_slack_scene_dup_id (self, node);

  button.subject = id;
  tdad_slack_page_add_button (page, &button);
}

void
tdad_slack_scene_set_submit (const TdadSlackScene *self, TdadSlackPage *page, const TdadNode *node,
                             TdadSlackButton button)
{
  g_autofree char *id = tdad_slack_scene_dup_id (self, node);

  button.subject = id;
  tdad_slack_page_set_submit (page, &button);
}
