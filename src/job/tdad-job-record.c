#include "job/tdad-job-record.h"

#include "base/tdad-error.h"
#include "base/tdad-json.h"
#include "job/tdad-job-record-v1.h"
#include "proof/mutation/tdad-stored-strength.h"
#include <glib/gi18n.h>

#define VERSION 2

typedef enum { TEXT, FLAG, COUNT, LIST, CHOICE } Kind;

static const char *const phases[] = { "open", "step", "run", "mutate", "challenge", "land", NULL };
static const char *const challenge_stages[]
    = { "none", "due", "written", "failing", "passed", "void", NULL };
static const char *const writer_limits[] = { "tests", "action-only", "disputed", NULL };

#define FIELD(name, member, ...) { name, G_STRUCT_OFFSET (TdadJobState, member), __VA_ARGS__ }

static const struct {
  const char *name;
  gsize offset;
  Kind kind;
  const char *const *choices; /* by the value of the enum */
} fields[] = {
  FIELD ("resume", resume, .kind = CHOICE, phases),
  FIELD ("attemptOpen", is_attempt_open, .kind = FLAG),
  FIELD ("note", note, .kind = TEXT),
  FIELD ("userNote", user_note, .kind = TEXT),
  FIELD ("change", change.text, .kind = TEXT),
  FIELD ("changeNeedsSpec", change.needs_spec, .kind = FLAG),
  FIELD ("changeNeedsTests", change.needs_tests, .kind = FLAG),
  FIELD ("redTests", tests.red, .kind = LIST),
  FIELD ("wroteTests", tests.were_written, .kind = FLAG),
  FIELD ("needsVetting", tests.need_vetting, .kind = FLAG),
  FIELD ("lostHelper", tests.lost_a_helper, .kind = FLAG),
  FIELD ("mustRepeat", tests.must_repeat, .kind = FLAG),
  FIELD ("challenge", challenge.stage, .kind = CHOICE, challenge_stages),
  FIELD ("challengeRefused", challenge.was_refused, .kind = FLAG),
  FIELD ("challengeTests", challenge.tests, .kind = LIST),
  FIELD ("challengeFinding", challenge.finding, .kind = TEXT),
  FIELD ("challengesCaught", challenge.n_caught, .kind = COUNT),
  FIELD ("needsMutation", needs_mutation, .kind = FLAG),
  FIELD ("dispute", dispute.text, .kind = TEXT),
  FIELD ("disputedFiles", dispute.files, .kind = LIST),
  FIELD ("writerLimit", grants.writer, .kind = CHOICE, writer_limits),
  FIELD ("grantedFeatures", grants.features, .kind = LIST),
  FIELD ("grantedFiles", grants.files, .kind = LIST),
  FIELD ("rewroteAction", has_rewritten_action, .kind = FLAG),
  FIELD ("conflicts", conflicts, .kind = LIST),
  FIELD ("approved", is_approved, .kind = FLAG),
};

void
tdad_job_record_write (const TdadJobState *state, JsonObject *job)
{
  JsonObject *json = tdad_json_ensure_object (job, "state");

  json_object_set_int_member (json, "version", VERSION);
  for (guint i = 0; i < G_N_ELEMENTS (fields); i++) {
    gconstpointer member = G_STRUCT_MEMBER_P (state, fields[i].offset);

    if (fields[i].kind == TEXT)
      json_object_set_string_member (json, fields[i].name, *(char *const *)member);
    else if (fields[i].kind == FLAG)
      json_object_set_boolean_member (json, fields[i].name, *(const gboolean *)member);
    else if (fields[i].kind == COUNT)
      json_object_set_int_member (json, fields[i].name, *(const guint *)member);
    else if (fields[i].kind == LIST)
      tdad_json_set_strings (json, fields[i].name, *(const char *const *const *)member);
    else
      json_object_set_string_member (json, fields[i].name,
                                     fields[i].choices[*(const guint *)member]);
  }
  json_object_set_string_member (json, "step", tdad_step_get_id (state->step));
  for (TdadStep step = 0; step < TDAD_N_AGENT_STEPS; step++)
    json_object_set_int_member (tdad_json_ensure_object (json, "attempts"), tdad_step_get_id (step),
                                state->attempts[step]);
  for (guint i = 0; i < state->log->len; i++) {
    const TdadJobAttempt *attempt = state->log->pdata[i];
    JsonObject *entry = tdad_json_append_object (tdad_json_ensure_array (json, "log"));

    json_object_set_string_member (entry, "step", tdad_step_get_id (attempt->step));
    tdad_json_set_strings (entry, "files", (const char *const *)attempt->files);
    json_object_set_string_member (entry, "notes", attempt->notes);
    json_object_set_string_member (entry, "failure", attempt->failure);
    json_object_set_boolean_member (entry, "unfinished", !attempt->is_done);
  }
  tdad_json_set_strings (json, "remarks", (const char *const *)state->remarks->pdata);
  if (state->tests.seal != NULL)
    json_object_set_object_member (json, "seal", tdad_seal_to_json (state->tests.seal));
  if (state->strength != NULL)
    json_object_set_object_member (job, TDAD_JOB_STRENGTH, tdad_strength_to_json (state->strength));
}

