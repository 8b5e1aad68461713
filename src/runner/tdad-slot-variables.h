#pragma once
#include "project/tdad-config.h"

/* The variables of worktree.env, which keep tests away from the development database. Every run of
 * tests has a slot, whose number replaces `{slot}`. Auto-Pilot's jobs have the slots from 1 up. */

#define TDAD_GATE_SLOT 0

/* For tests that the user runs. It lies past the slot of the last job that there can be. */
#define TDAD_HAND_SLOT 17

/* Holds the slot's number, so that an agent's own `tdad run` stays in its job's slot. */
#define TDAD_SLOT_VARIABLE "TDAD_SLOT"

/* `NAME=value` for each variable of that slot. */
GStrv tdad_slot_dup_variables (guint number, const TdadConfig *config);

/* The same for the slot of this process: its job's if an agent of Auto-Pilot has started it, else
 * TDAD_HAND_SLOT. */
GStrv tdad_slot_dup_own_variables (const TdadConfig *config);
