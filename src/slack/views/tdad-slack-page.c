#include "slack/views/tdad-slack-page.h"

#include "base/tdad-text.h"
#include "slack/tdad-slack-object.h"
#include "slack/views/tdad-slack-text.h"
#include <glib/gi18n.h>

#define DIALOG_LABEL_LIMIT 24
#define LABEL_LIMIT 75
#define HEADING_LIMIT 150
#define LINE_LIMIT 200
#define QUESTION_LIMIT 300

struct TdadSlackPage {
  const TdadMask *mask;
  char *title;
  char *notice;
  JsonArray *blocks;
  JsonObject *form; /* the members that make a dialog a form */
};

TdadSlackPage *
tdad_slack_page_new (const TdadMask *mask, const char *title)
{
  TdadSlackPage *self = g_new0 (TdadSlackPage, 1);

  self->mask = mask;
  self->title = tdad_slack_text_fit (mask, title, LINE_LIMIT);
  self->blocks = json_array_new ();
  self->form = json_object_new ();
  return self;
}

void
tdad_slack_page_free (TdadSlackPage *self)
{
  g_free (self->title);
  g_free (self->notice);
  json_array_unref (self->blocks);
  json_object_unref (self->form);
  g_free (self);
}

/* Slack refuses a whole view for one empty text. */
static JsonObject *
new_text (const TdadMask *mask, const char *text, gsize limit)
{
  g_autofree char *fitted = tdad_slack_text_fit (mask, text, limit);
  JsonObject *object
      = tdad_slack_object_new ("type", "plain_text", "text", *fitted != '\0' ? fitted : "…", NULL);

  json_object_set_boolean_member (object, "emoji", FALSE);
  return object;
}

static void
set_text (const TdadSlackPage *self, JsonObject *object, const char *name, const char *text,
          gsize limit)
{
  json_object_set_object_member (object, name, new_text (self->mask, text, limit));
}

static JsonObject *
append_typed (JsonArray *array, const char *type)
{
  JsonObject *object = tdad_json_append_object (array);

  json_object_set_string_member (object, "type", type);
  return object;
}

static JsonArray *
get_elements (JsonObject *object)
{
  return tdad_json_ensure_array (object, "elements");
}

void
tdad_slack_page_set_notice (TdadSlackPage *self, const char *text)
{
  g_free (self->notice);
  self->notice = g_strdup (text);
}

void
tdad_slack_page_add_heading (TdadSlackPage *self, const char *text)
{
  if (!tdad_text_is_blank (text))
    set_text (self, append_typed (self->blocks, "header"), "text", text, HEADING_LIMIT);
}

void
tdad_slack_page_add_text (TdadSlackPage *self, const char *text)
{
  if (!tdad_text_is_blank (text))
    set_text (self, append_typed (self->blocks, "section"), "text", text, TDAD_SLACK_TEXT_LIMIT);
}

void
tdad_slack_page_add_note (TdadSlackPage *self, const char *text)
{
  if (!tdad_text_is_blank (text))
    json_array_add_object_element (get_elements (append_typed (self->blocks, "context")),
                                   new_text (self->mask, text, TDAD_SLACK_TEXT_LIMIT));
}

void
tdad_slack_page_add_row (TdadSlackPage *self, const char *title, const char *detail)
{
  g_autofree char *first = tdad_slack_text_fit (self->mask, title, LINE_LIMIT);
  g_autofree char *second
      = tdad_slack_text_fit (self->mask, detail != NULL ? detail : "", LINE_LIMIT);
  g_autofree char *text
      = g_strjoin ("\n", g_strdelimit (first, "\n", ' '), g_strdelimit (second, "\n", ' '), NULL);

  json_object_set_object_member (append_typed (self->blocks, "section"), "text",
                                 new_text (NULL, text, TDAD_SLACK_TEXT_LIMIT));
}

