#pragma once
#include "project/tdad-project.h"

/* How far the kickoff of a project has come: the user's brief, and the files that its steps have
 * made. All calls block. */

/* A brief is what the user chose, as a JSON object, in which every member is optional. The docs
 * folder, test types and runner are settings instead. */
#define TDAD_BRIEF_IDEA "ideaDescription"
#define TDAD_BRIEF_TYPE "projectType"
#define TDAD_BRIEF_STACK "techStack"
#define TDAD_BRIEF_DATABASE "database"
#define TDAD_BRIEF_DOCUMENTS "documents" /* a list; without it, all that are found */
#define TDAD_BRIEF_PLAN_FILE "planFile"  /* the one document to plan from, in place of all */
#define TDAD_BRIEF_SOURCE "sourceFolder"

/* The window saves the brief, so that the user can come back to it. Empty if none is saved. */
JsonObject *tdad_brief_read (const char *root);
gboolean tdad_brief_write (const char *root, JsonObject *brief, GError **error);

/* What the steps have left so far. Lists hold paths, and their data ends with NULL. */
typedef struct {
  GPtrArray *documents; /* in the docs folder, and the README */
  GPtrArray *awaited;   /* those that the first step writes, and that are still missing */
  char *manifest;       /* the sign of a scaffold, or NULL */
  GPtrArray *faults;    /* TdadProblem */
  guint n_features;
  guint n_attached;    /* features with a test from outside the workflows */
  gboolean can_run;    /* the runner is installed, and has the servers that it needs */
  JsonObject *brief;   /* as it was saved */
  GHashTable *folders; /* absolute; where documents and a manifest would appear */
} TdadKickoffSurvey;

TdadKickoffSurvey *tdad_kickoff_survey (const TdadProject *project);
void tdad_kickoff_survey_free (TdadKickoffSurvey *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadKickoffSurvey, tdad_kickoff_survey_free)

/* The name of a manifest directly in @folder, or NULL. */
char *tdad_kickoff_find_manifest (const char *folder);

/* The documents that the first step writes. */
GStrv tdad_kickoff_dup_targets (const TdadProject *project);
