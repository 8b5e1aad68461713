#include "job/tdad-job-record.h"

#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "proof/tdad-blob-store.h"
#include "store/tdad-store-jobs.h"
#include <glib/gi18n.h>

typedef enum { TEXT, NUMBER, LIST, OBJECT } Kind;

typedef struct {
  const char *name;
  gsize offset;
  Kind kind;
} Field;

#define FIELD(name, member, kind) { name, G_STRUCT_OFFSET (TdadJobRecord, member), kind }

/* Flags and enums are ints. */
static const Field fields[] = {
  FIELD ("id", id, TEXT),
  FIELD ("resume", progress.resume, NUMBER),
  FIELD ("specAttempts", progress.attempts[TDAD_STEP_BDD], NUMBER),
  FIELD ("testsAttempts", progress.attempts[TDAD_STEP_TESTS], NUMBER),
  FIELD ("fixAttempts", progress.attempts[TDAD_STEP_FIX], NUMBER),
  FIELD ("mergeAttempts", progress.attempts[TDAD_STEP_MERGE], NUMBER),
  FIELD ("attemptOpen", progress.is_attempt_open, NUMBER),
  FIELD ("note", note, TEXT),
  FIELD ("userNote", user_note, TEXT),
  FIELD ("dispute", dispute, TEXT),
  FIELD ("remarks", remarks, TEXT),
  FIELD ("inPlace", is_in_place, NUMBER),
  FIELD ("base", base, TEXT),
  FIELD ("head", head, TEXT),
  FIELD ("slot", slot, NUMBER),
  FIELD ("conflicts", conflicts, LIST),
  FIELD ("files", files, OBJECT),
  FIELD ("contested", contested, OBJECT),
  FIELD ("step", step, OBJECT),
  FIELD ("needsVetting", needs_vetting, NUMBER),
  FIELD ("lostHelper", has_lost_helper, NUMBER),
  FIELD ("wroteTests", wrote_tests, NUMBER),
  FIELD ("redTests", red_tests, LIST),
  FIELD ("remit", remit, NUMBER),
  FIELD ("unlocked", unlocked, LIST),
  FIELD ("disputedFiles", disputed_files, LIST),
  FIELD ("approvedFiles", approved_files, LIST),
  FIELD ("baseline", baseline, OBJECT),
  FIELD ("disputedAction", has_disputed_action, NUMBER),
  FIELD ("diffApproved", is_diff_approved, NUMBER),
};

static void
read_field (TdadJobRecord *self, const Field *field, JsonObject *json)
{
  gpointer member = G_STRUCT_MEMBER_P (self, field->offset);
  JsonObject *object = tdad_json_get_object (json, field->name);

  switch (field->kind) {
  case TEXT:
    *(char **)member = g_strdup (tdad_json_get_string (json, field->name));
    break;
  case NUMBER:
    *(int *)member = (int)tdad_json_get_number (json, field->name, 0);
    break;
  case LIST:
    *(GStrv *)member = tdad_json_dup_strings (json, field->name);
    break;
  case OBJECT:
    *(JsonObject **)member = object != NULL ? json_object_ref (object) : NULL;
    break;
  }
}

static TdadJobRecord *
from_json (JsonObject *json)
{
  TdadJobRecord *self = g_new0 (TdadJobRecord, 1);
  JsonObject *seal = tdad_json_get_object (json, "seal");

  for (guint i = 0; i < G_N_ELEMENTS (fields); i++)
    read_field (self, &fields[i], json);
  if (self->files == NULL)
    self->files = json_object_new ();
  if (self->contested == NULL)
    self->contested = json_object_new ();
  self->attempts = json_array_ref (tdad_json_ensure_array (json, "attempts"));
  self->seal = seal != NULL ? tdad_seal_from_json (seal, NULL) : NULL;
  self->progress.phase = TDAD_PHASE_BEGIN;
  return self;
}

