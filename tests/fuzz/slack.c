#include "targets.h"

#include "base/tdad-file.h"
#include "slack/tdad-slack-command.h"
#include "slack/tdad-slack-edit.h"
#include "slack/views/tdad-slack-text.h"

#define TEAM "T0"
#define SECRET "xoxb-made-up"
#define WORKFLOWS TDAD_FOLDER "/workflows"

static const TdadSlackSetup setup = { .tokens = { "xapp-made-up", SECRET } };

static void
write_text (const char *root, const char *path, const char *text)
{
  g_autofree char *file = g_build_filename (root, path, NULL);
  g_autofree char *folder = g_path_get_dirname (file);

  g_mkdir_with_parents (folder, 0700);
  g_assert_true (g_file_set_contents_full (file, text, -1, 0, 0600, NULL));
}

static void
reset_project (const char *root)
{
  tdad_file_remove_tree (root, TDAD_FOLDER);
  write_text (
      root, WORKFLOWS "/root.workflow.json",
      "{\"version\": \"1.0\", \"edges\": [], \"nodes\": ["
      "{\"id\": \"a\", \"title\": \"A\", \"description\": \"" SECRET "\"},"
      "{\"id\": \"b\", \"title\": \"B\", \"nodeType\": \"folder\", \"folderPath\": \"b\"}]}");
  write_text (root, WORKFLOWS "/root/a/a.feature",
              "Feature: A\r\n  Scenario: In\r\n    Given " SECRET "\r\n");
}

/* Digests cannot be guessed, so a digit stands for a node, and `!` for the versions of its form. */
static void
fill_in_digests (TdadSlackRequest *request, const char *root)
{
  g_autoptr (TdadStatus) status = tdad_status_load (root);
  g_autoptr (TdadSlackScene) scene = tdad_slack_scene_new (status, &setup, NULL);
  GPtrArray *nodes = status->project->graph->nodes;
  const TdadNode *node = nodes->pdata[(guchar)*request->subject % nodes->len];

  g_assert_cmpuint (nodes->len, ==, 3);
  g_free (request->subject);
  request->subject = tdad_slack_scene_dup_id (scene, node);
  if (*request->argument != '!')
    return;

  g_autoptr (TdadSlackPage) page = tdad_slack_edit_form_new (scene, node);
  g_autoptr (JsonObject) form = tdad_slack_page_to_dialog (page);
  g_free (request->argument);
  request->argument = g_strdup (strchr (tdad_json_get_string (form, "private_metadata"), ' ') + 1);
}

/* Mutations seldom spell a whole name, so a single letter stands for an action. */
static void
fill_in_action (TdadSlackRequest *request)
{
  const char *actions[]
      = { TDAD_SLACK_SHOW, TDAD_SLACK_BUILD,   TDAD_SLACK_PLAN,   TDAD_SLACK_RUN,
          TDAD_SLACK_STOP, TDAD_SLACK_APPROVE, TDAD_SLACK_NOTE,   TDAD_SLACK_EDIT,
          TDAD_SLACK_SAVE, TDAD_SLACK_ADD,     TDAD_SLACK_CREATE, TDAD_SLACK_OUTPUT,
          TDAD_SLACK_SAY,  TDAD_SLACK_STATUS,  TDAD_SLACK_HELP };
  g_autofree char *letter = request->action;

  request->action = g_strdup (actions[(guchar)*letter % G_N_ELEMENTS (actions)]);
}

static void
check_texts (JsonNode *node)
{
  JsonObject *object = JSON_NODE_HOLDS_OBJECT (node) ? json_node_get_object (node) : NULL;
  const char *text = tdad_json_get_string (object, "text");
  g_autoptr (GList) children = object != NULL ? json_object_get_values (object)
                               : JSON_NODE_HOLDS_ARRAY (node)
                                   ? json_array_get_elements (json_node_get_array (node))
                                   : NULL;

  if (text != NULL) {
    g_assert_true (g_utf8_validate (text, -1, NULL));
    g_assert_true (*text != '\0' && tdad_slack_text_length (text) <= TDAD_SLACK_TEXT_LIMIT);
    g_assert_true (strpbrk (text, "\a\r\033") == NULL && strstr (text, SECRET) == NULL);
  }
  for (GList *child = children; child != NULL; child = child->next)
    check_texts (child->data);
}

/* Takes @sent. */
static void
check_sent (JsonObject *sent)
{
  g_autoptr (JsonNode) node = json_node_new (JSON_NODE_OBJECT);
  const char *headline = tdad_json_get_string (sent, "text");

  json_node_take_object (node, sent);
  g_assert_true (headline == NULL || strchr (headline, '<') == NULL);
  check_texts (node);
}

static void
run (TdadSlackRequest *request, const char *root)
{
  if (strlen (request->action) == 1)
    fill_in_action (request);
  if (request->argument != NULL && g_ascii_isdigit (*request->subject))
    fill_in_digests (request, root);

  TdadSlackOutcome *outcome = tdad_slack_command_run (request, root, &setup, NULL);
  tdad_slack_page_set_notice (outcome->page,
                              outcome->error != NULL ? outcome->error->message : outcome->notice);
  check_sent (tdad_slack_page_to_dialog (outcome->page));
  check_sent (tdad_slack_page_to_message (outcome->page));
  if (outcome->error == NULL && outcome->notice != NULL
      && request->origin != TDAD_SLACK_FROM_TYPING)
    reset_project (root);
  tdad_slack_outcome_free (outcome);
}

void
fuzz_slack (GBytes *bytes, const char *text)
{
  static char *root;
  g_autoptr (JsonObject) envelope = tdad_json_parse (text, NULL);
  JsonObject *payload = tdad_json_get_object (envelope, "payload");
  g_autoptr (TdadSlackRequest) request = tdad_slack_request_parse (payload, TEAM);
  g_autoptr (TdadSlackRequest) foreign
      = tdad_slack_request_parse (payload, "T-of-another-workspace");

  g_assert_true (request == NULL || foreign == NULL);
  if (root == NULL) {
    root = g_dir_make_tmp ("slack-XXXXXX", NULL);
    reset_project (root);
  }
  if (request != NULL)
    run (request, root);
}
