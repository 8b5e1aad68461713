#pragma once
#include "ui/agents/tdad-job-item.h"
#include <adwaita.h>

/* A job's terminal under a heading. It activates `agents.choose`, `agents.enlarge` and
 * `agents.stop` with the job's key. */
#define TDAD_TYPE_JOB_TILE (tdad_job_tile_get_type ())
G_DECLARE_FINAL_TYPE (TdadJobTile, tdad_job_tile, TDAD, JOB_TILE, AdwBin)

TdadJobTile *tdad_job_tile_new (TdadJobItem *job);
TdadJobItem *tdad_job_tile_get_job (TdadJobTile *self);

/* @can_enlarge is FALSE where it would be the only one in view anyway. */
void tdad_job_tile_set_role (TdadJobTile *self, gboolean is_chosen, gboolean is_enlarged,
                             gboolean can_enlarge);
