#pragma once
#include "git/tdad-draft.h"

/* The part of the plan that gets no commit of its own. Jobs and the gate work on a draft commit
 * that holds it, and the first real commit on top takes the draft's place. So a small change lands
 * as one commit, and the branch gets nothing from a feature that fails. Threads share it, and all
 * calls block. */
typedef struct TdadPlanDraft TdadPlanDraft;

TdadPlanDraft *tdad_plan_draft_new (const char *home);
void tdad_plan_draft_free (TdadPlanDraft *self);

/* From now on it holds @paths, as they are in the user's checkout. NULL stands for none. */
gboolean tdad_plan_draft_take (TdadPlanDraft *self, GPtrArray *paths, GError **error);

/* A draft of what it holds on top of @parent; or @parent itself, if that lacks nothing. */
char *tdad_plan_draft_put_on (TdadPlanDraft *self, const char *parent, GError **error);

/* The same for a part of the plan, which may also be in the user's commits. The draft's own
 * snapshot replaces `to` of @part, if there is one. */
char *tdad_plan_draft_put_part_on (TdadPlanDraft *self, const char *parent,
                                   const TdadDraftChange *part, GError **error);

/* The real commit beneath @commit, if that is one of these drafts; else @commit itself. */
char *tdad_plan_draft_dup_beneath (TdadPlanDraft *self, const char *commit);
