#pragma once
#include "project/tdad-config.h"
#include "project/tdad-step.h"

/* As budget_usd, this means no budget, since 0 stands for the project's own. */
#define TDAD_NO_BUDGET G_MAXDOUBLE

typedef enum {
  TDAD_RUN_TO_BUILD,
  TDAD_RUN_TO_REVERT, /* the targets, in their order */
  TDAD_RUN_TO_REPLAN,
} TdadRunPurpose;

/* What one Auto-Pilot run is asked to do. Any member may be left zero. */
typedef struct {
  const char *const *targets; /* NULL or none means all */
  gboolean only_regressions;  /* of those, the ones with a test that passed and now fails */
  const char *agent;          /* a preset's id; NULL for the project's own */
  gboolean skip_step[TDAD_N_STEPS];
  gboolean refactors;  /* at the end, for each target that is green */
  gboolean only_lands; /* only land the accepted refactors, which needs no agent */
  guint jobs;          /* 0 for the config's */
  gboolean in_place;
  gboolean without_sandbox;
  const char *model;         /* NULL for the config's */
  gboolean interactive;      /* the agent's own interface */
  const char *permissions;   /* NULL for the config's */
  guint max_fixes;           /* 0 for the config's */
  const char *const *review; /* `spec`, `diff`; NULL for the config's */
  gboolean awaits_reviews;   /* the run continues until they are answered */
  guint stop_after;          /* this many features; 0 for all */
  double budget_usd;         /* 0 for the config's */
  TdadRunPurpose purpose;
} TdadAutopilotOptions;

/* Does just the steps in @ids, which is a list like autopilot.steps. */
void tdad_autopilot_options_choose_steps (TdadAutopilotOptions *self, const char *const *ids);
void tdad_autopilot_options_choose_refactor_only (TdadAutopilotOptions *self);

/* Whether the run builds no feature, and only proposes or lands refactors. */
gboolean tdad_autopilot_options_build_nothing (const TdadAutopilotOptions *self);

TdadAutopilotOptions *tdad_autopilot_options_copy (const TdadAutopilotOptions *self);

/* Only for the result of tdad_autopilot_options_copy(). */
void tdad_autopilot_options_free (TdadAutopilotOptions *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadAutopilotOptions, tdad_autopilot_options_free)