TdadJobRecord *
tdad_job_record_new (gboolean is_in_place)
{
  g_autoptr (JsonObject) empty = json_object_new ();
  TdadJobRecord *self = from_json (empty);

  self->id = g_uuid_string_random ();
  self->progress.resume = TDAD_PHASE_BEGIN;
  self->is_in_place = is_in_place;
  return self;
}

TdadJobRecord *
tdad_job_record_load (const char *home, const char *key, GError **error)
{
  g_autoptr (JsonObject) json = tdad_store_read_job (home, key, error);

  return json != NULL ? from_json (json) : NULL;
}

JsonObject *
tdad_job_record_to_json (const TdadJobRecord *self)
{
  JsonObject *json = json_object_new ();

  for (guint i = 0; i < G_N_ELEMENTS (fields); i++) {
    gconstpointer member = G_STRUCT_MEMBER_P (self, fields[i].offset);

    if (fields[i].kind == TEXT)
      json_object_set_string_member (json, fields[i].name, *(char *const *)member);
    else if (fields[i].kind == NUMBER)
      json_object_set_int_member (json, fields[i].name, *(const int *)member);
    else if (fields[i].kind == LIST)
      tdad_json_set_strings (json, fields[i].name, *(const char *const *const *)member);
    else if (*(JsonObject *const *)member != NULL)
      json_object_set_object_member (json, fields[i].name,
                                     json_object_ref (*(JsonObject *const *)member));
  }
  json_object_set_array_member (json, "attempts", json_array_ref (self->attempts));
  if (self->seal != NULL)
    json_object_set_object_member (json, "seal", tdad_seal_to_json (self->seal));
  return json;
}

void
tdad_job_record_remark (TdadJobRecord *self, const char *remark)
{
  g_autofree char *earlier = g_steal_pointer (&self->remarks);

  if (earlier != NULL && strstr (earlier, remark) != NULL)
    self->remarks = g_steal_pointer (&earlier);
  else
    self->remarks = earlier != NULL ? g_strconcat (earlier, "; ", remark, NULL) : g_strdup (remark);
}

gboolean
tdad_job_record_copy_out (TdadJobRecord *self, JsonObject *files, TdadPathFilter filter,
                          const char *home, GError **error)
{
  g_autoptr (GPtrArray) paths = tdad_change_set_list (files, filter);
  g_autofree char *aside = tdad_blob_store_dup_aside_folder ();

  for (guint i = paths->len; i-- > 0;) {
    g_autofree char *version = tdad_version_of_path (home, paths->pdata[i]);
    JsonObject *entry = tdad_json_get_object (files, paths->pdata[i]);

    if (g_strcmp0 (version, tdad_json_get_string (entry, "after")) != 0)
      g_ptr_array_remove_index (paths, i);
    else if (!tdad_blob_store_export (home, aside, paths->pdata[i], version, error))
      return FALSE;
  }

  g_autofree char *list = tdad_text_list (paths);
  g_autofree char *remark = g_strdup_printf (
      _("an unfinished fix was set aside until it goes on, with a copy in %s: %s"), aside, list);
  if (paths->len > 0)
    tdad_job_record_remark (self, remark);
  return TRUE;
}

void
tdad_job_record_free (TdadJobRecord *self)
{
  for (guint i = 0; i < G_N_ELEMENTS (fields); i++) {
    gpointer member = G_STRUCT_MEMBER_P (self, fields[i].offset);

    if (fields[i].kind == TEXT)
      g_free (*(char **)member);
    else if (fields[i].kind == LIST)
      g_strfreev (*(GStrv *)member);
    else if (fields[i].kind == OBJECT)
      g_clear_pointer ((JsonObject **)member, json_object_unref);
  }
  json_array_unref (self->attempts);
  g_clear_pointer (&self->seal, tdad_seal_free);
  g_free (self);
}

gboolean
tdad_job_record_update (const TdadJobRecord *self, const char *home, const char *key,
                        GError **error)
{
  g_autoptr (JsonObject) json = tdad_job_record_to_json (self);

  return tdad_store_update_job (home, key, json, error);
}
