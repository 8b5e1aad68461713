#include "review/tdad-review-draft.h"

#include "base/tdad-json.h"
#include "base/tdad-text.h"

TdadReviewDraft *
tdad_review_draft_new (void)
{
  TdadReviewDraft *self = g_new0 (TdadReviewDraft, 1);

  self->comments = g_ptr_array_new_with_free_func ((GDestroyNotify)tdad_line_comment_free);
  return self;
}

void
tdad_review_draft_free (TdadReviewDraft *self)
{
  g_free (self->note);
  g_ptr_array_unref (self->comments);
  g_free (self->spec);
  g_free (self->spec_before);
  g_free (self->earlier_spec);
  g_free (self);
}

char *
tdad_review_draft_format (const TdadReviewDraft *self)
{
  if (tdad_text_is_blank (self->note) && self->comments->len == 0 && self->spec == NULL
      && self->earlier_spec == NULL)
    return NULL;

  g_autoptr (JsonObject) json = json_object_new ();
  json_object_set_string_member (json, "note", self->note);
  json_object_set_string_member (json, "spec", self->spec);
  json_object_set_string_member (json, "specBefore", self->spec_before);
  json_object_set_string_member (json, "earlierSpec", self->earlier_spec);
  for (guint i = 0; i < self->comments->len; i++) {
    const TdadLineComment *comment = self->comments->pdata[i];
    JsonObject *entry = tdad_json_append_object (tdad_json_ensure_array (json, "comments"));

    json_object_set_string_member (entry, "path", comment->path);
    json_object_set_int_member (entry, "line", comment->line);
    json_object_set_int_member (entry, "firstLine", comment->first_line);
    json_object_set_boolean_member (entry, "old", comment->is_old);
    json_object_set_string_member (entry, "code", comment->code);
    json_object_set_string_member (entry, "text", comment->text);
  }
  return tdad_json_format (json);
}

static guint
read_line (JsonObject *entry, const char *name)
{
  return tdad_json_get_count (entry, name);
}

TdadReviewDraft *
tdad_review_draft_parse (const char *text)
{
  TdadReviewDraft *self = tdad_review_draft_new ();
  g_autoptr (JsonObject) json = text != NULL ? tdad_json_parse (text, NULL) : NULL;
  JsonArray *comments = tdad_json_get_array (json, "comments");

  self->note = g_strdup (tdad_json_get_string (json, "note"));
  self->spec = g_strdup (tdad_json_get_string (json, "spec"));
  self->spec_before = g_strdup (tdad_json_get_string (json, "specBefore"));
  self->earlier_spec = g_strdup (tdad_json_get_string (json, "earlierSpec"));
  for (guint i = 0; i < tdad_json_length (comments); i++) {
    JsonObject *entry = tdad_json_object_at (comments, i);

    if (tdad_json_get_string (entry, "path") == NULL
        || tdad_json_get_string (entry, "text") == NULL)
      continue;

    TdadLineComment comment = {
      .path = g_strdup (tdad_json_get_string (entry, "path")),
      .line = read_line (entry, "line"),
      .first_line = read_line (entry, "firstLine"),
      .is_old = tdad_json_get_boolean (entry, "old"),
      .code = g_strdup (tdad_json_get_string (entry, "code")),
      .text = g_strdup (tdad_json_get_string (entry, "text")),
    };
    g_ptr_array_add (self->comments, g_memdup2 (&comment, sizeof comment));
  }
  return self;
}
