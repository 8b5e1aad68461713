#pragma once

/* TDAD's folders in a project, from its root. */
#define TDAD_FOLDER ".tdad"
#define TDAD_WORKFLOWS_FOLDER ".tdad/workflows"
#define TDAD_STATE_FOLDER ".tdad/state"
