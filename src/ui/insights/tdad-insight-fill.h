#pragma once
#include "project/tdad-project.h"
#include "ui/insights/tdad-insight-card.h"

/* Each of these fills an empty card from the member of the report that it is named after.
 * The catches are a part of `challenges`. */
typedef void TdadInsightFill (TdadInsightCard *card, const TdadProject *project, JsonNode *member);

/* tdad-insight-bars.c */
TdadInsightFill tdad_insight_fill_attempts, tdad_insight_fill_agents, tdad_insight_fill_refactors,
    tdad_insight_fill_challenges, tdad_insight_fill_slowest, tdad_insight_fill_flaky;

/* tdad-insight-lists.c */
TdadInsightFill tdad_insight_fill_regressions, tdad_insight_fill_autopilot,
    tdad_insight_fill_catches, tdad_insight_fill_events;