static void
add_code_block (TdadSlackPage *self, const char *start, const char *end)
{
  JsonObject *block = append_typed (self->blocks, "rich_text");
  JsonObject *code = append_typed (get_elements (block), "rich_text_preformatted");
  g_autofree char *text = g_strndup (start, end - start);

  json_object_set_string_member (append_typed (get_elements (code), "text"), "text", text);
}

void
tdad_slack_page_add_code (TdadSlackPage *self, const char *text, guint n_blocks)
{
  g_autofree char *clean
      = g_strchomp (tdad_slack_text_clean (self->mask, text != NULL ? text : ""));
  const char *rest = clean;

  for (; *rest != '\0' && n_blocks > 0; n_blocks--) {
    const char *end = tdad_slack_text_skip (rest, TDAD_SLACK_TEXT_LIMIT);
    const char *line_end = *end != '\0' ? g_strrstr_len (rest, end - rest, "\n") : NULL;
    gboolean ends_with_line = line_end != NULL && line_end > rest;

    add_code_block (self, rest, ends_with_line ? line_end : end);
    rest = ends_with_line ? line_end + 1 : end;
  }

  gulong n_left = g_utf8_strlen (rest, -1);
  g_autofree char *note = g_strdup_printf (
      ngettext ("%lu more character is not shown.", "%lu more characters are not shown.", n_left),
      n_left);
  if (n_left > 0)
    tdad_slack_page_add_note (self, note);
}

void
tdad_slack_page_add_tail (TdadSlackPage *self, const char *text)
{
  g_autofree char *clean = g_strchomp (tdad_slack_text_clean (self->mask, text));
  gsize length = tdad_slack_text_length (clean);
  const char *start = clean;

  /* One more, since skipping stops short of a character that takes two units. */
  if (length > TDAD_SLACK_TEXT_LIMIT)
    start = tdad_slack_text_skip (clean, length - TDAD_SLACK_TEXT_LIMIT + 1);
  if (start != clean && strchr (start, '\n') != NULL)
    start = strchr (start, '\n');
  start += strspn (start, "\n");
  if (*start != '\0')
    add_code_block (self, start, start + strlen (start));
}

void
tdad_slack_page_add_divider (TdadSlackPage *self)
{
  append_typed (self->blocks, "divider");
}

static char *
dup_value (const TdadSlackButton *button)
{
  return g_strjoin (" ", button->subject, button->argument, NULL);
}

void
tdad_slack_page_add_button (TdadSlackPage *self, const TdadSlackButton *button)
{
  g_autofree char *value = dup_value (button);
  guint n_blocks = tdad_json_length (self->blocks);
  JsonObject *last = n_blocks > 0 ? tdad_json_object_at (self->blocks, n_blocks - 1) : NULL;
  JsonObject *element = tdad_slack_object_new ("type", "button", "action_id", button->action,
                                               "value", value, "style", button->style, NULL);

  set_text (self, element, "text", button->label, LABEL_LIMIT);
  if (button->question != NULL) {
    JsonObject *confirm = tdad_json_ensure_object (element, "confirm");

    set_text (self, confirm, "title", button->label, LABEL_LIMIT);
    set_text (self, confirm, "text", button->question, QUESTION_LIMIT);
    set_text (self, confirm, "confirm", button->label, DIALOG_LABEL_LIMIT);
    set_text (self, confirm, "deny", _("Cancel"), DIALOG_LABEL_LIMIT);
  }
  if (button->is_beside) {
    json_object_set_object_member (last, "accessory", element);
    return;
  }
  if (g_strcmp0 (tdad_json_get_string (last, "type"), "actions") != 0)
    last = append_typed (self->blocks, "actions");
  json_array_add_object_element (get_elements (last), element);
}

