#include "store/tdad-notes.h"

#include "base/tdad-json.h"
#include "project/tdad-step.h"

static void
free_note (gpointer data)
{
  TdadNote *note = data;

  g_free (note->step);
  g_free (note->text);
  g_free (note);
}

GPtrArray *
tdad_notes_new (void)
{
  return g_ptr_array_new_with_free_func (free_note);
}

void
tdad_notes_add (GPtrArray *notes, const char *step, const char *text)
{
  for (guint i = 0; i < notes->len; i++) {
    const TdadNote *note = notes->pdata[i];

    if (g_str_equal (note->step, step) && g_str_equal (note->text, text))
      return;
  }
  g_ptr_array_add (notes,
                   g_memdup2 (&(TdadNote){ g_strdup (step), g_strdup (text) }, sizeof (TdadNote)));
}

void
tdad_notes_write (const GPtrArray *notes, JsonObject *object)
{
  JsonArray *list = tdad_json_ensure_array (object, "notes");

  for (guint i = 0; notes != NULL && i < notes->len; i++) {
    const TdadNote *note = notes->pdata[i];
    JsonObject *entry = tdad_json_append_object (list);

    json_object_set_string_member (entry, "step", note->step);
    json_object_set_string_member (entry, "text", note->text);
  }
}

char *
tdad_notes_format (const GPtrArray *notes)
{
  g_autoptr (JsonObject) json = json_object_new ();

  tdad_notes_write (notes, json);
  return tdad_json_format (json);
}

GPtrArray *
tdad_notes_parse (const char *stored)
{
  g_autoptr (JsonObject) json = stored != NULL ? tdad_json_parse (stored, NULL) : NULL;
  JsonArray *list = tdad_json_get_array (json, "notes");
  GPtrArray *notes = tdad_notes_new ();

  /* Version 1 of the store has only the last agent's text. */
  if (stored != NULL && list == NULL)
    tdad_notes_add (notes, tdad_step_get_id (TDAD_STEP_FIX), stored);
  for (guint i = 0; i < tdad_json_length (list); i++) {
    const char *step = tdad_json_get_string (tdad_json_object_at (list, i), "step");
    const char *text = tdad_json_get_string (tdad_json_object_at (list, i), "text");

    if (step != NULL && text != NULL)
      tdad_notes_add (notes, step, text);
  }
  return notes;
}
