#pragma once
#include "project/tdad-transaction.h"

/* The features that an agent proposes to add, change and remove after app_spec.md has changed. The
 * proposal waits in the state folder until the user accepts or rejects it as a whole. All calls
 * block. */

typedef enum {
  TDAD_PLAN_ADD,
  TDAD_PLAN_CHANGE,
  TDAD_PLAN_REMOVE,
} TdadPlanVerb;

typedef struct {
  TdadPlanVerb verb;
  char *name;        /* the feature's key; of a new one, its title */
  char *folder;      /* of a new one */
  char *description; /* the whole of it, as it is to be; NULL for a removal */
  char *why;         /* what is different, or why it goes; NULL for a new one */
  GStrv needs;       /* further prerequisites: keys, or titles of new features */
} TdadPlanItem;

typedef struct {
  GPtrArray *items; /* TdadPlanItem */
  char *spec;       /* the text of app_spec.md that it is for */
  JsonObject *json;
} TdadPlanProposal;

/* @json is in the form that prompts/replan.md describes. */
TdadPlanProposal *tdad_plan_proposal_new (JsonObject *json, const char *spec, GError **error);
void tdad_plan_proposal_free (TdadPlanProposal *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadPlanProposal, tdad_plan_proposal_free)

/* Fails if it could not be accepted in the project at @root, which is left as it was. */
gboolean tdad_plan_proposal_check (const TdadPlanProposal *self, const char *root, GError **error);

gboolean tdad_plan_proposal_store (const TdadPlanProposal *self, const char *root, GError **error);

/* NULL if none waits, or app_spec.md has changed again since. */
TdadPlanProposal *tdad_plan_proposal_load (const char *root);

/* `Add “Coupons”`, in one line. */
char *tdad_plan_item_dup_heading (const TdadPlanItem *item);

/* The rest of what accepting the item would do, in a few lines. */
char *tdad_plan_item_dup_details (const TdadPlanItem *item);

/* Both answers store the proposal's text of app_spec.md as the text that was planned from. They
 * return what to tell the user, one sentence a line. Accepting changes the plan completely or not
 * at all. */
char *tdad_plan_proposal_accept (const TdadPlanProposal *self, const char *root, GError **error);
char *tdad_plan_proposal_reject (const TdadPlanProposal *self, const char *root, GError **error);