void
tdad_slack_page_set_submit (TdadSlackPage *self, const TdadSlackButton *button)
{
  g_autofree char *value = dup_value (button);

  set_text (self, self->form, "submit", button->label, DIALOG_LABEL_LIMIT);
  json_object_set_string_member (self->form, "callback_id", button->action);
  json_object_set_string_member (self->form, "private_metadata", value);
}

static void
offer_choices (TdadSlackPage *self, JsonObject *element, const TdadSlackInput *input)
{
  json_object_set_string_member (element, "type", "radio_buttons");
  for (const char *const *choice = input->choices; *choice != NULL; choice += 2) {
    JsonObject *option = tdad_json_append_object (tdad_json_ensure_array (element, "options"));

    json_object_set_string_member (option, "value", choice[0]);
    set_text (self, option, "text", choice[1], LABEL_LIMIT);
    if (g_strcmp0 (input->value, choice[0]) == 0)
      json_object_set_object_member (element, "initial_option", json_object_ref (option));
  }
}

void
tdad_slack_page_add_input (TdadSlackPage *self, const TdadSlackInput *input)
{
  JsonObject *block = append_typed (self->blocks, "input");
  JsonObject *element = tdad_json_ensure_object (block, "element");
  /* The id is always new. For an id that it knows, Slack keeps showing what was typed before. */
  g_autofree char *block_id = g_uuid_string_random ();

  json_object_set_string_member (block, "block_id", block_id);
  json_object_set_boolean_member (block, "optional", input->is_optional);
  set_text (self, block, "label", input->label, LINE_LIMIT);
  if (input->hint != NULL)
    set_text (self, block, "hint", input->hint, LINE_LIMIT);
  json_object_set_string_member (element, "action_id", input->name);
  if (input->choices != NULL) {
    offer_choices (self, element, input);
    return;
  }
  json_object_set_string_member (element, "type", "plain_text_input");
  json_object_set_boolean_member (element, "multiline", input->limit == TDAD_SLACK_TEXT_LIMIT);
  json_object_set_int_member (element, "max_length", input->limit);
  if (!tdad_text_is_blank (input->value))
    json_object_set_string_member (element, "initial_value", input->value);
}

static JsonObject *
with_blocks (const TdadSlackPage *self, JsonObject *object)
{
  JsonArray *blocks = tdad_json_ensure_array (object, "blocks");

  if (self->notice != NULL)
    set_text (self, append_typed (blocks, "section"), "text", self->notice, TDAD_SLACK_TEXT_LIMIT);
  if (self->notice != NULL && tdad_json_length (self->blocks) > 0)
    append_typed (blocks, "divider");
  for (guint i = 0; i < tdad_json_length (self->blocks); i++)
    json_array_add_element (blocks, json_array_dup_element (self->blocks, i));
  return object;
}

JsonObject *
tdad_slack_page_to_home (const TdadSlackPage *self, const char *callback_id)
{
  return with_blocks (self,
                      tdad_slack_object_new ("type", "home", "callback_id", callback_id, NULL));
}

JsonObject *
tdad_slack_page_to_dialog (const TdadSlackPage *self)
{
  JsonObject *view = tdad_slack_object_copy (self->form);

  json_object_set_string_member (view, "type", "modal");
  json_object_set_object_member (view, "title", new_text (NULL, self->title, DIALOG_LABEL_LIMIT));
  set_text (self, view, "close", _("Close"), DIALOG_LABEL_LIMIT);
  return with_blocks (self, view);
}

JsonObject *
tdad_slack_page_to_message (const TdadSlackPage *self)
{
  g_autofree char *summary = self->notice != NULL
                                 ? tdad_slack_text_fit (self->mask, self->notice, LINE_LIMIT)
                                 : g_strdup (self->title);
  g_autofree char *text = tdad_slack_text_escape (summary);

  return with_blocks (self, tdad_slack_object_new ("text", text, "parse", "none", "mrkdwn", "false",
                                                   "link_names", "false", "unfurl_links", "false",
                                                   "unfurl_media", "false", NULL));
}