static TdadStep
read_step (JsonObject *json)
{
  for (TdadStep step = 0; step < TDAD_N_AGENT_STEPS; step++)
    if (g_strcmp0 (tdad_json_get_string (json, "step"), tdad_step_get_id (step)) == 0)
      return step;
  return TDAD_STEP_FIX;
}

static void
read_fields (TdadJobState *state, JsonObject *json)
{
  for (guint i = 0; i < G_N_ELEMENTS (fields); i++) {
    gpointer member = G_STRUCT_MEMBER_P (state, fields[i].offset);
    const char *text = tdad_json_get_string (json, fields[i].name);

    if (fields[i].kind == TEXT) {
      *(char **)member = g_strdup (text);
    } else if (fields[i].kind == FLAG) {
      *(gboolean *)member = tdad_json_get_boolean (json, fields[i].name);
    } else if (fields[i].kind == COUNT) {
      *(guint *)member = tdad_json_get_count (json, fields[i].name);
    } else if (fields[i].kind == LIST) {
      g_strfreev (*(GStrv *)member);
      *(GStrv *)member = tdad_json_dup_strings (json, fields[i].name);
    } else {
      for (guint value = 0; fields[i].choices[value] != NULL; value++)
        if (g_strcmp0 (text, fields[i].choices[value]) == 0)
          *(guint *)member = value;
    }
  }
}

TdadJobState *
tdad_job_record_read (JsonObject *job, GError **error)
{
  JsonObject *stored = tdad_json_get_object (job, "state");
  g_autoptr (JsonObject) json
      = stored != NULL ? json_object_ref (stored) : tdad_job_record_migrate_v1 (job);

  if (tdad_json_get_number (json, "version", VERSION) > VERSION) {
    tdad_fail_cannot_run (error, "%s",
                          _("a newer TDAD began this job; update TDAD to continue it"));
    return NULL;
  }

  TdadJobState *state = tdad_job_state_new (TDAD_JOB_BUILD);
  JsonObject *seal = tdad_json_get_object (json, "seal");
  JsonObject *strength = tdad_json_get_object (job, TDAD_JOB_STRENGTH);
  JsonArray *log = tdad_json_get_array (json, "log");
  g_auto (GStrv) remarks = tdad_json_dup_strings (json, "remarks");

  read_fields (state, json);
  state->step = read_step (json);
  for (TdadStep step = 0; step < TDAD_N_AGENT_STEPS; step++)
    state->attempts[step]
        = tdad_json_get_count (tdad_json_get_object (json, "attempts"), tdad_step_get_id (step));
  for (guint i = 0; i < tdad_json_length (log); i++) {
    JsonObject *entry = tdad_json_object_at (log, i);
    TdadJobAttempt attempt = { read_step (entry), tdad_json_dup_strings (entry, "files"),
                               g_strdup (tdad_json_get_string (entry, "notes")),
                               g_strdup (tdad_json_get_string (entry, "failure")),
                               !tdad_json_get_boolean (entry, "unfinished") };

    g_ptr_array_add (state->log, g_memdup2 (&attempt, sizeof attempt));
  }
  for (guint i = 0; remarks[i] != NULL; i++)
    g_ptr_array_add (state->remarks, g_strdup (remarks[i]));
  state->tests.seal = seal != NULL ? tdad_seal_from_json (seal, NULL) : NULL;
  if (strength != NULL || state->challenge.stage != TDAD_CHALLENGE_STAGE_NONE)
    state->strength = tdad_strength_from_json (strength);
  return state;
}
