#include "job/tdad-job-record-v1.h"

#include "base/tdad-json.h"

enum { BEGIN = 10, RUN = 11, LAND = 12 };

static const char *const steps[] = { "bdd", "tests", "fix", "merge" };
static const char *const counters[]
    = { "specAttempts", "testsAttempts", "fixAttempts", "mergeAttempts" };
static const char *const writer_limits[] = { "tests", "action-only", "disputed" };

/* The old name, and the new one. */
static const char *const copied[][2] = {
  { "note", "note" },         { "userNote", "userNote" },   { "dispute", "dispute" },
  { "redTests", "redTests" }, { "conflicts", "conflicts" }, { "unlocked", "grantedFeatures" },
  { "seal", "seal" },
};
static const char *const flags[][2] = {
  { "attemptOpen", "attemptOpen" },   { "wroteTests", "wroteTests" },
  { "needsVetting", "needsVetting" }, { "lostHelper", "lostHelper" },
  { "diffApproved", "approved" },     { "disputedAction", "rewroteAction" },
};

/* NULL for a number that has no name. */
static const char *
name_number (JsonObject *json, const char *member, const char *const *names, guint count)
{
  double number = tdad_json_get_number (json, member, -1);

  return number >= 0 && number < count ? names[(guint)number] : NULL;
}

JsonObject *
tdad_job_record_migrate_v1 (JsonObject *job)
{
  JsonObject *state = json_object_new ();
  double resume = tdad_json_get_number (job, "resume", BEGIN);
  const char *step = name_number (job, "resume", steps, G_N_ELEMENTS (steps));
  JsonArray *attempts = tdad_json_get_array (job, "attempts");

  json_object_set_int_member (state, "version", 2);
  json_object_set_string_member (state, "resume",
                                 step != NULL     ? "step"
                                 : resume == RUN  ? "run"
                                 : resume == LAND ? "land"
                                                  : "open");
  json_object_set_string_member (state, "step", step);
  json_object_set_string_member (
      state, "writerLimit",
      name_number (job, "remit", writer_limits, G_N_ELEMENTS (writer_limits)));
  tdad_json_set_strings (state, "remarks",
                         (const char *[]){ tdad_json_get_string (job, "remarks"), NULL });
  for (guint i = 0; i < G_N_ELEMENTS (steps); i++)
    json_object_set_double_member (tdad_json_ensure_object (state, "attempts"), steps[i],
                                   tdad_json_get_number (job, counters[i], 0));
  for (guint i = 0; i < G_N_ELEMENTS (flags); i++)
    json_object_set_boolean_member (state, flags[i][1],
                                    tdad_json_get_number (job, flags[i][0], 0) != 0);
  for (guint i = 0; i < G_N_ELEMENTS (copied); i++)
    if (json_object_has_member (job, copied[i][0]))
      json_object_set_member (state, copied[i][1], json_object_dup_member (job, copied[i][0]));
  for (guint i = 0; i < tdad_json_length (attempts); i++) {
    JsonObject *old = tdad_json_object_at (attempts, i);
    JsonObject *entry = tdad_json_append_object (tdad_json_ensure_array (state, "log"));
    g_auto (GStrv) files = tdad_json_dup_strings (old, "files");

    json_object_set_string_member (entry, "step",
                                   name_number (old, "step", steps, G_N_ELEMENTS (steps)));
    tdad_json_set_strings (entry, "files", (const char *const *)files);
    json_object_set_string_member (entry, "notes", tdad_json_get_string (old, "notes"));
    json_object_set_string_member (entry, "failure", tdad_json_get_string (old, "failure"));
  }
  return state;
}
