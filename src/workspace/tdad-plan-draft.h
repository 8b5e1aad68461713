#pragma once
#include "git/tdad-draft.h"

/* Holds the part of the plan that gets no commit of its own. Jobs and the gate work on top of a
 * draft commit that contains it, and the first real commit replaces the draft. So a small change
 * lands as one commit, and a feature that fails adds nothing to the branch. Threads may share
 * it. All calls block. */
typedef struct TdadPlanDraft TdadPlanDraft;

TdadPlanDraft *tdad_plan_draft_new (const char *home);
void tdad_plan_draft_free (TdadPlanDraft *self);

/* From now on it holds @paths, as they are in the user's checkout. NULL stands for none. */
gboolean tdad_plan_draft_take (TdadPlanDraft *self, GPtrArray *paths, GError **error);

/* A draft of what it holds on top of @parent; or @parent itself, if that lacks nothing. */
char *tdad_plan_draft_put_on (TdadPlanDraft *self, const char *parent, GError **error);

/* Like tdad_plan_draft_put_on(), for a part of the plan that may also be in the user's commits. If
 * the draft has a snapshot, that replaces `to` of @part. */
char *tdad_plan_draft_put_part_on (TdadPlanDraft *self, const char *parent,
                                   const TdadDraftChange *part, GError **error);

/* The real commit beneath @commit, if that is one of these drafts; else @commit itself. */
char *tdad_plan_draft_dup_beneath (TdadPlanDraft *self, const char *commit);
